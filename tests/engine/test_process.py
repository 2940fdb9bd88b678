"""What only a new process shows: memory, what gets loaded, Ctrl-C, and a machine with faults."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PRELUDE = """
import random, sys
from fractions import Fraction
from bayesicl import engine
from bayesicl.engine import Mask, Options, parity, threshold
from bayesicl.errors import Refused
from bayesicl.limits import Budget
from benchmarks.instances import planted
TENTH = Fraction(1, 10)
"""
pytestmark = pytest.mark.slow
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or Linux's limits")


def output_of(script, **settings):
    command = [sys.executable, "-c", PRELUDE + script]
    return subprocess.check_output(command, cwd=ROOT, text=True, **settings).strip()


def test_kernels_are_loaded_late_and_change_no_charge():
    script = """
tiny, banded = planted(8, 16, TENTH, 0), planted(100, 200, TENTH, 0, window=6)
engine.profile(8, tiny), engine.episode_means(8, TENTH, tiny)
print("numpy" in sys.modules)

def charges():
    budget = Budget.of(None)
    engine.posterior_means(100, TENTH, banded, [banded[0][0]], budget)
    engine.sample(100, TENTH, banded, 10, 0, budget)
    engine.count(100, planted(100, 100, 0, 0), budget)
    refusals = []
    for bits, length, memory in (200, 800, None), (28, 112, 10**8):
        try:
            engine.profile(bits, planted(bits, length, TENTH, 0), Options(memory))
        except Refused as refusal:
            refusals.append(str(refusal))
    return budget.spent, budget.held, refusals

before = charges()
print("numba" in sys.modules, len(before[2]))
for seed in range(200):
    engine.profile(22, planted(22, 40, TENTH, seed))
print("numba" in sys.modules, charges() == before)
"""
    assert output_of(script).split() == ["False", "False", "2", "True", "True"]


DENSE = "((parity(Mask(random.getrandbits(3000))), False) for _ in range(2990))"
BANDED = "planted(90, 180, TENTH, 2, 8)"
BANDED_QUERIES = "[x for x, _ in planted(90, 300, TENTH, 3, 8)]"


@linux_only
@pytest.mark.parametrize(
    ("method", "megabytes", "job", "outcome"),
    [
        ("elimination", 250, "total_weight(46, TENTH, planted(46, 92, TENTH, 2), options)", "done"),
        (None, 250, "profile(28, planted(28, 112, TENTH, 2), options)", "done"),
        ("bitsets", 60, "profile(22, planted(22, 16, TENTH, 2), options)", "done"),
        ("tables", 80, "profile(60, planted(60, 120, TENTH, 2, 6), options)", "done"),
        ("diagram", 60, "count(90, planted(90, 70, 0, 2, reads=5), options)", "refused"),
        (
            "sums",
            120,
            "count(300, [(threshold(range(300), range(300), 9999), 1)], options)",
            "done",
        ),
        ("tables", 60, f"posterior_means(90, TENTH, {BANDED}, {BANDED_QUERIES}, options)", "done"),
        (None, 60, "sample(60, 0, planted(60, 40, 0, 2, reads=4), 999, 0, options)", "done"),
        (None, 50, f"count(3000, {DENSE}, options)", "done"),
        (None, 100, "sample(40, TENTH, planted(40, 60, TENTH, 2), 9999, 0, options)", "done"),
    ],
)
def test_the_memory_limit_bounds_the_peak(method, megabytes, job, outcome):
    script = f"""
def kilobytes(field):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if field in line)
options = Options(memory={megabytes} * 10**6, method={method!r})
before = kilobytes("VmRSS")
try:
    engine.{job}
    print("done")
except Refused:
    print("refused")
print(1024 * (kilobytes("VmHWM") - before))
"""
    ended, added = output_of(script).split()
    assert ended == outcome
    assert int(added) <= megabytes * 10**6


@pytest.mark.parametrize(
    ("method", "job"),
    [
        ("enumeration", "profile(52, planted(52, 220, TENTH, 0), options)"),
        ("elimination", "total_weight(50, TENTH, planted(50, 260, TENTH, 0), options)"),
        ("diagram", "count(90, planted(90, 70, 0, 2, reads=5), options)"),
    ],
)
def test_ctrl_c_stops_the_caller_and_all_that_it_started(method, job):
    script = f"""
import signal, threading, psutil
from bayesicl.engine.methods.diagram import plan
plan.LONGEST_WAIT = 0
signal.signal(signal.SIGINT, signal.default_int_handler)
def progress(fraction):
    if threading.active_count() > 1:
        signal.raise_signal(signal.SIGINT)
options = Options(seconds=1e9, method={method!r}, progress=progress)
try:
    engine.{job}
except KeyboardInterrupt:
    print("stopped", psutil.Process().children())
"""
    # The process ends only once its threads have, and these jobs would outlast the wait.
    assert output_of(script, timeout=600) == "stopped []"


@linux_only
def test_diagrams_under_a_limit_on_addresses():
    script = """
import os, resource, psutil
# As on a busy machine, a manager's threads get no core of their own on which to end.
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
def allow(more):
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + more, -1))
examples, options = planted(30, 40, 0, 0), Options(method="diagram")
allow(900 * 10**6)
threads = psutil.Process().num_threads
before = threads()
outcomes = {(engine.count(30, examples, options), threads() - before) for _ in range(50)}
print(*(left for _, left in outcomes))
allow(10 * 10**6)
try:
    engine.count(30, examples, options)
except Refused as refusal:
    print("ulimit" in str(refusal))
"""
    settings = {name: value for name, value in os.environ.items() if name != "OXIDD_STACK_SIZE"}
    assert output_of(script, env=settings).split() == ["0", "True"]


@linux_only
def test_a_kernels_cache_may_be_damaged_stale_or_out_of_reach(tmp_path, monkeypatch):
    from numba.core import config

    from bayesicl.engine.native.compiler import kernel

    source = tmp_path / "doubling.py"
    source.write_text("def double(x):\n    return 2 * x\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(config, "CACHE_DIR", "")
    from doubling import double

    def hits():
        compiled = kernel(double)
        assert compiled(21) == 42
        return sum(compiled.stats.cache_hits.values())

    assert [hits(), hits()] == [0, 1]
    for pattern in ("*.nbc", "*.nbi"):
        (cached,) = tmp_path.rglob(pattern)
        cached.write_bytes(cached.read_bytes()[:40])
        assert [hits(), hits()] == [0, 1]
    (tmp_path / "helpers.py").write_text("CHANGED = True\n")
    assert [hits(), hits()] == [0, 1]
    # A file in a folder's place stops even a user who may write anywhere.
    blocked = tmp_path / "__pycache__"
    blocked.rename(tmp_path / "moved")
    blocked.touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert [hits(), hits()] == [0, 1]
    monkeypatch.setenv("XDG_CACHE_HOME", str(blocked))
    assert [hits(), hits()] == [0, 0]
