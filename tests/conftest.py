"""Fixtures that tests of several parts share."""

import pytest
from typer.testing import CliRunner

from bayesicl.cli.app import app


@pytest.fixture(scope="session")
def cli():
    """Run a command in this process. An error that would print a traceback fails the test."""

    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run
