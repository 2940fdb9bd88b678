"""Papers for the tests of `audit` and `book`: a stand-in of our own, and the real appendix."""

import os
from pathlib import Path

import pytest

from bayesicl.latex.fingerprints import shipped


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
