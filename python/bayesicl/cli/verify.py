"""`bayesicl verify`"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.output import print_json, print_table, say, shown_progress
from bayesicl.cli.predict import print_predictions

if TYPE_CHECKING:
    from bayesicl.lean.ledger import Entry, Ledger
    from bayesicl.lean.verification import Verification

_COLOURS = {"proved": "green", "conditional": "yellow"}


def verify(
    certificate: Annotated[
        Path | None,
        typer.Option(metavar="FILE.lean", help="Check this file from `predict` instead."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check every proof in Lean, and print the status of each step and the files to read.

    Builds the library, audits it, and replays it through leanchecker, and through lean4lean if
    that is on PATH. Installs Lean first if there is none.
    """
    from bayesicl.lean.project import Project
    from bayesicl.lean.verification import verify_library

    if certificate is not None:
        _verify_certificate(certificate, as_json)
        return
    project = Project.locate()
    with shown_progress(announce=True) as progress:
        verified = verify_library(project, progress)
    if as_json:
        print_json(verified.ledger.model_dump() | {"replayed_by": verified.replayed_by})
        return
    _print_entries("The appendix", verified.ledger.steps)
    _print_entries("Beyond the appendix", verified.ledger.extras)
    _print_assumptions(verified.ledger)
    _print_side_conditions(verified.ledger)
    _print_reading(verified.ledger, project.root)
    _print_verdict(verified)


def _verify_certificate(path: Path, as_json: bool) -> None:
    from bayesicl.lean.certificate import check_certificate

    with shown_progress(announce=True) as progress:
        proved = check_certificate(path, progress)
    rows = [(f"x{query}", p, p_hat, int(y)) for query, p, p_hat, y in proved.answers]
    print_predictions(rows, as_json)
    if not as_json:
        say("\nLean's kernel accepts these values, with the three standard axioms and no other.")


def _print_entries(title: str, entries: Sequence["Entry"]) -> None:
    rows = [
        (entry.id, Text(entry.status, _COLOURS[entry.status]), _short(entry.declaration))
        for entry in entries
    ]
    print_table(("Id", "Status", "Theorem"), rows, title)
    say()


def _print_assumptions(ledger: "Ledger") -> None:
    named = [(entry.id, entry) for entry in (*ledger.steps, *ledger.extras)]
    named += [(_short(entry.declaration), entry) for entry in ledger.headlines()]
    rows = [(name, ", ".join(e.assumes), ", ".join(e.rests_on)) for name, e in named if e.assumes]
    title = "Hypotheses that are not proved here"
    print_table(("Statement", "Assumes", "Finally rests on"), rows, title)
    say()


def _print_side_conditions(ledger: "Ledger") -> None:
    from bayesicl.lean.ledger import SIDE_CONDITION_TITLES

    for kind, title in SIDE_CONDITION_TITLES.items():
        rows = [
            (
                ", ".join(c.steps),
                _plain(c.text) + (f" Witness: {_short(c.witness)}." if c.witness else ""),
            )
            for c in ledger.side_conditions
            if c.kind == kind
        ]
        print_table(("Steps", "Condition"), rows, title)
        say()


def _print_reading(ledger: "Ledger", root: Path) -> None:
    length = {file: len((root / file).read_bytes().splitlines()) for file in ledger.reading}

    def total(files: Sequence[str]) -> int:
        return sum(length[file] for file in files)

    def listed(files: Sequence[str]) -> str:
        return ", ".join(f"{file.removeprefix('Bayesicl/')} ({length[file]})" for file in files)

    rows = []
    for result in (*ledger.results, *ledger.extras):
        rows.append((result.id, total(result.reading), listed(result.reading)))
        if more := [file for file in result.step_reading if file not in result.reading]:
            rows.append(("  its steps add", total(more), listed(more)))
    title = f"What to read, in {root / 'Bayesicl'}"
    print_table(("Result", "Lines", "Files, with their lines"), rows, title)
    say(f"\nAll claims together take {len(length)} files and {sum(length.values()):,} lines.\n")


def _print_verdict(verified: "Verification") -> None:
    from bayesicl.lean.toolchain import FLAWED_VERSION

    ledger, entries = verified.ledger, verified.ledger.entries()
    axioms = sorted({axiom for entry in entries for axiom in entry.axioms})
    say(
        f"Lean {ledger.kernel} checked {len(entries)} claims. The audit passed, and so did the "
        f"replay through {' and '.join(verified.replayed_by)}."
    )
    if ledger.kernel == FLAWED_VERSION:
        say("That kernel accepts some proofs of False. Prefer the pinned one: see docs/trust.md.")
    say(f"Axioms used: {', '.join(axioms) or 'none'}.")
    say(f"Beyond the appendix: {_tally(ledger.extras, 'results')}")
    say(f"The appendix: {_tally(ledger.steps, 'steps')}")


def _tally(entries: Sequence["Entry"], noun: str) -> str:
    count = Counter(entry.status for entry in entries)
    return (
        f"{len(entries)} {noun} checked: {count['proved']} proved, "
        f"{count['conditional']} conditional."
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
