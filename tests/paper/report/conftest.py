"""A ledger that passes for replayed, since a real replay takes minutes."""

import pytest

from bayesicl.lean import verification
from bayesicl.lean.ledger import read_ledger


@pytest.fixture(scope="session")
def ledger():
    return read_ledger().model_copy(update={"replayed_by": ("leanchecker",)})


@pytest.fixture(autouse=True)
def _skip_the_replay(ledger, monkeypatch):
    monkeypatch.setattr(verification, "replayed_ledger", lambda progress: ledger)
