"""Times `lake build` on a fresh copy of the Lean sources: `python -m benchmarks.clean_build`.

Memory is the proportional set size summed over Lake and its children, so that Lean's library,
which every process maps, counts once. Linux only.
"""

import contextlib
import os
import resource
import shutil
import tempfile
import time
from pathlib import Path

import psutil

from bayesicl.lean.toolchain import find_lake

ROOT = Path(__file__).parents[1]
FILES = ("Bayesicl.lean", "lakefile.lean", "lake-manifest.json", "lean-toolchain")
SAMPLE_SECONDS = 0.5


def memory_of_tree(root: psutil.Process) -> int:
    total = 0
    for process in (root, *root.children(recursive=True)):
        with contextlib.suppress(psutil.Error):  # It has ended since it was listed.
            total += process.memory_full_info().pss
    return total


def main() -> None:
    lake = find_lake((ROOT / "lean-toolchain").read_text(encoding="utf-8").strip())
    path = f"{lake.parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "Bayesicl", Path(folder) / "Bayesicl")
        for name in FILES:
            shutil.copy(ROOT / name, folder)
        start, peak = time.perf_counter(), 0
        build = psutil.Popen([lake, "build"], cwd=folder, env=os.environ | {"PATH": path})
        while build.poll() is None:
            peak = max(peak, memory_of_tree(build))
            time.sleep(SAMPLE_SECONDS)
        seconds = time.perf_counter() - start
    if build.returncode:
        raise SystemExit("The build failed.")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{seconds:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} CPU s, {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
