"""`bayesicl verify`"""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.output import print_json, print_table, say, shown_progress
from bayesicl.cli.predict import print_predictions

if TYPE_CHECKING:
    from bayesicl.lean.ledger import Ledger

_WIDTH = 80


def verify(
    certificate: Annotated[
        Path | None,
        typer.Option(metavar="FILE.lean", help="Check this file from `predict` instead."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list every claim, side condition and file to read.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check every proof in Lean, and print the status of each result and what is assumed.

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
        ledger = verify_library(project, progress)
    if as_json:
        print_json(ledger.model_dump())
        return
    if everything:
        _print_details(ledger, project.root)
    _print_verdict(ledger, project.root)


def _verify_certificate(path: Path, as_json: bool) -> None:
    from bayesicl.lean.certificate.check import check_certificate

    with shown_progress(announce=True) as progress:
        proved = check_certificate(path, progress)
    rows = [(f"x{query}", p, p_hat, int(y)) for query, p, p_hat, y in proved.answers]
    print_predictions(rows, as_json)
    if not as_json:
        say("\nLean's kernel accepts these values, with the three standard axioms and no other.")


def _print_verdict(ledger: "Ledger", root: Path) -> None:
    from bayesicl.lean.toolchain import FLAWED_VERSION

    for result in ledger.results:
        say(f"{result.id:15}{result.status:13}{result.title}")
    for status in ("proved", "conditional"):
        extras = [extra.id for extra in ledger.extras if extra.status == status]
        _say_list(f"Further results, {status}", extras)
    entries = ledger.entries()
    _say_list("Finally assumed, and not proved here", (x for e in entries for x in e.rests_on))
    for condition in ledger.side_conditions:
        if condition.wording:
            _say_wrapped(f"Correction to {', '.join(condition.steps)}: {_plain(condition.wording)}")
    _say_wrapped(
        f"To read: Bayesicl/Spec/, Bayesicl/Claims/ and Bayesicl/Claims.lean "
        f"({_lines(root, ledger.reading):,} lines). Start with docs/trust.md; `--all` says more."
    )
    _say_list(
        f"Lean {ledger.kernel} checked {len(entries)} claims, and "
        f"{' and '.join(ledger.replayed_by)} replayed them. Axioms",
        (axiom for entry in entries for axiom in entry.axioms),
    )
    if ledger.kernel == FLAWED_VERSION:
        say("That kernel accepts some proofs of False. Prefer the pinned one (docs/trust.md).")
    count = Counter(step.status for step in ledger.steps)
    say(
        f"The appendix: {len(ledger.steps)} steps checked: {count['proved']} proved, "
        f"{count['conditional']} conditional."
    )


def _print_details(ledger: "Ledger", root: Path) -> None:
    from bayesicl.lean.ledger import SIDE_CONDITION_TITLES

    claims = [
        (e.id, e.status, _short(e.claim), ", ".join(e.assumes), ", ".join(e.rests_on))
        for e in ledger.entries()
    ]
    print_table(("Id", "Status", "Claim", "Assumes", "Finally rests on"), claims)
    for kind, title in SIDE_CONDITION_TITLES.items():
        conditions = [
            (", ".join(c.steps), _plain(c.text), _short(c.witness))
            for c in ledger.side_conditions
            if c.kind == kind
        ]
        print_table(("Steps", "Condition", "Witness"), conditions, f"\n{title}")

    reading = []
    for result in (*ledger.results, *ledger.extras):
        more = [file for file in result.step_reading if file not in result.reading]
        for name, files in ((result.id, result.reading), ("  its steps add", more)):
            if files:
                reading.append(
                    (name, _lines(root, files), ", ".join(files).replace("Bayesicl/", ""))
                )
    print_table(("Result", "Lines", "Files"), reading, f"\nWhat to read, in {root / 'Bayesicl'}")
    say()


def _lines(root: Path, files: Iterable[str]) -> int:
    return sum(len((root / file).read_bytes().splitlines()) for file in files)


def _say_list(title: str, names: Iterable[str]) -> None:
    _say_wrapped(f"{title}: {', '.join(dict.fromkeys(names)) or 'none'}.")


def _say_wrapped(text: str) -> None:
    say(textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False))


def _short(claim: str | None) -> str:
    return (claim or "").removeprefix("Bayesicl.Claims.")


def _plain(text: str) -> str:
    r"""Return the text with its `$…$` formulas in Unicode.

    >>> print(_plain(r"Needs $\kappa \ge 1 \lor m = 0$."))
    Needs κ ≥ 1 ∨ m = 0.
    """
    from bayesicl.steps.comparison import plain

    return " ".join(re.sub(r"\$([^$]*)\$", lambda math: plain(math[1]), text).split())
