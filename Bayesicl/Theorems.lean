import Bayesicl.Foundation.Real
import Bayesicl.Foundation.Lemmas.Calculus
import Bayesicl.Proofs.Risk.Bounds

/-!
# The results, at the real numbers

Every statement here is in the terms of `Spec`, with logarithms in bits. `N` is any number of bits,
`X` any type of inputs, `h` any class, `D` any finitely supported distribution and `η` any real in
$[0, 1/2)$. The paper's own statements were not available: these are reconstructed from its proofs.
-/

namespace Bayesicl.Theorems

variable {N : Nat} {X : Type} (h : Class N X) {D : Dist ℝ X} {η : ℝ}

/-! ## `lem:bayesrule` -/

/-- No learner, with or without coins, has a smaller risk than the Bayes predictor. -/
@[headline "lem:bayesrule"]
theorem bayes_is_optimal (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) (A : Learner ℝ X)
    (hA : IsLearner A) : bayesRisk h D η m ≤ risk h (uniformPrior N) D η m A :=
  (Bayesicl.bayes_is_optimal hD hη).1 A hA

/-- The Bayes risk is $R^*_m = \mathbb{E}\min\{\hat p, 1-\hat p\}$, with
$\hat p = \hat p_S(x_{m+1})$. -/
@[headline "lem:bayesrule"]
theorem bayesRisk_formula (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    bayesRisk h D η m = 𝔼[e ← episode h (uniformPrior N) D η m;
      min (predictive h η e.context e.query) (1 - predictive h η e.context e.query)] :=
  (Bayesicl.bayes_is_optimal hD hη).2

/-! ## `thm:risk` -/

/-- The Bayes risk $R^*_m$ does not increase with $m$. -/
@[headline "thm:risk"]
theorem bayesRisk_does_not_increase (hD : D.IsProbability) (hη : IsNoiseRate η) {t m : Nat}
    (ht : t ≤ m) : bayesRisk h D η m ≤ bayesRisk h D η t :=
  (risk_theorem hD hη).1 t m ht

/-- It approaches the noise rate: $R^*_m - \eta \le \frac{(1-2\eta)N}{(m+1)(1-H(\eta))}$. -/
@[headline "thm:risk"]
theorem bayesRisk_bound (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    bayesRisk h D η m - η ≤ (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η)) :=
  (risk_theorem hD hη).2.1 m

/-- Without noise, the Gibbs risk is at most $2R^*_m \le 2N/(m+1)$. -/
@[headline "thm:risk"]
theorem gibbsRisk_bound (hD : D.IsProbability) (m : Nat) :
    gibbsRisk h D 0 m ≤ 2 * bayesRisk h D 0 m ∧ 2 * bayesRisk h D 0 m ≤ 2 * N / (m + 1) :=
  (risk_theorem hD isNoiseRate_zero).2.2 m

/-- Without noise, Bayes is wrong at most $N$ times along any infinite sequence of inputs. -/
@[headline "thm:risk"]
theorem halving_bound (w : Description N) (inputs : Nat → X) (T : Nat) :
    mistakes ℝ h w inputs T ≤ N :=
  bayes_makes_at_most_N_mistakes w inputs T

/-! ## The statements are not empty -/

/-- Any function on the reals that obeys the two laws is `ln`, so `ln` is the usual one. -/
theorem two_laws_determine_ln (other : Logarithm ℝ) {x : ℝ} (hx : 0 < x) :
    other.ln x = Real.logarithm.ln x :=
  ln_unique other _ hx

/-- The bounds never divide by zero. -/
theorem entropy_below_one (hη : IsNoiseRate η) : binaryEntropy η < 1 :=
  binaryEntropy_lt_one hη.1 hη.2

/-- The law of an episode is a probability distribution. -/
theorem episode_is_probability (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    (episode h (uniformPrior N) D η m).IsProbability :=
  isProbability_uniformEpisode hD hη

end Bayesicl.Theorems
