"""The table of notation: each symbol with its meaning, its Lean name and its Python name."""

import functools
import re
from dataclasses import dataclass

from bayesicl import spec
from bayesicl.lean.ledger import Ledger
from bayesicl.paper.book.prose import is_guess

SYMBOLS = [
    (
        r"w \in \{0,1\}^N",
        "A description, $N$ bits long. The hidden one is the task.",
        "Description",
    ),
    ("h_w(x)", "The label that the description $w$ gives the input $x$.", "Class"),
    ("D", "The law of the inputs. It has finite support.", "Dist"),
    (r"\eta", r"The chance that a label is flipped, $0 \le \eta < 1/2$.", "IsNoiseRate"),
    ("S", "The context: the $m$ labelled examples that the learner has seen.", "Context"),
    (
        r"S_t, \hat y_t",
        "The first $t$ examples, and the answer of Bayes in round $t$.",
        "Episode.round",
    ),
    ("e_S(w)", "How many examples of $S$ the description $w$ gets wrong.", "errors"),
    (r"\mathrm{VS}(S)", "The version space: the descriptions with no error.", "versionSpace"),
    (r"\mu", r"The odds of a flip, $\eta/(1-\eta)$.", "noiseOdds"),
    (r"\omega_S(w)", r"The weight $\mu^{e_S(w)}$, with $0^0 = 1$.", "weight"),
    ("Z_S", "The sum of all weights.", "totalWeight"),
    (r"\pi_S", r"The posterior, $\omega_S / Z_S$.", "posterior"),
    ("p_S(x)", "The posterior probability that $h_w(x) = 1$.", "posteriorMean"),
    (r"\hat p_S(x)", r"The same for the noisy label: $\eta + (1-2\eta) p_S(x)$.", "predictive"),
    (r"\mathrm{Bayes}", r"Answers 1 if $p_S(x) \ge 1/2$, so a tie gives 1.", "bayes"),
    (r"\mathrm{Gibbs}", r"Draws $v$ from $\pi_S$ and answers $h_v(x)$.", "gibbs"),
    ("R^*_m", "The chance that Bayes misses the label after $m$ examples.", "bayesRisk"),
    ("G_m", "The chance that Gibbs does.", "gibbsRisk"),
    ("H", "The binary entropy. It is in bits, as are all logarithms here.", "binaryEntropy"),
    (r"\mathrm{KL}", "The divergence between two coins.", "binaryKL"),
    (
        r"\mathrm{KL}_t",
        r"That of $\hat p$ from the true chance of a 1, in round $t$.",
        "divergence",
    ),
    ("P_w", "The probability of the labels seen, if the task is $w$.", "likelihood"),
    ("Q", "The average of $P_v$ over all descriptions $v$.", "mixture"),
    ("S^+", "The context $S$, followed by the example $(x, 1)$.", "withPositive"),
    ("c_j", "How many descriptions make $j$ errors: the coefficients of $E_S$.", "profile"),
    ("a_j, b_j", "Those among them that label $x$ with 1, and with 0.", "splitProfile"),
    (r"\kappa", "Locality: the most bits of $w$ that one input reads.", "Rule.IsLocal"),
    (r"\Gamma_S", r"A $\kappa$-CNF whose solutions are $\mathrm{VS}(S)$.", "contextFormula"),
    ("s", r"The size $\max\{4\kappa(m+1), m+2, \kappa^2\}$.", "sizeParameter"),
    ("g(N)", r"The exponent $N \log\log N / \sqrt{\log N}$.", "noiselessExponent"),
    (r"T_\kappa(N)", r"The time factor $2^{O(\kappa^2 g(N))}$.", "IsNoiselessTime"),
    (
        r"\nu",
        "A statistical distance: the most that two laws differ on an event.",
        "WithinDistance",
    ),
    (r"H(\rho)", r"The entropy of a prior $\rho$. For the uniform one it is $N$.", "entropy"),
    ("D_w", "The law of the inputs, where it depends on the task $w$.", "InputLaws"),
    ("L^*_m", r"The expected log loss of $\hat p$ after $m$ examples.", "bayesLogLoss"),
]


@dataclass(frozen=True)
class Symbol:
    """A row of the table. A predicate about growth has no counterpart in Python."""

    latex: str
    meaning: str
    lean: str
    python: str | None
    is_guess: bool


def symbols(ledger: Ledger) -> list[Symbol]:
    """The table, with the Python names looked up in `bayesicl.spec`."""
    guessed = {definition.name for definition in ledger.definitions if is_guess(definition.doc)}
    return [
        Symbol(latex, meaning, lean, _python_name(lean), f"Bayesicl.{lean}" in guessed)
        for latex, meaning, lean in SYMBOLS
    ]


def _python_name(lean: str) -> str | None:
    # Python keeps the name Episode for the baseline's arrays.
    *owners, last = lean.replace("Episode.", "Outcome.").split(".")
    owner = functools.reduce(getattr, owners, spec)
    snake = re.sub("(?<=[a-z])(?=[A-Z])", "_", last).lower()
    found = next((name for name in (last, snake) if hasattr(owner, name)), None)
    return found and ".".join([*owners, found])
