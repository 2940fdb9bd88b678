"""The modular arithmetic, at the values where rounding would show."""

import random
from math import lcm, prod

import numba
import numpy as np
import pytest

from bayesicl.engine.jobs import NOISELESS, Job
from bayesicl.engine.methods.elimination import modular
from bayesicl.engine.methods.elimination.residues import LANES, Basis, needed
from bayesicl.progress import silent


@numba.njit
def combine(operands, moduli, inverses, results):
    p = modular.load(moduli, 0)
    inverse = modular.load(inverses, 0)
    for row in range(len(operands)):
        own, out = operands[row], results[row]
        a, b, c = modular.load(own, 0), modular.load(own, 1), modular.load(own, 2)
        d, e, f = modular.load(own, 3), modular.load(own, 4), modular.load(own, 5)
        g, h, total = modular.load(own, 6), modular.load(own, 7), modular.load(own, 8)
        modular.store(out, 0, modular.sum_of_products(p, inverse, (a, b)))
        modular.store(out, 1, modular.sum_of_products(p, inverse, (a, b, c, d)))
        modular.store(out, 2, modular.sum_of_products(p, inverse, (a, b, c, d, e, f, g, h, total)))


@pytest.mark.slow
def test_sums_of_products_are_exact_and_stay_residues():
    random_numbers, shape = np.random.default_rng(0), (4000, 9, LANES)
    moduli = np.array(Basis(LANES).moduli)
    slight, any_size = (random_numbers.integers(most, size=shape) for most in (4, moduli))
    kinds = [slight, moduli // 2, any_size, moduli - slight, moduli - any_size // 1000]
    mixed = np.choose(random_numbers.integers(5, size=shape), kinds)
    mixed *= random_numbers.choice([-1, 1], shape)
    # The sums are largest in size when all the products have one sign.
    negative = np.array([1, -1] * 4 + [-1])[:, None]
    operands = np.concatenate([mixed, *kinds[3:], *(kind * negative for kind in kinds[3:])])
    found = np.empty((len(operands), 3, LANES))
    combine(operands.astype(float), moduli.astype(float), 1 / moduli, found)

    whole = operands.astype(object)
    sums = np.cumsum(whole[:, :8:2] * whole[:, 1::2], axis=1)
    exact = np.stack([sums[:, 0], sums[:, 1], sums[:, 3] + whole[:, 8]], axis=1)
    assert (np.abs(found) <= moduli).all()
    assert not ((found.astype(np.int64).astype(object) - exact) % moduli.astype(object)).any()


@pytest.mark.parametrize("bits", [1, 48, 49, 98, 3000, 3300, 60_000])
def test_numbers_are_recovered(bits):
    basis = Basis(needed(Job(bits, [], NOISELESS, 0)))
    assert lcm(*basis.moduli) == prod(basis.moduli) > 2**bits
    numbers = [0, 2**bits, random.Random(bits).getrandbits(bits)]
    assert (
        basis.recover(np.array([[n % p for p in basis.moduli] for n in numbers]), silent) == numbers
    )
