"""Lean accepts what `predict --certificate` writes, and nothing that is false or unproved."""

import json
from pathlib import Path

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean.certificate.text import MODULE, parse
from bayesicl.lean.project import Project

OR = {
    "bits": 3,
    "noise": "1/10",
    "inputs": {"a": {"reads": [0, 1], "table": "0111"}, "b": {"reads": [0], "table": "01"}},
    "context": [["a", 1]],
    "queries": ["b"],
}


@pytest.fixture
def certify(cli, tmp_path):
    def write(task=OR):
        (tmp_path / "task.json").write_text(json.dumps(task))
        path = tmp_path / "Answer.lean"
        result = cli("predict", tmp_path / "task.json", "--certificate", path)
        assert result.exit_code == 0, result.stderr
        assert "bayesicl verify --certificate" in result.stderr
        return path

    return write


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def run_lean(path):
    project = Project.locate()
    project.build(MODULE)
    return project.lake("env", "lean", path)


def values(result):
    return [
        (row["p"], row["p_hat"], row["bayes"]) for row in json.loads(result.stdout)["predictions"]
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        "--family local-tables --bits 12 --examples 24 --noise 1/10",
        "--family thresholds --bits 12 --examples 24 --noise 1/10",
        "--family parities --bits 4 --context 1100:1 --query 1100,0010,0000",
    ],
)
def test_the_kernel_confirms_the_predictions(cli, tmp_path, flags):
    path = tmp_path / "with space.lean"
    predicted = cli("predict", *flags.split(), "--certificate", path, "--json")
    assert values(cli("verify", "--certificate", path, "--json")) == values(predicted)


@pytest.mark.slow
def test_names_stay_comments_in_a_file_that_lean_checks_alone(certify):
    names = ['-/ "\n#exit', "/- η\r\u2028(x0, true)", ""]
    inputs = {name: {"reads": [], "table": "1"} for name in names}
    path = certify({"bits": 0, "noise": 0, "inputs": inputs})
    assert run_lean(path) == ""
    assert parse(path.read_text("utf-8")).context == ()
    comments = [line[3:] for line in path.read_text("utf-8").splitlines() if line[:4] == '-- "']
    assert [*map(json.loads, comments)] == names


@pytest.mark.slow
def test_comments_and_windows_line_ends_change_nothing(cli, certify):
    path = certify()
    path.write_text("-- seen\n" + path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert values(cli("verify", "--certificate", path, "--json")) == [("9/14", "43/70", 1)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"), [("9/14", "9/13"), ("43/70", "41/70"), ("Rat), true", "Rat), false")]
)
def test_a_wrong_value_is_rejected(cli, certify, old, new):
    edit(path := certify(), old, new)
    result = cli("verify", "--certificate", path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "kernel rejects" in result.stderr


@pytest.mark.slow
def test_zero_over_zero_proves_nothing(cli, certify):
    path = certify(OR | {"noise": 0})
    edit(path, "(x0, true)", "(x0, true), (x0, false)")
    edit(path, "2/3", "0")
    edit(path, "Rat), true", "Rat), false")
    assert "kernel rejects" in cli("verify", "--certificate", path).stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("by decide +kernel", "sorry"),
        ("decide +kernel", "native_decide"),
        ("open Bayesicl", "open Bayesicl\naxiom anything : False"),
        ("open Bayesicl", "#exit\nopen Bayesicl"),
        ("0 < totalWeight h η S ∧", ""),
        ("#print axioms certificate", ""),
        ("([0], ", "([3], "),
        ("0b1110", "0b110"),
        ("(x0, true)", "(x7, true)"),
        ("1/10", "1/2"),
        ("9/14", "0/0"),
        ("9/14", "18/28"),
    ],
)
def test_anything_but_a_certificate_is_rejected(cli, certify, old, new):
    edit(path := certify(), old, new)
    result = cli("verify", "--certificate", path)
    assert result.exit_code == 1
    assert "is not a certificate" in result.stderr


@pytest.mark.slow
def test_plain_lean_rejects_a_sorry_too(certify):
    edit(path := certify(), "by decide +kernel", "sorry")
    with pytest.raises(CheckFailed, match="sorryAx"):
        run_lean(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda path: edit(path, "#guard_msgs", "theorem mine : True := trivial\n#guard_msgs"),
        lambda path: edit(path, "def η", "-- a remark of mine\ndef η"),
        lambda path: edit(path, '-- "a"', '-- "my own name"'),
        lambda path: edit(path, "9/14", "9/13"),
        lambda path: path.chmod(0o444),
        lambda path: path.write_text("notes"),
    ],
    ids=["theorem", "comment", "name", "value", "read-only", "foreign"],
)
def test_only_an_untouched_certificate_is_replaced(cli, certify, tmp_path, change):
    certify()
    change(path := certify())
    before = path.read_bytes()
    result = cli("predict", tmp_path / "task.json", "--certificate", path)
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert str(path) in result.stderr


def test_a_long_file_is_refused_before_it_is_parsed(cli, tmp_path):
    (path := tmp_path / "Long.lean").write_text("," * 10**6)
    assert "past the limit of 100,000 words" in cli("verify", "--certificate", path).stderr


def test_the_manual_shows_the_theorem_that_is_written(certify):
    manual = (Path(__file__).parents[3] / "docs" / "certificates.md").read_text("utf-8")
    assert manual.split("```lean\n")[1].split("```")[0] in certify().read_text("utf-8")


@pytest.mark.parametrize(
    "flags",
    [
        "--family dictators --bits 21 --examples 1",
        "--family dictators --bits 2 --examples 5000",
        "--family majorities --bits 18 --examples 24",
        "--family dictators --bits 2 --examples 200 --noise 1e-9000",
        "--family dictators --bits 2 --examples 24 --query " + "01," * 500,
        "--family dictators --bits 1 --context 1:0,1:1 --query 1",
    ],
    ids=["bits", "examples", "tables", "digits", "queries", "contradiction"],
)
def test_nothing_is_written_for_a_refused_task(cli, tmp_path, flags):
    result = cli("predict", *flags.split(), "--certificate", tmp_path / "Answer.lean")
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
