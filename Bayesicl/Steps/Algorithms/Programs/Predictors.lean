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
open Cost Program Notation

variable {K : Type} [OrderedField K] {α : Ty} {s t : Nat}

noncomputable section

/-- Two calls of any counter. -/
def countBoth_cost : Certified fun μ =>
    ∀ {α : Ty} {counter : Program .context α} {a b s t} (c : LocalContext) (ℓ : Nat) (x : c.X),
      counter.Computes (c.withPositive x).encode a s → counter.Computes c.encode b t →
      (countBoth counter).Computes (c.ask x) (a, b) (s + t + μ.eval (c.scale ℓ)) :=
  ⟨_, fun c ℓ x hplus h => by
    have readS := (c.fits ℓ).size_le
    have hextend : extend.Computes (c.ask x) (extend.value (c.ask x)) _ :=
      ((c.fits ℓ).pair (c.fits_rule ℓ x)).computes extend
    rw [value_extend] at hextend
    refine Computes.mono (.pair
      (.call (.call (.pair (.var readS) (.var (c.fits_rule ℓ x).size_le)) hextend) hplus)
      (.call (.var readS) h)) ?_
    total⟩

theorem computes_bayesFrom {σ : Scale} {mean : Program α (.nat ⨯ .nat)} {input : α.Value}
    {top bottom : Nat} {shape : Shape (.nat ⨯ .nat)} (read : α.size input ≤ s)
    (h : mean.Computes input (top, bottom) t) (fits : Fits σ (.nat ⨯ .nat) (top, bottom) shape) :
    (bayesFrom mean).Computes input (decide (bottom ≤ 2 * top))
      (s + t + (analyse atLeastHalf shape).cost.eval σ) := by
  have compare : atLeastHalf.Computes (top, bottom) (Nat.ble bottom (2 * top)) _ :=
    fits.computes atLeastHalf rfl
  rw [Bool.eq_iff_iff.mpr (Nat.ble_eq.trans decide_eq_true_eq.symm).to_iff] at compare
  exact .call (.call (.var read) h) compare

/-- The shape of the fraction $p_S(x)$ with noise. -/
def fractionShape : Shape (.nat ⨯ .nat) :=
  (analyse profileQuotient (((linear, linear), linear, linear), pairShape)).shape

/-- The two integers of `thm:bayesalg/3.4`, from any program for the profile. -/
def noisyMean_cost : Certified fun μ =>
    ∀ {profiler T a b} (c : LocalContext) (x : c.X), IsProfiler profiler T → a ≤ b →
      let fraction := (scaledSum a b c.m (splitProfile c.h c.S x true),
        scaledSum a b c.m (profile c.h c.S))
      (noisyMean profiler).Computes (c.ask x, a, b) fraction
          (T c.κ c.N (c.m + 1) + T c.κ c.N c.m + μ.eval (c.scale b.log2)) ∧
        Fits (c.scale b.log2) (.nat ⨯ .nat) fraction fractionShape :=
  ⟨_, @fun _ _ _ b c x hprofiler hab => by
    have fitsPlus := c.fits_profile b.log2 (withPositive c.S x) (Nat.le_of_eq (c.m_withPositive x))
    have both := countBoth_cost.holds c b.log2 x (hprofiler _) (hprofiler c)
    have fits := (fitsPlus.pair (c.fits_profile _ c.S (Nat.le_succ _))).pair (c.fits_noise hab)
    have quotient := And.intro (fits.computes profileQuotient) (fits.result profileQuotient)
    have recovered j := congrArg Prod.fst (profiles_determine_split c.h c.S x j).2.2
    rw [c.m_withPositive] at both
    rw [show (withPositive c.S x).length = c.m + 1 from c.m_withPositive x, value_profileQuotient,
      funext recovered] at quotient
    refine ⟨?_, quotient.2⟩
    refine Computes.mono (.call (.pair
      (.call (.var ((c.fits b.log2).pair (c.fits_rule _ x)).size_le) both)
      (.var (c.fits_noise hab).size_le)) quotient.1) ?_
    dsimp only; total⟩

/-- The label that a random description gives to the query. -/
theorem samples_label {Γ : Ty} {query : Program Γ .rule} {sampler : Program Γ .nat}
    {input : Γ.Value} (c : LocalContext) (ℓ : Nat) (x : c.X) {d : Dist K (Description c.N)}
    (hquery : query.Computes input (c.rule x).encode s)
    (hsampler : sampler.Samples input (do pure (← d).toNat) t) :
    (call (.pair query sampler) label).Samples input (do pure (c.h (← d) x))
      (s + t + (analyse label (ruleShape, linear)).cost.eval (c.scale ℓ)) := by
  refine (hquery.callWith hsampler (next := fun w => pure (label.value ((c.rule x).encode, w)))
    fun _ possible => ?_).congr (fun _ => ?_) (Nat.le_refl _)
  · obtain ⟨w, -, possible⟩ := possible.of_bind
    have fits := (c.fits_rule ℓ x).pair (c.fits_count ℓ (Nat.le_of_lt w.isLt))
    exact possible.of_pure ▸ (fits.computes label).samples
  · simp only [expect_bind, expect_pure, value_label, localClass]

theorem expect_uniform_map {A B : Type} (l : List A) (g : A → B) (f : B → K) :
    expect (uniform (l.map g)) f = 𝔼[a ← uniform l; f (g a)] := by
  rw [expect_uniform, expect_uniform, sum_map, List.length_map]

/-- The shape of the integer weights of the levels. -/
def weightsShape : Shape (.list .nat) := (analyse levelWeights ((linear, linear), pairShape)).shape

/-- A level, drawn with its weight. -/
def drawLevel_cost : Certified fun μ => ∀ {K : Type} [OrderedField K] {σ} {weight : Nat → Nat} {n},
    Fits σ (.list .nat) ((List.range n).map weight) weightsShape →
    0 < ((List.range n).map weight).sum →
    drawLevel.Samples ((List.range n).map weight)
      (proportional (List.range n) fun j => (weight j : K)) (μ.eval σ) :=
  ⟨_, @fun K _ σ weight n fits hpos => by
    have draw := Computes.draw (K := K) (n := ((List.range n).map weight).sum)
      (fits.computes (program% weights => sum(weights) - 1)) hpos
    have locate r (hr : r < ((List.range n).map weight).sum) :=
      have fitsDraw : Fits σ .nat r (resultShape .sum weightsShape) :=
        Nat.le_trans (Nat.le_of_lt hr) (fits.apply .sum)
      value_locateLevel weight hr ▸ ((fits.pair fitsDraw).computes locateLevel).samples (K := K)
    refine ((Computes.var (v := .here) fits.size_le).callWith draw
      fun r hr => locate r (List.mem_range.mp hr.of_uniform)).congr
      (fun f => by simp only [expect_bind, expect_pure]; exact expect_pickWeighted ..) ?_
    total⟩

/-- A level with its integer weight, and then a uniform member, is a draw from $\pi_S$. -/
def drawPosterior_cost : Certified fun μ =>
    ∀ {K : Type} [OrderedField K] {profiler sampler T T'} {a b : Nat} (c : LocalContext),
      IsProfiler profiler T → IsLevelSampler K sampler T' → 0 < a → 2 * a < b →
      (drawPosterior profiler sampler).Samples (c.encode, a, b)
        (do pure (← posterior c.h ((a : K) / b) c.S).toNat)
        (T c.κ c.N c.m + T' c.κ c.N c.m + μ.eval (c.scale b.log2)) :=
  ⟨_, @fun K _ _ _ _ _ a b c hprofiler hsampler ha hab => by
    have readS := (c.fits b.log2).size_le
    have noise := c.fits_noise (a := a) (b := b) (by omega)
    have fits := (c.fits_profile b.log2 c.S (Nat.le_succ _)).pair noise
    have weights := And.intro (fits.computes levelWeights) (fits.result levelWeights)
    rw [value_levelWeights] at weights
    have level := drawLevel_cost.holds (K := K) weights.2 (scaledSum_profile_pos ha hab)
    refine Samples.congr (Computes.callWith (.var readS)
      (Computes.callSampler
        (.call (.pair (.call (.var readS) (hprofiler c)) (.var noise.size_le)) weights.1)
        level) fun j possible => hsampler c j ?_) (fun f => ?_) ?_
    · obtain ⟨_, listed, nonzero⟩ := possible
      obtain ⟨i, -, same⟩ := List.mem_map.mp listed
      obtain ⟨rfl, rfl⟩ := Prod.mk.inj same
      refine Nat.pos_of_ne_zero fun empty => nonzero ?_
      simp only [levelWeight, empty, Nat.zero_mul, natCast_zero]; grind
    · have := drawByLevel_levelWeight_is_posterior (K := K) (h := c.h) (S := c.S) (a := a) (b := b)
        (by omega) fun w => f w.toNat
      simp only [expect_bind, expect_pure, expect_uniform_map, drawByLevel] at this ⊢
      exact this
    · total⟩

end

end Bayesicl.Programs
