import Bayesicl.Spec.Distribution

/-!
# Classes, the posterior and the two predictors

These are the paper's formulas. The definitions do not assume that they are the conditional
probabilities of an episode: `lem:bayesrule/1` proves it.
-/

namespace Bayesicl

/-- A description $w \in \{0,1\}^N$. Its bits are `w[0]` to `w[N-1]`. -/
abbrev Description (N : Nat) := BitVec N

/-- All $2^N$ descriptions, each once. -/
def descriptions (N : Nat) : List (Description N) := (List.range (2 ^ N)).map (BitVec.ofNat N)

/-- A class: `h w x` is $h_w(x)$, with `true` for 1. Two descriptions may name one function, which
then counts twice. -/
abbrev Class (N : Nat) (X : Type) := Description N → X → Bool

/-- A context $S$: labelled examples, the oldest first. -/
abbrev Context (X : Type) := List (X × Bool)

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- The error count $e_S(w)$: how many examples of $S$ the description $w$ gets wrong. -/
def errors (h : Class N X) (S : Context X) (w : Description N) : Nat :=
  S.countP fun (x, y) => h w x != y

/-- The version space $\mathrm{VS}(S)$: the descriptions that make no error on $S$. -/
def versionSpace (h : Class N X) (S : Context X) : List (Description N) :=
  (descriptions N).filter fun w => errors h S w = 0

/-- The coefficient $c_j$ of $V^j$ in the profile $E_S(V) = \sum_w V^{e_S(w)}$. -/
def profile (h : Class N X) (S : Context X) (j : Nat) : Nat :=
  (descriptions N).countP fun w => errors h S w = j

/-- The odds of a flipped label, $\mu = \eta / (1 - \eta)$. -/
def noiseOdds (η : K) : K := η / (1 - η)

/-- The weight $\omega_S(w) = \mu^{e_S(w)}$, with $0^0 = 1$. -/
def weight (h : Class N X) (η : K) (S : Context X) (w : Description N) : K :=
  noiseOdds η ^ errors h S w

/-- The total weight $Z_S$. It is 0 only if $\eta = 0$ and no description fits $S$; the definitions
below then mean nothing. -/
def totalWeight (h : Class N X) (η : K) (S : Context X) : K :=
  ∑ w ∈ descriptions N, weight h η S w

/-- The posterior $\pi_S$, which gives $w$ the probability $\omega_S(w) / Z_S$. -/
def posterior (h : Class N X) (η : K) (S : Context X) : Dist K (Description N) :=
  proportional (descriptions N) (weight h η S)

/-- $p_S(x)$: the posterior probability that $h_w(x) = 1$. -/
def posteriorMean (h : Class N X) (η : K) (S : Context X) (x : X) : K :=
  Pr[w ← posterior h η S; h w x = true]

/-- The predictive probability $\hat p_S(x) = \eta + (1 - 2\eta)\, p_S(x)$. -/
def predictive (h : Class N X) (η : K) (S : Context X) (x : X) : K :=
  η + (1 - 2 * η) * posteriorMean h η S x

/-- The Bayes predictor answers 1 exactly when $p_S(x) \ge 1/2$, so ties go to 1. -/
def bayes (h : Class N X) (η : K) (S : Context X) (x : X) : Bool :=
  decide (1 / 2 ≤ posteriorMean h η S x)

/-- The Gibbs predictor draws $v$ from $\pi_S$ and answers $h_v(x)$, adding no noise. -/
def gibbs (h : Class N X) (η : K) (S : Context X) (x : X) : Dist K Bool := do
  let v ← posterior h η S
  pure (h v x)

end Bayesicl
