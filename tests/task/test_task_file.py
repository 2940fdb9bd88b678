"""A task file is read exactly, or refused with one message that names the field."""

import json
import pickle
import tracemalloc
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesicl import spec
from bayesicl.errors import InvalidInput, Refused
from bayesicl.limits import Budget, Options
from bayesicl.steps import worked_instance
from bayesicl.task import Input, Task, file, load_task, parse_task

FIRST_FORMAT = Path(__file__).parents[1] / "stored" / "task-typed.json"
FIELDS = {"bits": "3", "noise": "0.1", "inputs": '{"a": {"reads": [0, 1], "table": "0111"}}'}


def text(**changes):
    """A task's JSON, with some fields replaced by this source text or, given None, left out."""
    fields = {key: value for key, value in (FIELDS | changes).items() if value is not None}
    return "{" + ", ".join(f'"{key}": {value}' for key, value in fields.items()) + "}"


def with_input(fields):
    return text(inputs='{"a": {' + fields + "}}")


def test_defaults():
    task = parse_task(text())
    assert (task.context, task.queries, task.inputs["a"].weight) == ((), ("a",), 1)


@pytest.mark.parametrize(
    "noise", ["0.1", "1e-1", "1E-01", "0.10", "10e-2", '"0.1"', '".1"', '"1/10"', '" 1 / 10 "']
)
def test_one_tenth_is_exact_however_it_is_written(noise):
    assert parse_task(text(noise=noise)).noise == Fraction(1, 10)


def test_decimals_keep_digits_that_a_float_would_lose():
    assert parse_task(text(noise="0.4" + "9" * 30)).noise == Fraction(1, 2) - Fraction(1, 10**31)
    assert parse_task(text(noise="1e-5000")).noise == Fraction(1, 10**5000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_byte_order_marks_and_windows_line_ends_change_nothing(tmp_path, encoding):
    saved = tmp_path / "task.json"
    saved.write_text(FIRST_FORMAT.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert load_task(saved) == load_task(FIRST_FORMAT)


BAD = [
    ("```json\n{}\n```", 'line 1, column 1: not valid JSON at "```json": remove the lines of'),
    ("{“bits”}", 'line 1, column 2: not valid JSON at "“bits”}": JSON needs straight'),
    (text(bits="-1"), "bits: must be a whole number"),
    (text(bits="2.5"), "bits: must be a whole number"),
    (text(bits="true"), "bits: must be a number, not true"),
    (text(bits="1e9"), "bits: 1e9 is past the limit of 1,000,000"),
    (text(bits="9" * 20_000), "bits: " + "9" * 40 + "... is past the limit"),
    (text(bits=None), "bits: this key is missing"),
    (text(noise="0.5"), "noise: must be at least 0 and below 1/2, not 0.5"),
    (text(noise="-0.1"), "noise: must be at least 0"),
    (text(noise="false"), "noise: must be a number, not false"),
    (text(noise="null"), "noise: must be a number, not null"),
    (text(noise="NaN"), "noise: must be a number such as"),
    (text(noise='"0,1"'), "noise: must be a number such as"),
    (text(noise='"1/2/3"'), "noise: must be a number such as"),
    (text(noise='"1/0"'), 'noise: "1/0" divides by zero'),
    (text(noise="1e-999999999999999999999"), "noise: 1e-999999999999999999999 is past the limit"),
    (text(noise='"1/1e999999999"'), 'noise: "1/1e999999999" is past the limit'),
    (text(noise=None, nois="0"), "nois: unknown key; the keys here are bits, noise, inputs,"),
    (text(self="0"), "self: unknown key"),
    (text(noise='0, "noise": 0'), "noise: this key is repeated"),
    (text(context='[], "context": []'), "context: this key is repeated"),
    (text(inputs="{}"), "inputs: there must be at least one"),
    (text().replace('"a"', r'"\ud800"'), "inputs: a name holds half of a Unicode character"),
    (text(inputs="[]"), "inputs: must be an object"),
    (text(inputs='{"a": 1}'), "inputs.a: must be an object"),
    (text(inputs='{"a": {}, "a": {}}'), "inputs.a: this key is repeated"),
    (text(inputs='{"a\\n": {}}'), 'inputs["a\\n"].reads: this key is missing'),
    (with_input('"reads": [0], "table": "011"'), "inputs.a.table: has length 3, but 1 read"),
    (with_input(f'"reads": {[*range(999)]}, "table": ""'), "inputs.a.table: has length 0"),
    (with_input('"reads": [0], "table": "0x"'), 'inputs.a.table: may hold only 0s and 1s, not "x"'),
    (with_input('"reads": [0], "table": 10'), "inputs.a.table: must be 0s and 1s in quotes"),
    (with_input('"reads": [3], "table": "01"'), "inputs.a.reads[0]: bit 3 is out of range"),
    (with_input('"reads": [-1], "table": "01"'), "inputs.a.reads[0]: must be a whole number"),
    (with_input('"reads": [true], "table": "01"'), "inputs.a.reads[0]: must be a number"),
    (with_input('"reads": [1, 1], "table": "0110"'), "inputs.a.reads[1]: bit 1 is repeated"),
    (with_input('"reads": "01", "table": "0110"'), "inputs.a.reads: must be a list"),
    (with_input('"reads": [], "table": "0", "table": "0"'), "inputs.a.table: this key is repeated"),
    (with_input('"reads": [], "table": "0", "wait": 1'), "inputs.a.wait: unknown key"),
    (with_input('"reads": [], "table": "0", "weight": -1'), "inputs.a.weight: must be 0 or more"),
    (with_input('"reads": [], "table": "0", "weight": Infinity'), "inputs.a.weight: must be a"),
    (with_input('"reads": [], "table": "0", "weight": 0'), "inputs: every weight is 0"),
    (text(context='[["a", 1], ["z", 1]]'), 'context[1]: unknown input "z"'),
    (text(context='[["A ", 1]]'), 'context[0]: unknown input "A "; it differs from "a" in case'),
    (text(context='[["a", 2]]'), "context[0]: the label must be 0, 1, true or false, not 2"),
    (text(context='[["a", "yes"]]'), "context[0]: the label must be"),
    (text(context='[["a", null]]'), "context[0]: the label must be"),
    (text(context="[[0, 1]]"), "context[0]: must be the name of an input"),
    (text(context='["a", 1]'), "context[0]: must be a pair"),
    (text(context='{"a": 1}'), "context: must be a list"),
    (text(queries='["z"]'), 'queries[0]: unknown input "z"'),
    (text(queries='"a"'), "queries: must be a list"),
    (text(queries="[" * 500 + "]" * 500), "queries[0]: must be the name of an input"),
    (text(queries="[" * 200_000), "lists or objects are nested too deeply"),
    ('{"noise": 1/10}', 'line 1, column 12: not valid JSON at "/10}": a fraction needs quotes'),
    ("// note\n{}", 'line 1, column 1: not valid JSON at "// note": JSON has no comments'),
    (text()[:-1], "line 1, column 78: not valid JSON at the end"),
    (" \n", "the task is empty"),
    ("[]", "a task must be an object"),
    (b'{"caf\xe9": 1}', "this is not Unicode text"),
]


@pytest.mark.parametrize(("source", "message"), BAD, ids=[message for _, message in BAD])
def test_bad_input_is_named(source, message):
    with pytest.raises(InvalidInput) as error:
        parse_task(source)
    assert str(error.value).startswith(message)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"context": json.dumps([["a", 2]] * 20_000)}, r"context\[0\]: the label"),
        ({"queries": json.dumps([2] * 20_000)}, r"queries\[0\]"),
        ({"inputs": json.dumps(dict.fromkeys(range(20_000), 2))}, "inputs.0: must be an object"),
        ({"inputs": json.dumps({"a": {"reads": [-1] * 20_000, "table": "0"}})}, r"reads\[0\]"),
        (dict.fromkeys(map(str, range(20_000)), "2"), "0: unknown key"),
    ],
)
def test_only_the_first_of_many_problems_is_worked_out(changes, message):
    with pytest.raises(InvalidInput, match=message) as error:
        parse_task(text(**changes))
    collected = error.value.__context__
    assert collected is None or collected.error_count() <= 2


@pytest.mark.parametrize(
    "changes",
    [
        {"context": json.dumps([["a", 1]] * 20_000)},
        {"inputs": json.dumps({"a": {"reads": [*range(18)], "table": "0" * 2**18}}), "bits": 18},
        {"inputs": json.dumps({i: {"reads": [], "table": "0"} for i in range(2000)})},
        {"inputs": json.dumps({i: {"reads": [], "table": "0", "weight": "1e9999"} for i in "ab"})},
    ],
)
def test_reading_charges_at_least_the_memory_that_it_takes(changes):
    source, budget = text(**changes).encode(), Budget.of(None)
    tracemalloc.start()
    assert parse_task(source, budget).rules
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= budget.held + 20_000
    with pytest.raises(Refused, match="reading the task needs .* --memory"):
        parse_task(source, Options(memory=budget.held - 1))


def test_a_trailing_comma_is_named():
    with pytest.raises(InvalidInput, match="not valid JSON.*comma"):
        parse_task('{"bits": 1,\n}')


def test_a_file_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    for path in (tmp_path, tmp_path / "missing.json"):
        with pytest.raises(InvalidInput, match=path.name):
            load_task(path)
    monkeypatch.setattr(file, "MAX_FILE_MEGABYTES", 0)
    with pytest.raises(Refused, match="limit of 0 MB"):
        load_task(FIRST_FORMAT)


TEXT = st.text(st.characters() | st.sampled_from("\ud800/.e01"), max_size=4)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from([*Task.model_fields, *Input.model_fields]) | TEXT, JSON, st.booleans())
def test_any_json_gives_a_task_that_round_trips_or_a_message(key, value, in_input):
    fields = json.loads(text())
    (fields["inputs"]["a"] if in_input else fields)[key] = value
    try:
        task = parse_task(json.dumps(fields))
    except InvalidInput as error:
        assert ": " in str(error)
    else:
        assert parse_task(json.dumps(task.to_json())) == task


def test_thousands_of_bits_load_and_the_plain_definitions_refuse_them():
    inputs = {f"x{i}": {"reads": [i, i + 1], "table": "0110"} for i in range(4999)}
    task = parse_task(text(bits="5000", inputs=json.dumps(inputs)))
    assert task.h(1 << 4999, "x4998")
    with pytest.raises(Refused, match="the limit is 20"):
        spec.posterior(task.h, task.noise, task.context)


def test_a_task_built_in_python_is_validated_and_can_be_sent_to_a_worker():
    task = Task(bits=1, noise=0.1, inputs={"a": Input(reads=[0], table="01")})
    assert task.noise == Fraction(1, 10)
    assert pickle.loads(pickle.dumps(task)).rules == task.rules
    with pytest.raises(InvalidInput, match="^noise: "):
        task.replace(noise=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Input(reads={9, 1}, table="0100"), "reads: must be a list, since a set"),
        (lambda: parse_task(text()).replace(context={("a", 1)}), "context: must be a list, since"),
        (lambda: Task(bits=1, noise=0, inputs={"a": {0: "01"}}), "inputs.a.0: unknown key"),
        (lambda: parse_task({"bits": 1}), "text: must be a str or bytes, not an object"),
        (lambda: load_task("a\0.json"), "path: must be the name of a task file"),
    ],
)
def test_a_python_value_that_no_file_could_hold_is_named(call, message):
    with pytest.raises(InvalidInput, match=f"^{message}"):
        call()


def test_the_manual_the_example_file_and_the_worked_instance_show_one_task():
    root = Path(__file__).parents[2]
    shown = (root / "docs" / "task-file.md").read_text("utf-8").split("```")[1].removeprefix("json")
    assert parse_task(shown) == load_task(root / "examples" / "or.json") == worked_instance().task


def test_the_class_of_a_task_names_an_unknown_input():
    task = Task(bits=1, noise=0, inputs={"a": Input(reads=[0], table="01")})
    with pytest.raises(InvalidInput, match='^"b" is not the name of an input'):
        spec.posterior_mean(task.h, task.noise, task.context, "b")
