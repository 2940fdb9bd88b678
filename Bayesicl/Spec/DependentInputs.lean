import Bayesicl.Spec.Prior

/-!
# Inputs that depend on the task

Each example of the task $w$ draws its input from a law $D_w$ of its own. An input is then evidence
about the task, and so is the query. The definitions do not assume that the posterior below is the
conditional law of the task: `beyond/dependent-inputs/1` proves it.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- The finitely supported law $D_w$ of an input, for each task $w$. -/
abbrev InputLaws (K : Type) (N : Nat) (X : Type) := Description N → Dist K X

/-- The joint law: a task $w$, then $m + 1$ independent examples of it, with inputs from $D_w$. -/
def dependentEpisode (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X) (η : K)
    (m : Nat) : Dist K (Episode N X) := do
  let w ← prior
  let S ← independent (drawExample h (D w) η w) m
  let last ← drawExample h (D w) η w
  pure { task := w, context := S, query := last.1, target := last.2 }

/-- The risk of `A` under that law: the probability that its answer is not the target. -/
def dependentRisk (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X) (η : K)
    (m : Nat) (A : Learner K X) : K :=
  Pr[(e, answer) ← play (dependentEpisode h prior D η m) A; answer ≠ e.target]

variable [DecidableEq X]

/-- The probability that the task $w$ shows the context $S$ and then the query $x$: a factor
$D_w(\cdot)$ for each input of $S$, one for the query, and the likelihood of the labels. -/
def evidence (h : Class N X) (D : InputLaws K N X) (η : K) (S : Context X) (x : X)
    (w : Description N) : K :=
  (∏ (input, _) ∈ S, Pr[drawn ← D w; drawn = input]) * Pr[drawn ← D w; drawn = x] *
    likelihood h η S w

/-- The posterior after $S$ and $x$: the weights of `prior` times the evidence, divided by their
total. The total is 0 only if no episode shows $S$ and $x$, and the value is then meaningless. -/
def dependentPosterior (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X)
    (η : K) (S : Context X) (x : X) : Dist K (Description N) :=
  let total := 𝔼[v ← prior; evidence h D η S x v]
  ⟨prior.outcomes.map fun (v, p) => (v, p * evidence h D η S x v / total)⟩

/-- $p_S(x)$: the probability under that posterior that $h_w(x) = 1$. -/
def dependentMean (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X) (η : K)
    (S : Context X) (x : X) : K :=
  Pr[w ← dependentPosterior h prior D η S x; h w x = true]

/-- The predictive probability $\hat p_S(x) = \eta + (1 - 2\eta)\, p_S(x)$. -/
def dependentPredictive (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X)
    (η : K) (S : Context X) (x : X) : K :=
  η + (1 - 2 * η) * dependentMean h prior D η S x

/-- The Bayes predictor, as a learner. Ties go to 1. -/
def dependentBayesLearner (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X)
    (η : K) : Learner K X :=
  fun S x => if 1 / 2 ≤ dependentMean h prior D η S x then 1 else 0

/-- The Gibbs predictor, as a learner: it draws $v$ from the posterior and answers $h_v(x)$. -/
def dependentGibbsLearner (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X)
    (η : K) : Learner K X :=
  fun S x =>
    Pr[answer ← (do let v ← dependentPosterior h prior D η S x; pure (h v x)); answer = true]

/-- The Bayes risk $R^*_m$, of a predictor that knows the prior and every $D_w$. -/
def dependentBayesRisk (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X)
    (η : K) (m : Nat) : K :=
  dependentRisk h prior D η m (dependentBayesLearner h prior D η)

/-- The Gibbs risk $G_m$, of a predictor that knows the prior and every $D_w$. -/
def dependentGibbsRisk (h : Class N X) (prior : Dist K (Description N)) (D : InputLaws K N X)
    (η : K) (m : Nat) : K :=
  dependentRisk h prior D η m (dependentGibbsLearner h prior D η)

end Bayesicl
