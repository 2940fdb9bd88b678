"""The table that ends the cross-validation: each step's status in Lean, and its two sides."""

import re
from contextlib import suppress
from fractions import Fraction

import pytest

from bayesicl import spec
from bayesicl.errors import BayesiclError
from bayesicl.lean.ledger import read_ledger
from bayesicl.lean.project import Project
from bayesicl.progress import Log
from bayesicl.steps import checks_in_order
from bayesicl.steps.comparison import plain
from bayesicl.steps.registry import APPENDIX_RESULTS

KEY = "cross-validation"
STEPS = [step for step in checks_in_order() if step.startswith(APPENDIX_RESULTS)]
_MOST_SHOWN_IN_FULL = 8


def _worth_showing(comparison):
    """Prefer numbers to sets and laws, and among them fractions, and then any but 0 and 1."""
    sides = comparison.left, comparison.right
    numbers = [side for side in sides if not isinstance(side, spec.Dist | frozenset | tuple)]
    has_fraction = any(isinstance(side, Fraction) and side.denominator > 1 for side in numbers)
    return len(numbers), has_fraction, sum(side not in (0, 1) for side in numbers)


def _both_sides(comparison):
    """Show the fractions of an equation exactly, and those of an inequality as decimals."""
    keep = r"\1" if comparison.relation == "=" else r"\2"
    left, right = (
        re.sub(r"^(\S+) [=≈] (\S+)$", keep, text).removeprefix("≈ ")
        for text in (comparison.left_text, comparison.right_text)
    )
    return f"{left} {plain(comparison.relation_latex)} {right}"


def row(name, found):
    """What the table needs of a check, as plain values that a pytest-xdist worker can send."""
    shown = max(found.examples, key=_worth_showing, default=None)
    return {
        "name": name,
        "status": found.status,
        "comparisons": found.comparisons,
        "sides": _both_sides(shown) if shown else "",
        "in full": [str(example) for example in found.examples],
    }


def lean_statuses(build):
    """Return each step's status, which the last module of `lake build` prints after its audit.

    If `build` is false and the library is not built from the present sources, return no status.
    """
    project, messages = Project.locate(), ""
    if build:
        messages = project.build(progress=Log())
    elif project.compiled.is_dir():
        with suppress(BayesiclError):
            messages = project.lake("build", "--no-build")
    last_lines = dict(re.findall(r"\b(Proved|Conditional): (.*)", messages))
    if messages and not last_lines:  # Lake keeps no messages of what it takes from a shared cache.
        return {step.id: step.status for step in read_ledger(project).steps}
    return {step: word.lower() for word, steps in last_lines.items() for step in steps.split(", ")}


class ClosingLines:
    """Collects the rows while the tests run, and prints them at the end."""

    def __init__(self, config):
        self.config, self.rows, self.statuses, self.lean_error = config, {}, {}, None

    def pytest_runtest_logreport(self, report):
        if found := dict(report.user_properties).get(KEY):
            self.rows[found["name"]] = found

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session):
        steps = self.rows.keys() & STEPS
        if not steps or hasattr(self.config, "workerinput"):
            return
        try:
            # A run of only some steps builds nothing that their checks do not need.
            self.statuses = lean_statuses(build=len(steps) == len(STEPS))
        except BayesiclError as error:
            self.lean_error = str(error)
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        if not self.rows:
            return
        write = terminalreporter.write_line
        terminalreporter.section("in Lean and in numbers")
        if len(self.rows) <= _MOST_SHOWN_IN_FULL:
            for name, found in self.rows.items():
                for example in found["in full"]:
                    write(f"{name}: {example}\n")
        steps = [self.rows[step] for step in STEPS if step in self.rows]
        if steps:
            write(f"{'Step':18}{'In Lean':13}{'Numbers':9}Both sides at one point (to 6 digits)")
        for found in steps:
            name, status = found["name"], found["status"]
            lean = self.statuses.get(name, "not built")
            write(f"{name:18}{lean:13}{status:9}{found['sides']}", red=status != "passed")
        if self.lean_error:
            write(f"Lean has not accepted the proofs: {self.lean_error}", red=True)
        elif steps and not self.statuses:
            write("Run `lake build` to see each step's status in Lean.")
        elif any(self.statuses.get(found["name"]) == "conditional" for found in steps):
            write("A conditional step assumes a cited fact. `bayesicl verify` says which.")
        total = sum(found["comparisons"] for found in self.rows.values())
        write(f"{total:,} exact comparisons in all.")
