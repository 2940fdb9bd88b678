"""`bayesicl episodes`, `bayesicl score`, and the file between them."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import bayesicl

PINNED = Path(__file__).with_name("episodes-1.npz")
"""Written by version 0.2.0 with these flags. Every later version must read it."""
FLAGS = ["--family", "parities", "--bits", 3, "--noise", 0.1, "--length", 4, "--count", 5]
PINNED_BRACKET = PINNED.with_name("episodes-2.npz")
"""Written by version 0.3.0 with the flags below. Every later version must read it."""
BRACKET_FLAGS = "--suite halfspace --bits 5 --noise 0.1 --length 4 --count 5 --bracket --effort 0.1"


def arrays(path):
    with np.load(path, allow_pickle=False) as file:
        return dict(file)


def test_the_pinned_file_is_read_and_is_what_we_write(cli, tmp_path):
    assert cli("episodes", *FLAGS, "--out", tmp_path / "new.npz").exit_code == 0
    old, new = arrays(PINNED), arrays(tmp_path / "new.npz")
    assert old.keys() == new.keys() == {"format", "source", "seed", "X", "y", "w", "bayes"}
    assert all(old[key].dtype == new[key].dtype for key in old)
    assert all(np.array_equal(old[key], new[key]) for key in old.keys() - {"bayes"})
    assert abs(old["bayes"] - new["bayes"]).max() < 1e-15
    np.save(tmp_path / "ones.npy", np.ones((5, 4), bool))
    shown = json.loads(cli("score", PINNED, tmp_path / "ones.npy", "--json").stdout)
    assert shown["accuracy"]["mean"] == old["y"].mean(axis=0).tolist()
    assert shown["kl"]["mean"] == ["Infinity"] * 4


def test_the_pinned_bracket_is_read(cli, tmp_path):
    old = arrays(PINNED_BRACKET)
    np.save(tmp_path / "f.npy", old["blind"])
    shown = json.loads(cli("score", PINNED_BRACKET, tmp_path / "f.npy", "--json").stdout)
    most = np.maximum(old["informed"], 1 - old["informed"]).mean(axis=0)
    assert shown["bracketed"] and np.allclose(shown["bayes_accuracy"]["at_most"], most)
    assert shown["expected_gap"]["at_least"] == [0] * 4 and "mean" not in shown["overall"]["gap"]
    result = cli("score", PINNED_BRACKET, tmp_path / "f.npy", "--plot", tmp_path / "p.svg")
    assert "Bayes's accuracy (bounds)" in result.stdout and (tmp_path / "p.svg").exists()


def test_a_stored_bracket_is_the_one_that_python_gives(cli, tmp_path):
    assert cli("episodes", *BRACKET_FLAGS.split(), "--out", tmp_path / "e.npz").exit_code == 0
    old, new = arrays(PINNED_BRACKET), arrays(tmp_path / "e.npz")
    assert (
        old.keys() == new.keys() == {"format", "source", "seed", "X", "y", "w", "blind", "informed"}
    )
    assert new["format"] == "bayesicl-episodes/2"
    source = bayesicl.suite("halfspace", 5, noise=0.1)
    found = bayesicl.bracket(source, *bayesicl.draw_episodes(source, 4, 5), effort=0.1)
    assert np.array_equal([new["blind"], new["informed"]], [found.blind, found.informed])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--suite dnf --count 5 --effort 2", "applies only with bracket"),
        ("--suite dnf --count 5 --bracket --effort 0", "effort:"),
        ("--suite dnf --count 500000 --bracket", "lower effort"),
        ("--family parities --count 5 --bracket", "bracket"),
    ],
)
def test_a_bracket_that_cannot_be_stored_is_refused(cli, tmp_path, flags, message):
    result = cli(
        "episodes", *flags.split(), "--bits", 28, "--length", 70, "--out", tmp_path / "e.npz"
    )
    assert result.exit_code == 2 and message in result.stderr and not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("flags", "source"),
    [
        ("--suite sparse-parity --bits 5 --k 3", lambda: bayesicl.suite("sparse-parity", 5, k=3)),
        ("examples/or.json", lambda: bayesicl.load_task("examples/or.json")),
    ],
)
def test_the_commands_give_what_python_gives(cli, flags, source, tmp_path, monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath)
    path, logits = tmp_path / "episodes.npz", np.linspace(-3, 3, 42).reshape(7, 6)
    cli("episodes", *flags.split(), "--length", 6, "--count", 7, "--seed", 2, "--out", path)
    stored, drawn = arrays(path), bayesicl.draw_episodes(source(), 6, 7, 2)
    assert all(np.array_equal(stored[key], value) for key, value in drawn._asdict().items())
    np.savez(tmp_path / "both.npz", **stored, forecasts=logits)
    np.savez_compressed(tmp_path / "alone.npz", logits)
    expected = bayesicl.score(source(), drawn.X, drawn.y, logits, logits=True)
    for files in ([tmp_path / "both.npz"], [path, tmp_path / "alone.npz"]):
        shown = json.loads(cli("score", *files, "--logits", "--json").stdout)
        assert shown["gap"]["upper"] == expected.gap.upper.tolist()
        assert shown["overall"]["log_loss"]["mean"] == expected.overall["log_loss"].mean


def test_a_peeking_model_gets_a_table_a_plot_and_a_warning(cli, tmp_path):
    source = bayesicl.FiniteClass([[0, 1], [1, 0]], [[0.5], [300]], name="$x")
    bayesicl.save_episodes(tmp_path / "e.npz", source, 2, 100)
    np.save(tmp_path / "f.npy", arrays(tmp_path / "e.npz")["y"])
    result = cli("score", tmp_path / "e.npz", tmp_path / "f.npy", "--plot", tmp_path / "p.svg")
    assert result.exit_code == 0 and "source does not match" in result.stderr
    assert "\nall   1 [0.96" in result.stdout and (tmp_path / "p.svg").exists()


class Trap:
    def __reduce__(self):
        return pytest.fail, ("a file was unpickled",)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "bayesicl-episodes/3"}, "needs a newer bayesicl"),
        ({"format": None}, "not a file of episodes"),
        ({"format": "bayesicl-episodes/2"}, "lacks the array blind"),
        ({"bayes": None}, "lacks the array bayes"),
        ({"forecasts": None}, 'no array named "forecasts"'),
        ({"source": "[]"}, "damaged"),
        ({"source": np.array([Trap()])}, "never loaded"),
        ({"forecasts": np.array([Trap()])}, "never loaded"),
        ({"y": np.ones((5, 3))}, "X: must have shape"),
        ({"bayes": np.zeros((5, 4))}, "rules out the label"),
        ({"X": np.zeros(3 * 10**7, np.int8)}, "e.npz needs up to"),
    ],
)
def test_a_bad_file_gets_one_message(cli, tmp_path, changes, message):
    changed = arrays(PINNED) | {"forecasts": np.ones((5, 4))} | changes
    np.savez(
        tmp_path / "e.npz", **{key: value for key, value in changed.items() if value is not None}
    )
    result = cli("score", tmp_path / "e.npz", "--memory", "40MB")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_cut_or_foreign_file_is_neither_read_nor_replaced(cli, tmp_path):
    path, whole = tmp_path / "e.npz", PINNED.read_bytes()
    for content in (whole[:-200], whole[:150] + b"?" + whole[151:]):
        path.write_bytes(content)
        assert "not a whole .npy or .npz" in cli("score", path, path).stderr
        assert cli("episodes", *FLAGS, "--out", path).exit_code == 2
        assert path.read_bytes() == content


def test_other_formats_get_a_way_to_convert_them(cli, tmp_path):
    (tmp_path / "f.csv").write_text("0.5,0.5\n")
    with zipfile.ZipFile(tmp_path / "f.pt", "w") as archive:
        archive.writestr("f/data.pkl", "")
        archive.writestr("f/data/0", "")
    for name in ("f.csv", "f.pt"):
        result = cli("score", PINNED, tmp_path / name)
        assert result.exit_code == 2 and "is not in NumPy's format" in result.stderr


@pytest.mark.parametrize("name", ["X", "y", "w", "bayes"])
def test_arrays_beside_the_forecasts_must_be_those_of_the_episodes(cli, tmp_path, name):
    path, own = tmp_path / "f.npz", arrays(PINNED)[name]
    np.savez(path, forecasts=np.ones((5, 4)), **{name: own[..., None].astype(np.float32)})
    assert cli("score", PINNED, path).exit_code == 0
    for other in (own[::-1], own[:3], own.astype(str)):
        np.savez(path, forecasts=np.ones((5, 4)), **{name: other})
        result = cli("score", PINNED, path)
        assert result.exit_code == 2 and f"its array {name} differs" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")
@pytest.mark.parametrize("save", [np.save, np.savez])
def test_forecasts_come_through_a_pipe(save):
    save(piped := io.BytesIO(), arrays(PINNED)["bayes"])
    command = [sys.executable, "-m", "bayesicl", "score", PINNED, "/dev/stdin", "--json"]
    result = subprocess.run(command, input=piped.getvalue(), capture_output=True, check=True)
    assert json.loads(result.stdout)["gap"]["mean"] == [0] * 4
