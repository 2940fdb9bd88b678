"""Finds how far the exact risk curves reach, and times the longest curve and its refusal.

Run it as `python -m benchmarks.exact_risks`.
"""

import re
import time

from bayesicl import Family, Refused, exact_risk
from bayesicl.experiments.arguments import MAX_EXAMPLES

FAMILIES = [
    Family("dictators", 100),
    Family("dictators", 100, "1/10"),
    Family("parities", 100),
    Family("parities", 3, "1/10"),
    Family("conjunctions", 4),
    Family("majorities", 5),
    Family("thresholds", 4, "1/10"),
]


def main() -> None:
    """Print one row of a Markdown table for each family."""
    print("| Family | N | η | Longest m | CPU seconds for it | To refuse more |")
    print("|---" * 6 + "|")
    for family in FAMILIES:
        longest, refusing, start = MAX_EXAMPLES, 0.0, time.process_time()
        try:
            exact_risk(family, longest)
        except Refused as refusal:
            longest = int(re.findall(r"m = (\d+)", str(refusal))[0])
            refusing, start = time.process_time() - start, time.process_time()
            exact_risk(family, longest)
        seconds = (f"{time.process_time() - start:.1f}", f"{refusing:.1f}")
        cells = (family.name, family.bits, family.noise, f"{longest:,}", *seconds)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
