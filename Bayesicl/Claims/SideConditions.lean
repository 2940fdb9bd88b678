import Bayesicl.Spec.Catalogue
import Bayesicl.Spec.Complete
import Bayesicl.Spec.Counting
import Bayesicl.Spec.Locality
import Bayesicl.Spec.Online
import Bayesicl.Spec.Sampling

/-!
# Side conditions, and their witnesses

A *side condition* is something that a claim needs and its step in the appendix does not say. The
paper's main text may supply some of them. A *witness* is a claim that shows the need. The build
fails if a correction has no witness, or if no side condition names a witness.
-/

namespace Bayesicl.Claims

/-! ## Corrections to the paper -/

/-- At $\eta = 1/3$, let $h_w = w$ on one bit, and let the one example have the label 1. If
$2^k < 1/(3\nu)$, then no function of $k$ fair bits comes within $\nu$ of the Gibbs answer. -/
def Witnesses.ApproximateGibbsNeedsLogBits : Prop :=
  ∀ {K} [OrderedField K] (k : Nat) (answer : Nat → Bool) (ν : K), 3 * ν * 2 ^ k < 1 →
    ¬ WithinDistance (fairBits k >>= fun r => pure (answer r))
      (gibbs (N := 1) (fun w (_ : Unit) => w[0]) (1 / 3 : K) [((), true)] ()) ν

/-- At $\kappa = 0$ and $m = 2$ we have $m \ge \max\{\kappa, 2\}$ and $s = 4$, and the bound of
`thm:bayesalg/3.6` would say $4 / \sqrt 2 \le 0$. -/
def Witnesses.ExponentBoundFailsAtLocalityZero : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K],
    let s : K := sizeParameter 0 2
    sizeParameter 0 2 = 4 ∧ ¬ s / sqrt (log2 s) ≤ (8 * 0 * 2 : Nat) / sqrt (log2 ((2 : Nat) : K))

/-- Where the paper should change. -/
def corrections : List SideCondition := [
  { steps := ["thm:bayesalg/3.5"]
    text := "The approximate case depends on $\\nu$: to come within that distance of the Gibbs \
      answer can take $\\log(1/(3\\nu))$ fair bits."
    kind := .correction "To come within statistical distance $\\nu$, the predictor may need \
      $\\log(1/\\nu) - O(1)$ random bits."
    witness := ``Witnesses.ApproximateGibbsNeedsLogBits },
  { steps := ["thm:bayesalg/3.6"]
    text := "Needs $\\kappa \\ge 1$. At $\\kappa = 0$ and $m = 2$ the right side is 0, and the \
      left is not."
    kind := .correction "Assume $\\kappa \\ge 1$ as well as $m \\ge \\max\\{\\kappa, 2\\}$."
    witness := ``Witnesses.ExponentBoundFailsAtLocalityZero }]

/-! ## Conventions that the paper leaves unsaid -/

/-- Let one bit be the label of both inputs, and give one input the weight zero. With noise and that
query, and without noise and with contradictory labels, the pair $(S, x)$ has probability 0. The
conditional probability of the target is then $0/0$, which is not $\hat p_S(x)$ in the first case,
and in the second there is no posterior. -/
def Witnesses.ConditioningNeedsPositiveProbability : Prop :=
  let h : Class 1 Bool := fun w _ => w[0]
  let D : Dist Rat Bool := bernoulli 1
  let noisy := episode h (uniformPrior 1) D (1 / 4) 0
  let clash := [(true, false), (true, true)]
  (Pr[e ← noisy; (e.context, e.query) = ([], false)] = 0 ∧
    Pr[e ← noisy.given fun e => (e.context, e.query) = ([], false); e.target = true] ≠
      predictive h (1 / 4) [] false) ∧
  Pr[e ← episode h (uniformPrior 1) D 0 2; (e.context, e.query) = (clash, true)] = 0 ∧
    totalWeight h (0 : Rat) clash = 0

/-- Without noise, no description fits both labels of one input. Then $Z_S = 0$, there is no
posterior, and the quotient of the two counts is $0/0$. -/
def Witnesses.ContradictoryContextHasNoPosterior : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (x query : X),
    let S := [(x, false), (x, true)]
    totalWeight h (0 : K) S = 0 ∧ ¬ (posterior h (0 : K) S).IsProbability ∧
      versionSpace h S = [] ∧ versionSpace h (withPositive S query) = []

/-- Without noise, let the one example say $w_0 \lor w_1$ and let the query read $w_0$. Then
$p_S(x) = 2/3$, and no function of any fixed number of fair bits has the law of the Gibbs answer. -/
def Witnesses.NoBoundedFairBitsGiveGibbs : Prop :=
  ∀ {K} [OrderedField K],
    let h : Class 2 (Rule 2) := localClass id
    let S : Context (Rule 2) := [(⟨[0, 1], [false, true, true, true]⟩, true)]
    let x : Rule 2 := ⟨[0], [false, true]⟩
    posteriorMean h (0 : K) S x = 2 / 3 ∧ ∀ (k : Nat) (answer : Nat → Bool),
      ¬ SameLaw (fairBits k >>= fun r => pure (answer r)) (gibbs h (0 : K) S x)

/-- At an input of weight zero, $q_0$ is $0/0$ and not $\hat p$. -/
def Witnesses.TargetProbNeedsPositiveProbability : Prop :=
  let h : Class 1 Bool := fun w _ => w[0]
  let law := episode h (uniformPrior 1) (bernoulli 1) (1 / 4 : Rat) 1
  let e : Episode 1 Bool := { task := 0, context := [(true, true)], query := false, target := true }
  Pr[other ← law; other.view 0 = e.view 0] = 0 ∧ targetProb law 0 e ≠ predictive h (1 / 4) [] false

/-- $H(0) = 0$. -/
def Witnesses.EntropyOfZeroIsZero : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K], binaryEntropy (0 : K) = 0

/-- What a reader of the paper would supply unasked. -/
def conventions : List SideCondition := [
  { kind := .convention
    steps := ["lem:bayesrule/1", "lem:bayesrule/2"]
    text := "What is said given $S$ and $x$ holds almost surely. It says nothing of a \
      contradictory context without noise, or of an input that is never drawn."
    witness := ``Witnesses.ConditioningNeedsPositiveProbability },
  { kind := .convention
    steps := ["thm:bayesalg/2.1", "thm:bayesalg/2.2", "thm:bayesalg/2.3", "cor:fromcount/2"]
    text := "Without noise, some description fits the context: $Z_S > 0$. Otherwise there is no \
      posterior, and the quotient is $0/0$."
    witness := ``Witnesses.ContradictoryContextHasNoPosterior },
  { kind := .convention
    steps := ["thm:bayesalg/2.3"]
    text := "An exact uniform draw is a primitive, or the time is an expected time. No bounded \
      number of fair bits gives the probability $2/3$."
    witness := ``Witnesses.NoBoundedFairBitsGiveGibbs },
  { kind := .convention
    steps := ["thm:risk/2.1", "thm:risk/2.2", "thm:risk/2.3"]
    text := "What is said of $q_t$, a conditional probability, holds almost surely."
    witness := ``Witnesses.TargetProbNeedsPositiveProbability },
  { kind := .convention
    steps := ["thm:risk/4.6"]
    text := "The argument also uses $\\mathrm{KL}_t \\ge 0$ in the rounds where Bayes is right, \
      and $H(\\eta) < 1$. Both are proved, so neither is a hypothesis." },
  { kind := .convention
    steps := ["thm:risk/5"]
    text := "The case $\\eta = 0$ uses $H(0) = 0$, that is, $0 \\log 0 = 0$."
    witness := ``Witnesses.EntropyOfZeroIsZero }]

/-! ## Limits of the formalisation -/

/-- Where our claims say less than the paper does, or say it of a model of our own. -/
def limits : List SideCondition := [
  { kind := .limit
    steps := ["lem:bayesrule/1", "thm:risk/1"]
    text := "In the steps, the input distribution has finite support, so \"almost surely\" reads \
      \"wherever the condition has positive probability\". `beyond/any-distribution` lifts \
      `lem:bayesrule` and `thm:risk` to any law of the inputs." },
  { kind := .limit
    steps := ["beyond/dependent-inputs", "beyond/prior", "beyond/log-loss", "beyond/bracket"]
    text := "Each law of the inputs has finite support. `beyond/any-distribution` does not lift \
      these results." },
  { kind := .limit
    steps := ["beyond/lower-bound", "beyond/lower-bound/5"]
    text := "The upper bound, on every class, is stated for finitely supported laws of the inputs \
      only." },
  { kind := .limit
    steps := ["beyond/bracket"]
    text := "The bounds are on expectations, in exact arithmetic. No program that samples is \
      proved correct: that `bayesicl.bracket` takes the steps described here is only tested." },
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

end Bayesicl.Claims
