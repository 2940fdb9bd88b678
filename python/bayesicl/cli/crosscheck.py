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
    length: Annotated[
        int | None,
        typer.Option(min=0, max=3, metavar="M", help="Examples in a random episode of TASK."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Run only this check, and show its sides. Repeatable."),
    ] = None,
    show_all: Annotated[
        bool, typer.Option("--all", help="List every check, and not only those that fail.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Test every step in numbers, and compare the Python definitions with Lean's.

    Both sides of each claim are computed exactly. Most checks need Lean.
    """
    from bayesicl.crosscheck import MIRRORS, fixed_cases, instance_of, standard_cases, tally
    from bayesicl.steps import checks_in_order
    from bayesicl.task import load_task

    if task_file is None and length is not None:
        raise InvalidInput("--length: it applies only to a task file")
    if task_file is None:
        drawn = _DEFAULT_CASES if cases is None else cases
        count, instances = drawn + len(fixed_cases()), standard_cases(drawn, seed)
    elif cases is None:
        count, instances = 1, iter([instance_of(load_task(task_file), seed, length)])
    else:
        raise InvalidInput("--cases: random cases are run only when no task file is given")
    checks = checks_in_order() | MIRRORS
    if only:
        if unknown := [name for name in only if name not in checks]:
            raise InvalidInput(f"--only: there is no check {quote(unknown[0])}; --all lists them")
        checks = {name: check for name, check in checks.items() if name in only}
    with shown_progress("Cross-checking") as show:
        tallies = tally(checks, instances, lambda done: show(done / (count * len(checks))))
    steps = {name: found for name, found in tallies.items() if name not in MIRRORS}
    definitions = {name: found for name, found in tallies.items() if name in MIRRORS}
    failed = [name for name, found in tallies.items() if found.failure]
    if as_json:
        print_json(
            {
                "passed": not failed,
                "instances": count,
                "steps": [_entry(*item) for item in steps.items()],
                "definitions": [_entry(*item) for item in definitions.items()],
            }
        )
    else:
        _print({"Steps": steps, "Python against Lean": definitions}, show_all, bool(only))
        total = sum(found.comparisons for found in tallies.values())
        held = "all hold" if total else "nothing was checked"
        outcome = f"{len(failed)} failed" if failed else held
        made = f"{total:,} exact comparison{'s' * (total != 1)}"
        say(f"{made} on {count:,} instance{'s' * (count > 1)}: {outcome}.")
    if failed:
        raise CheckFailed(f"the cross-check failed for {', '.join(failed)}")


def _entry(name: str, found: "Tally") -> dict[str, object]:
    failure = found.failure and {
        "problem": found.failure.problem,
        "task": found.failure.instance.task.to_json(),
        "length": found.failure.instance.length,
        "seed": found.failure.instance.seed,
    }
    sides = [
        {"left": c.left_text, "relation": c.relation, "right": c.right_text} for c in found.examples
    ]
    counts = {"status": found.status, "comparisons": found.comparisons}
    return {"id": name, **counts, "sides": sides, "failure": failure}


def _print(parts: dict[str, dict[str, "Tally"]], show_all: bool, show_sides: bool) -> None:
    everything = [item for part in parts.values() for item in part.items()]
    for heading, part in parts.items():
        if show_all and part:
            rows = [(name, found.comparisons, found.status) for name, found in part.items()]
            print_table([heading, "Comparisons", "Result"], rows)
            say()
    for name, found in everything:
        if failure := found.failure:
            instance = failure.instance
            say(f"{name} failed: {failure.problem}")
            say(f"  with --seed {instance.seed} --length {instance.length}")
            say(f"  on the task {json.dumps(instance.task.to_json())}\n")
        elif show_sides:
            for shown in [*map(str, found.examples)] or [f"not run. {found.skipped}"]:
                say(f"{name}: {shown}\n")
    for heading, part in parts.items():
        if counts := Counter(found.status for found in part.values()):
            say(f"{heading}: {', '.join(f'{n} {status}' for status, n in counts.most_common())}.")
    if not show_sides and any(found.status == "not run" for _, found in everything):
        say("--all lists the checks that were not run, and --only ID says why one was not.")
