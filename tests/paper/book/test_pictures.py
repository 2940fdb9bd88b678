"""The book's pictures: their points, and the commands that give them."""

import json
import math
import re
import shlex
from fractions import Fraction

import pytest

from bayesicl.paper.book import pictures


def heights(series):
    return [y for _, y in series.points]


def test_the_pictures_stay_under_their_bounds():
    sets = pictures.of_families()
    for charts in sets:
        for chart in (charts.halving, charts.telescope, *charts.risks):
            lines = {series.style: series.points for series in chart.series}
            bound = dict(lines.get("sharper", lines["appendix"]))
            for style in {"bayes", "gibbs"} & set(lines):
                assert all(y <= bound[x] + 1e-9 for x, y in lines[style])
    # Noiseless dictators have a closed form.
    closed = [(1 - 1 / pictures.RISK_BITS) ** m / 2 for m in range(pictures.LONGEST + 1)]
    assert heights(sets[0].risks[0].series[0]) == pytest.approx(closed)
    assert sets[0].risks[0].values()[1][:2] == ["1", "0.3333"]


@pytest.mark.parametrize("index", [0, 4, 8])
def test_each_command_on_the_page_gives_its_picture(cli, book, index):
    charts, html = pictures.of_families()[index], book.page.read_text(encoding="utf-8")

    def run(picture):
        fold = html.partition(f'id="pictures/{charts.family}/{charts.noise}/{picture}/values"')[2]
        command = re.search('<pre class="code">bayesicl (.*?)</pre>', fold)[1]
        return json.loads(cli(*shlex.split(command), "--json").stdout)

    printed = run("risks")
    columns = [
        printed["bayes"],
        printed["gibbs"],
        printed["bounds"]["appendix"],
        printed["bounds"]["sharper"],
    ]
    for series, column in zip(charts.risks[0].series, columns, strict=True):
        assert heights(series) == pytest.approx([float(Fraction(v) - charts.noise) for v in column])

    sizes = [math.log2(int(row["version_space"])) for row in run("halving")["rounds"]]
    assert heights(charts.halving.series[0]) == [pictures.EPISODE_BITS, *sizes]

    errors = sum(row.label != row.clean_label for row in charts.traced.rounds)
    likelihood = charts.noise**errors * (1 - charts.noise) ** (pictures.ROUNDS - errors)
    mixture = Fraction(run("telescope")["rounds"][-1]["mixture"])
    assert heights(charts.telescope.series[0])[-1] == pytest.approx(math.log2(likelihood / mixture))
