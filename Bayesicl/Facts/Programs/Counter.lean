import Bayesicl.Facts.Programs.Simulator
import Bayesicl.Lemmas.Programs.Encoded

/-!
# A machine that counts, as a counter of formulas

No program is told $\kappa$, so the word is written for the length $k$ of the widest clause.
-/

namespace Bayesicl.Programs
open Program

variable {α : Ty} {κ n t : Nat} {Γ : Formula}

theorem filter_range {a b : Nat} {p : Nat → Bool} (hab : a ≤ b) (h : ∀ i < b, p i = true ↔ i < a) :
    (List.range b).filter p = List.range a := by
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le hab
  rw [List.range_add, List.filter_append, List.filter_eq_self.mpr (by grind),
    List.filter_eq_nil_iff.mpr (by grind), List.append_nil]

theorem value_bitPlaces (l : List α.Value) :
    bitPlaces.value l = List.range (min (l.length.log2 + 1) l.length) := by
  show select (indices.value l) (fun i => Nat.ble (twoToLength.value (l.take i)) l.length) id = _
  rw [select_eq, List.map_id, value_indices]
  refine filter_range (Nat.min_le_right ..) fun i hi => ?_
  rw [value_twoToLength, List.length_take, Nat.min_eq_left (by omega), Nat.ble_eq,
    ← Nat.le_log2 (by omega)]
  omega

private theorem small_clause (hΓ : IsCNF κ n Γ) (ht : κ + n ≤ t) {clause : Clause}
    (h : clause ∈ [] :: Γ) : (Ty.list (.nat ⨯ .bool)).Small t clause := by
  obtain rfl | h := List.mem_cons.mp h
  · exact ⟨Nat.zero_le _, nofun⟩
  · have := hΓ clause h
    exact Ty.small_list (by omega) fun _ _ => ⟨Ty.small_of_le (by grind), trivial⟩

private theorem runs_widestClause (hΓ : IsCNF κ n Γ) (ht : κ + n ≤ t) :
    ∃ widest, widestClause.Runs t Γ widest ∧ widest ∈ [] :: Γ ∧
      ∀ clause ∈ Γ.take Γ.length, clause.length ≤ List.length widest := by
  refine Runs.loop (α := .list (.nat ⨯ .bool)) (β := .list (.nat ⨯ .bool)) (l := Γ)
    (fun k widest => widest ∈ [] :: Γ ∧ ∀ clause ∈ Γ.take k, clause.length ≤ List.length widest)
    .plain .plain ⟨List.mem_cons_self, nofun⟩ fun k hk widest h =>
      ⟨small_clause hΓ ht h.1, bif Nat.ble (List.length widest) Γ[k].length then Γ[k] else widest,
        .plain, ?_⟩
  rw [List.take_succ_eq_append_getElem hk]
  simp only [cond_eq_ite, Nat.ble_eq, List.forall_mem_append, List.forall_mem_singleton]
  split
  next le => exact ⟨by simp, fun _ old => Nat.le_trans (h.2 _ old) le, Nat.le_refl _⟩
  next => exact ⟨h.1, h.2, by omega⟩

private theorem log2_lt_self (h : n ≠ 0) : n.log2 < n := (Nat.log2_lt h).mpr Nat.lt_two_pow_self

private theorem value_writeFormula (hn : 0 < n) (widest : Clause) :
    writeFormula.value ((List.range n, Γ), widest) = formulaWord widest.length n Γ := by
  have := log2_lt_self (n := 2 * n) (by omega)
  unfold_routine writeFormula
  simp -index only [value_bitPlaces, value_indices]
  simp [formulaWord, lowBits, List.flatMap_def, List.map_const', ← Nat.two_mul,
    Nat.min_eq_left this]

private theorem length_formulaWord (k : Nat) :
    (formulaWord k n Γ).length = k + n + 2 + Γ.length * (k * ((2 * n).log2 + 1)) := by
  simp [formulaWord, lowBits, List.map_const']; omega

private theorem ofBits_lowBits {number : Nat} (h : number < 2 ^ n) :
    ofBits (lowBits n number) = number := by
  rw [← Nat.mod_eq_of_lt h]
  refine Nat.eq_of_testBit_eq fun i => ?_
  by_cases hi : i < n <;> simp [testBit_ofBits, lowBits, hi]

/-- The counter's cost is polynomial in the formula and in the steps of the machine. -/
theorem computes_countByMachine (M : Machine) (C : Nat)
    (simulates : ∃ d, ∀ (word answer rounds : List Bool) t, M.Outputs word answer t →
      t < 2 ^ rounds.length →
      (simulate M).Computes (word, rounds) answer ((word.length + rounds.length + t + 2) ^ d)) :
    ∃ c, ∀ κ n Γ, IsNormalForm κ n Γ →
    ∃ k ≤ κ, IsNormalForm k n Γ ∧ ∀ steps ≤ 2 ^ (C * (k * Γ.length)),
      M.Outputs (formulaWord k n Γ) (lowBits (n + 1) (modelCount n Γ)) steps →
      (countByMachine M C).Computes (List.range n, Γ) (modelCount n Γ)
        ((κ + n + Γ.length + steps + 2) ^ c) := by
  obtain ⟨d, simulates⟩ := simulates
  obtain ⟨e, cost⟩ := (countByMachine M C).polynomial_cost
  obtain ⟨c, hc⟩ : Poly (fun B : Nat => B) fun B =>
    (B + ((C + 2) * (B + 2 + B * (B * (2 * B))) + B + 2) ^ d + 2) ^ e := by poly
  refine ⟨c, fun κ n Γ ⟨hΓ, _, hn, rest⟩ => ?_⟩
  obtain ⟨widest, runs, listed, longest⟩ := runs_widestClause hΓ (Nat.le_refl _)
  rw [List.take_length] at longest
  have hk : List.length widest ≤ κ := by grind [IsCNF]
  refine ⟨_, hk, ⟨fun clause h => ⟨longest clause h, (hΓ clause h).2⟩, ?_, hn, rest⟩,
    fun steps few outputs => ?_⟩
  · obtain ⟨clause, h, _, occurs, -⟩ := rest.2.2 0 (by omega)
    exact Nat.le_trans (List.length_pos_of_mem occurs) (longest clause h)
  generalize hB : κ + n + Γ.length + steps = B
  have length := length_formulaWord (n := n) (Γ := Γ) (List.length widest)
  have short : Γ.length * (List.length widest * ((2 * n).log2 + 1)) ≤ B * (B * (2 * B)) :=
    have := log2_lt_self (n := 2 * n) (by omega)
    Nat.mul_le_mul (by omega) (Nat.mul_le_mul (by omega) (by omega))
  generalize hword : formulaWord (List.length widest) n Γ = word at length outputs
  have simulated := (simulates word _ (List.replicate (C + 1) word).flatten steps outputs (by
    refine Nat.lt_of_le_of_lt few (Nat.pow_lt_pow_right (by omega) ?_)
    rw [List.length_flatten, List.map_replicate, List.sum_replicate_nat]
    exact Nat.mul_lt_mul'' (Nat.lt_succ_self C) (by rw [length]; grind))).mono
    (Nat.pow_le_pow_left (m := (C + 2) * (B + 2 + B * (B * (2 * B))) + B + 2) (by
      have := Nat.mul_le_mul_left (C + 2) (show word.length ≤ B + 2 + B * (B * (2 * B)) by omega)
      rw [List.length_flatten, List.map_replicate, List.sum_replicate_nat]
      rw [Nat.succ_mul (C + 1)] at this
      omega) d)
  have room : κ + n + Γ.length ≤
      B + ((C + 2) * (B + 2 + B * (B * (2 * B))) + B + 2) ^ d := Nat.le_add_right_of_le (by omega)
  refine (cost _ _ _ ?_ ⟨Ty.small_range (by omega), Ty.small_list (by simp only; omega) fun _ h =>
    small_clause hΓ (by omega) (List.mem_cons_of_mem _ h)⟩).mono (hc B)
  refine .bind (.call (.pair (.pair .plain .plain) (.call .plain (runs.mono (by omega))))
    (.cast .plain ((value_writeFormula (by omega) widest).trans hword))) ?_
  refine .cast (.prim (.call (.pair .plain (.cast (.prim (.call .plain (.plain ?_)) .flatten) ?_))
    (.known simulated (Nat.le_add_left ..))) .binary) (ofBits_lowBits ?_)
  · simp [isPlain_listOf, isPlain]
  · rw [value_listOf, List.map_replicate]; rfl
  · exact Nat.lt_of_le_of_lt (modelCount_le Γ) (Nat.pow_lt_pow_right (by omega) (by omega))

end Bayesicl.Programs
