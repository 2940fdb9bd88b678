"""Episodes and forecasts as NumPy files. docs/scoring.md gives the format. Nothing is unpickled."""

from __future__ import annotations

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from random import Random
from tokenize import TokenError
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from bayesicl.arguments import noise_rate, quote, whole_number
from bayesicl.baseline.batches import MAX_EPISODES, Batch
from bayesicl.baseline.brackets import Bracket
from bayesicl.baseline.episodes import draw_batch
from bayesicl.baseline.measures import charge_memory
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

EXACT, BRACKETED = "bayesicl-episodes/1", "bayesicl-episodes/2"

_BAYES = {EXACT: ["bayes"], BRACKETED: ["blind", "informed"]}
"""The arrays that stand for Bayes, in each version of the file."""
_OF_EPISODES = ("X", "y", "w", "bayes", "blind", "informed")

_DAMAGE = (ValueError, EOFError, RuntimeError, TokenError, zipfile.BadZipFile, zlib.error, KeyError)


def save_episodes(
    path: str | os.PathLike[str],
    source: Source | Task,
    length: int,
    count: int,
    seed: int = 0,
    *,
    bracket: bool = False,
    effort: float = 1,
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> None:
    """Draw episodes and write them with Bayes's probabilities to a file, for `bayesicl score`.

    Parameters
    ----------
    path : str or Path
        The .npz file. It is written whole or not at all, and replaces only one that we wrote.
    source, length, count, seed
        The law of the episodes, the examples in each, their number, and what fixes them. They are
        the episodes of `draw_episodes`.
    bracket : bool
        Whether to store the two sides of `bracket`, for a source whose Bayes is out of reach.
    effort : float
        More gives a narrower bracket, and takes longer.
    workers : int, optional
        How many processes to use, as joblib's `n_jobs`. It changes no number.
    options : Options, optional
        The limits on time and memory, for all episodes together.
    progress : bool or function, optional
        False hides the progress of a long job. A function is called with the fraction done.

    Returns
    -------
    None
        The file has `X` of shape (count, length, n), the hidden tasks `w`, and in the shape
        (count, length) `y` and `bayes`, or `y`, `blind` and `informed`.

    Examples
    --------
    >>> import tempfile
    >>> from bayesicl import Family
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_episodes(f"{folder}/e.npz", Family("parities", bits=4), length=20, count=3)
    ...     with np.load(f"{folder}/e.npz") as file:
    ...         file["X"].shape, file["bayes"].shape
    ((3, 20, 4), (3, 20))
    """
    source, length = as_source(source), whole_number("length", length, 1, MAX_EXAMPLES + 1)
    count = whole_number("count", count, 1, MAX_EPISODES)
    seed = whole_number("seed", seed, least=None)
    path, batch = file_path(path), Batch(options, workers, progress)
    if path.suffix.lower() != ".npz":
        raise InvalidInput(f"{path}: the name of a file of episodes must end in .npz")
    check_output(path)
    own = source.describe()
    try:
        # The source's own keys come first, and keep their values.
        described = json.dumps(own | Source.describe(source) | own)
    except TypeError as error:
        raise InvalidInput(f"source: its method `describe` must give JSON ({error})") from None
    budget = batch.budget
    # A job past the limits is refused here, before any episode is drawn.
    if bracket:
        budget.charge(libraries=["numba"], what="the bracket")
        from bayesicl.baseline import bracketing

        _, each = bracketing.plan_chains(source.task_space(), length, count, effort, budget)
    elif effort != 1:
        raise InvalidInput("effort: applies only with bracket=True (--bracket)")
    else:
        each = batch.cost(source, length, count)
    share = EXAMPLE * length / (EXAMPLE * length + each.seconds)
    with budget.part(0, share):
        X, y, w = draw_batch(source, length, count, seed, budget, np.int8)
    if X.dtype.hasobject or w.dtype.hasobject:
        raise InvalidInput(
            f"source: its {'X' if X.dtype.hasobject else 'w'} holds Python objects, which a file "
            "of episodes never does; draw floats, strings or whole numbers below 2^63"
        )
    budget.charge(memory=2 * X.size + 2**24, what="the batch")
    with budget.part(share, 1 - share):
        if bracket:
            found = bracketing.bracket(
                source, X, y, w, seed, effort=effort, workers=workers, options=budget
            )
            arrays: dict[str, Any] = {
                "format": BRACKETED,
                "blind": found.blind,
                "informed": found.informed,
            }
        else:
            bayes = predictive_of(source, source.read("X", X), y.view(np.uint8), batch)
            arrays = {"format": EXACT, "bayes": bayes}
    with open_output(path, "npz") as file:
        np.savez(file, source=described, seed=format_fraction(seed), X=X, y=y, w=w, **arrays)


def file_path(path: object) -> Path:
    """A user's path, checked."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidInput(f"path: must be the name of a file, not {quote(path)}")
    return Path(path)


class _Described(Source):
    """Stands for the source of stored episodes. It need not predict, since the file has Bayes."""

    def __init__(self, name: str, noise: Fraction, width: int) -> None:
        self.name, self.noise, self.width = name, noise, width

    def draw(self, random: Random, length: int) -> Episode:
        raise Refused(f"the source {self.name} is known only from a file, and cannot draw")

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        raise Refused(f"the source {self.name} is known only from a file, and cannot predict")

    def read(self, name: str, value: object) -> Array:
        return numbers(name, value)


class Stored(NamedTuple):
    """What `score` needs, as it was read from files."""

    source: Source
    X: Array
    y: Array
    forecasts: Array
    bayes: Array | Bracket


def load(path: Path, forecasts: Path | None, budget: Budget) -> Stored:
    """Read a file that `save_episodes` wrote, and the forecasts that are in it or in another."""
    found = _arrays(path, ["format", "source", "forecasts", *_OF_EPISODES], budget)
    version = str(found.get("format", ""))
    if not version.startswith("bayesicl-episodes/"):
        raise InvalidInput(f"{path}: is not a file of episodes; `bayesicl episodes` writes one")
    if version not in _BAYES:
        raise Refused(f"{path}: has the format {quote(version)}, which needs a newer bayesicl")
    if missing := [name for name in ("source", "X", "y", *_BAYES[version]) if name not in found]:
        raise InvalidInput(f"{path}: lacks the array {missing[0]}")
    X, y = found["X"], found["y"]
    try:
        described = json.loads(str(found["source"]))
        _, _, width = X.shape
        source = _Described(str(described["name"]), noise_rate("noise", described["noise"]), width)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InvalidInput(f"{path}: its source or its X is damaged") from None

    given = _arrays(forecasts, ["forecasts", *_OF_EPISODES], budget) if forecasts else found
    if "forecasts" not in given:
        raise InvalidInput(
            f'{forecasts or path}: has no array named "forecasts"; save yours with numpy.save and '
            "give that too"
        )
    for name in _OF_EPISODES:
        if name in given and name in found and not _is_copy(given[name], found[name]):
            raise InvalidInput(
                f"{forecasts}: its array {name} differs from that of {path}, so its forecasts seem "
                "to be for other episodes. If they are not, save them without that array"
            )
    if version == EXACT:
        return Stored(source, X, y, given["forecasts"], found["bayes"])
    charge_memory(budget, y)
    bracket = Bracket(blind=found["blind"], informed=found["informed"], y=y)
    return Stored(source, X, y, given["forecasts"], bracket)


def _is_copy(copy: Array, original: Array) -> bool:
    """Whether an array has the original's values, perhaps as shorter floats or with extra axes."""
    rounded = copy.dtype.kind == original.dtype.kind == "f"
    return copy is original or np.array_equal(
        copy.squeeze(), (original.astype(copy.dtype) if rounded else original).squeeze()
    )


def _arrays(path: Path, names: Iterable[str], budget: Budget) -> dict[str, Array]:
    """Those of these arrays that a file has. An array that is alone is named "forecasts"."""
    what = f"reading {path}"
    with path.open("rb") as opened:
        file = opened if opened.seekable() else _held(opened, budget, what)
        start, size = file.read(6), file.seek(0, os.SEEK_END)
        file.seek(0)
        try:
            if start == np.lib.format.MAGIC_PREFIX:
                budget.charge(memory=size, what=what)
                return {"forecasts": np.load(file, allow_pickle=False)}
            # PyTorch's files are zip archives too, but hold no .npy.
            archive = np.load(file, allow_pickle=False) if start.startswith(b"PK") else None
            if archive and any(name.endswith(".npy") for name in archive.zip.namelist()):
                members = {name: name for name in names if name in archive.files}
                members = {"forecasts": archive.files[0]} if len(archive) == 1 else members
                sizes = (archive.zip.getinfo(f"{name}.npy").file_size for name in members.values())
                budget.charge(memory=sum(sizes), what=what)
                return {name: np.asarray(archive[member]) for name, member in members.items()}
        except (*_DAMAGE, MemoryError, OverflowError) as error:
            raise InvalidInput(
                f"{path}: is not a whole .npy or .npz file of plain arrays, and pickled objects "
                f"are never loaded ({error})"
            ) from None
    raise InvalidInput(
        f"{path}: is not in NumPy's format, .npy or .npz. Convert text such as a .csv with "
        "numpy.save(NEW, numpy.loadtxt(OLD, delimiter=',')), and PyTorch's .pt with "
        "numpy.save(NEW, torch.load(OLD).detach().float().cpu())"
    )


def _held(pipe: BinaryIO, budget: Budget, what: str) -> BinaryIO:
    """All that comes through a pipe, as a file in memory."""
    file = io.BytesIO()
    while chunk := pipe.read(2**20):
        budget.charge(memory=2 * len(chunk), what=what)
        file.write(chunk)
    file.seek(0)
    return file
