import Bayesicl.Spec.Programs.Times
import Bayesicl.Steps.Algorithms.Programs.Predictors

/-!
# Each interface has an instance

The programs by enumeration are correct, at an exponential cost. So of each cited fact, only the
time is in doubt.
-/

namespace Bayesicl.Programs
open Cost Program

variable {K : Type} [OrderedField K] {σ : Scale} {n : Nat}

theorem computes_doublings (hn : n ≤ σ.spaceBits) :
    ∃ l : List Bool,
      doublings.Computes (List.range n) l (20 * σ.unit 2 0 1) ∧ l.length = 2 ^ n := by
  have hbase : n ≤ σ.base := Nat.le_trans hn σ.bounded.2.2
  have size (l : List Bool) : (Ty.list .bool).size l ≤ l.length * 1 + 1 :=
    Ty.size_list_le (α := .bool) fun _ _ => Nat.le_refl 1
  have loop := Run.yields_fold (l := List.range n) (state := [true]) (t := 11 * 2 ^ n)
    (f := fun l _ => l ++ l)
    (body := fun l i => (program% ((l, _), _) => l ++ l :
      Program ((.list .bool ⨯ .nat) ⨯ .list .nat) _).run ((l, i), List.range n))
    (fun l rest => l.length * 2 ^ rest.length = 2 ^ n)
    (fun l _ rest h => by
      have : l.length ≤ 2 ^ n := h ▸ Nat.le_mul_of_pos_right _ (Nat.two_pow_pos _)
      refine ⟨Computes.mono (.prim (.pair (.var (size l)) (.var (size l))) .append) ?_, ?_⟩
      · have := size l
        have := List.length_append ▸ size (l ++ l)
        have := Nat.two_pow_pos n
        show _ + (Ty.size (.list .bool) l + Ty.size (.list .bool) l +
          Ty.size (.list .bool) (l ++ l)) ≤ _
        omega
      · rw [← h, List.length_append, List.length_cons]; grind)
    (by simp)
  have fits := fits_positions hbase
  refine ⟨_, Run.Yields.mono (.seq (Computes.var (v := .here) (fits.size 3 2 0 1))
    (.seq (fits.computes (program% _ => [true]) 6 2 0 1) loop.1)) ?_, by simpa using loop.2⟩
  have : n * 2 ^ n ≤ σ.unit 2 0 1 := by
    refine Nat.le_trans ?_ (σ.unit_mono (d := 1) (e := 0) (f := 1) (by omega))
    simpa [Scale.unit] using Nat.mul_le_mul hbase (Nat.pow_le_pow_right Nat.two_pos hn)
  rw [List.length_range, Nat.mul_left_comm]; omega

theorem fits_descriptions {l : List (Description n)} (hn : n ≤ σ.spaceBits)
    (hl : l.length ≤ 2 ^ n) :
    Fits σ (.list .nat) (l.map BitVec.toNat) candidatesShape := by
  refine fits_list.mpr ⟨?_, List.forall_mem_map.mpr fun w _ =>
    fits_count (Nat.le_of_lt w.isLt) (Nat.le_trans hn σ.bounded.2.2)⟩
  simpa [Monomial.eval, Scale.unit] using Nat.le_trans hl (Nat.pow_le_pow_right Nat.two_pos hn)

theorem computes_allDescriptions (hn : n ≤ σ.spaceBits) (d e : Nat) (hd : 2 ≤ d := by omega) :
    allDescriptions.Computes (List.range n) ((descriptions n).map BitVec.toNat)
      (35 * σ.unit d e 1) := by
  obtain ⟨l, hl, length⟩ := computes_doublings hn
  have fits : Fits σ (.list .bool) l (⟨1, 0, 0, 1⟩, ()) :=
    ⟨by simpa [Monomial.eval, Scale.unit, length] using Nat.pow_le_pow_right Nat.two_pos hn,
      fun _ _ => trivial⟩
  have numbers := fits.computes indices 12 2 0 1
  have same : List.range (2 ^ n) = (descriptions n).map BitVec.toNat := by
    apply List.ext_getElem <;> simp +contextual [descriptions, Nat.mod_eq_of_lt]
  rw [value_indices, length, same] at numbers
  have read := (fits_positions (Nat.le_trans hn σ.bounded.2.2)).size 3 2 0 1
  have := σ.unit_mono (show 2 ≤ d ∧ 0 ≤ e ∧ 1 ≤ 1 by omega)
  exact Computes.mono (.call (.call (.var read) hl) numbers) (by omega)

/-- Counting by enumeration, for a formula of at most $B \cdot 2^k$ clauses. -/
theorem computes_enumerateModels {κ : Nat} {Γ : Formula} (B k : Nat) (hΓ : IsCNF κ n Γ)
    (hB : 0 < B ∧ k ≤ B ∧ n ≤ B) (hκ : κ ≤ B) (hlength : Γ.length ≤ B * 2 ^ k) :
    enumerateModels.Computes (List.range n, Γ) (modelCount n Γ) (120 * (B ^ 3 * 2 ^ (k + n))) := by
  let σ : Scale := ⟨B, k, n, hB⟩
  have fits := fits_clauses (σ := σ) (length := ⟨1, 1, 1, 0⟩) hΓ hκ hB.2.2
    (by simpa [σ, Monomial.eval, Scale.unit])
  have count := ((fits_descriptions (σ := σ) (Nat.le_refl n)
    (Nat.le_of_eq length_descriptions)).pair fits).computes countSolutions 55 3 1 1
  rw [value_countSolutions] at count
  have readPositions := (fits_positions (σ := σ) hB.2.2).size 3 3 1 1
  have readClauses := fits.size 5 3 1 1
  have all := computes_allDescriptions (σ := σ) (Nat.le_refl n) 3 1
  have : σ.unit 3 1 1 = B ^ 3 * 2 ^ (k + n) := by
    simp only [σ, Scale.unit, Nat.pow_one, Nat.pow_add, Nat.mul_assoc]
  exact Computes.mono (.call (.pair (.call (.var readPositions) all) (.var readClauses)) count)
    (by omega)

/-- The interface of `cor:fromcount` has an instance. -/
theorem isModelCounter_enumerateModels (κ : Nat) :
    IsModelCounter enumerateModels κ (modelEnumerationTime κ) ∧
      IsNondecreasing (modelEnumerationTime κ) := by
  refine ⟨fun N Γ hΓ => ?_, fun N M N' M' hN hM => ?_⟩
  · refine (computes_enumerateModels (κ + N + Γ.length + 2) 0 hΓ.1 (by omega) (by omega)
      (by omega)).mono ?_
    rw [modelEnumerationTime, Nat.zero_add, Nat.mul_assoc]; omega
  · exact Nat.mul_le_mul (Nat.mul_le_mul_left _ (Nat.pow_le_pow_left (by omega) _))
      (Nat.pow_le_pow_right Nat.two_pos hN)

section

variable (c : LocalContext) {j : Nat}

private theorem unit_le_enumerationTime :
    400 * (c.scale 0).unit 4 1 1 ≤ enumerationTime c.κ c.N c.m := by
  rw [enumerationTime, Nat.mul_assoc, Nat.mul_assoc]
  exact Nat.mul_le_mul_left _ (c.unit_le_exponential 4)

private theorem fits_level (j : Nat) :
    Fits (c.scale 0) (.list .nat) ((level c.h c.S j).map BitVec.toNat) candidatesShape :=
  fits_descriptions (Nat.le_refl _) (length_level j ▸ profile_le j)

private theorem fits_errors (hj : j ≤ c.m) : Fits (c.scale 0) .nat j linear :=
  fits_index (by have := c.le_base 0; omega)

private theorem computes_levelZero :
    (program% S => (S, 0) : Program .context _).Computes c.encode (c.encode, 0)
      (11 * (c.scale 0).unit 4 1 1) :=
  (c.fits 0).computes (program% S => (S, 0)) 11 4 1 1

theorem computes_listLevel (hj : j ≤ c.m) :
    listLevel.Computes (c.encode, j) ((level c.h c.S j).map BitVec.toNat)
      (140 * (c.scale 0).unit 4 1 1) := by
  have fitsRest := (c.fits 0).2.pair (fits_errors c hj)
  have select := ((fits_descriptions (σ := c.scale 0) (Nat.le_refl c.N)
    (Nat.le_of_eq length_descriptions)).pair fitsRest).computes withErrors 87 4 1 1
  rw [value_withErrors] at select
  have readPositions := (c.fits 0).1.size 3 4 1 1
  have readS := (c.fits 0).2.size 7 4 1 1
  have readLevel := (fits_errors c hj).size 2 4 1 1
  have all := computes_allDescriptions (σ := c.scale 0) (Nat.le_refl c.N) 4 1
  exact Computes.mono (.call (.pair (.call (.var readPositions) all)
    (.pair (.var readS) (.var readLevel))) select) (by omega)

theorem samples_sampleLevel (hpos : 0 < profile c.h c.S j) :
    sampleLevel.Samples (K := K) (c.encode, j) (uniform ((level c.h c.S j).map BitVec.toNat))
      (300 * (c.scale 0).unit 4 1 1) := by
  obtain ⟨w, -, hw⟩ := List.countP_pos_iff.mp hpos
  have hj : j ≤ c.m := of_decide_eq_true hw ▸ errors_le_length w
  have fits := fits_level c j
  have nonempty : 0 < ((level c.h c.S j).map BitVec.toNat).length := by
    rwa [List.length_map, length_level]
  have list := computes_listLevel c hj
  generalize (level c.h c.S j).map BitVec.toNat = l at fits nonempty list
  have draw := Computes.draw (K := K)
    (fits.computes (program% l => length(l) - 1) 30 4 1 1) nonempty
  have entry : drawEntry.Samples (K := K) l (uniform l) (130 * (c.scale 0).unit 4 1 1) := by
    refine ((Computes.var (v := .here) (fits.size 3 4 1 1)).callWith draw
      (u := 30 * (c.scale 0).unit 4 1 1) (next := fun i => pure (l.getD i 0)) fun i hi => ?_).congr
      (fun f => by simp only [expect_bind, expect_pure]; exact expect_getD ..) (by omega)
    have fitsIndex : Fits (c.scale 0) .nat i (resultShape (.length (α := .nat)) candidatesShape) :=
      Nat.le_trans (Nat.le_of_lt (List.mem_range.mp hi.of_uniform)) (fits.apply .length)
    exact ((fits.pair fitsIndex).computes entryAt 30 4 1 1).samples
  have read := ((c.fits 0).pair (fits_errors c hj)).size 12 4 1 1
  exact Samples.mono (Computes.callSampler (.call (.var read) list) entry) (by omega)

end

/-- The counting half of `fact:vs` holds in exponential time. -/
theorem isVersionCounter_enumerateVersions :
    IsVersionCounter enumerateVersions enumerationTime := by
  intro c
  have count := ((computes_levelZero c).call (computes_listLevel c (Nat.zero_le _))).prim .length
  have work : (Prim.length (α := .nat)).work _ ≤ _ := (fits_level c 0).size 3 4 1 1
  have write := ((fits_level c 0).apply .length).size 3 4 1 1
  have := unit_le_enumerationTime c
  rw [← List.length_map BitVec.toNat]
  exact count.mono
    (Nat.le_trans (Nat.add_le_add_left (Nat.add_le_add work write) _) (by omega))

/-- `fact:profile` holds in exponential time. -/
theorem isProfiler_enumerateProfile : IsProfiler enumerateProfile enumerationTime := by
  intro c
  have count := ((fits_descriptions (σ := c.scale 0) (Nat.le_refl c.N)
    (Nat.le_of_eq length_descriptions)).pair (c.fits 0).2).computes countLevels 300 4 1 1
  rw [value_countLevels] at count
  have readPositions := (c.fits 0).1.size 3 4 1 1
  have readS := (c.fits 0).2.size 7 4 1 1
  have all := computes_allDescriptions (σ := c.scale 0) (Nat.le_refl c.N) 4 1
  have := unit_le_enumerationTime c
  exact Computes.mono (.call (.pair (.call (.var readPositions) all) (.var readS)) count) (by omega)

/-- `fact:expmech` holds in exponential time. -/
theorem isLevelSampler_sampleLevel : IsLevelSampler K sampleLevel enumerationTime := fun c _ hpos =>
  (samples_sampleLevel c hpos).mono (by have := unit_le_enumerationTime c; omega)

/-- The sampling half of `fact:vs` holds in exponential time. -/
theorem isVersionSampler_sampleVersion : IsVersionSampler K sampleVersion enumerationTime :=
  fun c hfits =>
  ((computes_levelZero c).callSampler
    (samples_sampleLevel c (length_level 0 ▸ List.length_pos_iff.mpr hfits))).mono
    (by have := unit_le_enumerationTime c; omega)

end Bayesicl.Programs
