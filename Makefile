# `make` checks the proofs, cross-checks them and writes the book. `make test` runs every check of
# the project. Both set up what they need first; docs/setup.md says what that is.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: all setup verify crosscheck book test lint browser tex bench clean
.NOTPARALLEL:

all: verify crosscheck book

setup: $(VENV)/has-package

verify: setup
	$(BIN)/bayesicl verify

crosscheck: setup
	$(BIN)/bayesicl crosscheck

book: setup
	$(BIN)/bayesicl book --out build/book

test: lint browser tex verify
	$(BIN)/python -m pytest

lint: $(VENV)/has-test-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python -m mypy

# Only root can install a system package. For others, pytest reports the browser's tests as skipped.
browser:
	@missing=; \
	[ -n "$$BAYESICL_CHROMIUM" ] || command -v chromium >/dev/null || missing=chromium; \
	[ -n "$$BAYESICL_FIREFOX" ] || command -v firefox-esr >/dev/null || command -v firefox >/dev/null \
	  || missing="$$missing firefox-esr"; \
	if [ -z "$$missing" ]; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
	  echo "Installing" $$missing "for the tests of the book."; \
	  export DEBIAN_FRONTEND=noninteractive; \
	  apt-get -qq update && apt-get -qq install --no-install-recommends $$missing; \
	else echo "Install" $$missing "to test the book in a browser."; fi

# The tests of the LaTeX reader and of the report compile their papers.
tex:
	@if command -v pdflatex >/dev/null && command -v pdftotext >/dev/null \
	  && kpsewhich cleveref.sty tikz.sty >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
	  echo "Installing TeX Live for the tests of the paper's LaTeX."; \
	  export DEBIAN_FRONTEND=noninteractive; \
	  apt-get -qq update && apt-get -qq install --no-install-recommends \
	    texlive-latex-extra texlive-pictures poppler-utils; \
	else echo "Install TeX Live and Poppler to check the LaTeX tests against pdfTeX."; fi

bench: $(VENV)/has-test-tools
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench]'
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
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[ganak]' \
	  || echo "Ganak has no wheel for this machine, so its tests and benchmarks are skipped."
	touch $@
