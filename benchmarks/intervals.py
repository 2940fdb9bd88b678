"""Measures how often the intervals of `score` cover the true value, and how wide they are.

A large batch of episodes is the population, and each trial draws from it with replacement. So the
true value of every measure is known exactly: it is the population's mean.

Run it as `python -m benchmarks.intervals`.
"""

import warnings
from collections import defaultdict
from itertools import product

import numpy as np
from numpy.typing import NDArray

import bayesicl
from benchmarks.markdown import row, table

Floats = NDArray[np.float64]

SOURCES = [
    bayesicl.suite("conjunction", 12),
    bayesicl.suite("parity", 12),
    bayesicl.suite("majority", 8, noise=0.1),
]
LENGTH, POPULATION = 25, 20_000
TRIALS = {20: 200, 100: 200, 1000: 100}
MEASURES = ["accuracy", "bayes_accuracy", "gap", "expected_gap", "log_loss", "bayes_log_loss", "kl"]


def models(bayes: Floats, random: np.random.Generator) -> dict[str, Floats]:
    """The forecasts of Bayes, of a sound model, and of two that are now and then surely wrong."""
    clipped = bayes.clip(0.02, 0.98)
    sound = 1 / (1 + (1 / clipped - 1) * np.exp(random.normal(size=bayes.shape)))
    wrong = np.where(bayes >= 0.5, 1e-6, 1 - 1e-6)
    return {
        "Bayes": bayes,
        "sound": sound,
        "errs at 1% of labels": np.where(random.random(bayes.shape) < 0.01, wrong, sound),
        "errs in 1% of episodes": np.where(random.random((len(bayes), 1)) < 0.01, wrong, sound),
    }


def scores(y: Floats, model: Floats, bayes: Floats) -> Floats:
    """Each measure from its definition, by episode and position, with a last column overall."""

    def loss(forecast: Floats, chance: Floats) -> Floats:
        one, zero = (np.log(p.clip(1e-300)) for p in (forecast, 1 - forecast))
        return -chance * one - (1 - chance) * zero

    right, best = (model >= 0.5) == y, (bayes >= 0.5) == y
    accuracies = [right, best, 1.0 * best - right, abs(2 * bayes - 1) * (right != best)]
    losses = [loss(model, y), loss(bayes, y), loss(model, bayes) - loss(bayes, bayes)]
    found = np.array(accuracies + losses)
    return np.concatenate([found, found.mean(axis=2, keepdims=True)], axis=2)


def main() -> None:
    """Print the least coverage, and the widths for the sound model."""
    random = np.random.default_rng(0)
    coverage, ratios, alarms, runs = defaultdict(list), defaultdict(list), 0, 0
    warnings.simplefilter("ignore", bayesicl.SourceMismatch)
    for source in SOURCES:
        X, y, _ = bayesicl.draw_episodes(source, LENGTH, POPULATION, progress=False)
        bayes = bayesicl.predictive(source, X, y, progress=False)
        for (name, model), count in product(models(bayes, random).items(), TRIALS):
            population = scores(y.astype(float), model, bayes)
            truth = population.mean(axis=1)
            ends = []
            for rows in random.integers(POPULATION, size=(TRIALS[count], count)):
                found = bayesicl.score(source, X[rows], y[rows], model[rows], bayes=bayes[rows])
                ends.append([np.c_[getattr(found, m), found.overall[m]][1:] for m in MEASURES])
                alarms, runs = alarms + bool(found.mismatch), runs + 1
            lower, upper = np.moveaxis(ends, 2, 0)
            covered = (lower - 1e-12 <= truth) & (truth <= upper + 1e-12)
            coverage[count].append(covered.mean(axis=0).min(axis=1))
            if name == "sound":
                normal = 2 * 1.96 * population[..., -1].std(axis=1) / count**0.5
                width = (upper - lower)[..., -1].mean(axis=0)
                ratios[count].append(
                    [f"{w:.3f} ({w / n:.1f}×)" for w, n in zip(width, normal, strict=True)]
                )

    counts = [f"{count:,}" for count in TRIALS]
    headers = [f"Least coverage at {count}" for count in counts] + [
        f"Width at {c}" for c in counts[1:]
    ]
    table("Intervals of 95%, by the number of episodes", "Measure", *headers)
    for i, measure in enumerate(MEASURES):
        least = [f"{np.min(coverage[count], axis=0)[i]:.1%}" for count in TRIALS]
        row(f"`{measure}`", *least, *(ratios[count][0][i] for count in [*TRIALS][1:]))
    print(f"\nWarnings of a mismatch: {alarms} in {runs:,} scores.")
    for source, found in zip(SOURCES, ratios[1000], strict=True):
        print(f"Width of the overall gap at 1,000 episodes of {source.title}: {found[2]}")


if __name__ == "__main__":
    main()
