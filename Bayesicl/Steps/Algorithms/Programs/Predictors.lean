import Bayesicl.Lemmas.Programs.Inputs
import Bayesicl.Lemmas.Programs.Law
import Bayesicl.Steps.Algorithms.Programs.Values
import Bayesicl.Steps.Algorithms.Sampling

/-!
# The predictors around any counter or sampler

Each proof follows its program: the analysis bounds the routines, and the counter's or sampler's
own time passes through once for each call.
-/

namespace Bayesicl.Programs
open Cost Program

variable {K : Type} [OrderedField K] {Γ α : Ty} {s t : Nat} (c : LocalContext) (ℓ : Nat) (x : c.X)

theorem computes_countBoth {counter : Program .context α} {a b : α.Value}
    (hplus : counter.Computes (c.withPositive x).encode a s) (h : counter.Computes c.encode b t) :
    (countBoth counter).Computes (c.ask x) (a, b) (s + t + 83 * (c.scale ℓ).unit 3 1 0) := by
  have readS := (c.fits ℓ).size 10 3 1 0
  have readX := (c.fits_rule ℓ x).size 5 3 1 0
  have hextend : extend.Computes (c.ask x) (extend.value (c.ask x)) _ :=
    ((c.fits ℓ).pair (c.fits_rule ℓ x)).computes extend 58 3 1 0
  rw [value_extend] at hextend
  refine Computes.mono
    (.pair (.call (.call (.pair (.var readS) (.var readX)) hextend) hplus)
      (.call (.var readS) h)) ?_
  omega

/-- The shape of the fraction $p_S(x)$, with noise or without. -/
def fractionShape : Shape (.nat ⨯ .nat) := (⟨4, 2, 0, 0⟩, ⟨4, 2, 0, 0⟩)

theorem computes_bayesFrom {σ : Scale} {mean : Program α (.nat ⨯ .nat)} {input : α.Value}
    {top bottom : Nat} (read : α.size input ≤ s) (h : mean.Computes input (top, bottom) t)
    (fits : Fits σ (.nat ⨯ .nat) (top, bottom) fractionShape) :
    (bayesFrom mean).Computes input (decide (bottom ≤ 2 * top)) (s + t + 50 * σ.unit 3 1 0) := by
  have compare : atLeastHalf.Computes (top, bottom) (Nat.ble bottom (2 * top)) _ :=
    fits.computes atLeastHalf 50 3 1 0
  rw [Bool.eq_iff_iff.mpr (Nat.ble_eq.trans decide_eq_true_eq.symm).to_iff] at compare
  exact .call (.call (.var read) h) compare

/-- The two integers of `thm:bayesalg/3.4`, from any program for the profile. -/
theorem computes_noisyMean {profiler : Program .context (.list .nat)} {T : Time} {a b : Nat}
    (hprofiler : IsProfiler profiler T) (hab : a ≤ b) :
    let fraction := (scaledSum a b c.m (splitProfile c.h c.S x true),
      scaledSum a b c.m (profile c.h c.S))
    (noisyMean profiler).Computes (c.ask x, a, b) fraction
        (T c.κ c.N (c.m + 1) + T c.κ c.N c.m + 480 * (c.scale b.log2).unit 6 1 0) ∧
      Fits (c.scale b.log2) (.nat ⨯ .nat) fraction fractionShape := by
  have fitsPlus := c.fits_profile b.log2 (withPositive c.S x) (Nat.le_of_eq (c.m_withPositive x))
  have both := computes_countBoth c b.log2 x (hprofiler _) (hprofiler c)
  have fits := (fitsPlus.pair (c.fits_profile b.log2 c.S (Nat.le_succ _))).pair (c.fits_noise hab)
  have quotient := And.intro (fits.computes profileQuotient 376 6 1 0)
    ((fits.result profileQuotient).mono (t := fractionShape) (by decide +kernel))
  have recovered j := congrArg Prod.fst (profiles_determine_split c.h c.S x j).2.2
  rw [c.m_withPositive] at both
  rw [show (withPositive c.S x).length = c.m + 1 from c.m_withPositive x, value_profileQuotient,
    funext recovered] at quotient
  have readQuestion := ((c.fits b.log2).pair (c.fits_rule b.log2 x)).size 15 6 1 0
  have readNoise := (c.fits_noise hab).size 4 6 1 0
  have := (c.scale b.log2).unit_mono (show 3 ≤ 6 ∧ 1 ≤ 1 ∧ 0 ≤ 0 by omega)
  refine ⟨Computes.mono
    (.call (.pair (.call (.var readQuestion) both) (.var readNoise)) quotient.1) ?_, quotient.2⟩
  dsimp only; omega

/-- The label that a random description gives to the query. -/
theorem samples_label {query : Program Γ .rule} {sampler : Program Γ .nat} {input : Γ.Value}
    {d : Dist K (Description c.N)} (hquery : query.Computes input (c.rule x).encode s)
    (hsampler : sampler.Samples input (do pure (← d).toNat) t) :
    (call (.pair query sampler) label).Samples input (do pure (c.h (← d) x))
      (s + t + 25 * (c.scale ℓ).unit 3 1 0) := by
  refine (hquery.callWith hsampler (next := fun w => pure (label.value ((c.rule x).encode, w)))
    fun _ possible => ?_).congr (fun _ => ?_) (Nat.le_refl _)
  · obtain ⟨w, -, possible⟩ := possible.of_bind
    have fits := (c.fits_rule ℓ x).pair (c.fits_count ℓ (Nat.le_of_lt w.isLt))
    exact possible.of_pure ▸ (fits.computes label 25 3 1 0).samples
  · simp only [expect_bind, expect_pure, value_label, localClass]

theorem expect_uniform_map {A B : Type} (l : List A) (g : A → B) (f : B → K) :
    expect (uniform (l.map g)) f = 𝔼[a ← uniform l; f (g a)] := by
  rw [expect_uniform, expect_uniform, sum_map, List.length_map]

/-- The shape of the integer weights of the levels. -/
def weightsShape : Shape (.list .nat) := (linear, ⟨3, 2, 0, 0⟩)

theorem samples_drawLevel {σ : Scale} {weight : Nat → Nat} {n : Nat}
    (fits : Fits σ (.list .nat) ((List.range n).map weight) weightsShape)
    (hpos : 0 < ((List.range n).map weight).sum) :
    drawLevel.Samples ((List.range n).map weight)
      (proportional (List.range n) fun j => (weight j : K)) (300 * σ.unit 7 1 0) := by
  have read := fits.size 5 7 1 0
  have largest := fits.computes (program% weights => sum(weights) - 1) 48 7 1 0
  have draw := Computes.draw (K := K) (n := ((List.range n).map weight).sum) largest hpos
  refine ((Computes.var (v := .here) read).callWith draw (u := 140 * σ.unit 7 1 0)
    (next := fun r => pure (pickWeighted weight (List.range n) r)) fun r hr => ?_).congr
    (fun f => by simp only [expect_bind, expect_pure]; exact expect_pickWeighted ..) (by omega)
  have hr := List.mem_range.mp hr.of_uniform
  have fitsDraw : Fits σ .nat r (resultShape .sum weightsShape) :=
    Nat.le_trans (Nat.le_of_lt hr) (fits.apply .sum)
  exact value_locateLevel weight hr ▸ ((fits.pair fitsDraw).computes locateLevel 140 7 1 0).samples

/-- A level with its integer weight, and then a uniform member, is a draw from $\pi_S$. -/
theorem samples_drawPosterior {profiler : Program .context (.list .nat)}
    {sampler : Program (.context ⨯ .nat) .nat} {T T' : Time} {a b : Nat}
    (hprofiler : IsProfiler profiler T) (hsampler : IsLevelSampler K sampler T') (ha : 0 < a)
    (hab : 2 * a < b) :
    (drawPosterior profiler sampler).Samples (c.encode, a, b)
      (do pure (← posterior c.h ((a : K) / b) c.S).toNat)
      (T c.κ c.N c.m + T' c.κ c.N c.m + 440 * (c.scale b.log2).unit 7 1 0) := by
  have readS := (c.fits b.log2).size 10 7 1 0
  have readNoise := (c.fits_noise (a := a) (b := b) (by omega)).size 4 7 1 0
  have fits := (c.fits_profile b.log2 c.S (Nat.le_succ _)).pair (c.fits_noise (a := a) (by omega))
  have weights := And.intro (fits.computes levelWeights 108 7 1 0)
    ((fits.result levelWeights).mono (t := weightsShape) (by decide +kernel))
  rw [value_levelWeights] at weights
  have level := samples_drawLevel (K := K) weights.2 (scaledSum_profile_pos ha hab)
  refine Samples.congr (Computes.callWith (.var readS)
    (Computes.callSampler
      (.call (.pair (.call (.var readS) (hprofiler c)) (.var readNoise)) weights.1)
      level) fun j possible => hsampler c j ?_) (fun f => ?_) (by omega)
  · obtain ⟨_, listed, nonzero⟩ := possible
    obtain ⟨i, -, same⟩ := List.mem_map.mp listed
    obtain ⟨rfl, rfl⟩ := Prod.mk.inj same
    refine Nat.pos_of_ne_zero fun empty => nonzero ?_
    simp only [levelWeight, empty, Nat.zero_mul, natCast_zero]; grind
  · have := drawByLevel_levelWeight_is_posterior (K := K) (h := c.h) (S := c.S) (a := a) (b := b)
      (by omega) fun w => f w.toNat
    simp only [expect_bind, expect_pure, expect_uniform_map, drawByLevel] at this ⊢
    exact this

end Bayesicl.Programs
