"""Lists the states of a chain, length by length, and then sends the mass through them."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from bayesicl import costs
from bayesicl.engine.curves.chains import Chain
from bayesicl.engine.totals import balanced
from bayesicl.limits import Budget
from bayesicl.progress import Progress

ADVICE = "Estimate them with --episodes 1000 (in Python, estimate_risk)"


def charge_listing(budget: Budget, seconds: float, memory: float = 0) -> None:
    """Charge for listing inputs or posteriors."""
    what = "listing the posteriors, which gets the longer of 2 seconds and 1/30 of the time limit,"
    budget.charge(seconds, memory, what=what, advice=ADVICE)


class Walk:
    """The states that contexts up to some length reach, numbered in the order that they are met."""

    def __init__(self, chain: Chain) -> None:
        self._chain, self._length = chain, 0
        self._states, self._numbers = [chain.start], {chain.start: 0}
        self._moves: list[list[int]] = []
        self._totals = [chain.total(chain.start)]
        self._distinct_totals = {*self._totals}
        self.bits = self._totals[0].bit_length() + chain.step.bit_length()
        """A bound on the length of a denominator in `misses`."""
        self.seconds = self.memory = 0.0
        """Estimates for `misses`, less the time to bring its fractions to lowest terms."""

    def extend(self, budget: Budget) -> None:
        """List the states that one more example reaches. The budget is charged for that."""
        chain, states, numbers = self._chain, self._states, self._numbers
        self._length += 1
        self.bits += (step_bits := chain.step.bit_length())
        total_bits, state_bits = self._totals[-1].bit_length(), states[-1].bit_length()
        moving = costs.PYTHON_STEP + 2 * costs.SUM_BIT * state_bits
        adding = chain.functions * costs.sum_seconds(total_bits)
        multiplying = costs.product_seconds(2 * total_bits)
        weighing = 5 * moving + 3 * adding + min(chain.functions, self._length) * multiplying
        for state in states[len(self._moves) :]:
            known, successors = len(states), chain.successors(state)
            for successor in successors:
                if numbers.setdefault(successor, len(states)) == len(states):
                    states.append(successor)
            self._moves.append([numbers[successor] for successor in successors])
            new = len(states) - known
            memory = 9 * chain.moves + new * (costs.integer_bytes(state_bits) + 200)
            charge_listing(budget, chain.moves * moving + new * weighing, memory)
        totals = [chain.total(state) for state in states[len(self._totals) :]]
        self._totals += totals
        self.bits += sum(total.bit_length() for total in set(totals) - self._distinct_totals)
        self._distinct_totals.update(totals)

        # `misses` judges each state once, and at every length moves its mass and scales it.
        mass_bits = (self._length + 1) * step_bits
        by_weight = costs.sum_seconds(mass_bits * (1 + step_bits / 30))
        judging = moving + adding / 2 + multiplying + by_weight
        self.seconds += len(totals) * (weighing + chain.moves * judging)
        self.seconds += len(self._moves) * chain.moves * by_weight
        self.seconds += len(states) * (3 * costs.PYTHON_STEP + 3 * by_weight + multiplying)
        self.memory = len(states) * (800 + costs.integer_bytes(3 * mass_bits + 5 * total_bits))

    def misses(self, progress: Progress) -> Iterator[tuple[Fraction, Fraction]]:
        """Yield, at each length listed, the chances that Bayes and Gibbs miss the clean label."""
        chain, shares = self._chain, []
        for state in self._states:
            shares.append(chain.misses(state))
            progress(0)
        masses, denominator = {0: 1}, chain.unit
        for m in range(self._length + 1):
            if m:
                earlier, masses = masses, defaultdict(int)
                for number, mass in earlier.items():
                    weights = chain.weights(self._states[number])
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
            yield Fraction(bayes, denominator), balanced(sum, fractions) / denominator
            progress((m + 1) / (self._length + 1))
