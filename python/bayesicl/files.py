"""Write a file whole or not at all, and never over a file that we did not write."""

import secrets
from pathlib import Path

from bayesicl.errors import Refused

_HEAD = 1024


def refuse_foreign_file(path: Path, signature: str, within: int = _HEAD) -> None:
    """Raise Refused unless `path` is free, empty, or has `signature` in its first bytes."""
    if not path.is_symlink():
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(within)
            if not head or signature.encode() in head:
                return
    raise Refused(f"{path} exists and bayesicl did not write it; move it or choose another place")


def write_own_file(path: Path, text: str, signature: str) -> None:
    """Write `text`, which has `signature` near its start, creating the folder if need be."""
    refuse_foreign_file(path, signature)
    write_atomically(path, text.encode())


def write_atomically(path: Path, data: bytes) -> None:
    """Put the data at `path` in one step, creating the folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(8)}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
