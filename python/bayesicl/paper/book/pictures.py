"""The theorems at work on a few classes. The library computes every point; floats only draw it."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from bayesicl import engine, spec
from bayesicl.baseline.bounds import risk_bounds
from bayesicl.baseline.curves import exact_risk
from bayesicl.exact import format_description
from bayesicl.paper.book.charts import Chart, Series
from bayesicl.sources.families import Family

CLASSES = {
    "dictators": "An input names one bit of $w$, and its label is that bit.",
    "parities": "An input names two bits of $w$, and its label is 1 if they differ.",
    "disjunctions": "An input names two bits of $w$, and its label is 1 if either is.",
}
NOISE_RATES = (Fraction(0), Fraction(1, 20), Fraction(1, 5))
EPISODE_BITS, ROUNDS, SEEDS = 6, 20, (1, 2, 3)
RISK_BITS, LONGEST = 3, 15


@dataclass(frozen=True)
class Pictures:
    """The four charts for one class and one noise rate."""

    family: str
    noise: Fraction
    halving: Chart
    telescope: Chart
    risks: Chart
    cumulative: Chart


@functools.cache
def pictures() -> list[Pictures]:
    """The charts for every class and noise rate. The halving bound is always without noise."""
    return [
        Pictures(
            name,
            noise,
            _halving(_family(name, EPISODE_BITS)),
            _telescope(_family(name, EPISODE_BITS, noise)),
            *_risks(_family(name, RISK_BITS, noise)),
        )
        for name in CLASSES
        for noise in NOISE_RATES
    ]


def _family(name: str, bits: int, noise: Fraction = Fraction(0)) -> Family:
    # Few inputs keep long exact risk curves cheap.
    return Family(name, bits, noise, reads=1 if name == "dictators" else 2)


def _command(name: str, family: Family, option: str) -> str:
    chosen = f"--family {family.name} --bits {family.bits} --reads {family.reads}"
    return f"bayesicl {name} {chosen} --noise {family.noise} {option}"


def _profile_command(family: Family, episode: spec.Outcome[str]) -> str:
    examples = ",".join(f"{x}:{y:d}" for x, y in episode.context)
    return _command("profile", family, f"--context {examples}")


def _episode(family: Family, seed: int) -> tuple[spec.Class[str], spec.Outcome[str]]:
    h = spec.Class[str](family.bits, functools.cache(lambda w, x: family.rule(x).label(w)))
    return h, spec.seeded_episode(h, spec.Dist(family.inputs()), family.noise, ROUNDS, seed)


def _halving(family: Family) -> Chart:
    h, episode = _episode(family, SEEDS[0])
    rounds = [episode.round(t) for t in range(ROUNDS + 1)]
    sizes = [math.log2(len(spec.version_space(h, e.context))) for e in rounds]
    wrong = [spec.bayes(h, family.noise, e.context, e.query) != e.target for e in rounds[:-1]]
    room = [h.bits - mistakes for mistakes in accumulate(wrong, initial=0)]
    series = [
        Series(r"$|\mathrm{VS}(S_t)|$", "bayes", list(enumerate(sizes))),
        Series("after a mistake", "marks", [(t, sizes[t]) for t, w in enumerate(wrong, 1) if w]),
        Series("$2^{N-r}$, after $r$ mistakes", "appendix", list(enumerate(room))),
    ]
    commands = [_profile_command(family, episode)]
    return Chart("examples seen, t", "descriptions left", series, h.bits, commands, doubling=True)


def _telescope(family: Family) -> Chart:
    noise = family.noise
    series = [Series("$N$", "appendix", [(t, family.bits) for t in range(ROUNDS + 1)])]
    commands = []
    for seed, style in zip(SEEDS, ("bayes", "gibbs", "third"), strict=True):
        h, episode = _episode(family, seed)
        examples = [(family.rule(x), y) for x, y in episode.context]
        means = engine.episode_means(family.bits, noise, examples)
        sums = [0.0]
        for (x, y), mean in zip(episode.context, means, strict=True):
            predicted = noise + (1 - 2 * noise) * (mean if y else 1 - mean)
            true = spec.label_prob(h, noise, episode.task, x, y)
            sums.append(sums[-1] + math.log2(true / predicted))
        label = f"$w$ = {format_description(h.bits, episode.task)}"
        series.append(Series(label, style, list(enumerate(sums))))
        commands.append(_profile_command(family, episode))
    return Chart("rounds, t", "sum of the terms, in bits", series, family.bits + 0.5, commands)


def _risks(family: Family) -> tuple[Chart, Chart]:
    curves, bounds = exact_risk(family, LONGEST), risk_bounds(family, LONGEST)

    def excess(label: str, style: str, values: Sequence[float | Fraction]) -> Series:
        return Series(label, style, [(m, float(v - family.noise)) for m, v in enumerate(values)])

    risks = [excess("Bayes", "bayes", curves.bayes), excess("Gibbs", "gibbs", curves.gibbs)]
    limits = [
        excess("the appendix's bound, for Bayes", "appendix", bounds.appendix),
        excess("the sharper bound, for both", "sharper", bounds.sharper),
    ]
    sums = [replace(s, points=list(enumerate(accumulate(y for _, y in s.points)))) for s in risks]
    # The bound on one excess risk is that on their sum, over m + 1.
    totals = [replace(s, points=[(m, y * (m + 1)) for m, y in s.points]) for s in limits]
    top = 1.08 * totals[0].points[0][1]
    commands = [_command("risk", family, f"--up-to {LONGEST}")]
    return (
        Chart("examples seen, m", "risk − η", risks + limits, 1, commands),
        Chart("examples seen, m", "sum of risk − η up to m", sums + totals, top, commands),
    )
