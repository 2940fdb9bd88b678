import Bayesicl.Lemmas.Counting.Formula
import Bayesicl.Lemmas.Counting.SortClauses

/-!
# Reducing a formula to normal form

`reduce` numbers the variables that occur from 0, sorts the clauses and drops their repeats. Each
variable that it loses is a factor 2 of the count (`modelCount_reduce`). What remains is in normal
form (`isNormalForm_reduce`), or has so few variables that its assignments can be tried one by one
(`variables_le_of_few_clauses`).
-/

namespace Bayesicl

variable {N κ : Nat} {Γ : Formula} {used : List Nat}

/-- The variables below $N$ that occur in the formula, in increasing order. -/
def usedVariables (N : Nat) (Γ : Formula) : List Nat :=
  (List.range N).filter fun i => Γ.any fun clause => clause.any fun literal => literal.1 = i

/-- The clause with each variable replaced by its position in `used`, and its literals in the order
of `literals`. -/
def renameClause (used : List Nat) (clause : Clause) : Clause :=
  used.zipIdx.flatMap fun (i, k) =>
    ([false, true].filter fun b => (i, b) ∈ clause).map fun b => (k, b)

/-- The formula with no unused variable and no repeated clause. -/
def reduce (N : Nat) (Γ : Formula) : Formula :=
  dropRepeats (sortClauses (usedVariables N Γ).length (Γ.map (renameClause (usedVariables N Γ))))

theorem mem_usedVariables {i : Nat} :
    i ∈ usedVariables N Γ ↔ i < N ∧ ∃ clause ∈ Γ, ∃ literal ∈ clause, literal.1 = i := by
  simp only [usedVariables, List.mem_filter, List.mem_range, List.any_eq_true,
    decide_eq_true_eq]

theorem nodup_usedVariables : (usedVariables N Γ).Nodup := List.nodup_range.filter _

theorem length_usedVariables_le : (usedVariables N Γ).length ≤ N :=
  Nat.le_trans (List.length_filter_le _ _) (by simp)

theorem IsCNF.mem_usedVariables (hΓ : IsCNF κ N Γ) {clause : Clause} (hclause : clause ∈ Γ)
    {literal : Nat × Bool} (hliteral : literal ∈ clause) : literal.1 ∈ usedVariables N Γ :=
  Bayesicl.mem_usedVariables.mpr
    ⟨(hΓ clause hclause).2 literal hliteral, clause, hclause, literal, hliteral, rfl⟩

theorem mem_renameClause {clause : Clause} {literal : Nat × Bool} :
    literal ∈ renameClause used clause ↔
      ∃ i, used[literal.1]? = some i ∧ (i, literal.2) ∈ clause := by
  obtain ⟨k, b⟩ := literal
  simp only [renameClause, List.mem_flatMap, List.mem_map, List.mem_filter,
    List.mem_zipIdx_iff_getElem?]
  exact ⟨fun ⟨entry, _⟩ => ⟨entry.1, by grind⟩,
    fun ⟨i, hi, hb⟩ => ⟨(i, k), hi, b, ⟨by cases b <;> simp, by simpa⟩, rfl⟩⟩

theorem renameClause_sublist (clause : Clause) :
    (renameClause used clause).Sublist (literals used.length) := by
  rw [literals, List.range_eq_range', ← List.zipIdx_map_snd, List.flatMap_map, renameClause]
  induction used.zipIdx with
  | nil => exact .refl _
  | cons entry rest ih => exact (List.filter_sublist.map _).append ih

theorem mem_reduce {clause : Clause} :
    clause ∈ reduce N Γ ↔ clause ∈ Γ.map (renameClause (usedVariables N Γ)) :=
  mem_dropRepeats.trans (sortClauses_perm _ _).mem_iff

/-! ## Unused variables -/

/-- The number whose bits are those of $w$ at the positions `used`. -/
def restrict (w : Description N) : (used : List Nat) → Nat
  | [] => 0
  | i :: rest => (w.getLsbD i).toNat + 2 * restrict w rest

theorem testBit_restrict (w : Description N) {i k : Nat} (hk : used[k]? = some i) :
    (restrict w used).testBit k = w.getLsbD i := by
  induction used generalizing k with
  | nil => cases hk
  | cons j rest ih =>
    have := Bool.toNat_le (w.getLsbD j)
    cases k with
    | zero => cases hbit : w.getLsbD i <;> simp_all [restrict]
    | succ k =>
      rw [restrict, Nat.testBit_succ, ← ih (k := k) hk]
      congr 1; omega

theorem restrict_flip (w : Description N) {i : Nat} (hi : i ∉ used) :
    restrict (w ^^^ .twoPow N i) used = restrict w used := by
  induction used <;> simp_all [restrict, BitVec.getLsbD_twoPow]

theorem countP_descriptions_xor (mask : Description N) (p : Description N → Bool) :
    (descriptions N).countP (fun w => p (w ^^^ mask)) = (descriptions N).countP p := by
  have hnodup : ((descriptions N).map (· ^^^ mask)).Nodup :=
    List.pairwise_map.mpr (nodup_descriptions.imp (by simp))
  have hperm : ((descriptions N).map (· ^^^ mask)).Perm (descriptions N) :=
    (List.perm_ext_iff_of_nodup hnodup nodup_descriptions).mpr fun w => by
      simpa [mem_descriptions] using ⟨w ^^^ mask, by simp [BitVec.xor_assoc]⟩
  exact List.countP_map.symm.trans (hperm.countP_eq p)

theorem countP_range_double (p : Nat → Bool) (n : Nat) :
    (List.range (n * 2)).countP p = (List.range n).countP (fun k => p (2 * k)) +
      (List.range n).countP fun k => p (1 + 2 * k) := by
  induction n with
  | zero => rfl
  | succ n ih =>
    simp only [Nat.succ_mul, List.range_succ, List.countP_append, List.countP_singleton, ih]
    grind

/-- Each value of the bits at distinct positions is taken by equally many descriptions. -/
theorem countP_restrict (hnodup : used.Nodup) (hlt : ∀ i ∈ used, i < N) (p : Nat → Bool) :
    2 ^ used.length * (descriptions N).countP (fun w => p (restrict w used)) =
      2 ^ N * (List.range (2 ^ used.length)).countP p := by
  induction used generalizing p with
  | nil => cases h : p 0 <;> simp [restrict, h, length_descriptions]
  | cons i rest ih =>
    have ⟨hi, hrest⟩ := List.nodup_cons.mp hnodup
    -- Flipping bit `i` swaps the two values of the lowest bit, and leaves the others alone.
    have hpair (l : List (Description N)) :
        l.countP (fun w => p (restrict w (i :: rest))) +
            l.countP (fun w => p (restrict (w ^^^ .twoPow N i) (i :: rest))) =
          l.countP (fun w => p (2 * restrict w rest)) +
            l.countP fun w => p (1 + 2 * restrict w rest) := by
      induction l with
      | nil => rfl
      | cons w l ih =>
        simp only [List.countP_cons]
        simp only [restrict, restrict_flip _ hi, BitVec.getLsbD_xor, BitVec.getLsbD_twoPow,
          hlt i (by simp)] at ih ⊢
        by_cases hbit : w.getLsbD i <;> simp [hbit] at ih ⊢ <;> omega
    have hboth := hpair (descriptions N)
    rw [countP_descriptions_xor _ fun w => p (restrict w (i :: rest)), ← Nat.two_mul] at hboth
    rw [List.length_cons, Nat.pow_succ, Nat.mul_assoc, hboth, countP_range_double, Nat.mul_add,
      Nat.mul_add, ← ih hrest (by grind), ← ih hrest (by grind)]

theorem satisfies_reduce (hΓ : IsCNF κ N Γ) (w : Description N) :
    satisfies (.ofNat (usedVariables N Γ).length (restrict w (usedVariables N Γ))) (reduce N Γ) =
      satisfies w Γ := by
  have hbit {i k : Nat} (hk : (usedVariables N Γ)[k]? = some i) :
      (BitVec.ofNat (usedVariables N Γ).length (restrict w (usedVariables N Γ))).getLsbD k =
        w.getLsbD i := by
    rw [BitVec.getLsbD_ofNat, testBit_restrict w hk,
      decide_eq_true (List.getElem?_eq_some_iff.mp hk).1, Bool.true_and]
  rw [Bool.eq_iff_iff]
  simp only [satisfies, List.all_eq_true, List.any_eq_true, mem_reduce, List.forall_mem_map,
    mem_renameClause]
  refine forall₂_congr fun clause hclause => ⟨?_, ?_⟩
  · exact fun ⟨literal, ⟨i, hk, hi⟩, htrue⟩ => ⟨_, hi, hbit hk ▸ htrue⟩
  · intro ⟨literal, hliteral, htrue⟩
    obtain ⟨k, hk⟩ := List.getElem?_of_mem (hΓ.mem_usedVariables hclause hliteral)
    exact ⟨(k, literal.2), ⟨_, hk, hliteral⟩, (hbit hk).symm ▸ htrue⟩

/-- Each unused variable is a factor 2 of the count. -/
theorem modelCount_reduce (hΓ : IsCNF κ N Γ) :
    modelCount N Γ = 2 ^ (N - (usedVariables N Γ).length) *
      modelCount (usedVariables N Γ).length (reduce N Γ) := by
  have hcount := countP_restrict (N := N) (nodup_usedVariables (N := N) (Γ := Γ))
    (fun i hi => (mem_usedVariables.mp hi).1)
    fun k => satisfies (.ofNat (usedVariables N Γ).length k) (reduce N Γ)
  simp only [satisfies_reduce hΓ] at hcount
  refine Nat.eq_of_mul_eq_mul_left (Nat.two_pow_pos _) (hcount.trans ?_)
  rw [← Nat.mul_assoc, ← Nat.pow_add, Nat.add_sub_cancel' length_usedVariables_le, modelCount,
    descriptions, List.countP_map]
  rfl

/-! ## The shape of what remains -/

theorem length_reduce_le : (reduce N Γ).length ≤ Γ.length :=
  Nat.le_trans length_dropRepeats_le
    (by rw [(sortClauses_perm _ _).length_eq, List.length_map]; omega)

theorem nodup_reduce : (reduce N Γ).Nodup :=
  nodup_dropRepeats_sortClauses
    (List.forall_mem_map.mpr fun clause _ => renameClause_sublist clause)

theorem length_renameClause_le (hnodup : used.Nodup) (clause : Clause) :
    (renameClause used clause).length ≤ clause.length := by
  rw [← List.length_map (as := clause) fun literal => (used.idxOf literal.1, literal.2)]
  refine ((renameClause_sublist clause).nodup nodup_literals).length_le_of_subset ?_
  intro literal h
  obtain ⟨i, hk, hi⟩ := mem_renameClause.mp h
  obtain ⟨hlt, rfl⟩ := List.getElem?_eq_some_iff.mp hk
  exact List.mem_map.mpr ⟨_, hi, by simp only [hnodup.idxOf_getElem]⟩

theorem isCNF_reduce (hΓ : IsCNF κ N Γ) : IsCNF κ (usedVariables N Γ).length (reduce N Γ) := by
  simp only [IsCNF, mem_reduce, List.forall_mem_map, mem_renameClause]
  exact fun clause hclause =>
    ⟨Nat.le_trans (length_renameClause_le nodup_usedVariables _) (hΓ clause hclause).1,
      fun _ ⟨_, hk, _⟩ => (List.getElem?_eq_some_iff.mp hk).1⟩

theorem occurs_in_reduce (k : Nat) (hk : k < (usedVariables N Γ).length) :
    ∃ clause ∈ reduce N Γ, ∃ literal ∈ clause, literal.1 = k := by
  obtain ⟨-, clause, hclause, literal, hliteral, heq⟩ := mem_usedVariables.mp (List.getElem_mem hk)
  exact ⟨_, mem_reduce.mpr (List.mem_map_of_mem hclause), (k, literal.2),
    mem_renameClause.mpr ⟨literal.1, heq ▸ List.getElem?_eq_getElem hk, hliteral⟩, rfl⟩

/-- A formula in which every variable occurs has at most $\kappa$ variables for each clause. -/
theorem IsCNF.variables_le (hΓ : IsCNF κ N Γ)
    (hoccurs : ∀ i < N, ∃ clause ∈ Γ, ∃ literal ∈ clause, literal.1 = i) : N ≤ κ * Γ.length := by
  have hcover : (List.range N).length ≤ (Γ.flatten.map (·.1)).length :=
    List.nodup_range.length_le_of_subset fun i hi => by
      obtain ⟨clause, hclause, literal, hliteral, rfl⟩ := hoccurs i (List.mem_range.mp hi)
      exact List.mem_map_of_mem (List.mem_flatten_of_mem hclause hliteral)
  rw [List.length_range, List.length_map] at hcover
  refine Nat.le_trans hcover ?_
  clear hcover hoccurs
  induction Γ with
  | nil => simp
  | cons clause Γ ih =>
    have := ih fun c hc => hΓ c (by simp [hc])
    have := (hΓ clause (by simp)).1
    rw [List.flatten_cons, List.length_append, List.length_cons, Nat.mul_succ]; omega

/-- With at least 4 variables and 2 clauses, the reduced formula is in normal form. -/
theorem isNormalForm_reduce (hΓ : IsCNF κ N Γ) (hvariables : 4 ≤ (usedVariables N Γ).length)
    (hclauses : 2 ≤ (reduce N Γ).length) :
    IsNormalForm κ (usedVariables N Γ).length (reduce N Γ) := by
  have hsize := (isCNF_reduce hΓ).variables_le occurs_in_reduce
  have hκ : 0 < κ := Nat.pos_of_mul_pos_right (b := (reduce N Γ).length) (by omega)
  exact ⟨isCNF_reduce hΓ, hκ, hvariables, hclauses, nodup_reduce, occurs_in_reduce⟩

/-- With fewer than 2 clauses, the reduced formula has at most $\kappa$ variables. -/
theorem variables_le_of_few_clauses (hΓ : IsCNF κ N Γ) (hclauses : (reduce N Γ).length < 2) :
    (usedVariables N Γ).length ≤ κ := by
  have hsize := (isCNF_reduce hΓ).variables_le occurs_in_reduce
  have := Nat.mul_le_mul_left κ (Nat.le_of_lt_succ hclauses)
  omega

end Bayesicl
