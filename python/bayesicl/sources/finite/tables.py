"""The parts of a finite class, each read from the forms that a user may give."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from bayesicl import costs
from bayesicl.arguments import items, number, quote, whole_number
from bayesicl.errors import InvalidInput, Refused
from bayesicl.limits import Budget
from bayesicl.sources.arrays import as_array, binary, column_names, numbers, widened
from bayesicl.sources.protocol import Array
from bayesicl.weights import whole_weights

MAX_WIDTH = 10_000
MAX_TASKS = 10_000_000
CACHE_BYTES = 2**25


class Inputs:
    """The possible inputs, numbered from 0: given rows, or all rows of n bits in counting order."""

    def __init__(self, given: object) -> None:
        self.columns = column_names(given)
        self.rows: Array | None = None
        self.binary = True
        if as_array("inputs", given).ndim == 0:
            self.width = whole_number("inputs", given, 1, MAX_WIDTH)
            self.size = 1 << self.width
            return
        rows = numbers("inputs", given)
        if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
            raise InvalidInput(
                "inputs: must be a number of bits, or a matrix with a row of finite numbers for "
                "each input"
            )
        self.size, self.width = rows.shape
        self.binary = bool(((rows == 0) | (rows == 1)).all())
        floats = rows.dtype.kind == "f"
        self.rows = (
            rows.astype(np.int64 if self.binary else np.float64) if floats else widened(rows)
        )
        self._dtype = rows.dtype
        self._rounded: dict[np.dtype[Any], dict[bytes, int | None]] = {}
        self._places = {key: place for place, key in enumerate(_keys(self.rows))}
        if len(self._places) < self.size:
            twice = next(j for j, key in enumerate(_keys(self.rows)) if self._places[key] != j)
            raise InvalidInput(f"inputs: row {twice} comes again later; each must be listed once")

    def row(self, place: int) -> Array:
        """A fresh copy of the input with this number."""
        if self.rows is not None:
            return np.array(self.rows[place])
        return np.frombuffer(f"{place:0{self.width}b}".encode(), np.uint8) - np.int64(ord("0"))

    def places(self, X: Array) -> list[int | None]:
        """The number of each input, or None for a row that is not one."""
        if self.rows is None:
            return [int(row.tobytes(), 2) for row in X + ord("0")]
        short = [t for t in (X.dtype, self._dtype) if t.kind == "f" and t.itemsize < 8]
        with np.errstate(invalid="ignore", over="ignore"):
            cast = X.astype(self.rows.dtype)
            same = (cast == X).all(axis=1).tolist()
            found = [
                self._places.get(k) if s else None for k, s in zip(_keys(cast), same, strict=True)
            ]
            if short and None in found:
                # A tensor's float32 holds 0.1 less closely than the class does, or the reverse.
                dtype = min(short, key=lambda t: t.itemsize)
                near = map(self._places_in(dtype).get, _keys(X.astype(dtype)))
                return [
                    other if own is None else own for own, other in zip(found, near, strict=True)
                ]
        return found

    def _places_in(self, dtype: np.dtype[Any]) -> dict[bytes, int | None]:
        """The number of each input once it is rounded, unless it then equals another."""
        assert self.rows is not None
        if dtype not in self._rounded:
            places: dict[bytes, int | None] = {}
            for place, key in enumerate(_keys(self.rows.astype(dtype))):
                places[key] = None if key in places else place
            self._rounded[dtype] = places
        return self._rounded[dtype]


def _keys(rows: Array) -> list[bytes]:
    return [row.tobytes() for row in rows + 0]  # The sum makes -0.0 into 0.0.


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
            self.function, self.tasks = hypotheses, _listed(tasks)
        elif tasks is not None:
            raise InvalidInput("tasks: applies only where hypotheses is one function h(task, x)")
        elif isinstance(hypotheses, list | tuple) and hypotheses and all(map(callable, hypotheses)):
            self.function, self.tasks = _apply, list(hypotheses)
        else:
            matrix = binary("hypotheses", hypotheses)
            if matrix.ndim != 2 or not len(matrix) or matrix.shape[1] != inputs.size:
                raise InvalidInput(
                    "hypotheses: must have a row for each hypothesis and a column for each of the "
                    f"{quote(inputs.size)} inputs, not the shape {matrix.shape}"
                )
            self._by_input, self.tasks = np.array(matrix.T, bool, order="C"), range(len(matrix))
        self.label(0, 0)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_known": {}}

    def label(self, task: int, place: int) -> bool:
        """One hypothesis's label."""
        if self.function is None:
            return bool(self._by_input[place, task])
        return bool(self._computed([self.tasks[task]], place)[0])

    def column(self, place: int) -> Array:
        """The labels of all hypotheses."""
        if self.function is None:
            return np.asarray(self._by_input[place])
        if (known := self._known.get(place)) is None:
            known = self._computed(self.tasks, place)
            if len(self._known) * (known.size + self._inputs.width + 200) < CACHE_BYTES:
                self._known[place] = known
        return known

    def _computed(self, tasks: Sequence[Any], place: int) -> Array:
        assert self.function is not None
        x = self._inputs.row(place)
        x.flags.writeable = False
        given = [self.function(task, x) for task in tasks]
        try:
            labels = binary("h(x)", given)
        except InvalidInput as error:
            raise InvalidInput(f"the label of a hypothesis, {error}") from None
        if labels.size != len(tasks):
            raise InvalidInput("the label of a hypothesis: must be a single 0 or 1")
        return labels.ravel().view(bool)


def _apply(function: Callable[[Array], object], x: Array) -> object:
    return function(x)


def _listed(tasks: object) -> list[Any]:
    rows = as_array("tasks", tasks) if hasattr(tasks, "columns") else tasks
    listed = list(islice(items("tasks", rows), MAX_TASKS + 1))
    if len(listed) > MAX_TASKS:
        raise Refused(f"tasks: there are more than the limit of {MAX_TASKS:,}")
    if not listed:
        raise InvalidInput("tasks: there must be at least one")
    return listed


def read_weights(name: str, value: object, shapes: list[tuple[int, ...]], budget: Budget) -> Array:
    """Python integers in the exact proportions of the weights. Each row has a positive one."""
    given = as_array(name, value)
    if not given.ndim:
        raise InvalidInput(f"{name}: must be a list or array of weights, not {quote(value)}")
    if given.shape not in shapes:
        wanted = " or ".join(str(tuple(map(quote, shape))).replace("'", "") for shape in shapes)
        raise InvalidInput(f"{name}: must have shape {wanted}, not {given.shape}")
    budget.charge(costs.GIVEN_WEIGHT * given.size, 100 * given.size, what=f"reading the {name}")
    if isinstance(value, list | tuple) and given.dtype == float and given.max() >= 2**53:
        given = np.array(value, object)  # NumPy may have rounded long integers to floats.
    if given.dtype.kind in "biuf":
        distinct, codes = np.unique(given + 0, return_inverse=True)
    else:
        places: dict[object, int] = {}
        try:
            codes = np.array([places.setdefault(entry, len(places)) for entry in given.flat])
        except TypeError:
            raise InvalidInput(f"{name}: must hold numbers") from None
        distinct = np.fromiter(places, object)
    budget.charge(
        costs.DISTINCT_WEIGHT * len(distinct), 200 * len(distinct), what=f"reading the {name}"
    )
    exact = [number(name, int(entry) if isinstance(entry, bool) else entry) for entry in distinct]
    if (least := min(exact)) < 0:
        raise InvalidInput(f"{name}: a weight must be 0 or more, not {quote(least)}")
    positive = np.array([weight > 0 for weight in exact])[codes].reshape(given.shape)
    if not (usable := positive.any(axis=-1)).all():
        where = f" of row {usable.argmin()}" if given.ndim > 1 else ""
        raise InvalidInput(f"{name}: every weight{where} is 0; at least one must be positive")
    return np.array(whole_weights(exact, budget), dtype=object)[codes].reshape(given.shape)


def read_law(law: Any, labels: Labels, inputs: Inputs, budget: Budget) -> Array:
    """The weight of each input: one row for all tasks, or a row for each."""
    if callable(law):
        calls = len(labels.tasks) * min(inputs.size, 2**200)
        budget.charge(
            costs.USER_CALL * calls,
            (50 + 8 * inputs.width / len(labels.tasks)) * calls,
            what="listing the law of every input for every task",
            advice="Use fewer inputs, or write a Source of your own",
        )
        rows = [inputs.row(place) for place in range(inputs.size)]
        for row in rows:
            row.flags.writeable = False
        law = [[law(task, x) for x in rows] for task in labels.tasks]
    return read_weights("law", law, [(inputs.size,), (len(labels.tasks), inputs.size)], budget)
