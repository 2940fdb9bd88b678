"""Papers for the tests of `audit` and `book`: a stand-in of our own, and the real appendix."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from bayesicl.latex.fingerprints import shipped
from bayesicl.lean.ledger import read_ledger

LONG_FORMULAS = r"""
$\Pr[y_{m+1}=1 \mid x_1,x_2,x_3,x_4,x_5,x_6,y_1,y_2,y_3,y_4,y_5,y_6]$,
$\left(\sum_{w}\pi_S(w)(1-\eta)h_w(x)+\sum_{v}\pi_S(v)\eta(1-h_v(x))\right)^2$,
$MMMMWWWWabcdefghijklmnopqrstuvwxyzMMMMWWWW$, $\cancel{x} \boxed{y} f'(x)$,
$a \text{ for every description that is in the version space of the context}$,
\[ \frac{(1-2\eta)N + (1-\eta)^m \mu^{e_S(w)} + 2^{-N}}{1-H(\eta)} \le \sum_{t=1}^{m+1} R_t \]
\begin{align*} R_m - \eta &\le (1-2\eta) \sum_t E[K_t] / (1-H(\eta)) + (1-2\eta) N / (m+1) \\
  &= \begin{cases} 1-\eta & \text{if } y = h_w(x) \\ \eta & \text{otherwise} \end{cases}
\end{align*}
\begin{align*} a &= b + c \\ &\le d \end{align*}
"""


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


@pytest.fixture(scope="session")
def ledger():
    return read_ledger()


def _make(cli, folder, *options):
    result = cli("book", "--out", folder, *options)
    assert result.exit_code == 0, result.stderr
    return SimpleNamespace(page=folder / "index.html", stdout=result.stdout, stderr=result.stderr)


@pytest.fixture(scope="session")
def book(cli, ledger, tmp_path_factory):
    return _make(cli, tmp_path_factory.mktemp("book") / "new folder")


@pytest.fixture(scope="session")
def real_book(cli, ledger, appendix, tmp_path_factory):
    return _make(cli, tmp_path_factory.mktemp("real"), "--appendix", appendix)


@pytest.fixture(scope="session")
def edited_book(cli, stand_in, tmp_path_factory):
    """The book of a stand-in in which one step was changed, one deleted and one added."""
    folder = tmp_path_factory.mktemp("edited")
    paper = folder / "paper.tex"
    paper.write_text(stand_in)
    assert cli("audit", paper, "--record").exit_code == 0
    odd = r"zebra </p><script>console.log(1)</script> \mine{a} $\sqrt{" + "a+" * 80 + "a}$"
    edited = stand_in.replace("Claim thm:risk/1.", odd)
    edited = edited.replace("Reason thm:risk/2.2.", LONG_FORMULAS)
    paper.write_text(edited.replace("{2}{4} Claim thm:risk/4.4", "{2}{9} New"))
    return _make(cli, folder, "--appendix", paper)
