"""The tasks again, written out from their definitions with nothing shared with the product."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb, prod

import pytest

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


class Definitions:
    """A task on every input: each distinct (labels, law of the input), with its probability."""

    def __init__(self, name, n, k):
        self.prior = prior(name, n, k)
        self.inputs = list(itertools.product((0, 1), repeat=n))
        self.tasks = Counter()
        for w, chance in self.prior:
            labels = tuple(label(name, w, x) for x in self.inputs)
            self.tasks[labels, tuple(chance_of_input(name, w, x) for x in self.inputs)] += chance

    def means(self, X, y, noise):
        """The exact probability of a clean 1 at each position, as far as there is one."""
        weights = dict(self.tasks)
        for x, seen in zip(X.tolist(), y.tolist(), strict=True):
            at = self.inputs.index(tuple(x))
            weights = {task: weight * task[1][at] for task, weight in weights.items() if weight}
            if not weights:
                return
            yield sum(v for task, v in weights.items() if task[0][at]) / sum(weights.values())
            for task in weights:
                weights[task] *= 1 - noise if task[0][at] == seen else noise


@pytest.fixture(scope="session")
def definitions():
    """The definitions of a source."""
    build = cache(Definitions)
    return lambda source: build(source.name, source.width, source.k)
