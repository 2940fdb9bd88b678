import Bayesicl.Lemmas.Episodes.TransferSharper
import Bayesicl.Oracle.Enclosure.LogarithmSound
import Bayesicl.Oracle.Enclosure.Prior
import Bayesicl.Sharper.LogLoss
import Bayesicl.Spec.SharperBound

/-!
# The oracle's enclosures contain the real values

For the definitions of `Spec` that have a logarithm, which the rationals lack.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X α : Type} {precision : Nat} {η : Rat}
  {prior : Dist Rat (Description N)}

theorem encloseExpect_contains {d : Dist Rat α} (hd : d.IsProbability) {f : α → Enclosure}
    {value : α → K} (h : ∀ a, (d.ofRat : Dist K α).Possible a → (f a).Contains (value a)) :
    (encloseExpect d f).Contains (expect d.ofRat value) := by
  simp only [Enclosure.Contains, encloseExpect, ofRat_expect]
  exact ⟨hd.ofRat.expect_mono fun a ha => (h a ha).1, hd.ofRat.expect_mono fun a ha => (h a ha).2⟩

variable [Logarithm K]

/-- What the oracle answers for $\mathrm{KL}_t$ contains it. -/
theorem encloseBinaryKL_contains_divergence (h : Class N X) (e : Episode N X) (hη : IsNoiseRate η)
    (hfinite : 0 < predictive h η e.context e.query ∧ predictive h η e.context e.query < 1) :
    (encloseBinaryKL precision (labelProb h η e.task e.query true)
      (predictive h η e.context e.query)).Contains (divergence h (ofRat η : K) e) := by
  rw [divergence, ← ofRat_labelProb, ← ofRat_predictive]
  exact encloseBinaryKL_contains precision (by grind [labelProb, IsNoiseRate]) hfinite

theorem encloseLog2_inverse_contains {p : Rat} (hpos : (0 : K) < ofRat p) :
    (encloseLog2 precision (1 / p)).Contains (-log2 (ofRat p : K)) := by
  have := encloseLog2_contains (K := K) (x := 1 / p) precision
    (div_pos (by decide) (ofRat_pos.mp hpos))
  rwa [ofRat_div, ofRat_ofNat, log2_div (by grind) hpos, log2_one,
    show ∀ x : K, 0 - x = -x by grind] at this

/-- The enclosure of the entropy of a prior contains it. -/
theorem encloseEntropy_contains (hprior : prior.IsProbability) :
    (encloseEntropy precision prior).Contains (entropy (prior.ofRat : Dist K _)) := by
  refine encloseExpect_contains hprior fun w hw => ?_
  have hpos := hprior.ofRat.prob_pos (event := (· = w)) hw rfl
  rw [← ofRat_prob] at hpos ⊢
  exact encloseLog2_inverse_contains hpos

/-- The enclosure of a finite log loss contains it. -/
theorem encloseLogLoss_contains {law : Dist Rat (Episode N X)} {F : Learner Rat X}
    (hlaw : law.IsProbability) (hfinite : HasFiniteLoss law F) :
    (encloseLogLoss precision law F).Contains
      (logLoss law.ofRat fun S x => (ofRat (F S x) : K)) := by
  refine encloseExpect_contains hlaw fun e he => ?_
  have hpos := Std.not_le.mp (hlaw.ofRat.prob_eq_zero_iff.mp (hasFiniteLoss_ofRat.mpr hfinite) e he)
  rw [← ofRat_targetForecast] at hpos ⊢
  exact encloseLog2_inverse_contains hpos

/-- What the oracle answers for $L^*_m$ contains it. -/
theorem encloseLogLoss_contains_bayesLogLoss [DecidableEq X] (h : Class N X) {D : InputLaws Rat N X}
    (hprior : prior.IsProbability) (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    (encloseLogLoss precision (dependentEpisode h prior D η m)
      (dependentPredictive h prior D η)).Contains
      (bayesLogLoss h prior.ofRat (fun w => (D w).ofRat) (ofRat η : K) m) := by
  have hfinite := (finite_loss_iff_certain_only_with_bayes (h := h) (m := m) hprior hD hη
    (isLearner_dependentPredictive hprior hD hη)).mpr fun _ _ _ => ⟨id, id⟩
  simpa only [ofRat_dependentEpisode, ofRat_dependentPredictive, bayesLogLoss] using
    encloseLogLoss_contains (K := K) (isProbability_dependentEpisode hprior hD hη) hfinite

/-- The enclosure of the sharper bound contains it. -/
theorem encloseSharperBound_contains {information : Rat} {bounds : Enclosure}
    (hinformation : 0 ≤ information) (hη : IsNoiseRate η)
    (h : encloseSharperBound precision information η = some bounds) :
    bounds.Contains (sharperBound (ofRat information : K) (ofRat η)) := by
  simp only [encloseSharperBound, Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨hbelow, rfl⟩ := h
  have ⟨hlower, hupper⟩ := encloseBinaryEntropy_contains (K := K) (p := η) precision
    (by grind [IsNoiseRate])
  have hscale := (ofRat_nonneg (K := K)).mpr
    (mul_nonneg (a := 1 - 2 * η) (by grind [IsNoiseRate]) hinformation)
  rw [← ofRat_lt (K := K)] at hbelow
  simp only [Enclosure.Contains, sharperBound, ofRat_div, ofRat_mul, ofRat_sub, ofRat_ofNat]
    at hscale hbelow ⊢
  constructor <;> exact div_le_div_left hscale (by grind) (by grind)

end Bayesicl
