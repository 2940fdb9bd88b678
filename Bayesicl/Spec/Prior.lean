import Bayesicl.Spec.Online

/-!
# Other priors

The appendix has only the uniform prior. The sharper results hold for any, with these in place of
$\pi_S$, $p_S(x)$ and the two predictors.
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

end Bayesicl
