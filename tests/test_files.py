"""An output replaces our own untouched output, and nothing else."""

import io
import os
import xml.dom.minidom
import zipfile

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from bayesicl import files
from bayesicl.errors import Refused

TEXTS = {
    "html": b"<html><p>one</p></html>\n",
    "lean": b"def one := 1\n",
    "md": b"# One\n",
    "tex": b"\\begin{document}\none\n\\end{document}\n",
}


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def content(kind):
    buffer = io.BytesIO(TEXTS.get(kind))
    if kind == "npz":
        np.savez(buffer, y=np.arange(5000))
    elif kind not in TEXTS:
        Figure().savefig(buffer, format=kind)
    return buffer.getvalue()


@pytest.mark.parametrize("kind", [*TEXTS, "npz", "pdf", "png", "svg"])
def test_only_an_untouched_output_is_replaced(kind, tmp_path):
    path = tmp_path / "new folder" / "out"
    files.write_output(path, content(kind), kind)
    files.write_output(path, content(kind), kind)
    ours = path.read_bytes()
    middle = len(ours) // 2
    for edited in (b" " + ours, ours + b"\n", ours[:-1], ours[:middle] + ours[middle + 1 :]):
        path.write_bytes(edited)
        with pytest.raises(Refused, match="has been edited|did not write"):
            files.write_output(path, content(kind), kind)
        assert path.read_bytes() == edited
    assert names_in(path.parent) == ["out"]


def test_a_sealed_file_is_valid_in_its_format(tmp_path):
    for kind in ("npz", "pdf", "png", "svg", "tex"):
        files.write_output(tmp_path / kind, content(kind), kind)
    with zipfile.ZipFile(tmp_path / "npz") as archive, np.load(tmp_path / "npz") as arrays:
        assert archive.comment.startswith(b"bayesicl seal") and arrays["y"][-1] == 4999
    with Image.open(tmp_path / "png") as image:
        image.verify()
    assert xml.dom.minidom.parse(str(tmp_path / "svg")).documentElement.tagName == "svg"
    assert (tmp_path / "pdf").read_bytes().split()[-3::2] == [b"startxref", b"%%EOF"]
    assert (tmp_path / "tex").read_text().endswith("\n\\end{document}\n")


def test_a_private_file_stays_private_and_a_read_only_one_stays(tmp_path):
    files.write_output(path := tmp_path / "out", "one\n", "lean")
    path.chmod(0o600)
    files.write_output(path, "two\n", "lean")
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o444)
    with pytest.raises(Refused, match="read-only"):
        files.write_output(path, "three\n", "lean")
    with pytest.raises(Refused, match="read-only"):
        files.write_atomically(path, b"three")
    assert path.read_text().startswith("two")


def test_a_bad_place_is_named_before_any_work(tmp_path):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "link").symlink_to("nowhere")
    (tmp_path / "locked").mkdir(mode=0o555)
    locked = [] if os.access(tmp_path / "locked", os.W_OK) else ["locked/a/b"]  # Not for root.
    for place in ("file", "file/a/b", "link", "link/a", ".", "x" * 300, *locked):
        with pytest.raises(Refused) as refusal:
            files.check_output(tmp_path / place)
        assert str(tmp_path / place) in str(refusal.value)
    assert names_in(tmp_path) == ["file", "link", "locked"]


def test_an_error_or_an_edit_during_the_writing_loses_nothing(tmp_path):
    files.write_output(path := tmp_path / "out", "one\n", "lean")
    with pytest.raises(KeyboardInterrupt), files.open_output(path, "lean") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text().startswith("one")
    with pytest.raises(Refused), files.open_output(path, "lean"):
        path.write_text("mine")
    assert (path.read_text(), names_in(tmp_path)) == ("mine", ["out"])
