"""Finds the states of a chain, length by length, and then sends the mass through them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import TypeVar

from bayesicl import costs
from bayesicl.costs import integer_bytes, product_seconds
from bayesicl.engine.curves.chains import Chain
from bayesicl.engine.curves.planning import Planning, add_up
from bayesicl.progress import Progress, part

T = TypeVar("T")

_STATES_BETWEEN_REPORTS = 256


class Walk:
    """The states that contexts up to some length reach, numbered in the order that they are met."""

    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._numbers = {chain.start: 0}
        self._newest = [chain.start]
        self._moves: list[list[int]] = []
        self._totals: list[int] = []
        self._distinct_totals: set[int] = set()
        self._length = -1
        self._total_bits = 0
        self.seconds = 0.0
        """An estimate for `misses`, less the time to bring its fractions to lowest terms."""

    @property
    def bits(self) -> int:
        """A bound on the size of a denominator at the current length."""
        return self._total_bits + (self._length + 1) * self._chain.step.bit_length()

    @property
    def memory(self) -> float:
        """An estimate for `misses`: each state has two masses, and some numbers like its total."""
        mass = integer_bytes((self._length + 1) * self._chain.step.bit_length())
        return len(self._totals) * (400 + 3 * mass + 5 * integer_bytes(self._judged_bits))

    def extend(self, planning: Planning) -> None:
        """Reach one example further."""
        self._length += 1
        to_move, to_total, to_judge = self._chain.seconds(self._length)
        if self._length:
            planning.spend(len(self._newest) * to_move, len(self._newest) * 9 * self._chain.moves)
            self._take_moves(planning, to_total)
        totals = [self._chain.total(state) for state in self._newest]
        self._totals += totals
        self._total_bits += sum(t.bit_length() for t in set(totals) - self._distinct_totals)
        self._distinct_totals.update(totals)
        step_bits = self._chain.step.bit_length()
        mass_bits = (self._length + 1) * step_bits
        move = costs.CURVE_STEP / 2 + costs.SUM_BIT * mass_bits * (1 + step_bits / 30)
        weighing = costs.LONG_BIT_PAIR * step_bits * (2 * self._judged_bits + 60)
        self.seconds += (
            len(self._newest) * (to_judge + self._chain.moves * weighing)
            + len(self._moves) * self._chain.moves * move
            + len(self._totals)
            * (3 * costs.CURVE_STEP + 3 * move + product_seconds(2 * self._judged_bits))
        )

    @property
    def _judged_bits(self) -> int:
        return self._totals[-1].bit_length()

    def _take_moves(self, planning: Planning, seconds_per_state: float) -> None:
        numbers, met = self._numbers, []
        for state in self._newest:
            row = []
            for successor in self._chain.successors(state):
                number = numbers.get(successor)
                if number is None:
                    planning.spend(seconds_per_state, integer_bytes(successor.bit_length()) + 200)
                    number = numbers[successor] = len(numbers)
                    met.append(successor)
                row.append(number)
            self._moves.append(row)
        self._newest = met

    def misses(self, progress: Progress) -> Iterator[tuple[Fraction, Fraction]]:
        """At each length reached, the chances that Bayes and Gibbs miss the clean label."""
        chain, states = self._chain, list(self._numbers)
        rounds = self._length + 2
        shares = [chain.misses(state) for state in _metered(states, part(progress, 0, 1 / rounds))]
        masses, denominator = {0: 1}, chain.unit
        for m in range(self._length + 1):
            this_round = part(progress, (m + 1) / rounds, 1 / rounds)
            if m:
                earlier, masses = masses, defaultdict(int)
                for number, mass in _metered(earlier.items(), this_round):
                    weights = chain.weights(states[number])
                    for successor, weight in zip(self._moves[number], weights, strict=True):
                        masses[successor] += mass * weight
                denominator *= chain.step
            bayes, gibbs = 0, defaultdict[int, int](int)
            for number, mass in masses.items():
                share = shares[number]
                scaled = mass // share.scale
                bayes += scaled * share.bayes
                gibbs[self._totals[number]] += scaled * share.gibbs
            fractions = [Fraction(share, total) for total, share in gibbs.items()]
            yield Fraction(bayes, denominator), add_up(fractions) / denominator


def _metered(states: Collection[T], progress: Progress) -> Iterator[T]:
    for done, state in enumerate(states):
        if done % _STATES_BETWEEN_REPORTS == 0:
            progress(done / len(states))
        yield state
