"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

JsonFlag = Annotated[
    bool, typer.Option("--json", help="Print one JSON value, with exact numbers as strings.")
]

FingerprintsFile = Annotated[
    Path | None,
    typer.Option(
        "--fingerprints",
        metavar="FILE.json",
        help="The accepted fingerprints. By default FILE.fingerprints.json beside the paper or, "
        "without one, those that come with bayesicl.",
    ),
]
