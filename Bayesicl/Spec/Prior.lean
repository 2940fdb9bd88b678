import Bayesicl.Spec.Online

/-!
# Other priors, and the sharper bound

Only the results beyond the appendix need this file. The appendix has the uniform prior alone. The
sharper results hold for any, with these in place of $\pi_S$, $p_S(x)$ and the two predictors.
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

/-- The sharper bound on the sum of the excess risks, $(1 - 2\eta) I / (2 (1 - H(\eta)))$, for a
task that carries $I$ bits of `information`: $N$, or the entropy of the prior. -/
def sharperBound [Logarithm K] (information η : K) : K :=
  (1 - 2 * η) * information / (2 * (1 - binaryEntropy η))

/-- The dictators: the label of the input $i$ is the bit $w_i$, or 0 if $i \ge N$. -/
def dictators (N : Nat) : Class N Nat := fun w i => w.getLsbD i

end Bayesicl
