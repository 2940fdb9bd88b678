"""Risk curves drawn beside their bounds."""

import io
import os
from itertools import cycle
from pathlib import Path
from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bayesicl.baseline.bounds import risk_bounds
from bayesicl.baseline.curves import ExactRisk
from bayesicl.baseline.estimates import EstimatedRisk
from bayesicl.errors import InvalidInput
from bayesicl.exact import approximate
from bayesicl.files import Format, check_output, write_output
from bayesicl.sources.rules import as_source

_SIGNATURE = "Risk curves drawn by bayesicl"
_CREATOR_KEYS = {".png": "Software", ".svg": "Creator", ".pdf": "Creator"}

# These stay apart under the common kinds of colour blindness.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")
_MOST_MARKERS = 32


def check_plot_path(path: Path) -> None:
    """Raise now what saving a plot there would raise, so that no long job is wasted."""
    if path.suffix.lower() not in _CREATOR_KEYS:
        raise InvalidInput(f"{path}: the name of a plot must end in .png, .svg or .pdf")
    check_output(path, _SIGNATURE)


def plot_risk(
    risk: ExactRisk | EstimatedRisk, path: str | os.PathLike[str] | None = None
) -> Figure:
    """The curves in one panel, and beside the two bounds in another.

    With a `path` that ends in .png, .svg or .pdf the figure is also saved, whole or not at all, and
    never over a file that is not such a plot.

    >>> from bayesicl import Family, exact_risk
    >>> len(plot_risk(exact_risk(Family("dictators", bits=2), 8)).axes)
    2
    """
    figure = Figure(figsize=(10, 4.4), dpi=120, layout="constrained")
    alone, bounded = figure.subplots(1, 2)
    for axes in (alone, bounded):
        up_to = _draw_curves(axes, risk)
        axes.set_xlabel("examples in the context, m")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.spines[["top", "right"]].set_visible(False)
    bounds, marker = risk_bounds(risk.source, up_to), "_" * (up_to == 0)
    bounded.plot(bounds.appendix, "--k", marker=marker, label="the appendix's bound, on Bayes")
    bounded.plot(
        bounds.sharper, "-.k", marker=marker, label="the sharper bound, on Bayes and Gibbs"
    )
    for axes in (alone, bounded):
        axes.axhline(float(risk.source.noise), color="grey", linestyle=":", label="noise rate")
    alone.set(ylabel="probability of a wrong answer", title="Risk", ylim=(0, None))
    bounded.set(title="Beside the bounds", ylim=(0, min(max(1, 1.5 * bounds.appendix[-1]), 1e300)))
    figure.suptitle(_title(risk))
    # Given by hand, and with no mathematics, so that a learner's name shows as it was written.
    labels = [str(line.get_label()) for line in bounded.lines]
    legend = figure.legend(bounded.lines, labels, loc="outside lower center", ncols=3)
    legend.set_frame_on(False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    if path is not None:
        _save(figure, Path(path))
    return figure


def _draw_curves(axes: Axes, risk: ExactRisk | EstimatedRisk) -> int:
    """Draw each curve, with its band if it is an estimate, and give the greatest length."""
    if isinstance(risk, ExactRisk):
        curves = [("Bayes", [*map(float, risk.bayes)]), ("Gibbs", [*map(float, risk.gibbs)])]
    else:
        estimates = [("Bayes", risk.bayes), ("Gibbs", risk.gibbs), *risk.learners.items()]
        curves = [(name, [*estimate.mean]) for name, estimate in estimates]
        for (_, (mean, lower, upper)), colour in zip(estimates, cycle(_COLOURS)):
            axes.fill_between(range(len(mean)), lower, upper, color=colour, alpha=0.2, linewidth=0)
    for i, ((name, values), colour) in enumerate(zip(curves, cycle(_COLOURS))):
        marker = "." if len(values) <= _MOST_MARKERS else ""
        # Gibbs is dashed because it often lies exactly on Bayes.
        axes.plot(values, "--" if i == 1 else "-", marker=marker, color=colour, label=name)
    return len(curves[0][1]) - 1


def _title(risk: ExactRisk | EstimatedRisk) -> str:
    source = as_source(risk.source)
    if isinstance(risk, ExactRisk):
        kind = "exact risks"
    else:
        kind = f"estimates from {risk.episodes:,} episodes, {100 * risk.confidence:g}% intervals"
    return f"{source.name}, η = {approximate(source.noise)}: {kind}"


def _save(figure: Figure, path: Path) -> None:
    check_plot_path(path)
    suffix, image = path.suffix.lower(), io.BytesIO()
    figure.savefig(image, format=suffix[1:], metadata={_CREATOR_KEYS[suffix]: _SIGNATURE})
    write_output(path, image.getvalue(), cast(Format, suffix[1:]), _SIGNATURE)
