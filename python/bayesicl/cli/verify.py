"""`bayesicl verify`"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.output import Report, note, print_json, print_table, progress, say
from bayesicl.cli.predict import print_predictions

if TYPE_CHECKING:
    from bayesicl.lean.ledger import Entry, Ledger

_COLOURS = {"proved": "green", "conditional": "yellow", "missing": "red"}


def verify(
    certificate: Annotated[
        Path | None,
        typer.Option(metavar="FILE.lean", help="Check this file from `predict` instead."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check every proof in Lean, and print the status of each step.

    Builds the library, audits its axioms, and replays it through leanchecker. Installs the pinned
    Lean toolchain first if there is none.
    """
    from bayesicl.lean.project import Project
    from bayesicl.lean.verification import verify_library

    if certificate is not None:
        _verify_certificate(certificate, as_json)
        return
    ledger = verify_library(Project.locate(), _announced)
    if as_json:
        print_json(ledger.model_dump())
    else:
        _print_ledger(ledger)


def _verify_certificate(path: Path, as_json: bool) -> None:
    from bayesicl.lean.certificate import check_certificate

    proved = check_certificate(path, _announced)
    rows = [(f"x{query}", p, p_hat, int(y)) for query, p, p_hat, y in proved.answers]
    print_predictions(rows, as_json)
    if not as_json:
        say("\nLean's kernel accepts these values, with the three standard axioms and no other.")


@contextmanager
def _announced(stage: str) -> Iterator[Report]:
    note(f"{stage} ...")
    with progress(stage) as report:
        yield report


def _print_ledger(ledger: "Ledger") -> None:
    _print_entries("The appendix", ledger.steps)
    _print_entries("Beyond the appendix", ledger.extras)
    entries = [*ledger.steps, *ledger.extras, *(s for extra in ledger.extras for s in extra.steps)]
    _print_assumptions(ledger.steps + ledger.extras, ledger.headlines())
    _print_side_conditions(entries)
    axioms = sorted({axiom for entry in entries + ledger.headlines() for axiom in entry.axioms})
    say(f"The audit and leanchecker passed. Axioms used: {', '.join(axioms) or 'none'}.")
    say(f"Beyond the appendix: {_tally(ledger.extras, 'results')}")
    say(f"The appendix: {_tally(ledger.steps, 'steps')}")


def _print_entries(title: str, entries: Sequence["Entry"]) -> None:
    rows = [
        (entry.id, Text(entry.status, _COLOURS[entry.status]), _short(entry.declaration))
        for entry in entries
    ]
    print_table(("Id", "Status", "Theorem"), rows, title)
    say()


def _print_assumptions(steps: Sequence["Entry"], headlines: Sequence["Entry"]) -> None:
    named = [(step.id, step) for step in steps] + [(_short(h.declaration), h) for h in headlines]
    rows = [(name, ", ".join(entry.assumes)) for name, entry in named if entry.assumes]
    if rows:
        print_table(("Statement", "Assumes"), rows, "Hypotheses that are not proved here")
        say()


def _print_side_conditions(entries: Sequence["Entry"]) -> None:
    rows = [
        (entry.id, _plain(c.text) + (f" Witness: {_short(c.witness)}." if c.witness else ""))
        for entry in entries
        for c in entry.side_conditions
    ]
    if rows:
        print_table(("Id", "Condition"), rows, "Side conditions that the appendix leaves unsaid")
        say()


def _tally(entries: Sequence["Entry"], noun: str) -> str:
    count = Counter(entry.status for entry in entries)
    return (
        f"{len(entries) - count['missing']} of {len(entries)} {noun} checked: "
        f"{count['proved']} proved, {count['conditional']} conditional, {count['missing']} missing."
    )


def _short(name: str | None) -> str:
    return (name or "").removeprefix("Bayesicl.")


def _plain(text: str) -> str:
    r"""The text with its `$…$` formulas in Unicode.

    >>> print(_plain(r"Needs $\kappa \ge 1 \lor m = 0$."))
    Needs κ ≥ 1 \lor m = 0.
    """
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    commands = get_default_latex_context_db()
    # By default a command with no Unicode form is dropped, which would change the meaning.
    commands.set_unknown_macro_spec(MacroTextSpec("", lambda node: node.latex_verbatim()))
    convert = LatexNodes2Text(commands).latex_to_text
    # LaTeX would swallow the space that follows a command.
    plain = re.sub(r"\$([^$]*)\$", lambda math: convert(math[1].replace(" ", r"\ ")), text)
    return " ".join(plain.split())
