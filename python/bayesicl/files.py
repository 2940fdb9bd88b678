"""The one way to write an output file: whole or not at all, and never over anything of the user's.

Each output carries a *seal*, a hash of the rest of the file, as a comment in the file's own
format. A later run replaces the file only if the seal still fits.
"""

import hashlib
import mmap
import os
import re
import secrets
import shutil
import stat
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal

from bayesicl.errors import Refused

Format = Literal["html", "lean", "md", "npz", "pdf", "png", "svg", "tex"]

draft_watchers: list[Callable[[Path], object]] = []
"""Functions that are told of each temporary path, so as to remove it if this process dies."""

_MARK = b"bayesicl seal "
# Text that is pasted into a paper under blind review must not name the project.
_NAMELESS_MARK = b"contents seal "
_BLANK_SEAL = _MARK + b"0" * 64
_PNG_END = b"\0\0\0\0IEND"
_SEAL = re.compile(rb"\w+ seal ([0-9a-f]{64})(?:.{4}(?=" + _PNG_END + rb"))?", re.DOTALL)
_TAIL = 4096
_BLOCK = 2**20

# For each format: the remark that holds the seal, and the closing bytes before which it stands.
_REMARKS: dict[Format, tuple[bytes, bytes]] = {
    "html": (b"<!-- %s -->\n", b"</html>"),
    "lean": (b"-- %s\n", b""),
    "md": (b"\n<!-- %s -->\n", b""),
    "npz": (len(_BLANK_SEAL).to_bytes(2, "little") + b"%s", b""),
    "pdf": (b"%% %s\n", b"startxref"),
    "png": ((8 + len(_BLANK_SEAL)).to_bytes(4) + b"tEXtComment\0%s\0\0\0\0", _PNG_END),
    "svg": (b"<!-- %s -->\n", b"</svg>"),
    "tex": (b"%% %s\n", b"\\end{document}"),
}


def check_output(path: Path) -> None:
    """Raise now what writing an output to `path` would raise, so that no long job is wasted."""
    check_writable(path)
    with _blaming(path):
        if not path.exists() or not path.stat().st_size:
            return
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            start = max(data.rfind(_MARK), data.rfind(_NAMELESS_MARK), 0)
            seal = _SEAL.match(data[start : start + _TAIL])
            if not seal:
                raise _in_the_way(
                    path, "exists and bayesicl did not write it, or wrote it with no seal"
                )
            if seal[1] != _digest(file, start, start + seal.end()):
                raise _in_the_way(path, "has been edited")


def write_output(path: Path, content: str | bytes, kind: Format) -> None:
    """Put the sealed content at `path`, creating the folder if need be."""
    with open_output(path, kind) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def open_output(path: Path, kind: Format) -> Iterator[BinaryIO]:
    """Give a file to fill, which is sealed and put at `path` if the block ends without an error."""
    check_output(path)
    with _replacing(path) as file:
        yield file
        _seal(file, kind)
        # Asked again, since the user may have saved an edit while the block ran.
        check_output(path)


def write_atomically(path: Path, data: bytes) -> None:
    """Write `data` with no seal. The caller must have checked that the old file may go."""
    check_writable(path)
    with _replacing(path) as file:
        file.write(data)


def check_writable(path: Path) -> None:
    """Raise `Refused` unless a file can be put at `path`: nothing is there, or a writable file."""
    with _blaming(path):
        with suppress(FileNotFoundError, NotADirectoryError):
            mode = path.lstat().st_mode
            if not stat.S_ISREG(mode):
                raise _in_the_way(path, "exists and is not a plain file")
            # The mode is read as well, since root may write to anything.
            if not (mode & 0o222 and os.access(path, os.W_OK)):
                raise _in_the_way(path, "is read-only")
        folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
        if not folder.is_dir():
            raise Refused(f"cannot write {path}: {folder} is not a folder")
        tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Give a private temporary folder, which is removed even if the command is stopped."""
    folder = _announced(Path(tempfile.gettempdir()))
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _announced(folder: Path) -> Path:
    """Choose a temporary path in `folder`, and tell the `draft_watchers` of it."""
    draft = folder.absolute() / f".bayesicl-{secrets.token_hex(8)}"
    for watcher in draft_watchers:
        watcher(draft)
    return draft


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    with _blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = _announced(path.parent)
        try:
            with draft.open("x+b") as file:
                if path.exists():
                    shutil.copymode(path, draft)
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Turn an OSError in the block into a refusal that names `path`."""
    try:
        yield
    except OSError as error:
        raise Refused(f"cannot write {path}: {error.strerror or error}") from None


def _in_the_way(path: Path, problem: str) -> Refused:
    return Refused(f"{path} {problem}; move it or choose another place")


def _seal(file: BinaryIO, kind: Format) -> None:
    remark, closing = _REMARKS[kind]
    offset = file.seek(max(file.seek(0, os.SEEK_END) - _TAIL, 0))
    tail = file.read()
    if kind == "npz":
        tail = tail[:-2]  # The length of the archive's comment, which the remark states afresh.
    place = tail.rfind(closing) if closing in tail else len(tail)
    file.seek(offset + place)
    file.write(remark % _BLANK_SEAL + tail[place:])
    start = offset + place + (remark % _MARK).index(_MARK)
    end = start + len(_BLANK_SEAL)
    if kind == "png":
        seal = _MARK + _digest(file, start, end + 4)
        seal += zlib.crc32(b"tEXtComment\0" + seal).to_bytes(4)
    else:
        seal = (_NAMELESS_MARK if kind in ("md", "tex") else _MARK) + _digest(file, start, end)
    file.seek(start)
    file.write(seal)


def _digest(file: BinaryIO, start: int, end: int) -> bytes:
    """Hash the file without its bytes from `start` to `end`, where the seal stands."""
    digest = hashlib.sha256()
    file.seek(0)
    for position in range(0, start, _BLOCK):
        digest.update(file.read(min(_BLOCK, start - position)))
    file.seek(end)
    while block := file.read(_BLOCK):
        digest.update(block)
    return digest.hexdigest().encode()
