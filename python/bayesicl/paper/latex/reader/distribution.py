"""Tells the files that come with TeX from an author's own."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

_PLAIN_NAME = re.compile(r"\w[\w.+-]{0,100}")
_MOST_ASKED = 500


def distributed(names: Iterable[str]) -> set[str]:
    """Those of `names` that are files of TeX's distribution. A name has no ending .tex.

    The common ones are listed in distribution.txt, so that the audit works where TeX is not
    installed. For the others we ask TeX, if it is there.

    >>> distributed(["amsmath.sty", "glyphtounicode", "my-notation.sty"]) == {
    ...     "amsmath.sty", "glyphtounicode"}
    True
    """
    plain = set(filter(_PLAIN_NAME.fullmatch, names))
    known = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split()
    if (others := sorted(plain.difference(known))) and shutil.which("kpsewhich"):
        # The author's own search path and personal tree hold the author's files, not TeX's.
        only_tex = os.environ | {
            "TEXINPUTS": "",
            "TEXMFHOME": os.devnull,
            "TEXMFDOTDIR": os.devnull,
        }
        command = ["kpsewhich", "-format=tex", *others[:_MOST_ASKED]]
        found = subprocess.run(command, env=only_tex, capture_output=True, text=True).stdout
        known += [Path(line).name.removesuffix(".tex") for line in found.splitlines()]
    return plain.intersection(known)
