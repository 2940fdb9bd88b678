"""The fields of a task, and what must hold between them."""

import re
import unicodedata
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    PlainValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from bayesicl import spec
from bayesicl.arguments import quote, truth_table
from bayesicl.errors import InvalidInput
from bayesicl.exact import format_fraction
from bayesicl.task import values
from bayesicl.task.messages import InvalidField, Location, first_problem

_Whole = Annotated[int, PlainValidator(values.count_or_position)]
_Name = Annotated[str, PlainValidator(values.name)]
_Example = Annotated[tuple[str, bool], PlainValidator(values.example)]

# Each problem that pydantic collects takes 2 kB, and a file can hold millions.
_FIRST_PROBLEM_ONLY = FailFast()
_IN_ORDER = BeforeValidator(values.in_order)


def _one_by_one(entries: object, validate: ValidatorFunctionWrapHandler) -> object:
    """Stop at a dict's first problem, since pydantic 2.12 has no `FailFast` for dicts."""
    if not isinstance(entries, dict):
        return validate(entries)
    return dict(validate({key: value}).popitem() for key, value in entries.items())


class _Validated(BaseModel):
    model_config = ConfigDict(frozen=True)

    def __init__(self, /, **fields: Any) -> None:
        # A misspelt key also leaves one missing, and the misspelling is the cause.
        known = type(self).model_fields
        for key in fields:
            if key not in known:
                raise InvalidField((key,), f"unknown key; the keys here are {', '.join(known)}")
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise first_problem(error) from None


class Input(_Validated):
    """One input x: the bits that it reads, its truth table, and its weight in D.

    >>> Input(reads=[0, 1], table="011")
    Traceback (most recent call last):
    bayesicl.task.messages.InvalidField: table: has length 3, but 2 reads need 2^2 characters
    """

    reads: Annotated[tuple[_Whole, ...], _FIRST_PROBLEM_ONLY, _IN_ORDER]
    table: Annotated[str, PlainValidator(values.table)]
    weight: Annotated[Fraction, PlainValidator(values.weight)] = Fraction(1)

    @model_validator(mode="after")
    def _is_local(self) -> Self:
        seen = set()
        for j, position in enumerate(self.reads):
            if position in seen:
                raise InvalidField(("reads", j), f"bit {position} is repeated")
            seen.add(position)
        width = len(self.reads)
        if len(self.table) != 2**width:
            reads = "1 read needs" if width == 1 else f"{width} reads need"
            problem = f"has length {len(self.table)}, but {reads} 2^{width} characters"
            raise InvalidField(("table",), problem)
        return self


class Task(_Validated):
    """A learning problem, with the same fields and checks as a task file.

    Parameters
    ----------
    bits : int
        N, the length of a description.
    noise : Fraction, float or str
        η, the probability that a label is flipped: at least 0 and below 1/2.
    inputs : dict of str to Input or dict
        Each input under its name, with its `reads`, its `table` and perhaps a `weight`.
    context : sequence of (str, label), optional
        The examples, oldest first. It may be that no description fits them.
    queries : sequence of str, optional
        The inputs to predict; by default all.

    Raises
    ------
    InvalidInput
        If a field is wrong. The message names it.

    Examples
    --------
    >>> task = Task(
    ...     bits=3,
    ...     noise="1/10",
    ...     inputs={"a": Input(reads=[0, 1], table="0111"), "b": Input(reads=[0], table="01")},
    ...     context=[("a", 1)],
    ... )
    >>> spec.posterior_mean(task.h, task.noise, task.context, "b")
    Fraction(9, 14)
    """

    bits: _Whole
    noise: Annotated[Fraction, PlainValidator(values.noise_rate)]
    inputs: Annotated[
        dict[_Name, Annotated[Input, BeforeValidator(values.fields)]], WrapValidator(_one_by_one)
    ]
    context: Annotated[tuple[_Example, ...], _FIRST_PROBLEM_ONLY, _IN_ORDER] = ()
    queries: Annotated[tuple[_Name, ...], _FIRST_PROBLEM_ONLY] = Field(
        default_factory=lambda task: tuple(task.get("inputs", ()))
    )

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.inputs:
            raise InvalidField(("inputs",), "there must be at least one input")
        if not any(x.weight for x in self.inputs.values()):
            raise InvalidField(("inputs",), "every weight is 0; at least one must be positive")
        for name, x in self.inputs.items():
            if re.search("[\ud800-\udfff]", name):
                raise InvalidField(("inputs",), "a name holds half of a Unicode character")
            for j, position in enumerate(x.reads):
                if position >= self.bits:
                    raise InvalidField(
                        ("inputs", name, "reads", j),
                        f"bit {position} is out of range: bits is {self.bits}, "
                        "and positions count from 0",
                    )
        for t, (name, _) in enumerate(self.context):
            self._require_input(("context", t), name)
        for t, name in enumerate(self.queries):
            self._require_input(("queries", t), name)
        return self

    def _require_input(self, location: Location, name: str) -> None:
        if name in self.inputs:
            return
        problem, wanted = f"unknown input {quote(name)}", _loosely(name)
        if alike := next((x for x in self.inputs if _loosely(x) == wanted), None):
            problem += f"; it differs from {quote(alike)} in case, spaces or the form of a letter"
        raise InvalidField(location, problem)

    @cached_property
    def rules(self) -> dict[str, spec.Rule]:
        """The rule of each input."""
        return {name: spec.Rule(x.reads, truth_table(x.table)) for name, x in self.inputs.items()}

    @cached_property
    def examples(self) -> spec.Context[spec.Rule]:
        """The context, with each input given as its rule."""
        return tuple((self.rules[name], label) for name, label in self.context)

    @property
    def h(self) -> spec.Class[str]:
        """The class, over the names of the inputs."""
        return spec.local_class(self.bits, self._rule)

    def _rule(self, name: str) -> spec.Rule:
        try:
            return self.rules[name]
        except KeyError:
            raise InvalidInput(f"{quote(name)} is not the name of an input of the task") from None

    @cached_property
    def distribution(self) -> spec.Dist[str]:
        """The law D of an input, proportional to the weights."""
        return spec.proportional(self.inputs, lambda name: self.inputs[name].weight)

    @property
    def locality(self) -> int:
        """The least κ for which the class is κ-local."""
        return max(len(x.reads) for x in self.inputs.values())

    def replace(self, **changes: Any) -> "Task":
        """Return the task with some fields changed, validated afresh."""
        return Task(**{field: getattr(self, field) for field in Task.model_fields} | changes)

    def to_json(self) -> dict[str, object]:
        """Return the task in the file's format, for `json.dump`."""
        return {
            "bits": self.bits,
            "noise": format_fraction(self.noise),
            "inputs": {
                name: {"reads": [*x.reads], "table": x.table, "weight": format_fraction(x.weight)}
                for name, x in self.inputs.items()
            },
            "context": [[name, int(label)] for name, label in self.context],
            "queries": [*self.queries],
        }


def _loosely(name: str) -> str:
    """Return a form that two names share if a reader could take one for the other."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
