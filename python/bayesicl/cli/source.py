"""The options that name a task: a file, or a built-in family with a context.

`@takes(reader, …)` gives a command the readers' options in place of its first parameters, and
passes it what each reader makes of them. A reader whose work needs the command's budget
returns a function of that budget.
"""

import functools
import inspect
import re
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

import typer

import bayesicl
from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget
from bayesicl.sources.families import NAMES, Family
from bayesicl.sources.problems import Problem
from bayesicl.sources.protocol import Source
from bayesicl.task import Task, load_task

Result = TypeVar("Result")


LoadSource: TypeAlias = Callable[[Budget], Task | Family]
LoadAnySource: TypeAlias = Callable[[Budget], Task | Source]
LoadProblem: TypeAlias = Callable[[Budget], Problem]


def takes(*readers: Callable[..., Any]) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Return a decorator that fills a function's first parameters by calling the readers."""
    borrowed = [inspect.signature(reader).parameters for reader in readers]

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        @functools.wraps(function)
        def run(**options: Any) -> Result:
            read = [
                reader(**{name: options.pop(name) for name in names})
                for reader, names in zip(readers, borrowed, strict=True)
            ]
            return function(*read, **options)

        own = list(inspect.signature(function).parameters.values())[len(readers) :]
        first, *others = (names.values() for names in borrowed)
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in chain(first, own, *others)]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {p.name: p.annotation for p in parameters}
        return run

    return decorate


def read_source(
    task_file: Annotated[
        Path | None, typer.Argument(metavar="TASK", help="A task file, in JSON; or give --family.")
    ] = None,
    family: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(NAMES)}.")
    ] = None,
    bits: Annotated[int | None, typer.Option(metavar="N", help="The family's N.")] = None,
    noise: Annotated[
        str | None, typer.Option(metavar="ETA", help="The family's noise rate. [default: 0]")
    ] = None,
    reads: Annotated[
        int | None, typer.Option(metavar="K", help="Give each input exactly K ones.")
    ] = None,
    density: Annotated[
        str | None, typer.Option(metavar="P", help="The chance of a 1 in an input. [default: 1/2]")
    ] = None,
    at_least: Annotated[
        int | None,
        typer.Option(metavar="T", help="For thresholds: the agreements needed. [default: half]"),
    ] = None,
) -> LoadSource:
    """Read the options that name a task file or a family."""
    if (task_file is None) == (family is None):
        raise InvalidInput("give either a task file or --family")
    if task_file is not None:
        only_with(
            "--family", bits=bits, noise=noise, reads=reads, density=density, at_least=at_least
        )
        return lambda budget: load_task(task_file, budget)
    if bits is None:
        raise InvalidInput("--family needs --bits")
    rate = 0 if noise is None else noise
    source = Family(str(family), bits, rate, reads=reads, density=density, at_least=at_least)
    return lambda budget: source


@functools.wraps(read_source)
def _unread(**options: Any) -> dict[str, Any]:
    return options


@takes(_unread)
def read_any_source(
    given: dict[str, Any],
    suite: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A task of the Boolean suite, such as conjunction, on --bits."
        ),
    ] = None,
    k: Annotated[
        int | None, typer.Option("--k", metavar="K", help="The variables of a sparse suite task.")
    ] = None,
) -> LoadAnySource:
    """Read the options that name a task file, a family or a task of the suite."""
    task_file, family, bits, noise = map(given.get, ("task_file", "family", "bits", "noise"))
    if [task_file, family, suite].count(None) != 2:
        raise InvalidInput("give one of a task file, --family and --suite")
    if suite is None:
        only_with("--suite", k=k)
        return read_source(**given)
    only_with("--family", **{name: given[name] for name in ("reads", "density", "at_least")})
    if bits is None:
        raise InvalidInput("--suite needs --bits")
    return lambda budget: bayesicl.suite(suite, bits, 0 if noise is None else noise, k)


@takes(read_source)
def read_context(
    load_source: LoadSource,
    context: Annotated[
        list[str] | None,
        typer.Option(metavar="X:Y,...", help="The family's examples, such as 011:1,110:0."),
    ] = None,
    examples: Annotated[
        int | None, typer.Option(metavar="M", help="Draw M examples of the family at random.")
    ] = None,
    context_seed: Annotated[
        int | None, typer.Option(metavar="S", help="The seed of those examples. [default: 0]")
    ] = None,
) -> LoadProblem:
    """Read the options that give a context: the task file's own, or one for the family."""

    def load(budget: Budget) -> Problem:
        source = load_source(budget)
        if isinstance(source, Task):
            only_with("--family", context=context, examples=examples, context_seed=context_seed)
            return Problem.of_task(source)
        if examples is None:
            only_with("--examples", context_seed=context_seed)
            return Problem.of_family(source, map(_example, items(context or ())), (), budget)
        if context:
            raise InvalidInput("give either --context or --examples")
        return Problem.drawn(source, examples, context_seed or 0, budget)

    return load


def only_with(needed: str, **options: object) -> None:
    """Raise `InvalidInput` if one of these options was given, since it would have no effect."""
    for name, value in options.items():
        if value is not None:
            raise InvalidInput(f"--{name.replace('_', '-')} applies only with {needed}")


def items(options: Iterable[str]) -> list[str]:
    """List the items of an option that is repeated, or that lists them with commas or spaces."""
    return re.findall(r"[^,\s]+", re.sub(r"\s*:\s*", ":", " ".join(options)))


def _example(text: str) -> tuple[str, bool]:
    x, _, y = text.partition(":")
    if y not in ("0", "1"):
        raise InvalidInput(f"--context: {quote(text)} must be an input and its label, as in 011:1")
    return x, y == "1"
