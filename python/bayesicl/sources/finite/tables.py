"""The parts of a finite class, each read from the forms that a user may give."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from bayesicl.arguments import items, number, quote, whole_number
from bayesicl.errors import InvalidInput, Refused
from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.arrays import (
    as_array,
    binary,
    binary_digits,
    column_names,
    in_order,
    numbers,
    rounded_to,
)
from bayesicl.sources.bitsets import pack, unpack
from bayesicl.sources.protocol import Array
from bayesicl.weights import whole_weights

MAX_WIDTH = 10_000
MAX_TASKS = 10_000_000
CACHE_BYTES = 2**25


class Inputs:
    """The possible inputs. An input's *place* is its number, from 0, in the order given.

    For all rows of n bits, which are never listed, that is the order of counting.
    """

    def __init__(self, given: object) -> None:
        self.columns = column_names(given)
        self._given = as_array("inputs", in_order("inputs", given, None)).copy()
        self.rows: Array | None = None
        self.binary = True
        if not self._given.ndim:
            self.width = whole_number("inputs", given, 1, MAX_WIDTH)
            self.size = 1 << self.width
            return
        self.rows = rows = numbers("inputs", self._given)
        if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
            raise InvalidInput(
                "inputs: must be a number of bits, or a matrix with a row of finite numbers for "
                "each input"
            )
        self._given = self._given if self._given.ndim == 2 else rows
        self.size, self.width = rows.shape
        self.binary = bool(((rows == 0) | (rows == 1)).all())
        self._places: dict[int, dict[bytes, int | None]] = {}
        """For each precision that inputs have come in, the place of each row so rounded."""
        if None in (found := self.places(rows)):
            raise InvalidInput(
                f"inputs: row {found.index(None)} comes again later; each must be listed once"
            )

    def row(self, place: int) -> Array:
        """Return an input for a user's function: read-only, with the values and dtype given."""
        x = self.at([place])[0] if self.rows is None else self._given[place]
        x.flags.writeable = False
        return x  # type: ignore[no-any-return]

    def at(self, places: list[int]) -> Array:
        """Return the inputs at these places, as rows of numbers."""
        if self.rows is None:
            return unpack(places, self.width)[:, ::-1].astype(np.int64)
        return self.rows[places].astype(np.uint8) if self.binary else self.rows[places]

    def places(self, X: Array) -> list[Any]:
        """Return the place of each row of X, or None for a row that is not an input."""
        if self.rows is None:
            return pack(X[:, ::-1])
        # Rows are compared in the coarser float: a tensor may hold 0.1 less closely than we do.
        floats = [dtype for dtype in (X.dtype, self.rows.dtype) if dtype.kind == "f"]
        dtype = min(floats, key=binary_digits, default=None)
        if (digits := 0 if dtype is None else binary_digits(dtype)) not in self._places:
            places: dict[bytes, int | None] = {}
            for place, key in enumerate(_keys(self.rows, dtype)):
                places[key] = None if key in places else place
            self._places[digits] = places
        return list(map(self._places[digits].get, _keys(X, dtype)))


def _keys(rows: Array, dtype: np.dtype[Any] | None) -> Any:
    """Return each row as bytes, once it is rounded to a float dtype, or else as whole numbers."""
    if dtype is None:
        rows = rows.astype(np.int64, order="C")
    else:
        with np.errstate(invalid="ignore", over="ignore"):
            rows = rounded_to(rows, dtype) if dtype.metadata else rows.astype(dtype)
        rows = np.add(rows, 0, dtype=float, order="C")  # The sum makes -0.0 into 0.0.
    return rows.view(f"V{8 * rows.shape[1]}").ravel().tolist()


class Labels:
    """Each hypothesis's label for each input: looked up in a matrix, or computed when needed."""

    def __init__(self, hypotheses: Any, tasks: Any, inputs: Inputs) -> None:
        self._inputs = inputs
        self._known: dict[int, Array] = {}
        self.function: Callable[[Any, Array], object] | None = None
        self.tasks: Sequence[Any]
        if callable(hypotheses):
            if tasks is None:
                raise InvalidInput("tasks: a function h(task, x) needs the list of its tasks")
            self.function = hypotheses
            self.tasks = _listed(tasks)
        elif tasks is not None:
            raise InvalidInput("tasks: applies only where hypotheses is one function h(task, x)")
        elif isinstance(hypotheses, list | tuple) and hypotheses and all(map(callable, hypotheses)):
            self.function = operator.call
            self.tasks = list(hypotheses)
        else:
            matrix = binary("hypotheses", in_order("hypotheses", hypotheses, None))
            if matrix.ndim != 2 or not len(matrix) or matrix.shape[1] != inputs.size:
                raise InvalidInput(
                    "hypotheses: must have a row for each hypothesis and a column for each of the "
                    f"{quote(inputs.size)} inputs, not the shape {matrix.shape}"
                )
            self._by_input = matrix.T.copy()
            self.tasks = range(len(matrix))
        self.of([0], slice(1))

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_known": {}}

    def of(self, places: list[int], tasks: slice) -> Array:
        """Return the labels that some of the hypotheses give, with a row for each place."""
        if self.function is None:
            return np.ascontiguousarray(self._by_input[places, tasks])
        chosen = self.tasks[tasks]
        rows = {}
        for place in dict.fromkeys(places):
            if place not in self._known and self.all_kept and len(chosen) > 1:
                self._known[place] = self._computed(self.tasks, place)
            known = self._known.get(place)
            rows[place] = self._computed(chosen, place) if known is None else known[tasks]
        return np.array([rows[place] for place in places], np.uint8).reshape(-1, len(chosen))

    @property
    def all_kept(self) -> bool:
        """Whether every label is computed at most once, and after that is looked up."""
        return not self.function or self._inputs.size * (len(self.tasks) + 200) < CACHE_BYTES

    def _computed(self, tasks: Sequence[Any], place: int) -> Array:
        assert self.function is not None
        x = self._inputs.row(place)
        given = [self.function(task, x) for task in tasks]
        try:
            labels = binary("h(x)", given)
        except InvalidInput as error:
            raise InvalidInput(f"the label of a hypothesis, {error}") from None
        if labels.size != len(tasks):
            raise InvalidInput("the label of a hypothesis: must be a single 0 or 1")
        return labels.ravel()


def _listed(tasks: object) -> list[Any]:
    rows = as_array("tasks", tasks) if hasattr(tasks, "columns") else tasks
    listed = list(islice(items("tasks", rows), MAX_TASKS + 1))
    if len(listed) > MAX_TASKS:
        raise Refused(f"tasks: there are more than the limit of {MAX_TASKS:,}")
    if not listed:
        raise InvalidInput("tasks: there must be at least one")
    return listed


def read_weights(name: str, value: object, shapes: list[tuple[int, ...]], budget: Budget) -> Array:
    """Return integers in the exact proportions of the weights. Each row needs a positive one."""
    given = as_array(name, in_order(name, value, None))
    if not given.ndim:
        raise InvalidInput(f"{name}: must be a list or array of weights, not {quote(value)}")
    if given.shape not in shapes:
        wanted = " or ".join(str(tuple(map(quote, shape))).replace("'", "") for shape in shapes)
        raise InvalidInput(f"{name}: must have shape {wanted}, not {given.shape}")
    budget.charge(memory=100 * given.size, what=f"reading the {name}")
    if isinstance(value, list | tuple) and given.dtype == float and given.max() >= 2**53:
        given = np.array(value, object)  # NumPy may have rounded long integers to floats.
    try:
        exact = dict.fromkeys(given.flat, Fraction(0))
    except TypeError:
        raise InvalidInput(f"{name}: must hold numbers") from None
    budget.charge(memory=200 * len(exact), what=f"reading the {name}")
    for entry in exact:
        exact[entry] = number(name, int(entry) if isinstance(entry, bool | np.bool_) else entry)
        if exact[entry] < 0:
            raise InvalidInput(f"{name}: a weight must be 0 or more, not {quote(entry)}")
    whole = dict(zip(exact, whole_weights(exact.values(), budget), strict=True))
    weights = np.fromiter(map(whole.get, given.flat), object).reshape(given.shape)
    if not (usable := weights.any(axis=-1)).all():
        where = f" of row {usable.argmin()}" if given.ndim > 1 else ""
        raise InvalidInput(f"{name}: every weight{where} is 0; at least one must be positive")
    return weights


def read_law(law: Any, labels: Labels, inputs: Inputs, budget: Budget) -> Array:
    """Return the weight of each input: one row for all tasks, or a row for each."""
    if callable(law):
        calls = len(labels.tasks) * min(inputs.size, 2**200)
        budget.charge(
            costs.USER_CALL * calls,
            (50 + 8 * inputs.width / len(labels.tasks)) * calls,
            what="listing the law of every input for every task",
            advice="Use fewer inputs, or write a Source of your own",
        )
        rows = [inputs.row(place) for place in range(inputs.size)]
        law = [[law(task, x) for x in rows] for task in labels.tasks]
    return read_weights("law", law, [(inputs.size,), (len(labels.tasks), inputs.size)], budget)
