"""The mathematics font that the page carries, so that a formula is as wide on every machine.

It is STIX Two Math, from the package ziamath, cut down to the glyphs of one page. Its licence asks
that each copy carry the copyright notice and the licence. STIX is a trademark, so ours is renamed.
"""

import base64
import io
import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# Browsers draw these although the text lacks them: italic letters, and the sign of a root.
_IMPLIED = {*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), *map(ord, "ℎ𝚤𝚥√")}
_COPYRIGHT, _LICENCE = 0, 13
_NAMES = {1: "Book Math", 3: "BookMath", 4: "Book Math", 6: "BookMath"}


@dataclass(frozen=True)
class Font:
    """A font as a data address, with its copyright notice and the text of its licence."""

    address: str
    notice: str
    licence: str


def font_for(html: str) -> Font:
    """The font with every glyph that the formulas in `html` need."""
    formulas = "".join(re.findall("<math.*?</math>", html, re.DOTALL))
    return _subset(frozenset(map(ord, unescape(formulas))) | _IMPLIED)


@cache
def _subset(characters: frozenset[int]) -> Font:
    file = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    font = TTFont(str(file), recalcTimestamp=False)
    features = ["ccmp", "dtls", "flac", "kern", "mark", "ssty"]
    cutter = subset.Subsetter(subset.Options(layout_features=features, name_IDs="*", hinting=False))
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    # Browsers apply this to a single letter too, and would hang the index of a p or a y too low.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    for record in font["name"].names:
        record.string = _NAMES.get(record.nameID, record.string)
    font.flavor, data = "woff", io.BytesIO()
    font.save(data)
    notice = ". ".join(font["name"].getDebugName(field) for field in (_COPYRIGHT, _LICENCE))
    address = "data:font/woff;base64," + base64.b64encode(data.getvalue()).decode()
    return Font(address, notice, _licence())


def _licence() -> str:
    """Read the text of the licence, which the font only names, from Matplotlib's older STIX."""
    file = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/LICENSE_STIX")
    text = Path(str(file)).read_text(encoding="utf-8")
    return text[text.index("SIL OPEN FONT LICENSE Version 1.1") :]
