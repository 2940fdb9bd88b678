"""`bayesicl profile`, `sample` and `cnf`."""

import json
import math
import tracemalloc
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from bayesicl import algorithms, engine, spec
from bayesicl.sources.problems import tabulated
from bayesicl.task import load_task

OR = Path(__file__).parents[2] / "examples" / "or.json"


@pytest.fixture
def task_file(tmp_path):
    def write(bits, inputs, context, noise=0):
        rules = {name: {"reads": reads, "table": table} for name, (reads, table) in inputs.items()}
        fields = {"bits": bits, "noise": noise, "inputs": rules, "context": context}
        (file := tmp_path / "task.json").write_text(json.dumps(fields))
        return file

    return write


@pytest.fixture
def contradiction(task_file):
    return task_file(2, {"x": ([1], "01")}, [["x", 0], ["x", 1]])


@pytest.fixture
def no_bits(task_file):
    return task_file(0, {"x": ([], "1")}, [["x", 1]])


def draws(cli, file, *options):
    return json.loads(cli("sample", file, "--json", *options).stdout)["descriptions"]


def test_profile(cli):
    assert json.loads(cli("profile", OR, "--json").stdout) == {"profile": ["6", "2"]}
    assert cli("profile", OR).stdout.split() == ["errors", "descriptions", "0", "6", "1", "2"]


def test_a_contradiction_has_a_profile_and_a_formula_but_no_sample(cli, contradiction):
    assert json.loads(cli("profile", contradiction, "--json").stdout)["profile"] == ["0", "4", "0"]
    assert cli("cnf", contradiction).stdout == "p cnf 2 2\n-2 0\n2 0\n"
    result = cli("sample", contradiction)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "context: no description fits" in result.stderr


def test_a_long_count_is_printed_in_full_on_one_line(cli, task_file):
    file = task_file(20_000, {"x": ([7], "01")}, [["x", 1]])
    counts = json.loads(cli("profile", file, "--json").stdout)["profile"]
    assert [int(Decimal(count)) for count in counts] == [2**19_999] * 2
    assert cli("profile", file).stdout.splitlines()[1].split() == ["0", counts[0]]


def test_a_task_with_no_bits(cli, no_bits):
    assert json.loads(cli("profile", no_bits, "--json").stdout)["profile"] == ["1", "0"]
    assert draws(cli, no_bits, "--count", 2) == ["", ""]
    assert cli("cnf", no_bits).stdout == "p cnf 0 0\n"


def test_a_description_is_printed_with_bit_0_first(cli, task_file):
    inputs = {str(i): ([i], "01") for i in range(4)}
    file = task_file(4, inputs, [["0", 1], ["1", 1], ["2", 0], ["3", 0]])
    assert cli("sample", file, "--count", 2).stdout == "1100\n1100\n"
    assert cli("sample", file, "--count", 0).stdout == ""


def test_a_seed_fixes_the_draws(cli):
    first = draws(cli, OR, "--count", 50, "--seed", 7)
    assert draws(cli, OR, "--count", 80, "--seed", 7, "--threads", 1)[:50] == first
    assert cli("sample", OR, "--count", 50, "--seed", 7).stdout.split() == first
    assert draws(cli, OR, "--count", 50, "--seed", 8) != first


@pytest.mark.parametrize("noise", ["0", "1/10", "2/5"])
def test_the_draws_follow_the_posterior(cli, task_file, noise):
    inputs = {"or": ([0, 1], "0111"), "xor": ([2, 1], "0110")}
    file, count = task_file(3, inputs, [["or", 1], ["xor", 0], ["or", 1]], noise), 20_000
    task = load_task(file)
    posterior = spec.posterior(task.h, task.noise, task.context).outcomes
    seen = Counter(int(text[::-1], 2) for text in draws(cli, file, "--count", count))
    for w in spec.descriptions(3):
        p = posterior.get(w, 0)
        assert abs(seen[w] - count * p) <= 5 * math.sqrt(count * p * (1 - p))


@pytest.mark.parametrize(
    ("option", "value"),
    [("--count", -1), ("--seed", -1), ("--count", "x"), ("--count", 10**9), ("--count", "9" * 400)],
)
def test_a_bad_option_of_sample_is_refused(cli, option, value):
    result = cli("sample", OR, option, value)
    assert (result.exit_code, result.stdout) == (2, "")


def test_cnf_counts_unused_bits_and_numbers_variables_from_1(cli, task_file):
    assert cli("cnf", OR).stdout == "p cnf 3 1\n1 2 0\n"
    file = task_file(9, {"x": ([4, 0], "0100"), "no": ([], "0")}, [["x", 0], ["no", 1]])
    assert cli("cnf", file).stdout == "p cnf 9 2\n-5 1 0\n0\n"


def test_a_long_formula_loses_no_line(cli, task_file):
    file = task_file(13, {"x": (list(range(13)), "0" * 2**13)}, [["x", 1]])
    header, *clauses = cli("cnf", file).stdout.splitlines()
    assert (header, len(set(clauses))) == ("p cnf 13 8192", 8192)


def test_cnf_holds_one_clause_at_a_time():
    examples = ((tabulated(engine.parity(range(16))), True),)
    tracemalloc.start()
    lines = sum(1 for _ in algorithms.dimacs_lines(16, examples))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert lines == 1 + 2**15 and peak < 500_000
