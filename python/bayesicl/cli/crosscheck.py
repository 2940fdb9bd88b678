"""`bayesicl crosscheck`."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bayesicl.arguments import quote
from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.output import print_json, print_table, say, shown_progress
from bayesicl.errors import CheckFailed, InvalidInput

if TYPE_CHECKING:
    from bayesicl.crosscheck import Tally
    from bayesicl.steps.registry import Check

_DEFAULT_CASES = 50


def crosscheck(
    task_file: Annotated[
        Path | None,
        typer.Argument(metavar="TASK", help="A task file, in place of the built-in cases."),
    ] = None,
    cases: Annotated[
        int | None,
        typer.Option(min=0, metavar="K", help=f"Random cases to run.  [default: {_DEFAULT_CASES}]"),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="Seeds every random choice.")] = 0,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Run only this step or definition. May be repeated."),
    ] = None,
    show_all: Annotated[
        bool, typer.Option("--all", help="List every check, and not only those that fail.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Test every step in numbers, and compare the Python definitions with Lean's.

    Both sides of each claim are computed exactly. This needs Lean.
    """
    from bayesicl.crosscheck import MIRRORS, instance_of, standard_cases, tally
    from bayesicl.lean.oracle import shared_oracle
    from bayesicl.steps import checks_in_order
    from bayesicl.task import load_task

    if task_file is None:
        drawn = _DEFAULT_CASES if cases is None else cases
        count, instances = drawn + 2, standard_cases(drawn, seed)
    elif cases is None:
        count, instances = 1, iter([instance_of(load_task(task_file), seed)])
    else:
        raise InvalidInput("--cases: random cases are run only when no task file is given")
    checks = _chosen(checks_in_order() | MIRRORS, only)
    with shown_progress("Cross-checking") as show:
        shared_oracle(show)
        tallies = tally(checks, instances, lambda done: show(done / (count * len(checks))))
    steps = {name: found for name, found in tallies.items() if name not in MIRRORS}
    definitions = {name: found for name, found in tallies.items() if name in MIRRORS}
    if as_json:
        print_json(
            {
                "passed": not any(found.failure for found in tallies.values()),
                "instances": count,
                "steps": [_entry(*item) for item in steps.items()],
                "definitions": [_entry(*item) for item in definitions.items()],
            }
        )
    else:
        _print({"Steps": steps, "Python against Lean": definitions}, count, show_all)
    if failed := [name for name, found in tallies.items() if found.failure]:
        raise CheckFailed(f"the cross-check failed for {', '.join(failed)}")


def _chosen(checks: dict[str, "Check"], names: list[str] | None) -> dict[str, "Check"]:
    for name in names or ():
        if name not in checks:
            raise InvalidInput(f"--only: there is no check {quote(name)}; --all lists them")
    return {name: check for name, check in checks.items() if not names or name in names}


def _status(found: "Tally") -> str:
    return "failed" if found.failure else "passed" if found.comparisons else "not run"


def _entry(name: str, found: "Tally") -> dict[str, object]:
    failure = found.failure and {
        "problem": found.failure.problem,
        "task": found.failure.instance.task.to_json(),
        "length": found.failure.instance.length,
        "seed": found.failure.instance.seed,
    }
    counts = {"status": _status(found), "comparisons": found.comparisons}
    return {"id": name, **counts, "failure": failure}


def _print(parts: dict[str, dict[str, "Tally"]], instances: int, show_all: bool) -> None:
    everything = [item for part in parts.values() for item in part.items()]
    for heading, part in parts.items():
        if show_all and part:
            rows = [(name, found.comparisons, _status(found)) for name, found in part.items()]
            print_table([heading, "Comparisons", "Result"], rows)
            say()
    failures = [(name, found.failure) for name, found in everything if found.failure]
    for name, failure in failures:
        say(f"{name}: {failure.problem}")
        say(f"  on the task {json.dumps(failure.instance.task.to_json())}\n")
    for heading, part in parts.items():
        if counts := Counter(map(_status, part.values())):
            say(f"{heading}: {', '.join(f'{n} {status}' for status, n in counts.most_common())}.")
    if any(_status(found) == "not run" for _, found in everything):
        say("A check is not run where no instance meets its hypotheses and its limit on size.")
    total = sum(found.comparisons for _, found in everything)
    outcome = f"{len(failures)} failed" if failures else "all hold"
    say(f"{total:,} exact comparisons on {instances:,} instance{'s' * (instances > 1)}: {outcome}.")
