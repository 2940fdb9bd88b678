"""Write a file whole or not at all, and never over a file that we did not write."""

import secrets
from pathlib import Path

from bayesicl.errors import Refused

_HEAD = 1024


def refuse_foreign_file(path: Path, signature: str) -> None:
    """Raise Refused unless `path` is free, or a plain file with `signature` near its start."""
    if not path.is_symlink():
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as file:
                if signature.encode() in file.read(_HEAD):
                    return
    raise Refused(f"{path} exists and bayesicl did not write it; move it or choose another place")


def write_own_file(path: Path, text: str, signature: str) -> None:
    """Write `text`, which has `signature` near its start, creating the folder if need be."""
    refuse_foreign_file(path, signature)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(8)}")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
