import Bayesicl.Lemmas.Programs.Encoded
import Bayesicl.Lemmas.Programs.Law
import Bayesicl.Spec.Programs.Times
import Bayesicl.Spec.Programs.Unranking
import Bayesicl.Steps.Algorithms.Programs.Values

/-!
# Sampling by counting

The descriptions that share their high bits are an interval of numbers. Each count tells in which
half of that interval the description of the drawn rank lies.
-/

namespace Bayesicl.Programs
open Program Notation

variable {K : Type} [OrderedField K] {κ N j : Nat} {S : List (Encoded.Rule × Bool)}

private def fixRule (p high : Nat) (r : Encoded.Rule) : Encoded.Rule :=
  (r.1, (List.range r.2.length).map fun row => r.2.getD (ofBits (r.1.zipIdx.map fun (i, k) =>
    bif Nat.ble p i then high.testBit (i - p) else row.testBit k)) false)

private theorem value_fixHighBits (positions : List Nat) (p high : Nat) :
    fixHighBits.value ((positions, S), p, high) =
      (positions, S.map fun ex => (fixRule p high ex.1, ex.2)) := by
  unfold_routine fixHighBits
  simp -index only [value_indices]
  rfl

private theorem label_fixRule {r : Encoded.Rule} (h : Encoded.IsLocal κ N r) (p high w : Nat) :
    Encoded.label (fixRule p high r) w = Encoded.label r (2 ^ p * high + w % 2 ^ p) := by
  simp only [Encoded.label, fixRule, List.getD_eq_getElem?_getD, List.getElem?_map,
    List.getElem?_range (h.row_lt w), Option.map_some, Option.getD_some]
  congr 3
  refine List.ext_getElem (by simp) fun k _ hk => ?_
  rw [List.length_map] at hk
  simp [Nat.testBit_two_pow_mul_add _ (Nat.mod_lt w (Nat.two_pow_pos p)), testBit_ofBits, hk,
    cond_eq_ite]
  grind

/-- The descriptions with $j$ errors whose bits from position $p$ on spell `high`. -/
private def interval (S : List (Encoded.Rule × Bool)) (j p high : Nat) : List Nat :=
  (List.range' (2 ^ p * high) (2 ^ p)).filter fun w => Encoded.errors S w = j

private theorem interval_succ (p high : Nat) :
    interval S j (p + 1) high = interval S j p (2 * high) ++ interval S j p (2 * high + 1) := by
  simp only [interval, ← List.filter_append, Nat.mul_succ (2 ^ p) (2 * high),
    List.range'_append_1, ← Nat.two_pow_succ, ← Nat.mul_assoc, ← Nat.pow_succ]

private theorem length_level_fixRule {k p : Nat} (h : ∀ ex ∈ S, Encoded.IsLocal κ N ex.1)
    (high : Nat) :
    (Encoded.level (k + p) (S.map fun ex => (fixRule p high ex.1, ex.2)) j).length =
      2 ^ k * (interval S j p high).length := by
  have same w : Encoded.errors (S.map fun ex => (fixRule p high ex.1, ex.2)) w =
      Encoded.errors S (2 ^ p * high + w % 2 ^ p) :=
    List.countP_map.trans (List.countP_congr fun ex hex => by simp [label_fixRule (h ex hex)])
  simp only [Encoded.level, interval, ← List.countP_eq_length_filter, same, Nat.pow_add,
    List.range'_eq_map_range, List.countP_map]
  induction 2 ^ k with
  | zero => simp
  | succ laps ih =>
    rw [Nat.succ_mul, Nat.succ_mul, List.range_add, List.countP_append, ih, List.countP_map]
    exact congrArg _ (List.countP_congr fun w hw => by
      simp [Nat.mod_eq_of_lt (List.mem_range.mp hw)])

/-- The program tells how many descriptions make $j$ errors, if $j \le m$, in time `T`. -/
private def CountsLevel (count : Program (.context ⨯ .nat) .nat) (j : Nat) (T : Time) : Prop :=
  ∀ c : LocalContext, j ≤ c.m → count.Computes (c.encode, j) (profile c.h c.S j) (T c.κ c.N c.m)

variable {count : Program (.context ⨯ .nat) .nat}

private theorem runs_unrank {T : Time} (counts : CountsLevel count j T) (c : LocalContext)
    (hj : j ≤ c.m) {rank w t : Nat} (ranked : (Encoded.level c.N c.encode.2 j)[rank]? = some w)
    (ht : c.N + T c.κ c.N c.m ≤ t) : (unrank count).Runs t ((c.encode, j), rank) w := by
  refine .andThen (Runs.loop (α := .nat) (β := .nat ⨯ .nat) (l := List.range c.N)
    (fun k state => ∃ high r : Nat, state = (high, 2 ^ k * r) ∧ high < 2 ^ k ∧
      (interval c.encode.2 j (c.N - k) high)[r]? = some w) .plain .plain
    ⟨0, rank, by rw [Nat.one_mul]; rfl, Nat.one_pos,
      by rwa [interval, Nat.mul_zero, ← List.range_eq_range']⟩ ?_) ?_
  · rintro k hk _ ⟨high, r, rfl, hhigh, found⟩
    rw [List.getElem_range]
    rw [List.length_range] at hk
    obtain ⟨p, hp⟩ : ∃ p, c.N = k + 1 + p := ⟨c.N - (k + 1), by omega⟩
    rw [show c.N - k = p + 1 by omega] at found
    have hr : r ≤ 2 ^ (p + 1) := Nat.le_trans (Nat.le_of_lt (List.getElem?_eq_some_iff.mp found).1)
      (Nat.le_trans (List.length_filter_le ..) (Nat.le_of_eq List.length_range'))
    refine ⟨⟨Ty.small_of_le_two_pow (Nat.le_of_lt hhigh) (by omega),
      Ty.small_of_le_two_pow (k := k + (p + 1)) (Nat.pow_add .. ▸ Nat.mul_le_mul_left _ hr)
        (by omega)⟩, ?_⟩
    obtain ⟨fixed, hκ, hN, hm, encode⟩ := LocalContext.exists_encode (κ := c.κ) (N := c.N)
      (S := c.encode.2.map fun ex => (fixRule p (2 * high) ex.1, ex.2))
      (List.forall_mem_map.mpr fun ex h => by
        simpa [Encoded.IsLocal, fixRule] using c.isLocal_encode ex h)
    rw [List.length_map, c.length_encode] at hm
    have counted := counts fixed (by omega)
    rw [← fixed.profile_encode, encode, hκ, hN, hm] at counted
    have copies := length_level_fixRule (j := j) (k := k + 1) (p := p) c.isLocal_encode (2 * high)
    rw [← hp] at copies
    rw [copies] at counted
    rw [interval_succ, List.getElem?_append] at found
    generalize hzero : (interval c.encode.2 j p (2 * high)).length = zeros at counted found
    refine ⟨bif Nat.ble (2 ^ (k + 1) * zeros) (2 * (2 ^ k * r))
        then (2 * high + 1, 2 * (2 ^ k * r) - 2 ^ (k + 1) * zeros) else (2 * high, 2 * (2 ^ k * r)),
      .bind (.call ?_ (.known counted (by omega))) .plain, ?_⟩
    · refine .cast .plain ?_
      simp only [Program.value, Prim.apply, Var.get]
      simp -index only [value_fixHighBits]
      rw [show List.length c.encode.1 - (k + 1) = p by simp [LocalContext.encode]; omega]
      rfl
    · rw [← Nat.mul_assoc, ← Nat.pow_succ', ← Nat.mul_sub, show c.N - (k + 1) = p by omega]
      simp only [cond_eq_ite, Nat.ble_eq, Nat.mul_le_mul_left_iff (Nat.two_pow_pos _), ← Nat.not_lt]
      by_cases lower : r < zeros
      · exact ⟨_, r, ite_of_neg (by omega), by omega, by rwa [ite_of_pos lower] at found⟩
      · exact ⟨_, r - zeros, ite_of_pos (by omega), by omega, by rwa [ite_of_neg lower] at found⟩
  · rintro _ ⟨high, r, rfl, -, found⟩
    have := (List.mem_filter.mp (List.mem_of_getElem? found)).1
    exact .cast .plain (show high = w by simp at this; omega)

private theorem small_level (c : LocalContext) (hj : j ≤ c.m) (t : Nat) :
    (Ty.context ⨯ .nat).Small (c.N + c.m + 2 ^ c.κ + t) (c.encode, j) :=
  ⟨c.small (by omega), Ty.small_of_le (by grind)⟩

/-- The program finds the description of each rank, at a polynomial overhead. -/
private theorem computes_unrank (count : Program (.context ⨯ .nat) .nat) :
    ∃ d, ∀ j T, CountsLevel count j T → ∀ c : LocalContext, ∀ rank < profile c.h c.S j,
      (unrank count).Computes ((c.encode, j), rank)
        (((level c.h c.S j).map BitVec.toNat).getD rank 0) (overhead d T c.κ c.N c.m) :=
  (unrank count).polynomial_cost.imp fun _ cost j T counts c rank hrank =>
    have hj : j ≤ c.m := le_length_of_profile_pos (Nat.zero_lt_of_lt hrank)
    cost _ _ _ (runs_unrank counts c hj (by simp [c.level_encode, length_level, hrank]) (by grind))
      ⟨small_level c hj _, Ty.small_of_le_two_pow
        (Nat.le_trans (Nat.le_of_lt hrank) (profile_le j)) (by grind)⟩

/-- So a uniform rank gives a uniform description. -/
private theorem samples_drawByRank (count : Program (.context ⨯ .nat) .nat) :
    ∃ d, ∀ j T, CountsLevel count j T → ∀ c : LocalContext, 0 < profile c.h c.S j →
      (drawByRank count).Samples (K := K) (c.encode, j)
        (uniform ((level c.h c.S j).map BitVec.toNat)) (overhead d T c.κ c.N c.m) := by
  obtain ⟨d₁, read⟩ := (Program.var .here : Program (.context ⨯ .nat) _).polynomial_cost
  obtain ⟨d₂, largest⟩ :=
    (program% input => count(input) - 1 : Program (.context ⨯ .nat) _).polynomial_cost
  obtain ⟨d₃, unranks⟩ := computes_unrank count
  obtain ⟨d, hd⟩ : Poly (fun B : Nat => B) fun B =>
    (B + 2) ^ d₁ + ((B + 2) ^ d₂ + ((B + 2) ^ d₂ + (B + 2) ^ d₂)) + (B + 2) ^ d₃ := by poly
  refine ⟨d, fun j T counts c hpos => ?_⟩
  have hj : j ≤ c.m := le_length_of_profile_pos hpos
  have small := small_level c hj (T c.κ c.N c.m)
  have draw := Computes.draw (K := K) (largest _ _ (profile c.h c.S j - 1)
    (.prim (.pair (.call .plain (.known (counts c hj) (Nat.le_add_left ..))) .plain) .sub)
    small) hpos
  refine ((read _ _ _ .plain small).callWith draw fun rank h =>
    (unranks j T counts c rank (List.mem_range.mp h.of_uniform)).samples).congr (fun f => ?_) (hd _)
  simp only [expect_bind, expect_pure]
  rw [← expect_getD _ 0 f, List.length_map, length_level]

/-- An overhead on an overhead is one. -/
private theorem overhead_overhead (a b e : Nat) : ∃ d, ∀ T κ N m,
    overhead e T κ N m + overhead a (overhead b T) κ N m ≤ overhead d T κ N m := by
  obtain ⟨d, hd⟩ : Poly (fun B : Nat => B) fun B => (B + 2) ^ e + (B + (B + 2) ^ b + 2) ^ a := by
    poly
  exact ⟨d, fun T κ N m => Nat.le_trans (Nat.add_le_add_left (Nat.pow_le_pow_left
    (by simp only [overhead]; omega) a) _) (hd _)⟩

theorem isVersionSampler_versionSampler (counter : Program .context .nat) :
    ∃ d, ∀ T, IsVersionCounter counter T →
      IsVersionSampler K (versionSampler counter) (overhead d T) := by
  obtain ⟨a, samples⟩ := samples_drawByRank (K := K) (countAtZero counter)
  obtain ⟨b, count⟩ := (countAtZero counter).polynomial_cost
  obtain ⟨e, read⟩ := (program% S => (S, 0) : Program .context _).polynomial_cost
  obtain ⟨d, hd⟩ := overhead_overhead a b e
  refine ⟨d, fun T hcounter c hfits => Samples.mono ?_ (hd ..)⟩
  refine (read _ _ _ .plain (c.small (by omega))).callSampler (samples 0 _ (fun c hj => ?_) c
    (length_level 0 ▸ List.length_pos_iff.mpr hfits))
  exact count _ _ _
    (.call .plain (.cast (.known (hcounter c) (Nat.le_add_left ..)) (length_level 0)))
    (small_level c hj _)

theorem isLevelSampler_levelSampler (profiler : Program .context (.list .nat)) :
    ∃ d, ∀ T, IsProfiler profiler T → IsLevelSampler K (levelSampler profiler) (overhead d T) := by
  obtain ⟨a, samples⟩ := samples_drawByRank (K := K) (countAtLevel profiler)
  obtain ⟨b, count⟩ := (countAtLevel profiler).polynomial_cost
  obtain ⟨d, hd⟩ := overhead_overhead a b 0
  refine ⟨d, fun T hprofiler c j hpos => (samples j _ (fun c hj => ?_) c hpos).mono
    (Nat.le_trans (Nat.le_add_left ..) (hd ..))⟩
  refine count _ _ _ (.cast (.prim (.pair
    (.call .plain (.known (hprofiler c) (Nat.le_add_left ..))) .plain) _) ?_) (small_level c hj _)
  show ((List.range (c.m + 1)).map (profile c.h c.S)).getD j 0 = _
  simp [Nat.lt_succ_of_le hj]

end Bayesicl.Programs
