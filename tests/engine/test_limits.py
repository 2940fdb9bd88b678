"""Bad arguments, refusals, memory, progress, Ctrl-C and what gets loaded."""

import json
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import bayesicl
from bayesicl import engine
from bayesicl.engine import Options, SumRule, parity
from bayesicl.errors import InvalidInput, Refused
from bayesicl.spec import Rule
from benchmarks.instances import planted

TENTH = Fraction(1, 10)
ROOT = Path(__file__).parents[2]
PRELUDE = """
import sys
from fractions import Fraction
from bayesicl import engine
from bayesicl.engine import Options
from bayesicl.errors import Refused
from benchmarks.instances import planted
TENTH = Fraction(1, 10)
"""


def output_of(script, **settings):
    command = [sys.executable, "-c", PRELUDE + script]
    return subprocess.check_output(command, cwd=ROOT, text=True, **settings).strip()


@pytest.mark.parametrize(
    ("field", "call"),
    [
        ("bits", lambda: engine.count(-1, [])),
        ("reads", lambda: engine.count(2, [(parity([2]), True)])),
        ("reads", lambda: engine.count(2, [(parity([-1]), True)])),
        ("reads", lambda: engine.count(2, [(parity([1, 1]), True)])),
        ("table", lambda: engine.count(2, [(Rule((0, 1), (True, False)), True)])),
        ("table", lambda: engine.count(2, [(Rule((0,), "01"), True)])),
        ("table", lambda: SumRule((0,), (2,), (False, True))),
        ("weights", lambda: SumRule((0,), (), (False,))),
        ("context", lambda: engine.count(2, [(parity([0]), -1)])),
        ("noise", lambda: engine.total_weight(2, Fraction(1, 2), [])),
        ("noise", lambda: engine.total_weight(2, "a tenth", [])),
        ("count", lambda: engine.sample(2, TENTH, [], -1, 0)),
        ("memory", lambda: Options(memory=0)),
        ("method", lambda: Options(method="guess")),
    ],
)
def test_bad_input_is_named(field, call):
    with pytest.raises(InvalidInput, match=f"^{field}: "):
        call()


def test_numpy_numbers_do_not_overflow():
    rule = Rule(np.array([70, 99]), np.array([0, 1, 1, 1]))
    assert engine.profile(np.int64(100), [(rule, np.True_)]) == [3 * 2**98, 2**98]


@pytest.mark.parametrize("size", [(200, 800), (600, 2400)])
@pytest.mark.parametrize(
    "job",
    [
        lambda bits, examples: engine.profile(bits, examples),
        lambda bits, examples: engine.episode_means(bits, TENTH, examples),
        lambda bits, examples: engine.sample(bits, TENTH, examples, 5, 0),
        lambda bits, examples: engine.posterior_means(
            bits, TENTH, examples, [rule for rule, _ in examples]
        ),
    ],
)
def test_a_hopeless_job_is_refused(job, size):
    with pytest.raises(Refused, match=r"would take .* the limit is 60 minutes\. Use fewer"):
        job(size[0], planted(*size, TENTH, 0))


def test_refusals_name_the_option_to_raise():
    examples = planted(40, 160, TENTH, 0)
    with pytest.raises(Refused, match="the limit is 0.5 seconds.*--time-limit"):
        engine.profile(40, examples, Options(seconds=0.5))
    with pytest.raises(Refused, match="needs up to .* the limit is .*--memory"):
        engine.profile(40, examples, Options(memory=200_000))
    with pytest.raises(Refused, match="--memory"):
        engine.count(10**11, [])


def test_progress_rises_to_the_end():
    seen = []
    engine.profile(33, planted(33, 150, TENTH, 0), Options(progress=seen.append))
    assert seen == sorted(seen) and seen[-1] == 1 and any(0 < part < 1 for part in seen)


def test_small_jobs_load_no_kernel():
    script = """
tiny = planted(8, 16, TENTH, 0)
engine.profile(8, tiny), engine.episode_means(8, TENTH, tiny)
print("numpy" in sys.modules)
banded = planted(100, 200, TENTH, 0, window=6)
engine.posterior_means(100, TENTH, banded, [banded[0][0]])
engine.sample(100, TENTH, banded, 10, 0)
engine.count(100, planted(100, 100, 0, 0))
try:
    engine.profile(200, planted(200, 800, TENTH, 0))
except Refused:
    print("numba" in sys.modules)
"""
    assert output_of(script).split() == ["False", "False"]


def test_a_loop_of_small_jobs_comes_to_load_the_kernels():
    script = """
for seed in range(200):
    engine.profile(22, planted(22, 40, TENTH, seed))
print("numba" in sys.modules)
"""
    assert output_of(script) == "True"


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    ("method", "megabytes", "job", "outcome"),
    [
        (
            "elimination",
            320,
            "engine.total_weight(46, TENTH, planted(46, 92, TENTH, 2), options)",
            "done",
        ),
        ("enumeration", 360, "engine.profile(30, planted(30, 120, TENTH, 2), options)", "done"),
        ("bitsets", 120, "engine.profile(23, planted(23, 20, TENTH, 2), options)", "done"),
        ("tables", 80, "engine.profile(60, planted(60, 120, TENTH, 2, 6), options)", "done"),
        ("diagram", 100, "engine.count(90, planted(90, 70, 0, 2, reads=5), options)", "refused"),
        (
            None,
            100,
            "engine.sample(40, TENTH, planted(40, 60, TENTH, 2), 9999, 0, options)",
            "done",
        ),
    ],
)
def test_the_memory_limit_bounds_the_peak(method, megabytes, job, outcome):
    script = f"""
def kilobytes(field):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if field in line)
options = Options(memory={megabytes} * 10**6, method={method!r})
before = kilobytes("VmRSS")
try:
    {job}
    print("done")
except Refused:
    print("refused")
print(1024 * (kilobytes("VmHWM") - before))
"""
    ended, added = output_of(script).split()
    assert ended == outcome
    assert int(added) <= megabytes * 10**6


@pytest.mark.parametrize(
    ("method", "reports", "job"),
    [
        ("enumeration", 10, "engine.profile(52, planted(52, 220, TENTH, 0), options)"),
        ("elimination", 10, "engine.profile(44, planted(44, 150, TENTH, 0), options)"),
        ("diagram", 1, "engine.count(90, planted(90, 70, 0, 2, reads=5), options)"),
    ],
)
def test_ctrl_c_stops_the_caller_and_its_threads(method, reports, job):
    script = f"""
import itertools, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
made = itertools.count(1)
def progress(fraction):
    if next(made) == {reports}:
        signal.raise_signal(signal.SIGINT)
options = Options(seconds=1e9, method={method!r}, progress=progress)
try:
    {job}
except KeyboardInterrupt:
    print("stopped")
"""
    # The process ends only once its threads have, and the kernels' jobs would outlast the wait.
    assert output_of(script, timeout=300) == "stopped"


@pytest.mark.skipif(sys.platform != "linux", reason="sets the cache folder as Linux does")
def test_kernels_are_cached_from_an_install_that_cannot_be_written(tmp_path):
    package = tmp_path / "site" / "bayesicl"
    shutil.copytree(Path(bayesicl.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    # A file in the folder's place stops even a user who may write anywhere.
    blocked = package / "engine" / "kernels" / "__pycache__"
    blocked.touch()
    script = """
from bayesicl.engine import residues
from bayesicl.engine.kernels.modular import cofactors
residues.Basis(100)._cofactors(lambda _: None)
print(sum(cofactors.stats.cache_hits.values()))
"""
    settings = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}

    def hits(cache):
        paths = {"PYTHONPATH": str(package.parent), "XDG_CACHE_HOME": str(cache)}
        return output_of(script, env=settings | paths)

    assert [hits(tmp_path / "cache"), hits(tmp_path / "cache"), hits(blocked)] == ["0", "1", "0"]


@pytest.mark.parametrize(
    "command", [["predict"], ["profile"], ["sample", "--count", 1, "--seed", 0]]
)
def test_commands_keep_the_limits(cli, tmp_path, command):
    def task_file(bits, length):
        examples = planted(bits, length, TENTH, 0)
        inputs = {
            f"x{t}": {"reads": rule.reads, "table": "".join(str(int(y)) for y in rule.table)}
            for t, (rule, _) in enumerate(examples)
        }
        context = [[name, label] for name, (_, label) in zip(inputs, examples, strict=True)]
        path = tmp_path / "task.json"
        task = {"bits": bits, "noise": "1/10", "inputs": inputs, "context": context}
        path.write_text(json.dumps(task))
        return path

    assert cli(*command, task_file(70, 50), "--json").exit_code == 0
    for size, flags, message in [
        ((200, 800), [], "would take"),
        ((70, 50), ["--memory", "1kB"], "raise --memory"),
        ((70, 50), ["--memory", "8"], "with its unit"),
    ]:
        result = cli(*command, task_file(*size), *flags)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr
