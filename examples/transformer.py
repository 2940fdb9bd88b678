"""Train a small transformer to learn conjunctions in context, and plot it against Bayes.

    pip install torch
    python examples/transformer.py --plot transformer.png

It takes a few minutes on one core. PyTorch is not a dependency of bayesicl.
"""

import argparse

import torch
from matplotlib.figure import Figure
from torch import nn

import bayesicl

BITS, LENGTH, WIDTH, BATCH = 12, 32, 64, 32
TEST_EPISODES = 10_000


class Transformer(nn.Module):
    """Token t holds input t and the example before it, so the causal mask hides label t."""

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Linear(3 * BITS + 1, WIDTH)
        self.positions = nn.Parameter(torch.zeros(LENGTH, WIDTH))
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(WIDTH, 4, 2 * WIDTH, 0.0, batch_first=True, norm_first=True)
            for _ in range(2)
        )
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 1))

    def forward(self, X: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
        """The log-odds that each label is 1."""
        signs, labels = 2.0 * X - 1, y[..., None]
        examples = torch.cat([signs * labels, signs * (1 - labels), 2.0 * labels - 1], dim=2)
        before = nn.functional.pad(examples[:, :-1], (0, 0, 1, 0))
        tokens = self.embed(torch.cat([signs, before], dim=2)) + self.positions
        mask = nn.Transformer.generate_square_subsequent_mask(LENGTH)
        for layer in self.layers:
            tokens = layer(tokens, mask, is_causal=True)
        return self.head(tokens)[..., 0]


def train(source: bayesicl.Source, steps: int) -> Transformer:
    model = Transformer()
    optimiser = torch.optim.AdamW(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for step in range(1, steps + 1):
        # Each step has a seed of its own, and seed 0 is kept for the test.
        X, y, _ = map(torch.from_numpy, bayesicl.draw_episodes(source, LENGTH, BATCH, seed=step))
        loss = nn.functional.binary_cross_entropy_with_logits(model(X, y), y.float())
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=7000)
    parser.add_argument("--plot", default="transformer.png")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)

    source = bayesicl.suite("conjunction", BITS)
    model = train(source, arguments.steps)

    X, y, _ = map(torch.from_numpy, bayesicl.draw_episodes(source, LENGTH, TEST_EPISODES, seed=0))
    with torch.no_grad():
        logits = torch.cat([*map(model, X.split(500), y.split(500))])
    score = bayesicl.score(source, X, y, logits, logits=True)
    print(score)

    figure = Figure(figsize=(10, 4), dpi=110, layout="constrained")
    figure.suptitle(f"Conjunctions on {BITS} bits: {TEST_EPISODES:,} episodes, 95% intervals")
    left, right = figure.subplots(1, 2)
    bayesicl.plot_risk(score, ax=left, show="accuracy", label="transformer")
    bayesicl.plot_risk(score, arguments.plot, ax=right, show="kl", label="transformer")


if __name__ == "__main__":
    main()
