import Bayesicl.Theory.Formula

/-!
# Reducing a formula to normal form

Number the variables that occur from 0, and drop repeated clauses. Each variable that is left out
halves the count (`modelCount_rename`). What remains is in normal form, or has so few variables that
its assignments can be tried one by one (`normalForm_or_small`).
-/

namespace Bayesicl

variable {N κ : Nat} {Γ Δ : Formula} {used : List Nat}

/-- The variables below $N$ that occur in the formula, in increasing order. -/
def usedVariables (N : Nat) (Γ : Formula) : List Nat :=
  (List.range N).filter fun i => Γ.any fun clause => clause.any fun literal => literal.1 == i

/-- The formula with each variable replaced by its position in `used`. -/
def rename (used : List Nat) (Γ : Formula) : Formula :=
  Γ.map fun clause => clause.map fun literal => (used.idxOf literal.1, literal.2)

theorem mem_usedVariables {i : Nat} :
    i ∈ usedVariables N Γ ↔ i < N ∧ ∃ clause ∈ Γ, ∃ literal ∈ clause, literal.1 = i := by
  simp only [usedVariables, List.mem_filter, List.mem_range, List.any_eq_true, beq_iff_eq]

theorem nodup_usedVariables : (usedVariables N Γ).Nodup := List.nodup_range.filter _

theorem length_usedVariables_le : (usedVariables N Γ).length ≤ N :=
  Nat.le_trans (List.length_filter_le _ _) (by simp)

theorem IsCNF.mem_usedVariables (hΓ : IsCNF κ N Γ) {clause : Clause} (hclause : clause ∈ Γ)
    {literal : Nat × Bool} (hliteral : literal ∈ clause) : literal.1 ∈ usedVariables N Γ :=
  Bayesicl.mem_usedVariables.mpr
    ⟨(hΓ clause hclause).2 literal hliteral, clause, hclause, literal, hliteral, rfl⟩

/-- Neither the order of the clauses nor their repeats change the count. -/
theorem modelCount_congr (h : ∀ clause, clause ∈ Γ ↔ clause ∈ Δ) :
    modelCount N Γ = modelCount N Δ :=
  List.countP_congr fun w _ => by simp only [satisfies, List.all_eq_true, h]

/-! ## Unused variables -/

/-- The number whose bits are those of $w$ at the positions `used`. -/
def restrict (w : Description N) : (used : List Nat) → Nat
  | [] => 0
  | i :: rest => (w.getLsbD i).toNat + 2 * restrict w rest

theorem testBit_restrict (w : Description N) {i : Nat} (hi : i ∈ used) :
    (restrict w used).testBit (used.idxOf i) = w.getLsbD i := by
  induction used with
  | nil => cases hi
  | cons j rest ih =>
    have := Bool.toNat_le (w.getLsbD j)
    rw [restrict, List.idxOf_cons]
    by_cases hj : j = i
    · cases hbit : w.getLsbD i <;> simp [hj, hbit]
    · rw [beq_false_of_ne hj, cond_false, Nat.testBit_succ, ← ih (by grind)]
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

theorem satisfies_rename (hΓ : IsCNF κ N Γ) (w : Description N) :
    satisfies (.ofNat (usedVariables N Γ).length (restrict w (usedVariables N Γ)))
      (rename (usedVariables N Γ) Γ) = satisfies w Γ := by
  rw [Bool.eq_iff_iff]
  simp only [satisfies, rename, List.all_map, List.any_map, List.all_eq_true, List.any_eq_true,
    Function.comp]
  refine forall₂_congr fun clause hclause => exists_congr fun literal =>
    and_congr_right fun hliteral => ?_
  have hused := hΓ.mem_usedVariables hclause hliteral
  simp [BitVec.getLsbD_ofNat, testBit_restrict w hused, List.idxOf_lt_length_of_mem hused,
    -BitVec.getLsbD_eq_getElem]

/-- Each unused variable is a factor 2 of the count. -/
theorem modelCount_rename (hΓ : IsCNF κ N Γ) :
    modelCount N Γ = 2 ^ (N - (usedVariables N Γ).length) *
      modelCount (usedVariables N Γ).length (rename (usedVariables N Γ) Γ) := by
  have hcount := countP_restrict (N := N) (nodup_usedVariables (N := N) (Γ := Γ))
    (fun i hi => (mem_usedVariables.mp hi).1)
    fun k => satisfies (.ofNat (usedVariables N Γ).length k) (rename (usedVariables N Γ) Γ)
  simp only [satisfies_rename hΓ] at hcount
  refine Nat.eq_of_mul_eq_mul_left (Nat.two_pow_pos _) (hcount.trans ?_)
  rw [← Nat.mul_assoc, ← Nat.pow_add, Nat.add_sub_cancel' length_usedVariables_le, modelCount,
    descriptions, List.countP_map]
  rfl

/-! ## The shape of what remains -/

theorem isCNF_rename (hΓ : IsCNF κ N Γ) :
    IsCNF κ (usedVariables N Γ).length (rename (usedVariables N Γ) Γ) := by
  simp only [IsCNF, rename, List.forall_mem_map, List.length_map]
  exact fun clause hclause => ⟨(hΓ clause hclause).1, fun literal hliteral =>
    List.idxOf_lt_length_of_mem (hΓ.mem_usedVariables hclause hliteral)⟩

theorem occurs_in_rename {j : Nat} (hj : j < (usedVariables N Γ).length) :
    ∃ clause ∈ rename (usedVariables N Γ) Γ, ∃ literal ∈ clause, literal.1 = j := by
  obtain ⟨-, clause, hclause, literal, hliteral, heq⟩ := mem_usedVariables.mp (List.getElem_mem hj)
  refine ⟨_, List.mem_map_of_mem hclause, _, List.mem_map_of_mem hliteral, ?_⟩
  simp only [heq, nodup_usedVariables.idxOf_getElem]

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

/-- Let $\Delta$ list the renamed clauses, each once. It is in normal form, or has at most 3
variables, or has at most one clause and $\kappa$ variables. -/
theorem normalForm_or_small (hΓ : IsCNF κ N Γ) (hnodup : Δ.Nodup)
    (hsame : ∀ clause, clause ∈ Δ ↔ clause ∈ rename (usedVariables N Γ) Γ) :
    IsNormalForm κ (usedVariables N Γ).length Δ ∨ (usedVariables N Γ).length ≤ 3 ∨
      (Δ.length ≤ 1 ∧ (usedVariables N Γ).length ≤ κ) := by
  have hΔ : IsCNF κ (usedVariables N Γ).length Δ := by
    simpa only [IsCNF, hsame] using isCNF_rename hΓ
  have hoccurs : ∀ j < (usedVariables N Γ).length, ∃ c ∈ Δ, ∃ literal ∈ c, literal.1 = j := by
    simpa only [hsame] using fun j => occurs_in_rename (N := N) (Γ := Γ) (j := j)
  have hsize := hΔ.variables_le hoccurs
  by_cases hfew : (usedVariables N Γ).length ≤ 3
  · exact .inr (.inl hfew)
  by_cases hshort : Δ.length ≤ 1
  · have := Nat.mul_le_mul_left κ hshort
    exact .inr (.inr ⟨hshort, by omega⟩)
  · have : κ ≠ 0 := fun hzero => by rw [hzero] at hsize; omega
    exact .inl ⟨hΔ, by omega, by omega, by omega, hnodup, hoccurs⟩

end Bayesicl
