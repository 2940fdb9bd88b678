"""Fixtures that tests of several parts share."""

import os
import signal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from bayesicl.cli.app import app
from bayesicl.lean.oracle import ask
from bayesicl.paper.audit.fingerprints import shipped

# Hypothesis would fail a test for the time that a slow or busy machine takes over it.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


def pytest_configure():
    # A run in the background ignores Ctrl-C, and would pass that on to the commands that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def cli():
    """Run a command in this process. An error that would print a traceback fails the test."""

    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def lean_predictive():
    """Lean's `dependentPredictive`, for the arguments of `spec.dependent_predictive`.

    Inputs may be anything hashable. The tasks that the prior allows are numbered afresh, so the
    cost grows with how many they are, and not with the length of their descriptions.
    """

    def predictive(h, prior, D, noise, S, x):
        tasks = list(prior.outcomes)
        bits = (len(tasks) - 1).bit_length()
        names = {seen: str(n) for n, seen in enumerate({x, *(seen for seen, _ in S)})}
        inputs = {
            name: {
                "reads": list(range(bits)),
                "table": "".join("01"[h(w, seen)] for w in tasks).ljust(2**bits, "0"),
                "weight": "1",
            }
            for seen, name in names.items()
        }
        context = [(names[seen], int(y)) for seen, y in S]
        return ask(
            "dependentPredictive",
            task={"bits": bits, "noise": Fraction(noise), "inputs": inputs, "context": context},
            prior=list(enumerate(prior.outcomes.values())),
            laws=[(n, D(w).map(lambda a: names.get(a, "unseen"))) for n, w in enumerate(tasks)],
            x=names[x],
        )

    return predictive


@pytest.fixture(scope="session")
def appendix():
    name = os.environ.get("BAYESICL_APPENDIX")
    if not name:
        pytest.skip("BAYESICL_APPENDIX does not name the paper's appendix.tex")
    return Path(name)


@pytest.fixture(scope="session")
def stand_in():
    """LaTeX with the appendix's tree of steps. Step X claims "Claim X." and has "Reason X."."""
    ids = list(shipped().steps)

    def level(prefix, depth):
        steps = [i for i in ids if i.startswith(prefix) and i.removeprefix(prefix).isdigit()]
        lines = []
        for step in steps:
            numbers = f"{{{depth}}}{{{step.removeprefix(prefix)}}}"
            last = step == steps[-1]
            lines.append(rf"\qedstep{numbers}" if last else rf"\step{numbers} Claim {step}.")
            lines += level(f"{step}.", depth + 1) or [rf"\pf Reason {step}."]
        return [r"\begin{steps}", *lines, r"\end{steps}"] if steps else []

    lines = []
    for result in dict.fromkeys(step.partition("/")[0] for step in ids):
        title = rf"\begin{{proof}}[Proof of \cref{{{result}}}]"
        lines += [title, *level(f"{result}/", 1), r"\end{proof}"]
    return "\n".join(lines) + "\n"


@pytest.fixture
def write(tmp_path):
    """Write a file of the paper, whose folder is inside `tmp_path`."""

    def write_file(text, name="paper.tex"):
        path = tmp_path / "paper" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write_file
