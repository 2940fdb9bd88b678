"""Books that are made once: a plain one, two beside a paper, and one of a reader's task."""

import json
from types import SimpleNamespace

import pytest

from bayesicl.lean import verification
from bayesicl.lean.ledger import read_ledger

STATEMENTS = r"""
\begin{definition}\label{search} An episode has a task. \end{definition}
\begin{fact}\label{fact:vs} Counting is quick. \end{fact}
\begin{fact}\label{fact:profile} Profiles are quick. \end{fact}
\begin{theorem}\label{thm:risk} The risk of \cref{search} is nonincreasing.
\begin{enumerate} \item\label{it:bound} It falls like a wombat. \end{enumerate} \end{theorem}
"""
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

ODD_NAMES = [
    "</p><script>console.log(1)</script>",
    r"$\frac{a}{$ *b* `thm:risk` {{x}} &amp;" + "_" * 60,
]


@pytest.fixture(scope="session")
def ledger():
    return read_ledger()


def _make(cli, folder, *options):
    with pytest.MonkeyPatch.context() as patch:
        # The replay takes minutes, and tests/lean checks that the book waits for it.
        patch.setattr(verification, "replayed_ledger", read_ledger)
        result = cli("book", "--out", folder, *options)
    assert result.exit_code == 0, result.stderr
    return SimpleNamespace(page=folder / "index.html", stdout=result.stdout, stderr=result.stderr)


@pytest.fixture(scope="session")
def book(cli, ledger, tmp_path_factory):
    return _make(cli, tmp_path_factory.mktemp("book") / "new folder")


@pytest.fixture(scope="session")
def task_book(cli, ledger, tmp_path_factory):
    """The book of a noiseless task, whose inputs have names full of HTML and LaTeX."""
    first, second = ODD_NAMES
    inputs = {first: {"reads": [0, 1], "table": "0001"}, second: {"reads": [1], "table": "01"}}
    task = {"bits": 2, "noise": 0, "inputs": inputs, "context": [[second, 1], [first, 0]]}
    folder = tmp_path_factory.mktemp("task")
    (folder / "task.json").write_text(json.dumps(task))
    return _make(cli, folder, "--task", folder / "task.json")


@pytest.fixture(scope="session")
def real_book(cli, ledger, appendix, tmp_path_factory):
    return _make(cli, tmp_path_factory.mktemp("real"), "--appendix", appendix)


@pytest.fixture(scope="session")
def edited_book(cli, stand_in, tmp_path_factory):
    """The book of a stand-in that was recorded, and then revised in every way."""
    folder = tmp_path_factory.mktemp("edited")
    paper, text = folder / "paper.tex", STATEMENTS + stand_in
    paper.write_text(text)
    assert cli("audit", paper, "--record").exit_code == 0
    odd = r"zebra </p><script>console.log(1)</script> \mine{a} $\sqrt{" + "a+" * 80 + "a}$"
    for old, new in {
        "Claim thm:risk/1.": odd,
        "Claim thm:risk/5.": r"Part~\ref{it:bound} holds.",
        "Reason thm:risk/2.2.": LONG_FORMULAS,
        "Reason thm:bayesalg/2.2.": r"By \cref{fact:vs} and \cref{fact:vscnf}.",
        "nonincreasing": "strictly increasing",
        r"\begin{fact}\label{fact:profile} Profiles are quick. \end{fact}": "",
        "\\step{2}{6} Claim thm:bayesalg/3.6.\n\\pf Reason thm:bayesalg/3.6.\n": "",
        "{2}{7}\n\\pf Reason thm:bayesalg": "{2}{6}\n\\pf Reason thm:bayesalg",
        "{2}{6}\n\\pf Reason thm:risk": "{2}{7}\n\\pf Reason thm:risk",
        "{2}{5} Claim thm:risk": "{2}{6} Claim thm:risk",
        "{2}{4} Claim thm:risk": r"{2}{4} An okapi. \pf Trust us. \step{2}{5} Claim thm:risk",
    }.items():
        assert old in text
        text = text.replace(old, new)
    paper.write_text(text)
    return _make(cli, folder, "--appendix", paper)
