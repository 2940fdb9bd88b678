import Bayesicl.Lemmas.Episodes.Prediction
import Bayesicl.Lemmas.Episodes.Transfer
import Bayesicl.Oracle.Enclosure.LogarithmSound
import Bayesicl.Oracle.Enclosure.Prior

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

theorem Enclosure.Contains.sub {a b : Enclosure} {x y : K} (hx : a.Contains x) (hy : b.Contains y) :
    (a.sub b).Contains (x - y) := by
  simp only [Contains, Enclosure.sub, ofRat_sub] at *
  grind

variable [Logarithm K]

/-- What the oracle answers for $\mathrm{KL}_t$ contains it. -/
theorem encloseBinaryKL_contains_divergence (h : Class N X) (e : Episode N X) (hη : IsNoiseRate η)
    (hfinite : 0 < predictive h η e.context e.query ∧ predictive h η e.context e.query < 1) :
    (encloseBinaryKL precision (labelProb h η e.task e.query true)
      (predictive h η e.context e.query)).Contains (divergence h (ofRat η : K) e) := by
  rw [divergence, ← ofRat_labelProb, ← ofRat_predictive]
  exact encloseBinaryKL_contains precision (by grind [labelProb, IsNoiseRate]) hfinite

/-- The enclosure of the entropy of a prior contains it. -/
theorem encloseEntropy_contains (hprior : prior.IsProbability) :
    (encloseEntropy precision prior).Contains (entropy (prior.ofRat : Dist K _)) := by
  refine encloseExpect_contains hprior fun w hw => ?_
  have hpos := hprior.ofRat.prob_pos (event := (· = w)) hw rfl
  have := encloseLog2_contains (K := K) (x := 1 / Pr[v ← prior; v = w]) precision
    (div_pos (by decide) (ofRat_pos.mp (by rwa [ofRat_prob (K := K)])))
  rwa [ofRat_div, ofRat_ofNat, ofRat_prob, log2_div (by grind) hpos, log2_one,
    show ∀ x : K, 0 - x = -x by grind] at this

/-- The enclosure of the information gain contains it. -/
theorem encloseInformationGain_contains (h : Class N X) {D : Dist Rat X}
    (hprior : prior.IsProbability) (hD : D.IsProbability) (hη : IsNoiseRate η) (t : Nat) :
    (encloseInformationGain precision h prior D η t).Contains
      (informationGain h prior.ofRat D.ofRat (ofRat η : K) t) := by
  rw [informationGain, ← ofRat_episode]
  refine encloseExpect_contains (isProbability_episode hprior hD hη) fun e _ =>
    .sub ?_ (encloseBinaryEntropy_contains precision (by grind [IsNoiseRate]))
  have hmargin : 0 ≤ 1 - 2 * η := by grind [IsNoiseRate]
  have ⟨h0, h1⟩ := priorMean_range (h := h) hprior hη e.context e.query
  have := mul_nonneg hmargin h0
  have := mul_le_mul_left hmargin h1
  simpa only [ofRat_add, ofRat_mul, ofRat_sub, ofRat_ofNat, ofRat_priorMean] using
    encloseBinaryEntropy_contains (K := K) precision
      (p := η + (1 - 2 * η) * priorMean h prior η e.context e.query) (by grind [IsNoiseRate])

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
