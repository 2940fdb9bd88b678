"""Times Lean on certificates, from a typical one to the corners of the stated limits.

Run it as `python -m benchmarks.certificates`.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from bayesicl import Family
from bayesicl.cli.predict import certified_predictions
from bayesicl.lean.certificate.text import MODULE
from bayesicl.lean.project import Project
from bayesicl.sources.problems import Problem

CASES = [
    # bits, reads, noise, examples, queries
    (12, 3, "1/10", 24, 1),
    (12, 12, "1/10", 24, 1),
    (12, 3, "1/10", 24, 70),
    (20, 6, "1/10", 24, 1),
    (8, 3, "1/10", 500, 1),
    (8, 3, "1e-200", 24, 24),
    (12, 3, "1/10", 0, 100),
]


def measure(project: Project, problem: Problem) -> tuple[float, int]:
    """The CPU seconds and peak megabytes, on Linux, that Lean takes to accept the certificate."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Answer.lean")
        certified_predictions(problem, path)
        with subprocess.Popen([project.lake_path, "env", "lean", path], cwd=project.root) as lean:
            _, status, usage = os.wait4(lean.pid, 0)
    if status:
        raise SystemExit("Lean rejected the certificate")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1000


def main() -> None:
    """Print one row of a Markdown table for each case."""
    project = Project.locate()
    project.build(MODULE)
    print("| N | Bits read | η | m | q | CPU seconds | Peak MB |\n" + "|---" * 7 + "|")
    for bits, reads, noise, examples, queries in CASES:
        family = Family("local-tables", bits, noise, reads=reads)
        drawn = Problem.drawn(family, examples + queries, seed=0).context
        problem = Problem.of_family(family, drawn[:examples], [x for x, _ in drawn[examples:]])
        seconds, megabytes = measure(project, problem)
        cells = (bits, reads, noise, examples, queries, f"{seconds:.1f}", f"{megabytes:,}")
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
