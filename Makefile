# `make` checks the proofs, cross-checks them and writes the book. `make test` runs every check of
# the project. Both set up what they need first; docs/setup.md says what that is.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: all setup verify crosscheck book test lint bench clean
.NOTPARALLEL:

all: verify crosscheck book

setup: $(VENV)/has-package

verify: setup
	$(BIN)/bayesicl verify

crosscheck: setup
	$(BIN)/bayesicl crosscheck

book: setup
	$(BIN)/bayesicl book --out build/book

test: lint verify
	$(BIN)/python -m pytest

lint: $(VENV)/has-test-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python -m mypy

bench: $(VENV)/has-test-tools
	$(BIN)/python -m benchmarks

clean:
	rm -rf .lake build dist

# Each marker is written last, so an interrupted install is done again.
$(VENV)/has-package: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/has-test-tools: $(VENV)/has-package
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[test]'
	touch $@
