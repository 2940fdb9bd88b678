"""Which copy of the Lean sources is built, and what is said before a build."""

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean import project
from bayesicl.lean.project import Project


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A clone, beside a package that was installed from it with a plain `pip install .`."""
    checkout = Project.locate()
    checkout.copy_sources(tmp_path / "clone")
    monkeypatch.setattr(project, "PACKAGED_SOURCES", checkout.root)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return (tmp_path / "clone").resolve()


@pytest.mark.parametrize("folder", [".", "Bayesicl/Spec"])
def test_an_installed_package_builds_in_the_clone_that_it_is_run_in(clone, monkeypatch, folder):
    monkeypatch.chdir(clone / folder)
    assert Project.locate().root == clone


def test_an_edited_clone_is_not_passed_over_in_silence(clone, monkeypatch, caplog):
    monkeypatch.chdir(clone)
    (clone / "Bayesicl/Spec/Posterior.lean").write_text("-- edited")
    assert Project.locate().root.is_relative_to(clone.parent / "cache")
    assert f"differ from those in {clone}" in caplog.text


def test_the_clone_of_another_user_is_not_used(clone, monkeypatch):
    monkeypatch.chdir(clone)
    monkeypatch.setattr("os.getuid", lambda: clone.stat().st_uid + 1)
    assert Project.locate().root != clone


def test_hidden_files_are_no_sources(clone):
    before = Project(clone).fingerprint()
    (clone / "Bayesicl/.checkpoints").mkdir()
    for name in ("Spec/._Episode.lean", ".#Claims.lean", ".checkpoints/Claims.lean"):
        (clone / "Bayesicl" / name).write_bytes(b"\0")
    assert Project(clone).fingerprint() == before


@pytest.mark.parametrize("up_to_date", [True, False])
def test_a_build_is_announced_before_it_starts(tmp_path, monkeypatch, caplog, up_to_date):
    said_before_compiling = []

    def lake(self, *arguments, **options):
        if "--no-build" not in arguments:
            said_before_compiling.append(caplog.text)
        elif not up_to_date:
            raise CheckFailed("out of date")

    monkeypatch.setattr(Project, "lake", lake)
    Project(tmp_path).build("oracle")
    assert ["Building oracle" in said for said in said_before_compiling] == [True] * (
        not up_to_date
    )
