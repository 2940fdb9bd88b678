import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Lemmas.Probability.Conditioning
import Bayesicl.Spec.Prior

/-!
# Likelihoods and their mixture

For any prior. The last section shows that the uniform prior gives the paper's posterior.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K} {S : Context X}
  {prior : Dist K (Description N)}

theorem labelProb_nonneg (hη : IsNoiseRate η) (w : Description N) (x : X) (y : Bool) :
    0 ≤ labelProb h η w x y := by grind [labelProb, IsNoiseRate]

theorem labelProb_pos (hη : IsNoiseRate η) (hpos : 0 < η) (w : Description N) (x : X) (y : Bool) :
    0 < labelProb h η w x y := by grind [labelProb, IsNoiseRate]

theorem labelProb_false (w : Description N) (x : X) :
    labelProb h η w x false = 1 - labelProb h η w x true := by grind [labelProb]

theorem labelProb_true (w : Description N) (x : X) :
    labelProb h η w x true = η + (1 - 2 * η) * if h w x = true then 1 else 0 := by
  grind [labelProb]

theorem likelihood_concat (w : Description N) (x : X) (y : Bool) :
    likelihood h η (S ++ [(x, y)]) w = likelihood h η S w * labelProb h η w x y :=
  product_concat _ _

theorem likelihood_nonneg (hη : IsNoiseRate η) (w : Description N) : 0 ≤ likelihood h η S w :=
  product_nonneg fun _ => labelProb_nonneg hη _ _ _

theorem likelihood_pos {w : Description N} (hS : ∀ ex ∈ S, 0 < labelProb h η w ex.1 ex.2) :
    0 < likelihood h η S w := by
  induction S with
  | nil => rw [likelihood, product_nil]; grind
  | cons ex S ih => exact mul_pos (hS ex (by simp)) (ih (by grind))

theorem mixture_nil (hprior : prior.IsProbability) : mixture h prior η [] = 1 :=
  hprior.expect_const 1

/-- The mixture is at least any one of its terms. -/
theorem le_mixture (hprior : prior.IsProbability) (hη : IsNoiseRate η) (w : Description N) :
    Pr[v ← prior; v = w] * likelihood h η S w ≤ mixture h prior η S := by
  rw [prob, ← expect_mul_right]
  refine hprior.expect_mono fun v _ => ?_
  have := likelihood_nonneg (h := h) (S := S) hη v
  split <;> grind

theorem mixture_pos (hprior : prior.IsProbability) (hη : IsNoiseRate η) {w : Description N}
    (hw : prior.Possible w) (hS : ∀ ex ∈ S, 0 < labelProb h η w ex.1 ex.2) :
    0 < mixture h prior η S :=
  hprior.expect_pos (likelihood_nonneg hη) hw (likelihood_pos hS)

theorem expect_priorPosterior (f : Description N → K) :
    expect (priorPosterior h prior η S) f =
      𝔼[v ← prior; likelihood h η S v * f v] / mixture h prior η S := by
  simp only [expect, priorPosterior, sum_map, ← sum_div]
  exact sum_congr (by grind)

/-- The same without division, and true of an impossible context too. -/
theorem mixture_mul_expect_priorPosterior (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (f : Description N → K) :
    mixture h prior η S * expect (priorPosterior h prior η S) f =
      𝔼[v ← prior; likelihood h η S v * f v] := by
  rw [expect_priorPosterior]
  by_cases hzero : mixture h prior η S = 0
  · rw [expect_congr_possible (g := fun _ => 0), expect_zero]
    · grind
    intro v hv
    have := hprior.expect_pos (likelihood_nonneg (h := h) (S := S) hη) hv
    have := likelihood_nonneg (h := h) (S := S) hη v
    rw [show likelihood h η S v = 0 by grind [mixture]]; grind
  · grind

/-- The quotient of two successive mixtures is the posterior mean of the next factor. -/
theorem mixture_concat_div (x : X) (y : Bool) :
    mixture h prior η (S ++ [(x, y)]) / mixture h prior η S =
      𝔼[v ← priorPosterior h prior η S; labelProb h η v x y] := by
  simp only [expect_priorPosterior, mixture, likelihood_concat]

theorem expect_labelProb_true {d : Dist K (Description N)} (hd : d.IsProbability) (x : X) :
    𝔼[v ← d; labelProb h η v x true] = η + (1 - 2 * η) * Pr[v ← d; h v x = true] := by
  simp only [labelProb_true, expect_add, hd.expect_const, expect_mul_left, prob]

/-! ## The uniform prior -/

theorem likelihood_eq_weight (hη : IsNoiseRate η) (w : Description N) :
    likelihood h η S w = (1 - η) ^ S.length * weight h η S w := by
  have hodds : (1 - η) * noiseOdds η = η := by grind [noiseOdds, IsNoiseRate]
  induction S using concat_induction with
  | nil => simp only [likelihood, product_nil, weight, errors, List.countP_nil, List.length]; grind
  | concat S ex ih =>
    rw [likelihood_concat, ih, weight, weight, errors_concat, labelProb, List.length_append,
      List.length_singleton]
    split <;> simp only [Nat.add_zero, pow_succ] <;> grind

theorem mixture_uniformPrior (hη : IsNoiseRate η) :
    mixture h (uniformPrior N) η S = (1 - η) ^ S.length / 2 ^ N * totalWeight h η S := by
  simp only [mixture, expect_uniformPrior, likelihood_eq_weight hη, sum_mul_left, totalWeight]
  grind

theorem totalWeight_pos_of_mixture (hη : IsNoiseRate η)
    (hpos : 0 < mixture h (uniformPrior N) η S) : 0 < totalWeight h η S := by
  have := totalWeight_nonneg (h := h) (S := S) hη
  rw [mixture_uniformPrior hη] at hpos
  refine Std.lt_of_le_of_ne this fun hzero => ?_
  rw [← hzero, mul_zero] at hpos
  exact Std.lt_irrefl hpos

/-- The factor $2^{-N} (1-\eta)^m$ cancels, which leaves the paper's posterior. -/
theorem priorPosterior_uniformPrior (hη : IsNoiseRate η) :
    priorPosterior h (uniformPrior N) η S = posterior h η S := by
  have hclean : 0 < (1 - η) ^ S.length := pow_pos (by grind [IsNoiseRate]) _
  have hcount : (0 : K) < 2 ^ N := pow_pos (by grind) _
  have cancel (a b ω Z : K) (ha : 0 < a) (hb : 0 < b) :
      1 / (b * 1) * (a * ω) / (a / b * Z) = ω / Z := by
    clear hclean hcount; grind
  simp only [priorPosterior, mixture_uniformPrior hη, likelihood_eq_weight hη]
  simp only [uniformPrior, uniform, posterior, proportional, List.map_map, sum_const,
    length_descriptions, natCast_two_pow]
  exact congrArg Dist.mk (List.map_congr_left fun w _ =>
    congrArg (Prod.mk w) (cancel _ _ _ _ hclean hcount))

theorem priorMean_uniformPrior (hη : IsNoiseRate η) (x : X) :
    priorMean h (uniformPrior N) η S x = posteriorMean h η S x := by
  rw [priorMean, priorPosterior_uniformPrior hη, posteriorMean]

end Bayesicl
