"""The anonymous supplement for referees: the sources, the book and a README, as one zip file."""

import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bayesicl.errors import InvalidInput
from bayesicl.files import open_output
from bayesicl.paper.report.text import Report

# Only these go in, so that no history, build product or stray copy of the paper can.
_SOURCES = (
    "Bayesicl/**/*.lean", "Bayesicl.lean", "Challenge.lean", "comparator.json",
    "lakefile.lean", "lake-manifest.json", "lean-toolchain",
    "pyproject.toml", "Makefile", "conftest.py", "cross_validation/**/*.py", "LICENSE",
    "python/bayesicl/**/*", "docs/*.md", "docs/*.png", "examples/*.py", "examples/*.json",
)  # fmt: skip
_PRIVATE = re.compile(r"/\.|__pycache__|\.(tex|orig|bak|recorded-text\.json)$|~$")
_COPYRIGHT = re.compile(rb"(?m)^Copyright .*$")


def source_files(root: Path) -> dict[str, bytes]:
    """The files of the clone at `root` that go into the supplement, by their names there."""
    files = {
        name: path.read_bytes()
        for pattern in _SOURCES
        for path in root.glob(pattern)
        if path.is_file() and not _PRIVATE.search(name := path.relative_to(root).as_posix())
    }
    if "pyproject.toml" not in files:
        raise InvalidInput(
            "the supplement is made from a clone of the project: run `make artifact`"
        )
    files["LICENSE"] = _COPYRIGHT.sub(b"Copyright (c) the anonymous authors", files["LICENSE"])
    return files


def write_artifact(path: Path, sources: dict[str, bytes], report: Report, book: str) -> None:
    """Write the supplement. `book` must have been made without the paper's text."""
    files = sources | {
        "README.md": report.render("referees.md").encode(),
        "book.html": book.encode(),
    }
    with open_output(path, "npz") as file, ZipFile(file, "w") as archive:
        for name in sorted(files):
            # An entry made like this has no owner, and the year 1980 as its time.
            entry = ZipInfo("supplement/" + name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
