"""The modular arithmetic, at the values where rounding would show."""

import random
from math import lcm, prod

import numba
import numpy as np
import pytest

from bayesicl.engine.methods.elimination import modular
from bayesicl.engine.methods.elimination.residues import LANES, Basis, needed
from bayesicl.limits import silent


@numba.njit
def combine(a, b, moduli, sums, products):
    p = modular.load(moduli, 0)
    inverse = modular.reciprocal(p)
    for row in range(len(a)):
        x, y = modular.load(a, row), modular.load(b, row)
        total = modular.plus(modular.plus(x, y), modular.plus(x, x))
        modular.store(sums, row, modular.residue(modular.plus(total, total), p, inverse))
        modular.store(products, row, modular.multiply(x, y, p, inverse))


def test_sums_and_products_are_exact_and_stay_residues():
    rng = random.Random(0)
    moduli = Basis(LANES).moduli

    def residue(p):
        size = rng.choice([rng.randrange(4), p - rng.randrange(999), p // 2, rng.randrange(p)])
        return rng.choice([-1, 1]) * size

    a, b = (np.array([list(map(residue, moduli)) for _ in range(5000)], object) for _ in range(2))
    sums, products = np.empty((2, *a.shape))
    combine(a.astype(float), b.astype(float), np.array(moduli, float), sums, products)
    for found, exact in ((sums, 6 * a + 2 * b), (products, a * b)):
        assert (np.abs(found) <= moduli).all()
        assert not ((found.astype(np.int64).astype(object) - exact) % moduli).any()


@pytest.mark.parametrize("bits", [1, 49, 50, 100, 3000, 3300, 60_000])
def test_numbers_are_recovered(bits):
    basis = Basis(needed(bits))
    assert lcm(*basis.moduli) == prod(basis.moduli) >= 2**bits
    numbers = [0, 2**bits - 1, random.Random(bits).getrandbits(bits)]
    assert basis.recover(list(map(basis.reduce, numbers)), silent) == numbers
