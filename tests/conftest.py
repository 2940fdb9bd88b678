"""Fixtures that tests of several parts share."""

import signal

import pytest
from typer.testing import CliRunner

from bayesicl.cli.app import app


def pytest_configure():
    # A run in the background ignores Ctrl-C, and would pass that on to the commands that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def cli():
    """Run a command in this process. An error that would print a traceback fails the test."""

    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run
