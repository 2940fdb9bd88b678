"""The dependency graph of a result, laid out in layers with the conclusion at the top."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import fmean

import numpy as np

from bayesicl.paper.book.outline import Chapter, Outline

NODE_HEIGHT = 26
_LAYER_HEIGHT = 56
_CHARACTER_WIDTH = 7.3
_GAP = 12
# An odd number ends on a downward sweep, which leaves fewer crossings than an upward one.
_SWEEPS = 11

# A node, or the bend in one layer of an edge that crosses it: (user, used, layer).
_Point = str | tuple[str, str, int]
_Neighbours = Mapping[_Point, list[_Point]]


@dataclass(frozen=True)
class Node:
    """A box. Its `kind` is a status, "elsewhere" for a step of another result, or "fact"."""

    id: str
    label: str
    kind: str
    x: float
    y: float
    width: float


@dataclass(frozen=True)
class Edge:
    """An SVG path from a step to one that uses it."""

    user: str
    used: str
    path: str


@dataclass(frozen=True)
class Graph:
    """A drawing, in pixels."""

    nodes: list[Node]
    edges: list[Edge]
    width: float
    height: float


def draw(chapter: Chapter, outline: Outline) -> Graph:
    """Lay out the steps of `chapter`, with an edge to each step that their Lean proofs use.

    A cited fact points to the steps that assume it and do not inherit it from a step they use.
    """
    uses: dict[str, list[str]] = {}
    boxes = {step.entry.id: (step.number, str(step.entry.status)) for step in chapter.all_steps}
    if chapter.conclusion:
        boxes[chapter.id] = ("q.e.d.", chapter.status)
    for entry in chapter.entries():
        inherited = {fact for used in entry.uses for fact in outline.entries[used].assumes}
        facts = [fact for fact in entry.assumes if fact not in inherited]
        uses[entry.id] = [*entry.uses, *facts]
        boxes |= {used: (used, "elsewhere") for used in entry.uses if used not in boxes}
        boxes |= {fact: (fact, "fact") for fact in facts}
    # Half the width of each box. A bend has none.
    half: dict[_Point, float] = defaultdict(float)
    half |= {node: max(20, 8 + _CHARACTER_WIDTH * len(box[0]) / 2) for node, box in boxes.items()}

    @cache
    def depth(node: str) -> int:
        return max((depth(user) + 1 for user in uses if node in uses[user]), default=0)

    routes: dict[tuple[str, str], list[_Point]] = {
        (user, used): [user, *((user, used, n) for n in range(depth(user) + 1, depth(used))), used]
        for user in uses
        for used in uses[user]
    }
    above, below = defaultdict(list), defaultdict(list)
    for route in routes.values():
        for upper, lower in pairwise(route):
            above[lower].append(upper)
            below[upper].append(lower)
    rows: list[list[_Point]] = [[] for _ in range(max(map(depth, boxes)) + 1)]
    for point in dict.fromkeys([*boxes, *above]):
        rows[depth(point) if isinstance(point, str) else point[2]].append(point)
    _untangle(rows, above, below)
    x = _spread(rows, above, below, half)
    for route in routes.values():
        _straighten(route[1:-1], rows, x, half)
    left = min(x[point] - half[point] for point in x) - 4
    x = {point: x[point] - left for point in x}
    y = {
        point: 4 + NODE_HEIGHT / 2 + n * _LAYER_HEIGHT
        for n, row in enumerate(rows)
        for point in row
    }
    return Graph(
        nodes=[Node(node, *boxes[node], x[node], y[node], 2 * half[node]) for node in boxes],
        edges=[Edge(*ends, _path([(x[p], y[p]) for p in route])) for ends, route in routes.items()],
        width=max(x[point] + half[point] for point in x) + 4,
        height=max(y.values()) + NODE_HEIGHT / 2 + 4,
    )


def _untangle(rows: list[list[_Point]], above: _Neighbours, below: _Neighbours) -> None:
    """Sort each row by its neighbours' mean places, going down the rows and up them in turn."""
    place = {point: index for row in rows for index, point in enumerate(row)}
    for sweep in range(_SWEEPS):
        order, guides = (rows, above) if sweep % 2 == 0 else (rows[::-1], below)
        for row in order:
            row.sort(key=lambda p: fmean(place[q] for q in guides[p] or [p]))  # noqa: B023
            place.update((point, index) for index, point in enumerate(row))


def _spread(
    rows: list[list[_Point]], above: _Neighbours, below: _Neighbours, half: Mapping[_Point, float]
) -> dict[_Point, float]:
    """Move each point toward its neighbours, as far as the others in its row allow."""
    x = {point: 0.0 for row in rows for point in row}
    for _ in range(_SWEEPS):
        for row in rows:
            wanted = [fmean(x[q] for q in above[p] + below[p] or [p]) for p in row]
            gaps = (half[a] + half[b] + _GAP for a, b in pairwise(row))
            # A row keeps its gaps if each point is shifted from its place in the tightest row by
            # no less than the one before. Pushing right achieves that, and so does pushing left.
            # So does the mean of the two, which favours neither side.
            tightest = np.cumsum([0, *gaps])
            shifts = wanted - tightest
            rightward = np.maximum.accumulate(shifts)
            leftward = np.minimum.accumulate(shifts[::-1])[::-1]
            x.update(zip(row, tightest + (rightward + leftward) / 2, strict=True))
    return x


def _straighten(
    bends: list[_Point],
    rows: list[list[_Point]],
    x: dict[_Point, float],
    half: Mapping[_Point, float],
) -> None:
    """Put runs of an edge's bends one above the other, as long as their rows leave room."""
    run: list[_Point] = []
    low, high = -math.inf, math.inf
    for bend in bends:
        row = next(row for row in rows if bend in row)
        before, after = row[: row.index(bend)], row[row.index(bend) + 1 :]
        least = max((x[p] + half[p] + _GAP for p in before), default=-math.inf)
        most = min((x[p] - half[p] - _GAP for p in after), default=math.inf)
        low, high = max(low, least), min(high, most)
        if low > high + 1:
            run, low, high = [], least, most
        run.append(bend)
        x.update(dict.fromkeys(run, min(max(fmean(x[p] for p in run), low), high)))


def _path(centres: list[tuple[float, float]]) -> str:
    """Write an SVG path that curves between the layers, and goes straight through each."""
    pieces = []
    for (x0, y0), (x1, y1) in pairwise(centres):
        top, bottom = y0 + NODE_HEIGHT / 2, y1 - NODE_HEIGHT / 2
        middle = (top + bottom) / 2
        pieces.append(f"{x0:.1f} {top} C{x0:.1f} {middle} {x1:.1f} {middle} {x1:.1f} {bottom}")
    return "M" + " L".join(pieces)
