import Bayesicl.Spec.Formula

/-!
# Removing repeated clauses by sorting

A radix sort brings equal clauses together, so that one more pass removes the repeats. Comparing
every pair would take time quadratic in $2^\kappa$.
-/

namespace Bayesicl

variable {n : Nat} {Γ : Formula}

/-- The $2n$ literals on $n$ variables. -/
def literals (n : Nat) : Clause := (List.range n).flatMap fun i => [false, true].map fun b => (i, b)

/-- One stable pass for each literal, which moves the clauses that hold it to the end. -/
def sortClauses (n : Nat) (Γ : Formula) : Formula :=
  (literals n).foldl (fun Δ l => Δ.filter (l ∉ ·) ++ Δ.filter (l ∈ ·)) Γ

/-- Drops each clause that equals the one before it. -/
def dropRepeats (Δ : Formula) : Formula :=
  Δ.take 1 ++ ((Δ.zip (Δ.drop 1)).filter fun p => p.1 ≠ p.2).map (·.2)

theorem nodup_literals : (literals n).Nodup :=
  List.pairwise_flatMap.mpr ⟨by simp, List.nodup_range.imp (by simp +contextual)⟩

theorem sortClauses_perm (n : Nat) (Γ : Formula) : (sortClauses n Γ).Perm Γ := by
  rw [sortClauses]
  induction literals n generalizing Γ with
  | nil => exact .refl _
  | cons l rest ih =>
    exact (ih _).trans (by simpa using List.filter_append_perm (fun clause => l ∉ clause) Γ)

/-- The order that the sort produces: the first of `keys` that only one of two clauses holds is in
the later one. -/
def Precedes : (keys : Clause) → Clause → Clause → Prop
  | [], _, _ => True
  | l :: rest, c, d => (l ∉ c ∧ l ∈ d) ∨ ((l ∈ c ↔ l ∈ d) ∧ Precedes rest c d)

theorem pairwise_sortClauses : (sortClauses n Γ).Pairwise (Precedes (literals n).reverse) := by
  rw [sortClauses, ← List.foldr_reverse]
  induction (literals n).reverse with
  | nil => exact List.pairwise_of_forall fun _ _ => trivial
  | cons l rest ih =>
    rw [List.foldr_cons, List.pairwise_append]
    refine ⟨(ih.filter _).imp_of_mem ?_, (ih.filter _).imp_of_mem ?_, ?_⟩ <;>
      simp +contextual [Precedes]

theorem Precedes.antisymm {keys c d : Clause} (hcd : Precedes keys c d) (hdc : Precedes keys d c) :
    ∀ l ∈ keys, (l ∈ c ↔ l ∈ d) := by
  induction keys <;> grind [Precedes]

theorem filter_mem_of_sublist {keys c : Clause} (hsub : c.Sublist keys) (hnodup : keys.Nodup) :
    keys.filter (· ∈ c) = c := by
  have hle := List.Nodup.length_le_of_subset (l₂ := c) (hnodup.filter (· ∈ c))
    (by simp [List.subset_def])
  have hfilter := hsub.filter (· ∈ c)
  rw [List.filter_eq_self.mpr (by simp)] at hfilter
  exact (hfilter.eq_of_length_le hle).symm

theorem dropRepeats_cons_cons (c d : Clause) (rest : Formula) :
    dropRepeats (c :: d :: rest) =
      if c = d then dropRepeats (d :: rest) else c :: dropRepeats (d :: rest) := by
  by_cases h : c = d <;> simp [dropRepeats, h]

theorem mem_dropRepeats {clause : Clause} : ∀ {Γ : Formula}, clause ∈ dropRepeats Γ ↔ clause ∈ Γ
  | [] | [_] => by simp [dropRepeats]
  | c :: d :: rest => by
    have := mem_dropRepeats (clause := clause) (Γ := d :: rest)
    rw [dropRepeats_cons_cons]; grind

theorem length_dropRepeats_le : ∀ {Γ : Formula}, (dropRepeats Γ).length ≤ Γ.length
  | [] | [_] => by simp [dropRepeats]
  | c :: d :: rest => by
    have := length_dropRepeats_le (Γ := d :: rest)
    rw [dropRepeats_cons_cons]; grind

theorem nodup_dropRepeats {order : Clause → Clause → Prop} : ∀ {Γ : Formula}, Γ.Pairwise order →
    (∀ c ∈ Γ, ∀ d ∈ Γ, order c d → order d c → c = d) → (dropRepeats Γ).Nodup
  | [], _, _ | [_], _, _ => by simp [dropRepeats]
  | c :: d :: rest, hsorted, hantisymm => by
    have ih := nodup_dropRepeats hsorted.of_cons fun c hc d hd =>
      hantisymm c (.tail _ hc) d (.tail _ hd)
    rw [dropRepeats_cons_cons]
    split
    · exact ih
    · have := hantisymm c (by simp) d (by simp)
      simp only [List.pairwise_cons] at hsorted
      exact List.nodup_cons.mpr ⟨by rw [mem_dropRepeats]; grind, ih⟩

/-- If every clause lists its literals in the one fixed order, then no repeat survives. -/
theorem nodup_dropRepeats_sortClauses (hordered : ∀ clause ∈ Γ, clause.Sublist (literals n)) :
    (dropRepeats (sortClauses n Γ)).Nodup := by
  refine nodup_dropRepeats pairwise_sortClauses fun c hc d hd hcd hdc => ?_
  rw [(sortClauses_perm n Γ).mem_iff] at hc hd
  rw [← filter_mem_of_sublist (hordered c hc) nodup_literals,
    ← filter_mem_of_sublist (hordered d hd) nodup_literals]
  exact List.filter_congr fun l hl => by simp only [hcd.antisymm hdc l (List.mem_reverse.mpr hl)]

end Bayesicl
