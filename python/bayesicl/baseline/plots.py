"""Risk curves, scores and traces, drawn by the number of examples."""

from __future__ import annotations

import io
import math
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bayesicl.arguments import quote
from bayesicl.baseline.bounds import Bounds, risk_bounds
from bayesicl.baseline.brackets import Bracket
from bayesicl.baseline.curves import ExactRisk
from bayesicl.baseline.estimates import EstimatedRisk
from bayesicl.baseline.intervals import Band, Estimate
from bayesicl.baseline.scores import Score
from bayesicl.baseline.stored import file_path
from bayesicl.baseline.traces import Trace
from bayesicl.errors import InvalidInput, Refused
from bayesicl.exact import approximate
from bayesicl.files import Format, check_output, write_output
from bayesicl.sources.rules import as_source

Result: TypeAlias = ExactRisk | EstimatedRisk | Score | Bracket

_SIGNATURE = "Risk curves drawn by bayesicl"
_CREATOR_KEYS = {".png": "Software", ".svg": "Creator", ".pdf": "Creator"}
_MEASURES = {
    "risk": "probability of a wrong answer",
    "accuracy": "accuracy",
    "gap": "accuracy short of Bayes's",
    "expected_gap": "accuracy short of Bayes's",
    "log_loss": "log loss, in nats",
    "kl": "KL from Bayes, in nats",
}

# These stay apart under the common kinds of colour blindness.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")
_MOST_MARKERS = 32
_OURS = "bayesicl"
_BRACKET = "bounds on Bayes"
_MISMATCH = "Warning: the source does not match the data, or the model has seen the labels"


class _Curve(NamedTuple):
    name: str
    values: Estimate | Band
    style: str = "-"


def check_plot_path(path: Path) -> None:
    """Raise now what saving a plot there would raise, so that no long job is wasted."""
    if path.suffix.lower() not in _CREATOR_KEYS:
        raise InvalidInput(f"{path}: the name of a plot must end in .png, .svg or .pdf")
    check_output(path)


def plot_risk(
    risk: Result,
    path: str | os.PathLike[str] | None = None,
    *,
    ax: Axes | None = None,
    show: str = "risk",
    gibbs: bool = True,
    bounds: bool | None = None,
    label: str = "model",
) -> Figure:
    """Draw risk curves, a score or a bracket against the number of examples.

    Parameters
    ----------
    risk : result of `exact_risk`, `estimate_risk`, `score` or `bracket`
        Confidence intervals are pale bands. The bounds of a bracket are two lines around a darker
        band.
    path : str or Path, optional
        A .png, .svg or .pdf file to save. It replaces only an earlier plot of ours.
    ax : matplotlib Axes, optional
        Where to draw, beside what earlier calls drew there. By default there is a new figure.
    show : str
        "risk", "accuracy" or "gap". For a score also "expected_gap", "log_loss" or "kl". For a
        bracket "risk", "accuracy" or "log_loss".
    gibbs : bool
        Whether risk curves include the Gibbs predictor.
    bounds : bool, optional
        Whether to add the two proved bounds to risk or accuracy. By default they join the risk of
        risk curves. A new figure has them in a second panel.
    label : str
        The name of a score's model.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> from bayesicl import Family, exact_risk
    >>> len(plot_risk(exact_risk(Family("dictators", bits=2), 8)).axes)
    2
    """
    if not isinstance(risk, Result):
        raise InvalidInput(
            f"risk: must be one result of exact_risk, estimate_risk, score or bracket, not "
            f"{quote(risk)}; to compare several, draw each on the same ax="
        )
    if ax is not None and not isinstance(ax, Axes):
        raise InvalidInput(f"ax: must be one Matplotlib Axes, not a {type(ax).__name__}")
    curves = _curves(risk, show, gibbs, str(label))
    limits = _bounds(risk, show, bounds, len(curves[0].values.lower) - 1)
    if ax is not None:
        figure, panels = ax.figure.figure, [ax]
    else:
        figure = Figure(figsize=(10 if limits else 6.4, 4.4), dpi=120, layout="constrained")
        panels = list(figure.subplots(1, 2 if limits else 1, squeeze=False).flat)
        figure.suptitle(_title(risk), parse_math=False, wrap=True)
    for axes in panels:
        for curve in curves:
            _draw(axes, curve)
        _dress(axes, risk, show)
    if limits:
        _draw_bounds(panels[-1], limits, show, own_panel=ax is None)
    if getattr(risk, "mismatch", None):
        panels[0].set_title(_MISMATCH, loc="left", color="#D55E00", fontsize="small")
    _add_legend(figure if ax is None else ax, panels[-1])
    return _saved(figure, path)


def plot_trace(trace: Trace, path: str | os.PathLike[str] | None = None) -> Figure:
    """Draw the halving and the telescoping of a trace side by side, each under its bound.

    Parameters
    ----------
    trace : result of `trace`
        A round that no task fits is left out.
    path : str or Path, optional
        A .png, .svg or .pdf file to save. It replaces only an earlier plot of ours.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> from bayesicl import Family, trace
    >>> len(plot_trace(trace(Family("parities", bits=2), [[1, 0]], [0])).axes)
    2
    """
    figure = Figure(figsize=(10, 4.4), dpi=120, layout="constrained")
    halving, telescoping = figure.subplots(1, 2, sharex=True)
    rounds = [r for r in trace.rounds if r.mixture]
    left = [trace.tasks] + [r.version_space for r in rounds if r.version_space]
    halving.plot([*map(math.log2, left)], ".-", label="log₂ |VS|")
    halving.plot([0] + [r.mistakes for r in rounds], ".-", label="mistakes")
    telescoping.plot([0] + [r.total for r in rounds], ".-", label="sum of log₂(P_w/Q)")
    for axes in figure.axes[bool(trace.noise) :]:
        axes.axhline(trace.bound, color="k", linestyle="--", label=f"the bound, {trace.bound:g}")
    halving.set_title("Halving: no bound with noise" if trace.noise else "Halving: thm:risk/3")
    telescoping.set_title("Telescoping: thm:risk/4")
    for axes in figure.axes:
        axes.set_xlabel("rounds, t")
        axes.locator_params(integer=True)
        axes.legend()
    return _saved(figure, path)


def _saved(figure: Figure, path: str | os.PathLike[str] | None) -> Figure:
    if path is not None:
        check_plot_path(path := file_path(path))
        suffix, image = path.suffix.lower(), io.BytesIO()
        figure.savefig(image, format=suffix[1:], metadata={_CREATOR_KEYS[suffix]: _SIGNATURE})
        write_output(path, image.getvalue(), cast(Format, suffix[1:]))
    return figure


def _add_legend(owner: Figure | Axes, axes: Axes) -> None:
    lines = [line for line in axes.lines if line.get_gid() or str(line.get_label())[:1] != "_"]
    place: Any = {"loc": "outside lower center", "ncols": 3} if isinstance(owner, Figure) else {}
    # Names are set afterwards, since Matplotlib drops or typesets some that a user may choose.
    legend = owner.legend(lines, [""] * len(lines), frameon=False, **place)
    for text, line in zip(legend.get_texts(), lines, strict=True):
        text.set(text=line.get_label(), parse_math=False)


def _curves(risk: Result, show: str, gibbs: bool, label: str) -> list[_Curve]:
    allowed = list(_MEASURES)[: None if isinstance(risk, Score) else 3]
    if isinstance(risk, Bracket):
        allowed[2] = "log_loss"
    if show not in allowed:
        raise InvalidInput(f"show: must be one of {', '.join(allowed)}, not {quote(show)}")
    measure = "accuracy" if show == "risk" else show
    if isinstance(risk, Bracket):
        curves = [_Curve(_BRACKET, getattr(risk, measure))]
    elif isinstance(risk, Score):
        curves = [_Curve(label, getattr(risk, measure))]
        if bayes := getattr(risk, f"bayes_{measure}", None):
            curves.insert(0, _Curve(_BRACKET if risk.bracket else "Bayes", bayes))
    else:
        curves = _risk_curves(risk, show, gibbs)
        return [*map(_complement, curves)] if show == "accuracy" else curves
    return [*map(_complement, curves)] if show == "risk" else curves


def _risk_curves(risk: ExactRisk | EstimatedRisk, show: str, gibbs: bool) -> list[_Curve]:
    if isinstance(risk, EstimatedRisk):
        bayes, sampled, gap = risk.bayes, risk.gibbs, risk.gibbs_gap
        learners = risk.gaps if show == "gap" else risk.learners
    else:
        bayes, sampled = _bare(risk.bayes), _bare(risk.gibbs)
        gap, learners = _bare(sampled.mean - bayes.mean), {}
    curves = [] if show == "gap" else [_Curve("Bayes", bayes)]
    if gibbs:
        # Gibbs is dashed because it often lies exactly on Bayes.
        curves.append(_Curve("Gibbs", gap if show == "gap" else sampled, "--"))
    curves += map(_Curve, learners, learners.values())
    if not curves:
        raise InvalidInput("show: without Gibbs or a learner there is no gap to draw")
    return curves


def _bare(values: Any) -> Estimate:
    floats = np.array(values, dtype=np.float64)
    return Estimate(floats, floats, floats)


def _complement(curve: _Curve) -> _Curve:
    *means, lower, upper = 1 - np.array(curve.values)
    return curve._replace(values=type(curve.values)(*[*means[::-1], upper, lower]))


def _bounds(risk: Result, show: str, wanted: bool | None, up_to: int) -> Bounds | None:
    if wanted is None and show == "risk" and isinstance(risk, ExactRisk | EstimatedRisk):
        with suppress(Refused):
            return risk_bounds(risk.source, up_to)
    if not wanted:
        return None
    if isinstance(risk, Bracket):
        raise InvalidInput("bounds: need the source, which a score has and a bracket does not")
    if show not in ("risk", "accuracy"):
        raise InvalidInput(f"bounds: are on risk and accuracy, not on {show}")
    return risk_bounds(risk.source, up_to)


def _draw(axes: Axes, curve: _Curve) -> None:
    name, (*means, lower, upper), style = curve
    # The first colour is Bayes's alone, so that a model has one colour in every panel.
    used = [line.get_color() for line in axes.lines if line.get_gid() == _OURS]
    colour = min(_COLOURS[name not in ("Bayes", _BRACKET) :], key=used.count)
    look: Any = {"linestyle": style, "marker": "." * (len(lower) <= _MOST_MARKERS), "color": colour}
    if len(means) == 2 and np.isnan(means).any():
        # A band with one end is drawn as that end, from its confidence limit.
        side = int(np.isnan(means[0]).any())
        name += (" (lower bound only)", " (upper bound only)")[side]
        lower, upper = (means[1], upper) if side else (lower, means[0])
        means = [means[side]]
    if not _line(axes, name, means[0], gid=_OURS, **look):
        return
    shade = partial(axes.fill_between, range(len(lower)), color=colour, linewidth=0)
    if (lower != upper).any():
        shade(lower, upper, alpha=0.2)
    if len(means) == 2:
        axes.plot(means[1], **look)
        shade(means[0], means[1], alpha=0.5)


def _line(axes: Axes, name: str, values: Any, **style: Any) -> bool:
    """Draw a line, unless an earlier call drew the same."""
    if any(
        old.get_label() == name and np.array_equal(old.get_ydata(), values) for old in axes.lines
    ):
        return False
    axes.plot(values, label=name, **style)
    return True


def _dress(axes: Axes, risk: Result, show: str) -> None:
    axes.set(xlabel="examples in the context, m", ylabel=_MEASURES[show])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.spines[["top", "right"]].set_visible(False)
    noise = float(risk.source.noise) if hasattr(risk, "source") else 0
    if noise and show in ("risk", "accuracy"):
        name, level = ("noise rate", noise) if show == "risk" else ("1 − noise rate", 1 - noise)
        across = axes.get_yaxis_transform()
        _line(axes, name, [level] * 2, transform=across, color="grey", linestyle=":")
    if show != "accuracy":
        axes.update_datalim([(0, 0)])
        axes.autoscale_view()


def _draw_bounds(axes: Axes, bounds: Bounds, show: str, own_panel: bool) -> None:
    top = min(max(1, 1.5 * bounds.appendix[-1]), 1e300) if own_panel else 1
    for name, values, style in (
        ("the appendix's bound, on Bayes", np.array(bounds.appendix), "--"),
        ("the sharper bound, on Bayes and Gibbs", np.array(bounds.sharper), "-."),
    ):
        shown = values if show == "risk" else 1 - values
        _line(axes, name, shown, linestyle=style, color="k", marker="_" * (len(values) == 1))
    axes.set_ylim((0, top) if show == "risk" else (1 - top, 1))
    if own_panel:
        axes.set(title="Beside the bounds", ylabel="")


def _title(risk: Result) -> str:
    if isinstance(risk, ExactRisk):
        kind = "exact"
    else:
        kind = f"{risk.episodes:,} episodes, {100 * risk.confidence:g}% intervals"
    if isinstance(risk, Bracket):
        return f"Sampled bounds on Bayes: {kind}"
    source = as_source(risk.source)
    return f"{source.title}, η = {approximate(source.noise)}: {kind}"
