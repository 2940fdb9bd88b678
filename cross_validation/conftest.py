"""Runs a check on the fixed and the drawn instances, and saves a task on which it fails."""

import json
import logging
import os
import re
import shlex
from importlib.util import find_spec

import pytest

from bayesicl.crosscheck import fixed_cases, standard_cases, tally
from bayesicl.errors import BayesiclError
from cross_validation import closing_lines

HAS_HYPOTHESIS = find_spec("hypothesis") is not None
if HAS_HYPOTHESIS:
    from cross_validation.drawn import drawn_instances, shrunk
collect_ignore = ["drawn.py"]


class ShowAtOnce(logging.Handler):
    """Shows that Lean is being installed, built or waited for, which pytest would hold back."""

    def __init__(self, config):
        super().__init__()
        self.plugins = config.pluginmanager

    def emit(self, record):
        with self.plugins.get_plugin("capturemanager").global_and_fixture_disabled():
            print(f"\n{record.getMessage()}", flush=True)


def pytest_configure(config):
    logging.getLogger("bayesicl.lean").addHandler(ShowAtOnce(config))
    config.pluginmanager.register(closing_lines.ClosingLines(config))


def pytest_report_header():
    if HAS_HYPOTHESIS:
        return None
    return "Hypothesis is not installed, so a failing task is not shrunk: pip install hypothesis"


@pytest.fixture(scope="session")
def instances(pytestconfig):
    cases, seed = pytestconfig.option.cases, pytestconfig.option.seed
    if HAS_HYPOTHESIS:
        return fixed_cases() + drawn_instances(cases, seed)
    return list(standard_cases(cases, seed))


@pytest.fixture(scope="session")
def smallest_failure(pytestconfig):
    """Shrinks a failure. One bug fails many checks, so the tasks found earlier are tried first."""
    earlier = []

    def shrink(check, failure):
        if not HAS_HYPOTHESIS:
            return failure
        if again := tally({"": check}, earlier)[""].failure:
            return again
        smallest = shrunk(check, failure, pytestconfig.option.seed)
        earlier.append(smallest.instance)
        return smallest

    return shrink


def saved(name, failure, config):
    """Write the failure's task to a file, and return the message of the failed test."""
    instance = failure.instance
    task = json.dumps(instance.task.to_json())
    file = config.rootpath / "build" / "failures" / (re.sub("[:/]", "-", name) + ".json")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(task + "\n", encoding="utf-8")
    options = f"--only {name} --seed {instance.seed} --length {instance.length}"
    return (
        f"{failure.problem}\n\nThe task is {task}\nIt is saved. To run the check on it again:\n"
        f"  bayesicl crosscheck {shlex.quote(os.path.relpath(file))} {options}"
    )


@pytest.fixture
def run_on_all_instances(request, instances, smallest_failure):
    def run(name, check):
        try:
            found = tally({name: check}, instances)[name]
        except BayesiclError as error:
            # Lean is missing or the oracle does not build, and every later test would try again.
            request.session.shouldfail = "stopping, since this check could not be run"
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        request.node.user_properties.append((closing_lines.KEY, closing_lines.row(name, found)))
        if found.failure:
            message = saved(name, smallest_failure(check, found.failure), request.config)
            pytest.fail(message, pytrace=False)
        assert found.comparisons, f"{name} applies to no instance. {found.skipped}"

    return run
