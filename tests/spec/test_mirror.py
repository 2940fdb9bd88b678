"""Every definition that a reader compares with the paper has a Python namesake."""

import functools
import re
from pathlib import Path

import pytest

from bayesicl import spec

LEAN = Path(__file__).parents[2] / "Bayesicl"
# Python has numbers of its own, and the catalogue of results is no part of the mathematics.
UNMIRRORED = {"OrderedField", "Complete", "Rational", "Catalogue"}
FILES = [file for file in sorted((LEAN / "Spec").glob("*.lean")) if file.stem not in UNMIRRORED]
# A claim about all large N, or about all functions, has no value to compute.
LIMITS = {"counting_theorem", "grows_slowly", "is_bounded", "is_expectation"}
DEFINITION = re.compile(
    r"^(?:@\[.*?\] )?(?:noncomputable |protected )*(def|abbrev|structure|inductive) ([\w.]+)(.*)",
    re.MULTILINE,
)


def snake_case(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def python_path(kind, name, signature):
    """Types keep their capitals; functions and propositions go to snake_case."""
    *owners, last = re.sub(r"^Episode\b", "Outcome", name).split(".")
    is_type = kind != "def" and last[0].isupper() and ": Prop" not in signature
    return [*owners, last if is_type else snake_case(last)]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_lean_definition_has_a_mirror(file):
    paths = [python_path(*found) for found in DEFINITION.findall(file.read_text(encoding="utf-8"))]
    assert paths
    missing = [
        ".".join(path)
        for path in paths
        if functools.reduce(lambda owner, name: getattr(owner, name, None), path, spec) is None
    ]
    assert set(missing) <= LIMITS


def test_spec_imports_nothing_of_the_package_but_its_errors_and_checks():
    sources = [file.read_text(encoding="utf-8") for file in Path(spec.__file__).parent.glob("*.py")]
    imported = re.findall(r"^\s*(?:from|import) (bayesicl\.?\w*)", "".join(sources), re.MULTILINE)
    assert set(imported) == {"bayesicl.arguments", "bayesicl.errors", "bayesicl.spec"}
