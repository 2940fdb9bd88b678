"""The option `--plot`, which several commands take."""

from pathlib import Path

from bayesicl.limits import Budget

_ADVICE = "Leave out --plot"
_PLOT_BYTES = 25 * 10**6


def prepare_plot(path: Path | None, budget: Budget) -> None:
    """Charge for the plot and check its place, before the job whose result it will show."""
    if path is not None:
        libraries = ["matplotlib", "numpy"]
        budget.charge(memory=_PLOT_BYTES, libraries=libraries, what="the plot", advice=_ADVICE)

        from bayesicl.baseline.plots import check_plot_path

        check_plot_path(path)
