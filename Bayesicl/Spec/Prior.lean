import Bayesicl.Spec.Online

/-!
# Other priors

The appendix draws the task from the uniform prior. The results beyond it allow any prior, and use
the definitions below in place of $\pi_S$, $p_S(x)$ and the two predictors.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- The posterior for `prior`: its weights times the likelihood of $S$, divided by their total. -/
def priorPosterior (h : Class N X) (prior : Dist K (Description N)) (η : K) (S : Context X) :
    Dist K (Description N) :=
  let total := mixture h prior η S
  ⟨prior.outcomes.map fun (v, p) => (v, p * likelihood h η S v / total)⟩

/-- $p_S(x)$ for `prior`: the posterior probability that $h_w(x) = 1$. -/
def priorMean (h : Class N X) (prior : Dist K (Description N)) (η : K) (S : Context X) (x : X) :
    K :=
  Pr[w ← priorPosterior h prior η S; h w x = true]

/-- The Bayes predictor for `prior`, as a learner. Ties go to 1. -/
def priorBayesLearner (h : Class N X) (prior : Dist K (Description N)) (η : K) : Learner K X :=
  fun S x => if 1 / 2 ≤ priorMean h prior η S x then 1 else 0

/-- The Gibbs predictor for `prior`, as a learner: it draws $v$ from the posterior and answers
$h_v(x)$. -/
def priorGibbsLearner (h : Class N X) (prior : Dist K (Description N)) (η : K) : Learner K X :=
  fun S x => Pr[answer ← (do let v ← priorPosterior h prior η S; pure (h v x)); answer = true]

/-- $R^*_m$ when the task is drawn from `prior`, and the predictor knows it. -/
def priorBayesRisk (h : Class N X) (prior : Dist K (Description N)) (D : Dist K X) (η : K)
    (m : Nat) : K :=
  risk h prior D η m (priorBayesLearner h prior η)

/-- $G_m$ when the task is drawn from `prior`, and the predictor knows it. -/
def priorGibbsRisk (h : Class N X) (prior : Dist K (Description N)) (D : Dist K X) (η : K)
    (m : Nat) : K :=
  risk h prior D η m (priorGibbsLearner h prior η)

/-- The entropy of `prior` in bits: the expectation of $-\log \Pr[w]$. A description that is listed
twice has the sum of its weights as $\Pr[w]$, and one of probability 0 adds nothing. -/
def entropy [Logarithm K] (prior : Dist K (Description N)) : K :=
  𝔼[w ← prior; -log2 Pr[v ← prior; v = w]]

end Bayesicl
