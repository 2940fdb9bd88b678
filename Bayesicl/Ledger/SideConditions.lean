/-!
# Side conditions

Where a claim says more than the appendix's step does, and why. The paper's main text may supply
some of this. Each witness is a theorem, most of them in `Witnesses/`.
-/

namespace Bayesicl.Ledger

/-- Whose matter a side condition is. -/
inductive Kind where
  /-- The paper should change, for instance to this `wording`. -/
  | correction (wording : String)
  /-- The paper leaves it unsaid, and a reader would supply it. -/
  | convention
  /-- It comes from our formalisation, and asks nothing of the paper. -/
  | limit

/-- Something that steps need and the appendix does not say. -/
structure SideCondition where
  /-- Whose matter it is. -/
  kind : Kind
  /-- The ids of the steps that need it. -/
  steps : List String
  /-- The condition, in words. -/
  text : String
  /-- A theorem that shows the need, or that supplies what is needed. -/
  witness : Option Lean.Name := none

/-- All side conditions. -/
def sideConditions : List SideCondition := [
  { steps := ["thm:bayesalg/3.5"]
    text := "The approximate case depends on $\\nu$: to come within that distance of the Gibbs \
      answer can take $\\log(1/(3\\nu))$ fair bits."
    kind := .correction "To come within statistical distance $\\nu$, the predictor may need \
      $\\log(1/\\nu) - O(1)$ random bits."
    witness := `Bayesicl.approximate_gibbs_needs_log_bits },
  { steps := ["thm:bayesalg/3.6"]
    text := "Needs $\\kappa \\ge 1$. At $\\kappa = 0$ and $m = 2$ the right side is 0, and the \
      left is not."
    kind := .correction "Assume $\\kappa \\ge 1$ as well as $m \\ge \\max\\{\\kappa, 2\\}$."
    witness := `Bayesicl.exponent_bound_fails_at_locality_zero },

  { kind := .convention
    steps := ["lem:bayesrule/1", "lem:bayesrule/2"]
    text := "What is said given $S$ and $x$ holds almost surely. It says nothing of a \
      contradictory context without noise, or of an input that is never drawn."
    witness := `Bayesicl.conditioning_needs_positive_probability },
  { kind := .convention
    steps := ["thm:bayesalg/2.1", "thm:bayesalg/2.2", "thm:bayesalg/2.3", "cor:fromcount/2"]
    text := "Without noise, some description fits the context: $Z_S > 0$. Otherwise there is no \
      posterior, and the quotient is $0/0$."
    witness := `Bayesicl.contradictory_context_has_no_posterior },
  { kind := .convention
    steps := ["thm:bayesalg/2.3"]
    text := "An exact uniform draw is a primitive, or the time is an expected time. No bounded \
      number of fair bits gives the probability $2/3$."
    witness := `Bayesicl.no_bounded_fair_bits_give_gibbs },
  { kind := .convention
    steps := ["thm:risk/2.1", "thm:risk/2.2", "thm:risk/2.3"]
    text := "What is said of $q_t$, a conditional probability, holds almost surely."
    witness := `Bayesicl.targetProb_needs_positive_probability },
  { kind := .convention
    steps := ["thm:risk/4.6"]
    text := "The argument also uses $\\mathrm{KL}_t \\ge 0$ in the rounds where Bayes is right, \
      and $H(\\eta) < 1$. Both are proved, so neither is a hypothesis." },
  { kind := .convention
    steps := ["thm:risk/5"]
    text := "The case $\\eta = 0$ uses $H(0) = 0$, that is, $0 \\log 0 = 0$."
    witness := `Bayesicl.binaryEntropy_zero },

  { kind := .limit
    steps := ["lem:bayesrule/1", "thm:risk/1"]
    text := "In the steps, the input distribution has finite support, so \"almost surely\" reads \
      \"wherever the condition has positive probability\". `beyond/any-distribution` lifts \
      `lem:bayesrule` and `thm:risk` to any law of the inputs." },
  { kind := .limit
    steps := ["beyond/dependent-inputs", "beyond/prior", "beyond/log-loss"]
    text := "Each law of the inputs has finite support. `beyond/any-distribution` does not lift \
      these results." },
  { kind := .limit
    steps := ["beyond/any-distribution"]
    text := "A law is a linear, monotone map on the bounded functions of an input. That the \
      integral of every probability measure extends to one (Hahn–Banach), and then gives the usual \
      risk for a measurable class and learner (Fubini), is not formalised." },
  { kind := .limit
    steps := ["thm:risk/1"]
    text := "The infinite episode is read through its finite beginnings. Each claim about it is \
      stated on one that holds the examples which it mentions." },
  { kind := .limit
    steps := ["thm:bayesalg/2", "thm:bayesalg/3", "cor:fromcount/2"]
    text := "Time is cost in a small language of ours, which has no random access. A time on \
      another machine carries over only up to a polynomial, so the $2T$ of the corollary is for a \
      counter in this language that draws nothing. That the language runs any stack machine is \
      proved; that such a machine runs it in turn is not." },
  { kind := .limit
    steps := ["thm:bayesalg/3.5"]
    text := "The exact case draws uniformly below a given integer, which stands for exact samples \
      from a given distribution. The approximate case tosses one coin of bias $p_S(x)$ from $k$ \
      fair bits, draws no description, and takes $O(k + 1)$ times as long." }]

end Bayesicl.Ledger
