"""The groups of options that name a task: a file, a built-in family or a task of the suite."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import bayesicl
from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget
from bayesicl.sources.families import NAMES, Family
from bayesicl.sources.problems import Problem
from bayesicl.sources.protocol import Source
from bayesicl.task import Task, load_task


@dataclass
class _TaskOptions:
    """The options that name a task file or a family."""

    task_file: Annotated[
        Path | None, typer.Argument(metavar="TASK", help="A task file, in JSON; or give --family.")
    ] = None
    family: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(NAMES)}.")
    ] = None
    bits: Annotated[int | None, typer.Option(metavar="N", help="The family's N.")] = None
    noise: Annotated[
        str | None, typer.Option(metavar="ETA", help="The family's noise rate. [default: 0]")
    ] = None
    reads: Annotated[
        int | None, typer.Option(metavar="K", help="Give each input exactly K ones.")
    ] = None
    density: Annotated[
        str | None, typer.Option(metavar="P", help="The chance of a 1 in an input. [default: 1/2]")
    ] = None
    at_least: Annotated[
        int | None,
        typer.Option(metavar="T", help="For thresholds: the agreements needed. [default: half]"),
    ] = None

    def task_or_family(self, budget: Budget) -> Task | Family:
        """Read the task file, or make the family."""
        if (self.task_file is None) == (self.family is None):
            raise InvalidInput("give either a task file or --family")
        if self.task_file is not None:
            only_with("--family", bits=self.bits, noise=self.noise, **self.family_settings())
            return load_task(self.task_file, budget)
        if self.bits is None:
            raise InvalidInput("--family needs --bits")
        noise = 0 if self.noise is None else self.noise
        return Family(str(self.family), self.bits, noise, **self.family_settings())

    def family_settings(self) -> dict[str, Any]:
        """The options that only a family has."""
        return {"reads": self.reads, "density": self.density, "at_least": self.at_least}


@dataclass
class SourceOptions(_TaskOptions):
    """The options that name a task file, a family or a task of the suite."""

    suite: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A task of the Boolean suite, such as conjunction, on --bits."
        ),
    ] = None
    k: Annotated[
        int | None, typer.Option("--k", metavar="K", help="The variables of a sparse suite task.")
    ] = None

    def load(self, budget: Budget) -> Task | Source:
        """Return what the options name."""
        if [self.task_file, self.family, self.suite].count(None) != 2:
            raise InvalidInput("give one of a task file, --family and --suite")
        if self.suite is None:
            only_with("--suite", k=self.k)
            return self.task_or_family(budget)
        only_with("--family", **self.family_settings())
        if self.bits is None:
            raise InvalidInput("--suite needs --bits")
        noise = 0 if self.noise is None else self.noise
        return bayesicl.suite(self.suite, self.bits, noise, self.k)


@dataclass
class ProblemOptions(_TaskOptions):
    """The options that name a task with a context: the task file's own, or one for a family."""

    context: Annotated[
        list[str] | None,
        typer.Option(metavar="X:Y,...", help="The family's examples, such as 011:1,110:0."),
    ] = None
    examples: Annotated[
        int | None, typer.Option(metavar="M", help="Draw M examples of the family at random.")
    ] = None
    context_seed: Annotated[
        int | None, typer.Option(metavar="S", help="The seed of those examples. [default: 0]")
    ] = None

    def load(self, budget: Budget) -> Problem:
        """Return the task with its context."""
        source, seed = self.task_or_family(budget), self.context_seed
        if isinstance(source, Task):
            only_with("--family", context=self.context, examples=self.examples, context_seed=seed)
            return Problem.of_task(source)
        if self.examples is None:
            only_with("--examples", context_seed=seed)
            return Problem.of_family(source, map(_example, items(self.context or ())), (), budget)
        if self.context:
            raise InvalidInput("give either --context or --examples")
        return Problem.drawn(source, self.examples, seed or 0, budget)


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
