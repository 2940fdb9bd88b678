import Bayesicl.Spec.Episode

/-!
# Any law of the inputs

Without measure theory, a law is given by its expectations: `D f` is the expectation of $f(x)$. It
need make sense only for bounded $f$. The law of an episode is then an iterated expectation, over
the same draws as `episode` and in the same order.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- Gives a number for each function of an input. -/
abbrev Functional (K X : Type) := (X → K) → K

/-- The values of `f` lie between $-b$ and $b$, for some $b$. -/
def IsBounded (f : X → K) : Prop := ∃ b, ∀ x, -b ≤ f x ∧ f x ≤ b

/-- On bounded functions `D` is linear and monotone, and $D(1) = 1$. Nothing is asked of its values
on other functions. -/
structure IsExpectation (D : Functional K X) : Prop where
  /-- It respects sums. -/
  add : ∀ {f g}, IsBounded f → IsBounded g → D (fun x => f x + g x) = D f + D g
  /-- It respects multiples. -/
  scale : ∀ {f}, IsBounded f → ∀ c, D (fun x => c * f x) = c * D f
  /-- It respects the order. -/
  mono : ∀ {f g}, IsBounded f → IsBounded g → (∀ x, f x ≤ g x) → D f ≤ D g
  /-- Its total weight is 1. -/
  one : D (fun _ => 1) = 1

/-- The expectation of `f` at one example of the task $w$: an input from $D$, whose label is flipped
with probability $\eta$. -/
def expectExample (h : Class N X) (D : Functional K X) (η : K) (w : Description N)
    (f : X × Bool → K) : K :=
  D fun x => 𝔼[flip ← bernoulli η; f (x, h w x ^^ flip)]

/-- The expectation of `f` at $m$ independent examples of the task $w$. -/
def expectContext (h : Class N X) (D : Functional K X) (η : K) (w : Description N) :
    (m : Nat) → (f : Context X → K) → K
  | 0, f => f []
  | m + 1, f => expectContext h D η w m fun S => expectExample h D η w fun last => f (S ++ [last])

/-- The expectation of `f` at an episode of length $m$: a uniform task, then $m + 1$ examples. -/
def expectEpisode (h : Class N X) (D : Functional K X) (η : K) (m : Nat) (f : Episode N X → K) :
    K :=
  𝔼[w ← uniformPrior N; expectContext h D η w m fun S => expectExample h D η w fun last =>
    f { task := w, context := S, query := last.1, target := last.2 }]

/-- The risk of `A`: the probability, over the episode and its coins, that it misses the target. -/
def generalRisk (h : Class N X) (D : Functional K X) (η : K) (m : Nat) (A : Learner K X) : K :=
  expectEpisode h D η m fun e => Pr[answer ← bernoulli (A e.context e.query); answer ≠ e.target]

/-- The Bayes risk $R^*_m$. The predictor is the appendix's, which does not know $D$. -/
def generalBayesRisk (h : Class N X) (D : Functional K X) (η : K) (m : Nat) : K :=
  generalRisk h D η m (bayesLearner h η)

/-- The Gibbs risk $G_m$. -/
def generalGibbsRisk (h : Class N X) (D : Functional K X) (η : K) (m : Nat) : K :=
  generalRisk h D η m (gibbsLearner h η)

end Bayesicl
