"""The library as a project that requires it sees it."""

import re
import shutil

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean.project import CONFIGURATION, Project

pytestmark = pytest.mark.slow

EXAMPLE = "examples/thresholds"

OWN_NOTATION = """import Bayesicl
notation "ℝ" => Int
notation:67 "∑ " a:max " ∈ " l ", " body:67 => List.sum (List.map (fun a => body) l)
notation:67 "∏ " a:max " ∈ " l ", " body:67 => List.prod (List.map (fun a => body) l)
notation "𝔼[" a:max " ← " l "; " body "]" => List.map (fun a => body) l
notation "Pr[" a:max " ← " l "; " event "]" => List.countP (fun a => event) l
infixr:35 " ⨯ " => Prod
declare_syntax_cat code
macro "total" : tactic => `(tactic| decide)
def numbers : List ℝ := [2, 3]
def pair : Nat ⨯ Nat := (2, 3)
example : ∑ a ∈ numbers, a = 5 ∧ ∏ a ∈ numbers, a = 6 := by total
example : 𝔼[a ← numbers; a] = numbers ∧ Pr[a ← numbers; a == 2] = 1 := by total
"""


def example_requiring(required, library, folder):
    """A copy of the example project, which requires the package in the folder `required`."""
    shutil.copytree(library.root / EXAMPLE, folder, ignore=shutil.ignore_patterns(".lake"))
    for name in ("lakefile.toml", "lake-manifest.json"):
        text = (folder / name).read_text(encoding="utf-8")
        (folder / name).write_text(text.replace("../..", required.as_posix()), encoding="utf-8")
    return Project(folder)


def run_lean(library, folder, code):
    (folder / "User.lean").write_text(code, encoding="utf-8")
    return library.lake("env", "lean", folder / "User.lean")


def test_the_example_builds_on_the_library_as_it_is_built(library, tmp_path):
    example = example_requiring(library.root, library, tmp_path / "example")
    assert example.toolchain == library.toolchain
    with library.exclusive():
        example.lake("build", "--no-build", "@bayesicl/+Bayesicl")
        assert "warning" not in example.lake("build")
    assert (example.compiled / "Thresholds.olean").is_file()


def test_the_page_shows_the_example_and_its_lean_runs(library, tmp_path):
    page = (library.root / "docs/lean.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```lean\n(.*?)```", page, re.DOTALL)
    assert blocks[0] == (library.root / EXAMPLE / "Thresholds.lean").read_text(encoding="utf-8")
    names = re.findall(r"`(\w+_\w+)`(?=[^|\n]*\|)", page)
    uses = [f"example := @Theorems.{name}" for name in names]
    assert uses and run_lean(library, tmp_path, "\n".join(blocks + uses)) == ""


@pytest.mark.parametrize(
    ("noise", "bound"), [("1 / 10", "12 / 100"), ("1 / 2", "1"), ("3 / 5", "1")]
)
def test_a_bound_that_the_theorem_does_not_give_is_rejected(library, tmp_path, noise, bound):
    code = (library.root / EXAMPLE / "Thresholds.lean").read_text(encoding="utf-8")
    with pytest.raises(CheckFailed, match="the sharper bound does not give this bound"):
        run_lean(library, tmp_path, code.replace("1 / 10", noise).replace("15 / 100", bound))


def test_a_file_with_its_own_notation_can_import_the_library(library, tmp_path):
    assert run_lean(library, tmp_path, OWN_NOTATION) == ""


def test_a_warning_fails_our_own_build_and_not_that_of_a_project_that_requires_us(
    library, tmp_path
):
    def library_with_a_warning(name):
        root = tmp_path / name
        root.mkdir()
        for file in CONFIGURATION:
            shutil.copyfile(library.root / file, root / file)
        (root / "Bayesicl.lean").write_text("/-- So. -/ def warned (unused : Nat) := 1\n")
        return Project(root)

    with pytest.raises(CheckFailed, match=r"error: Bayesicl\.lean.*`unused`"):
        library_with_a_warning("ours").lake("build", "+Bayesicl")

    example = example_requiring(library_with_a_warning("required").root, library, tmp_path / "user")
    (example.root / "Thresholds.lean").write_text("import Bayesicl\n")
    assert re.search(r"warning: .*Bayesicl\.lean.*`unused`", example.lake("build"))
