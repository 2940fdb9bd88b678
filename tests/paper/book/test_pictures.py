"""The book's pictures: their points, and the commands that give them."""

import json
import math
import shlex
from fractions import Fraction

import pytest

from bayesicl import spec
from bayesicl.paper.book import pictures


def last(series):
    return series.points[-1][1]


def test_the_pictures_stay_under_their_bounds():
    sets = pictures.pictures()
    for charts in sets:
        for chart in (charts.halving, charts.telescope, charts.risks, charts.cumulative):
            lines = {series.style: series.points for series in chart.series}
            bound = dict(lines.get("sharper", lines["appendix"]))
            for style in {"bayes", "gibbs", "third"} & set(lines):
                assert all(y <= bound[x] + 1e-9 for x, y in lines[style])
    # Noiseless dictators have a closed form.
    closed = [(1 - 1 / pictures.RISK_BITS) ** m / 2 for m in range(pictures.LONGEST + 1)]
    assert [y for _, y in sets[0].risks.series[0].points] == pytest.approx(closed)
    assert sets[0].risks.values()[1][:2] == ["1", "0.3333"]


@pytest.mark.parametrize("index", [0, 4, 8])
def test_each_command_gives_its_picture_as_the_page_says(cli, index):
    def run(command):
        return json.loads(cli(*shlex.split(command, comments=True)[1:], "--json").stdout)

    charts = pictures.pictures()[index]
    printed = run(*charts.risks.commands)
    columns = [printed["bayes"], printed["gibbs"], *printed["bounds"].values()]
    for series, column in zip(charts.risks.series, columns, strict=True):
        excess = [float(Fraction(value) - charts.noise) for value in column]
        assert [y for _, y in series.points] == pytest.approx(excess)

    counts = run(*charts.halving.commands)["profile"]
    assert charts.halving.values()[-1][1] == str(counts[0])

    odds, family = spec.noise_odds(charts.noise), pictures.Family(charts.family, 6)
    for series, command in zip(charts.telescope.series[1:], charts.telescope.commands, strict=True):
        context, task = command.split()[-1], series.label.split()[-1]
        examples = (example.split(":") for example in context.split(","))
        errors = sum(family.rule(x).label(int(task[::-1], 2)) != int(y) for x, y in examples)
        total = sum(int(count) * odds**j for j, count in enumerate(run(command)["profile"]))
        assert last(series) == pytest.approx(6 + math.log2(odds**errors / total))
