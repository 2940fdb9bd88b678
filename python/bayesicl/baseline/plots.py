"""Risk curves and scores, drawn by the number of examples."""

import io
import os
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bayesicl.arguments import quote
from bayesicl.baseline.bounds import Bounds, risk_bounds
from bayesicl.baseline.curves import ExactRisk
from bayesicl.baseline.estimates import EstimatedRisk
from bayesicl.baseline.intervals import Estimate
from bayesicl.baseline.scores import Score
from bayesicl.baseline.stored import file_path
from bayesicl.errors import InvalidInput, Refused
from bayesicl.exact import approximate
from bayesicl.files import Format, check_output, write_output
from bayesicl.sources.rules import as_source

Result: TypeAlias = ExactRisk | EstimatedRisk | Score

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


class _Curve(NamedTuple):
    name: str
    values: Estimate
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
    """Draw what `exact_risk`, `estimate_risk` or `score` gave, and return the figure.

    `show` is "risk", "accuracy" or "gap", and for a score also "expected_gap", "log_loss" or "kl".
    `label` names a score's model. `bounds` adds the two proved bounds to risk or accuracy; by
    default they join risk curves whose source has them. A new figure shows them in a second panel.
    With `ax`, all is drawn there, beside what earlier calls drew.

    With a `path` that ends in .png, .svg or .pdf the figure is also saved, whole or not at all, and
    never over a file that is not such a plot.

    >>> from bayesicl import Family, exact_risk
    >>> len(plot_risk(exact_risk(Family("dictators", bits=2), 8)).axes)
    2
    """
    if not isinstance(risk, Result):
        raise InvalidInput(
            f"risk: must be one result of exact_risk, estimate_risk or score, not {quote(risk)}; "
            "to compare several, draw each on the same ax="
        )
    if ax is not None and not isinstance(ax, Axes):
        raise InvalidInput(f"ax: must be one Matplotlib Axes, not a {type(ax).__name__}")
    if path is not None:
        check_plot_path(path := file_path(path))
    curves = _curves(risk, show, gibbs, str(label))
    limits = _bounds(risk, show, bounds, len(curves[0].values.mean) - 1)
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
    # Given by hand, and with no mathematics, so that a learner's name shows as it was written.
    lines = [
        line for line in panels[-1].lines if line.get_gid() or str(line.get_label())[:1] != "_"
    ]
    named = (lines, [str(line.get_label()) for line in lines])
    legend = ax.legend(*named) if ax else figure.legend(*named, loc="outside lower center", ncols=3)
    legend.set_frame_on(False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    if path is not None:
        suffix, image = path.suffix.lower(), io.BytesIO()
        figure.savefig(image, format=suffix[1:], metadata={_CREATOR_KEYS[suffix]: _SIGNATURE})
        write_output(path, image.getvalue(), cast(Format, suffix[1:]))
    return figure


def _curves(risk: Result, show: str, gibbs: bool, label: str) -> list[_Curve]:
    allowed = list(_MEASURES)[: None if isinstance(risk, Score) else 3]
    if show not in allowed:
        raise InvalidInput(f"show: must be one of {', '.join(allowed)}, not {quote(show)}")
    if isinstance(risk, Score):
        if show in ("gap", "expected_gap", "kl"):
            return [_Curve(label, getattr(risk, show))]
        if show == "log_loss":
            return [_Curve("Bayes", risk.bayes_log_loss), _Curve(label, risk.log_loss)]
        curves = [_Curve("Bayes", risk.bayes_accuracy), _Curve(label, risk.accuracy)]
        return curves if show == "accuracy" else [*map(_complement, curves)]
    if isinstance(risk, ExactRisk):
        bayes, sampled = _bare(risk.bayes), _bare(risk.gibbs)
        learners = []
    else:
        bayes, sampled = risk.bayes, risk.gibbs
        learners = [
            _Curve(*named) for named in (risk.gaps if show == "gap" else risk.learners).items()
        ]
    if show == "gap":
        sampled = (
            risk.gibbs_gap if isinstance(risk, EstimatedRisk) else _bare(sampled[0] - bayes[0])
        )
    # Gibbs is dashed because it often lies exactly on Bayes.
    curves = [_Curve("Bayes", bayes)] * (show != "gap")
    curves += [_Curve("Gibbs", sampled, "--")] * bool(gibbs) + learners
    if not curves:
        raise InvalidInput("show: without Gibbs or a learner there is no gap to draw")
    return [*map(_complement, curves)] if show == "accuracy" else curves


def _bare(values: Any) -> Estimate:
    floats = np.array(values, dtype=np.float64)
    return Estimate(floats, floats, floats)


def _complement(curve: _Curve) -> _Curve:
    mean, lower, upper = curve.values
    return curve._replace(values=Estimate(1 - mean, 1 - upper, 1 - lower))


def _bounds(risk: Result, show: str, wanted: bool | None, up_to: int) -> Bounds | None:
    if wanted is None:
        try:
            usual = show == "risk" and not isinstance(risk, Score)
            return risk_bounds(risk.source, up_to) if usual else None
        except Refused:
            return None
    if wanted and show not in ("risk", "accuracy"):
        raise InvalidInput(f"bounds: are on risk and accuracy, not on {show}")
    return risk_bounds(risk.source, up_to) if wanted else None


def _draw(axes: Axes, curve: _Curve) -> None:
    name, (mean, lower, upper), style = curve
    # The first colour is Bayes's alone, so that a model has one colour in every panel.
    used = [line.get_color() for line in axes.lines if line.get_gid() == _OURS]
    colour = min(_COLOURS[name != "Bayes" :], key=used.count)
    marker = "." if len(mean) <= _MOST_MARKERS else ""
    drawn = _line(axes, name, mean, linestyle=style, marker=marker, color=colour, gid=_OURS)
    if drawn and (lower != upper).any():
        axes.fill_between(range(len(mean)), lower, upper, color=colour, alpha=0.2, linewidth=0)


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
    noise = float(risk.source.noise)
    if noise and show in ("risk", "accuracy"):
        name, level = ("noise rate", noise) if show == "risk" else ("1 − noise rate", 1 - noise)
        if not any(
            line.get_label() == name and np.array_equal(line.get_ydata(), [level] * 2)
            for line in axes.lines
        ):
            axes.axhline(level, color="grey", linestyle=":", label=name)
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
    source = as_source(risk.source)
    if isinstance(risk, ExactRisk):
        kind = "exact"
    else:
        kind = f"{risk.episodes:,} episodes, {100 * risk.confidence:g}% intervals"
    return f"{source.title}, η = {approximate(source.noise)}: {kind}"
