"""The tasks again, written out from their definitions with nothing shared with the product."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb, prod

SMALL = {
    "conjunction": 4,
    "disjunction": 4,
    "sparse-disjunction": 6,
    "majority": 6,
    "parity": 5,
    "sparse-parity": 6,
    "threshold": 3,
    "halfspace": 3,
    "dnf": 2,
    "cnf": 2,
}
"""For each task, an n at which it is quick to list."""

TENTH = Fraction(1, 10)
LITERALS = {0: 7 * TENTH, 1: Fraction(3, 20), -1: Fraction(3, 20)}
FEWER_LITERALS = {0: 8 * TENTH, 1: TENTH, -1: TENTH}


def vectors(law, n):
    return [(w, prod(law[v] for v in w)) for w in itertools.product(law, repeat=n)]


def subsets(n, k):
    chosen = itertools.combinations(range(n), k)
    return [(tuple(int(i in c) for i in range(n)), Fraction(1, comb(n, k))) for c in chosen]


def literals(w, x):
    return [entry == (weight > 0) for weight, entry in zip(w, x, strict=True) if weight]


def spin(w, x):
    return sum(weight * (2 * entry - 1) for weight, entry in zip(w, x, strict=True))


def label(name, w, x):
    match name:
        case "conjunction":
            return all(literals(w, x))
        case "disjunction" | "sparse-disjunction":
            return any(literals(w, x))
        case "majority":
            return 2 * sum(literals(w, x)) > sum(w)
        case "parity" | "sparse-parity":
            return sum(literals(w, x)) % 2 == 1
        case "threshold":
            return spin(w[:-1], x) > w[-1]
        case "halfspace":
            return spin(w, x) > 0
        case "dnf":
            return any(all(literals(term, x)) for term in w)
        case "cnf":
            return all(any(literals(clause, x)) for clause in w)


def chance_of_input(name, w, x):
    """For `dnf` and `cnf`, the first of w is the chosen one."""
    uniform = Fraction(1, 2 ** len(x))
    if name not in ("conjunction", "disjunction", "sparse-disjunction", "dnf", "cnf"):
        return uniform
    values = literals(w[0] if name in ("dnf", "cnf") else w, x)
    rate = Fraction(35 if name == "dnf" else 30, 100)
    planted = all(values) if name in ("conjunction", "dnf") else not any(values)
    return uniform * (1 - rate + rate * 2 ** len(values) * planted)


@cache
def prior(name, n, k):
    match name:
        case "conjunction" | "disjunction":
            return vectors(LITERALS, n)
        case "sparse-disjunction" | "sparse-parity":
            return subsets(n, k)
        case "majority":
            return vectors({0: 7 * TENTH, 1: 3 * TENTH}, n)
        case "parity":
            return vectors(dict.fromkeys((0, 1), Fraction(1, 2)), n)
        case "threshold":
            bounds = (-2.5, -1.5, -0.5, 0.5, 1.5, 2.5)
            return [((*w, b), p / 6) for w, p in vectors(LITERALS, n) for b in bounds]
        case "halfspace":
            return vectors(dict.fromkeys(range(-3, 4), Fraction(1, 7)), n)
    triples = itertools.product(vectors(FEWER_LITERALS, n), repeat=3)
    return [((a, b, c), p * q * r) for (a, p), (b, q), (c, r) in triples]


def inputs(n):
    return list(itertools.product((0, 1), repeat=n))


@cache
def behaviours(name, n, k):
    """Each task's label and chance for each of `inputs(n)`, and the task's probability.

    Triples with the same labels and the same chosen one count as one task.
    """
    found, every = Counter(), inputs(n)
    for w, chance in prior(name, n, k):
        labels = tuple(label(name, w, x) for x in every)
        found[labels, w[:1] if name in ("dnf", "cnf") else w] += chance
    return [
        ([*zip(labels, (chance_of_input(name, w, x) for x in every), strict=True)], chance)
        for (labels, w), chance in found.items()
    ]


def predictive(source, X, y):
    """The exact probability of a 1 at each position, up to the first label that cannot be."""
    weights, noise = behaviours(source.name, source.width, source.k), source.noise
    places = {x: place for place, x in enumerate(inputs(source.width))}
    found = []
    for x, seen in zip(X.tolist(), y.tolist(), strict=True):
        if not weights:
            break
        at = places[tuple(x)]
        weights = [(task, weight * task[at][1]) for task, weight in weights]
        p = sum(v for task, v in weights if task[at][0]) / sum(v for _, v in weights)
        found.append(noise + (1 - 2 * noise) * p)
        weights = [
            (task, weight * (1 - noise if task[at][0] == seen else noise))
            for task, weight in weights
            if noise or task[at][0] == seen
        ]
    return found
