"""`predict` and `risk` on families, their plots, and how they stop."""

import json

import pytest

from bayesicl import Family, draw_episode, estimate_risk, predict

PARITIES = ["--family", "parities", "--bits", 3]


def test_predict_takes_a_typed_context(cli):
    spellings = [["110:1,010:0"], ["110: 1, 010 :0,"], ["110:1", "--context", "010:0"]]
    for context in spellings:
        result = cli("predict", *PARITIES, "--context", *context, "--query", "100,001", "--json")
        assert json.loads(result.stdout)["predictions"] == [
            {"query": "100", "p": "1", "p_hat": "1", "bayes": 1},
            {"query": "001", "p": "1/2", "p_hat": "1/2", "bayes": 1},
        ]


def test_a_drawn_context_is_the_episode_that_python_draws(cli):
    flags = ["--family", "thresholds", "--bits", 8, "--noise", 0.1, "--examples", 9]
    (shown,) = json.loads(cli("predict", *flags, "--context-seed", 4, "--json").stdout)[
        "predictions"
    ]
    family = Family("thresholds", 8, 0.1)
    X, y, _ = draw_episode(family, 10, seed=4)
    (expected,) = predict(family, X[:9], y[:9], X[9])
    assert (shown["query"], shown["p"]) == (expected.query, str(expected.p))


def test_exact_risks_stand_apart_from_the_bounds(cli):
    assert json.loads(cli("risk", *PARITIES, "--up-to", 1, "--json").stdout) == {
        "bayes": ["7/16", "49/128"],
        "gibbs": ["7/16", "49/128"],
        "bounds": {"appendix": [3.0, 1.5], "sharper": [1.5, 0.75]},
        "summed_excess": ["7/16", "105/128"],
        "summed_excess_bound": 1.5,
    }
    header, _, row, *_ = cli("risk", *PARITIES, "--up-to", 0).stdout.splitlines()
    assert " ".join(row.split()) == "0 7/16 = 0.4375 7/16 = 0.4375 3 1.5 7/16 = 0.4375"
    assert header.endswith("Summed excess ≤ 1.5")


def test_the_summed_excess_leaves_the_noise_out_and_its_estimate_covers_it(cli):
    flags = ["risk", "--family", "dictators", "--bits", 1, "--noise", "1/4", "--up-to", 3, "--json"]
    exact = json.loads(cli(*flags).stdout)
    assert exact["summed_excess"] == ["1/4", "3/8", "1/2", "37/64"]
    # (1 − 2η)·N / (2·(1 − H(η))), where H(1/4) = 0.811278…
    assert exact["summed_excess_bound"] == pytest.approx(0.25 / (1 - 0.8112781245))
    found = json.loads(cli(*flags, "--episodes", 400).stdout)["estimates"]["summed_excess"]
    assert 0.5 < found["lower"][3] < 37 / 64 < found["upper"][3] < 0.7


def test_estimates_are_never_shown_as_exact(cli):
    flags = [*PARITIES, "--up-to", 2, "--episodes", 30, "--seed", 7]
    shown = json.loads(cli("risk", *flags, "--json").stdout)
    assert shown.keys() == {"estimates", "bounds", "summed_excess_bound"}
    expected = estimate_risk(Family("parities", 3), 2, 30, seed=7)
    assert shown["estimates"]["gibbs"]["upper"] == expected.gibbs.upper.tolist()
    assert cli("risk", *flags).stdout.startswith("Estimates from 30 episodes with seed 7")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("predict", "either a task file or --family"),
        ("predict t.json --family parities", "either a task file or --family"),
        ("predict examples/or.json --noise 0", "--noise applies only with --family"),
        ("predict examples/or.json --query a", "--query applies only with --family"),
        ("predict examples/or.json --examples 0", "--examples applies only with --family"),
        ("predict --family parities", "needs --bits"),
        ("predict --family parities --bits 2", "needs --query"),
        ("predict --family parities --bits 2 --query 012", "must be 2 entries of 0 or 1"),
        ("predict --family parities --bits 2 --context 01:-1", "an input and its label"),
        ("predict --family parities --bits 2 --context 01:1 --examples 1", "either --context or"),
        ("predict --family parities --bits 2 --context-seed 1", "only with --examples"),
        ("predict --family parities --bits 2 --examples 1000000000", "past the limit of 10,000"),
        ("predict --family parities --bits 10000 --examples 10000 --memory 10MB", "--memory"),
        ("risk examples/coin.json --up-to 10000 --episodes 10000000", "10,000,000 episodes would"),
        ("risk --suite parity --bits 3 --up-to 1", "use estimate_risk (--episodes)"),
        ("risk --suite parity --family parities --bits 3 --up-to 1", "give one of"),
        ("risk --suite parity --up-to 1", "needs --bits"),
        ("risk --suite parity --bits 3 --reads 1 --up-to 1", "--reads applies only with"),
        ("risk examples/or.json --k 2 --up-to 1", "--k applies only with --suite"),
        ("risk examples/or.json --up-to 1 --seed 1", "--seed applies only with --episodes"),
        ("risk examples/or.json --up-to 1000000000", "past the limit of 10,000"),
        ("risk examples/or.json --up-to 1 --plot risk.txt", "must end in .png"),
        ("risk --family majorities --bits 30 --up-to 5", "--episodes"),
        ("risk examples/or.json --up-to 50 --episodes 2 --memory 1B", "limit"),
        ("risk examples/or.json --up-to 50 --memory 10kB", "Raise --memory"),
        ("risk examples/or.json --up-to 50 --time-limit 0.001", "or raise --time-limit"),
        ("cnf --family majorities --bits 90 --examples 1", "limit"),
    ],
)
def test_bad_options_get_one_message(cli, line, message, monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath)
    result = cli(*line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_other_commands_take_a_family(cli):
    flags = [*PARITIES, "--context", "110:1,010:0,001:1"]
    assert json.loads(cli("profile", *flags, "--json").stdout) == {"profile": ["1", "3", "3", "1"]}
    sampled = cli("sample", *flags, "--count", 2, "--seed", 0, "--json")
    assert json.loads(sampled.stdout) == {"descriptions": ["101", "101"]}
    assert cli("cnf", *flags).stdout.splitlines()[-4:] == ["1 2 0", "-1 -2 0", "-2 0", "3 0"]


@pytest.mark.parametrize(("suffix", "start"), [("png", b"PNG"), ("SVG", b"xml"), ("pdf", b"PDF")])
def test_a_plot_replaces_only_a_plot(cli, tmp_path, suffix, start):
    path = tmp_path / f"risk.{suffix}"
    for up_to in (0, 3):
        assert cli("risk", *PARITIES, "--up-to", up_to, "--plot", path).exit_code == 0
    assert start in path.read_bytes()[:8]
    path.write_text("a photograph")
    assert cli("risk", *PARITIES, "--up-to", 3, "--plot", path).exit_code == 2
    assert path.read_text() == "a photograph"
    assert list(tmp_path.iterdir()) == [path]
