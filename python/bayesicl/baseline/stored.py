"""Episodes and forecasts as NumPy files. docs/scoring.md gives the format. Nothing is unpickled."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from random import Random
from tokenize import TokenError
from typing import NamedTuple

import numpy as np

from bayesicl import costs
from bayesicl.arguments import noise_rate, quote, whole_number
from bayesicl.baseline.batches import MAX_EPISODES, Batch
from bayesicl.baseline.episodes import draw_batch
from bayesicl.baseline.predictions import predictive_of
from bayesicl.errors import InvalidInput, Refused
from bayesicl.exact import format_fraction
from bayesicl.files import check_output, open_output
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import numbers
from bayesicl.sources.costs import EXAMPLE
from bayesicl.sources.protocol import MAX_EXAMPLES, Array, Episode, Source
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

FORMAT = "bayesicl-episodes/1"

_DAMAGE = (ValueError, EOFError, RuntimeError, TokenError, zipfile.BadZipFile, zlib.error)


def save_episodes(
    path: str | os.PathLike[str],
    source: Source | Task,
    length: int,
    count: int,
    seed: int = 0,
    *,
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> None:
    """Write `draw_episodes` and their `predictive` to an .npz file, for `bayesicl score`.

    The file is written whole or not at all, and replaces only an unchanged one that we wrote.
    """
    source, length = as_source(source), whole_number("length", length, 1, MAX_EXAMPLES + 1)
    count, seed = (
        whole_number("count", count, 1, MAX_EPISODES),
        whole_number("seed", seed, least=None),
    )
    path, batch = file_path(path), Batch(options, workers, progress)
    if path.suffix.lower() != ".npz":
        raise InvalidInput(f"{path}: the name of a file of episodes must end in .npz")
    check_output(path)
    own = source.describe()
    left_out = {key: value for key, value in Source.describe(source).items() if key not in own}
    try:
        described = json.dumps(own | left_out)
    except TypeError as error:
        raise InvalidInput(f"source: its method `describe` must give JSON ({error})") from None
    predicting = batch.cost(source, length, count).seconds
    drawing = EXAMPLE * length
    share = drawing / (drawing + predicting)
    with batch.budget.part(0, share):
        X, y, w = draw_batch(source, length, count, seed, batch.budget, np.int8)
    if X.dtype.hasobject or w.dtype.hasobject:
        raise InvalidInput(
            f"source: its {'X' if X.dtype.hasobject else 'w'} holds Python objects, which a file "
            "of episodes never does; draw floats, strings or whole numbers below 2^63"
        )
    batch.budget.charge(memory=2 * X.size + 2**24, what="the batch")
    with batch.budget.part(share, 1 - share):
        bayes = predictive_of(source, source.read("X", X), y.view(np.uint8), batch)
    with open_output(path, "npz") as file:
        np.savez(
            file,
            format=FORMAT,
            source=described,
            seed=format_fraction(seed),
            X=X,
            y=y,
            w=w,
            bayes=bayes,
        )


def file_path(path: object) -> Path:
    """A user's path, checked."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidInput(f"path: must be the name of a file, not {quote(path)}")
    return Path(path)


class _Described(Source):
    """A source that is known only from a file, which has Bayes's probabilities too."""

    def __init__(self, name: str, noise: Fraction, width: int) -> None:
        self.name, self.noise, self.width = name, noise, width

    def draw(self, random: Random, length: int) -> Episode:
        raise Refused(f"the source {self.name} is known only from a file, and cannot draw")

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        raise Refused(f"the source {self.name} is known only from a file, and cannot predict")

    def read(self, name: str, value: object) -> Array:
        return numbers(name, value)


class Stored(NamedTuple):
    """What `score` needs from a file of episodes."""

    source: Source
    X: Array
    y: Array
    bayes: Array


def load_episodes(path: Path, budget: Budget) -> Stored:
    """Read a file that `save_episodes` wrote, or a copy of its arrays."""
    wanted = ("format", "source", "X", "y", "bayes")
    found = _arrays(path, wanted, budget)
    version = str(found.get("format", ""))
    if not version.startswith("bayesicl-episodes/"):
        raise InvalidInput(f"{path}: is not a file of episodes; `bayesicl episodes` writes one")
    if version != FORMAT:
        raise Refused(f"{path}: has the format {quote(version)}, which needs a newer bayesicl")
    if missing := [name for name in wanted if name not in found]:
        raise InvalidInput(f"{path}: lacks the array {missing[0]}")
    try:
        described = json.loads(str(found["source"]))
        name, noise = str(described["name"]), noise_rate("noise", described["noise"])
        _, _, width = found["X"].shape
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InvalidInput(f"{path}: its source or its X is damaged") from None
    return Stored(_Described(name, noise, width), found["X"], found["y"], found["bayes"])


def load_forecasts(path: Path, budget: Budget) -> Array:
    """The array of an .npy file, or that of an .npz which is alone or is named "forecasts"."""
    found = _arrays(path, ["forecasts"], budget)
    if not found:
        raise InvalidInput(
            f'{path}: has no array named "forecasts"; save yours with numpy.save and give that too'
        )
    (forecasts,) = found.values()
    return forecasts


def _arrays(path: Path, names: Iterable[str], budget: Budget) -> dict[str, Array]:
    """Those of these arrays that the file has, or its only one."""
    what = f"reading {path}"
    try:
        with path.open("rb") as file:
            if not zipfile.is_zipfile(file):
                budget.charge(memory=path.stat().st_size, what=what)
                file.seek(0)
                return {"": np.lib.format.read_array(file, allow_pickle=False)}
            with zipfile.ZipFile(file) as archive:
                members = {info.filename.removesuffix(".npy"): info for info in archive.infolist()}
                found = {}
                for name in members.keys() & (members if len(members) == 1 else names):
                    size = members[name].file_size
                    budget.charge(costs.READ_BYTE * size, size, what=what)
                    with archive.open(members[name]) as member:
                        found[name] = np.lib.format.read_array(member, allow_pickle=False)
                return found
    except (*_DAMAGE, MemoryError, OverflowError) as error:
        raise InvalidInput(
            f"{path}: is not a whole .npy or .npz file of plain arrays, and pickled objects are "
            f"never loaded ({error})"
        ) from None
