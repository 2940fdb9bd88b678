"""Fixtures that tests of several parts share."""

import signal
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from bayesicl.cli.app import app
from bayesicl.lean.oracle import ask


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
