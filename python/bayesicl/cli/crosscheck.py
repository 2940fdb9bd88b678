"""`bayesicl crosscheck`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.output import print_json, print_table, progress, say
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
    shared_oracle(progress)
    steps = checks_in_order()
    checks = steps | MIRRORS
    with progress("Cross-checking") as report:
        tallies = tally(checks, instances, lambda done: report(done, count * len(checks)))
    _print({s: tallies[s] for s in steps}, {d: tallies[d] for d in MIRRORS}, count, as_json)
    if failed := [name for name, found in tallies.items() if found.failure]:
        raise CheckFailed(f"the cross-check failed for {', '.join(failed)}")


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


def _print(
    steps: dict[str, "Tally"], definitions: dict[str, "Tally"], instances: int, as_json: bool
) -> None:
    everything = steps | definitions
    failures = {name: found.failure for name, found in everything.items() if found.failure}
    if as_json:
        print_json(
            {
                "passed": not failures,
                "instances": instances,
                "steps": [_entry(*item) for item in steps.items()],
                "definitions": [_entry(*item) for item in definitions.items()],
            }
        )
        return
    for heading, part in (("step", steps), ("Python against Lean", definitions)):
        rows = [(name, found.comparisons, _status(found)) for name, found in part.items()]
        print_table([heading, "comparisons", "result"], rows)
        say()
    for name, failure in failures.items():
        say(f"{name}: {failure.problem}")
        say(f"  on the task {json.dumps(failure.instance.task.to_json())}\n")
    if not all(found.comparisons or found.failure for found in everything.values()):
        say("A check is not run where no instance meets its hypotheses and its limit on size.")
    total = sum(found.comparisons for found in everything.values())
    outcome = f"{len(failures)} failed" if failures else "all hold"
    say(f"{total:,} exact comparisons on {instances:,} instance{'s' * (instances > 1)}: {outcome}.")
