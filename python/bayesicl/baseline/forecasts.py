"""Reads a user's forecasts, and catches the usual mistakes in them."""

import numpy as np

from bayesicl.errors import InvalidInput
from bayesicl.sources.arrays import binary_digits, numbers, require_axes, squeezed
from bayesicl.sources.protocol import Array

_LABELS_TO_TELL_LOGITS = 2**16


def read_forecasts(name: str, value: object, shape: tuple[int, ...], logits: bool = False) -> Array:
    """Probabilities or log-odds in the given shape, with the dtype that the user gave."""
    require_axes(name, getattr(value, "dims", ()), ("episode", "position")[-len(shape) :])
    array = squeezed(numbers(name, value), len(shape))
    if array.shape != shape:
        wanted = "logit less class 0's" if logits else "probability"
        hint = f"; of two classes, pass class 1's {wanted}" * (array.shape == (*shape, 2))
        raise InvalidInput(f"{name}: must have y's shape {shape}, not {array.shape}{hint}")
    require_none(name, array, np.isnan(array), "is not a number")
    least, most = array.min(), array.max()
    if logits or (least >= 0 and most <= 1):
        return array
    if (abs(array) == 1).all():
        hint = f"for answers of ±1, pass `{name} > 0` if +1 stands for 1"
    elif most <= 0:
        hint = f"none is above 0, so if they are logarithms of probabilities, pass exp({name})"
    elif least >= 0:
        hint = "none is below 0, so if they are percentages or scores, scale them to at most 1"
    else:
        hint = "for log-odds, pass logits=True (--logits)"
    require_none(name, array, (array < 0) | (array > 1), f"is not a probability; {hint}")
    return array


def require_none(name: str, array: Array, faulty: Array, problem: str) -> None:
    """Raise `InvalidInput` for the first entry of the array that is marked as faulty."""
    if faulty.any():
        first = int(faulty.argmax())
        episode, position = divmod(first, array.shape[-1])
        raise InvalidInput(
            f"{name}: {array.flat[first]} at episode {episode}, position {position} {problem}"
        )


def require_logits(forecasts: Array, y: Array) -> None:
    """Raise `InvalidInput` if supposed log-odds fit the labels far better as something else."""
    given, labels = (a.flat[:_LABELS_TO_TELL_LOGITS].astype(float) for a in (forecasts, y))
    if forecasts.max() <= 0:
        other, kind, advice = np.exp(given), "logarithms of probabilities", "pass exp(forecasts)"
    elif forecasts.min() >= 0 and forecasts.max() <= 1:
        other, kind, advice = given, "probabilities", "pass them as they are"
    else:
        return
    # The squared error is bounded, so a few wild forecasts cannot decide this.
    sigmoid = (1 + np.tanh(given / 2)) / 2
    gain = ((sigmoid - labels) ** 2 - (other - labels) ** 2).sum()
    if gain > max(5, 0.005 * len(labels)):
        raise InvalidInput(
            f"forecasts: fit the labels far better as {kind} than as log-odds. Leave out "
            f"logits=True (--logits) and {advice}; or if they are log-odds, pass their sigmoid"
        )


def unrounded(probabilities: Array) -> Array:
    """As float64, with each float 0 or 1 moved to the nearest value inside its own dtype."""
    wide, dtype = probabilities.astype(float), probabilities.dtype
    if dtype.kind != "f":
        return wide
    least = max(float(np.finfo(dtype).smallest_subnormal), 5e-324)
    return wide.clip(least, 1 - 2.0 ** -min(binary_digits(dtype), 53))
