"""The built library, and copies of it that a test may spoil."""

import shutil

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean import verification
from bayesicl.lean.ledger import read_ledger
from bayesicl.lean.project import Project


class LibraryCopy(Project):
    """A copy with its build, so that Lake compiles only what a test changes."""

    def replace(self, file, old, new):
        path = self.root / file
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{file} should hold {old!r} exactly once"
        path.write_text(text.replace(old, new), encoding="utf-8")

    def plant(self, code, imports="Bayesicl.Ledger.Attribute", name="Planted"):
        """Adds a module, and imports it from the library's root."""
        module = f"import {imports}\nset_option linter.missingDocs false\n{code}\n"
        (self.root / f"Bayesicl/{name.replace('.', '/')}.lean").write_text(module, encoding="utf-8")
        root = self.root / "Bayesicl.lean"
        root.write_bytes(f"import Bayesicl.{name}\n".encode() + root.read_bytes())

    def failure(self, *targets):
        """What plain `lake build` prints, which must fail."""
        with pytest.raises(CheckFailed) as failure:
            self.lake("build", *targets)
        return str(failure.value)


@pytest.fixture(autouse=True)
def own_replay_records(tmp_path, monkeypatch):
    """A test that cuts a replay short must leave no record of it where a user's run would look."""
    monkeypatch.setattr(verification, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture(scope="session")
def library():
    project = Project.locate()
    project.build()
    return project


@pytest.fixture(scope="session")
def ledger(library):
    return read_ledger(library)


@pytest.fixture(scope="session")
def copy_build(library):
    def copy(root):
        native_code = shutil.ignore_patterns("bin", "*.o", "*.o.*")
        shutil.copytree(library.root / ".lake/build", root / ".lake/build", ignore=native_code)

    return copy


@pytest.fixture(scope="module")
def copy_library(library, copy_build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("libraries")

    def copy():
        root = folder / str(len(list(folder.iterdir())))
        library.copy_sources(root)
        copy_build(root)
        return LibraryCopy(root)

    yield copy
    shutil.rmtree(folder)


@pytest.fixture
def copy(copy_library, monkeypatch):
    """A fresh copy, which commands take for the library."""
    project = copy_library()
    monkeypatch.setattr(Project, "locate", lambda: project)
    return project
