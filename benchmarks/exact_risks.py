"""Finds how far the exact risk curves reach, and how soon a longer one is refused.

Run it as `python -m benchmarks.exact_risks`.
"""

import re
import time

from bayesicl import Family, Refused, exact_risk
from bayesicl.sources.protocol import MAX_EXAMPLES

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
    print("| Family | N | η | Longest m | CPU seconds to refuse m = 10,000 |\n" + "|---" * 5 + "|")
    for family in FAMILIES:
        start = time.process_time()
        try:
            exact_risk(family, MAX_EXAMPLES)
            longest, seconds = MAX_EXAMPLES, "not refused"
        except Refused as refusal:
            longest = int(re.findall(r"m = (\d+)", str(refusal))[0])
            seconds = f"{time.process_time() - start:.1f}"
        cells = (family.name, family.bits, family.noise, f"{longest:,}", seconds)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
