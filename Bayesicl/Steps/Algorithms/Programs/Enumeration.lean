import Bayesicl.Spec.Programs.Times
import Bayesicl.Steps.Algorithms.Programs.Predictors

/-!
# Each interface has an instance

The programs by enumeration are correct, at an exponential cost. So of each cited fact, only the
time is in doubt.
-/

namespace Bayesicl.Programs
open Cost Program Notation

variable {K : Type} [OrderedField K] {σ : Scale} {n : Nat}

noncomputable section

/-- A list that is no longer than that of all descriptions. -/
def doublingShape : Shape (.list .bool) := (candidatesShape.1, ())

private theorem fits_doubling {l : List Bool} (hn : n ≤ σ.spaceBits) (hl : l.length ≤ 2 ^ n) :
    Fits σ (.list .bool) l doublingShape :=
  ⟨by simpa [doublingShape, candidatesShape, Monomial.eval, Scale.unit] using
    Nat.le_trans hl (Nat.pow_le_pow_right Nat.two_pos hn), fun _ _ => trivial⟩

theorem fits_descriptions {l : List (Description n)} (hn : n ≤ σ.spaceBits)
    (hl : l.length ≤ 2 ^ n) :
    Fits σ (.list .nat) (l.map BitVec.toNat) candidatesShape := by
  refine fits_list.mpr ⟨?_, List.forall_mem_map.mpr fun w _ =>
    fits_count (Nat.le_of_lt w.isLt) (Nat.le_trans hn σ.bounded.2.2)⟩
  simpa [Monomial.eval, Scale.unit] using Nat.le_trans hl (Nat.pow_le_pow_right Nat.two_pos hn)

/-- The list doubles $n$ times, which the analysis cannot follow. -/
def allDescriptions_cost : Certified fun μ => ∀ {σ : Scale} {n}, n ≤ σ.spaceBits →
    allDescriptions.Computes (List.range n) ((descriptions n).map BitVec.toNat) (μ.eval σ) :=
  ⟨_, @fun σ n hn => by
    have positions := fits_positions (Nat.le_trans hn σ.bounded.2.2)
    let double : Program ((.list .bool ⨯ .nat) ⨯ .list .nat) _ := program% ((l, _), _) => l ++ l
    have ⟨looped, length, _⟩ := Run.yields_fold (l := List.range n) (state := [true])
      (f := fun l _ => l ++ l) (body := fun l i => double.run ((l, i), List.range n))
      (t := (analyse double ((doublingShape, linear), positionsShape)).cost.eval σ)
      (fun l rest => l.length * 2 ^ rest.length = 2 ^ n ∧ rest ⊆ List.range n)
      (fun l i rest h =>
        ⟨(((fits_doubling hn (h.1 ▸ Nat.le_mul_of_pos_right _ (Nat.two_pow_pos _))).pair
          (positions.2 i (h.2 List.mem_cons_self))).pair positions).computes double rfl,
          by rw [← h.1, List.length_append, List.length_cons]; grind,
          List.subset_of_cons_subset h.2⟩)
      (by simp)
    rw [List.length_nil, Nat.mul_one] at length
    have numbers := (fits_doubling hn (Nat.le_of_eq length)).computes indices
    rw [value_indices, length, range_two_pow] at numbers
    have doubled : doublings.Computes (List.range n) _ _ :=
      Run.Yields.seq (Computes.var (v := .here) positions.size_le)
        (.seq (positions.computes (program% _ => [true]))
          (looped.mono (Monomial.mul_le positions.1 (Nat.le_refl _))))
    refine Computes.mono (.call (.call (.var positions.size_le) doubled) numbers) ?_
    simp only [double]; total⟩

/-- Counting by enumeration, for a formula of at most $B \cdot 2^k$ clauses. -/
def enumerateModels_cost : Certified fun μ => ∀ {κ n Γ} (σ : Scale), IsCNF κ n Γ → κ ≤ σ.base →
    n ≤ σ.spaceBits → Γ.length ≤ σ.base * 2 ^ σ.tableBits →
    enumerateModels.Computes (List.range n, Γ) (modelCount n Γ) (μ.eval σ) :=
  ⟨_, fun σ hΓ hκ hn hlength => by
    have hbase := Nat.le_trans hn σ.bounded.2.2
    have fits := fits_clauses hΓ hκ hbase hlength
    have count := ((fits_descriptions hn (Nat.le_of_eq length_descriptions)).pair fits).computes
      countSolutions
    rw [value_countSolutions] at count
    refine Computes.mono (.call (.pair
      (.call (.var (fits_positions hbase).size_le) (allDescriptions_cost.holds hn))
      (.var fits.size_le)) count) ?_
    total⟩

/-- The interface of `cor:fromcount` has an instance. -/
theorem isModelCounter_enumerateModels (κ : Nat) :
    IsModelCounter enumerateModels κ (modelEnumerationTime κ) ∧
      IsNondecreasing (modelEnumerationTime κ) := by
  refine ⟨fun N Γ hΓ => ?_, fun N M N' M' hN hM => ?_⟩
  · have within {μ : Monomial} {B C d : Nat} (hB) (confirmed : μ.below ⟨C, d, 1, 1⟩) :
        μ.eval ⟨B, 0, N, hB⟩ ≤ C * B ^ d * 2 ^ N := by
      simpa [Monomial.eval, Scale.unit, Nat.mul_assoc] using
        Monomial.le_of_below (σ := ⟨B, 0, N, hB⟩) confirmed (Nat.le_refl _)
    exact (enumerateModels_cost.holds ⟨κ + N + Γ.length + 2, 0, N, by omega⟩ hΓ.1
      (by simp only; omega) (Nat.le_refl _) (by simp only; omega)).mono
      (within _ (by decide +kernel))
  · exact Nat.mul_le_mul (Nat.mul_le_mul_left _ (Nat.pow_le_pow_left (by omega) _))
      (Nat.pow_le_pow_right Nat.two_pos hN)

private theorem fits_level (c : LocalContext) (j : Nat) :
    Fits (c.scale 0) (.list .nat) ((level c.h c.S j).map BitVec.toNat) candidatesShape :=
  fits_descriptions (Nat.le_refl _) (length_level j ▸ profile_le j)

private theorem fits_errors (c : LocalContext) {j : Nat} (hj : j ≤ c.m) :
    Fits (c.scale 0) .nat j linear := fits_index (by have := c.le_base 0; omega)

/-- The descriptions with $j$ errors. -/
def listLevel_cost : Certified fun μ => ∀ (c : LocalContext) {j}, j ≤ c.m →
    listLevel.Computes (c.encode, j) ((level c.h c.S j).map BitVec.toNat) (μ.eval (c.scale 0)) :=
  ⟨_, fun c _ hj => by
    have select := ((fits_descriptions (σ := c.scale 0) (Nat.le_refl c.N)
      (Nat.le_of_eq length_descriptions)).pair ((c.fits 0).2.pair (fits_errors c hj))).computes
      withErrors
    rw [value_withErrors] at select
    refine Computes.mono (.call (.pair
      (.call (.var (c.fits 0).1.size_le)
        (allDescriptions_cost.holds (σ := c.scale 0) (Nat.le_refl _)))
      (.pair (.var (c.fits 0).2.size_le) (.var (fits_errors c hj).size_le))) select) ?_
    total⟩

/-- A uniform one of them. -/
def sampleLevel_cost : Certified fun μ => ∀ {K : Type} [OrderedField K] (c : LocalContext) {j},
    0 < profile c.h c.S j →
    sampleLevel.Samples (K := K) (c.encode, j) (uniform ((level c.h c.S j).map BitVec.toNat))
      (μ.eval (c.scale 0)) :=
  ⟨_, @fun K _ c j hpos => by
    have hj : j ≤ c.m := le_length_of_profile_pos hpos
    have fits := fits_level c j
    have draw := Computes.draw (K := K) (n := ((level c.h c.S j).map BitVec.toNat).length)
      (fits.computes (program% l => length(l) - 1)) (by rwa [List.length_map, length_level])
    have entry i (hi : i < ((level c.h c.S j).map BitVec.toNat).length) :=
      have fitsIndex :
          Fits (c.scale 0) .nat i (resultShape (.length (α := .nat)) candidatesShape) :=
        Nat.le_trans (Nat.le_of_lt hi) (fits.apply .length)
      ((fits.pair fitsIndex).computes entryAt).samples (K := K)
    have listed := Computes.call (.var (v := .here) ((c.fits 0).pair (fits_errors c hj)).size_le)
      (listLevel_cost.holds c hj)
    refine (listed.callSampler
      ((Computes.var (v := .here) fits.size_le).callWith draw
        fun i hi => entry i (List.mem_range.mp hi.of_uniform))).congr
      (fun f => by simp only [expect_bind, expect_pure]; exact expect_getD _ 0 f) ?_
    total⟩

end

/-- The counting half of `fact:vs` holds in exponential time. -/
theorem isVersionCounter_enumerateVersions :
    IsVersionCounter enumerateVersions enumerationTime := by
  intro c
  have fits := fits_level c 0
  have count := ((((c.fits 0).computes (program% S => (S, 0))).call
    (listLevel_cost.holds c (Nat.zero_le _))).prim .length).mono
    (Nat.add_le_add_left (Nat.add_le_add (fits.work_le .length) (fits.apply .length).size_le) _)
  rw [← List.length_map BitVec.toNat]
  exact count.mono (c.within_exponential (by total))

/-- `fact:profile` holds in exponential time. -/
theorem isProfiler_enumerateProfile : IsProfiler enumerateProfile enumerationTime := by
  intro c
  have count := ((fits_descriptions (σ := c.scale 0) (Nat.le_refl c.N)
    (Nat.le_of_eq length_descriptions)).pair (c.fits 0).2).computes countLevels
  rw [value_countLevels] at count
  exact Computes.mono (.call (.pair
    (.call (.var (c.fits 0).1.size_le)
      (allDescriptions_cost.holds (σ := c.scale 0) (Nat.le_refl _)))
    (.var (c.fits 0).2.size_le)) count) (c.within_exponential (by total))

/-- `fact:expmech` holds in exponential time. -/
theorem isLevelSampler_sampleLevel : IsLevelSampler K sampleLevel enumerationTime := fun c _ hpos =>
  (sampleLevel_cost.holds c hpos).mono (c.within_exponential (by total))

/-- The sampling half of `fact:vs` holds in exponential time. -/
theorem isVersionSampler_sampleVersion : IsVersionSampler K sampleVersion enumerationTime :=
  fun c hfits =>
  (((c.fits 0).computes (program% S => (S, 0))).callSampler
    (sampleLevel_cost.holds c (length_level 0 ▸ List.length_pos_iff.mpr hfits))).mono
    (c.within_exponential (by total))

end Bayesicl.Programs
