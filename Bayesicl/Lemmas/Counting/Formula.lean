import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Spec.Formula

/-!
# The version space is the solution set of a small formula

The appendix cites this as `fact:vscnf`. Here it is proved, as `versionSpace_is_cnf`.
-/

namespace Bayesicl

variable {N κ : Nat} {X : Type} {rule : X → Rule N} {S : Context X}

theorem modelCount_le (Γ : Formula) : modelCount N Γ ≤ 2 ^ N :=
  length_descriptions ▸ List.countP_le_length

theorem length_versionSpace_le (h : Class N X) : (versionSpace h S).length ≤ 2 ^ N :=
  length_descriptions ▸ List.length_filter_le _ _

theorem Rule.row_lt (r : Rule N) (w : Description N) : r.row w < 2 ^ r.reads.length := by
  rw [Rule.row]
  induction r.reads with
  | nil => simp
  | cons i rest ih =>
    have := Bool.toNat_le w[i]
    rw [List.foldr_cons, List.length_cons]; omega

theorem map_fst_excludeRow (reads : List (Fin N)) (row : Nat) :
    (excludeRow reads row).map (·.1) = reads.map (·.val) := by
  induction reads generalizing row <;> simp [excludeRow, *]

theorem length_excludeRow (reads : List (Fin N)) (row : Nat) :
    (excludeRow reads row).length = reads.length := by
  simpa using congrArg List.length (map_fst_excludeRow reads row)

/-- The clause against a row holds exactly when $w$ selects another row. -/
theorem any_excludeRow (r : Rule N) (w : Description N) {row : Nat}
    (hrow : row < 2 ^ r.reads.length) :
    ((excludeRow r.reads row).any fun (i, b) => w.getLsbD i == b) = true ↔ r.row w ≠ row := by
  rw [Rule.row]
  generalize r.reads = reads at *
  induction reads generalizing row with
  | nil => simp_all [excludeRow]
  | cons i rest ih =>
    rw [List.length_cons] at hrow
    rw [excludeRow, List.any_cons, Bool.or_eq_true, ih (by omega), List.foldr_cons]
    simp only [BitVec.getLsbD_eq_getElem i.isLt, Fin.getElem_fin]
    cases w[i.val] <;> simp <;> omega

theorem mem_contextFormula {clause : Clause} :
    clause ∈ contextFormula rule S ↔ ∃ ex ∈ S, ∃ row,
      (rule ex.1).table[row]? = some (!ex.2) ∧ excludeRow (rule ex.1).reads row = clause := by
  simp only [contextFormula, List.mem_flatMap, List.mem_map, List.mem_filter,
    List.mem_zipIdx_iff_getElem?]
  refine exists_congr fun ex => and_congr_right fun _ => ⟨?_, ?_⟩
  · exact fun ⟨entry, h⟩ => ⟨entry.2, by cases hlabel : ex.2 <;> grind⟩
  · exact fun ⟨row, h⟩ => ⟨(!ex.2, row), by grind⟩

theorem satisfies_contextFormula (hlocal : ∀ ex ∈ S, (rule ex.1).IsLocal κ) (w : Description N) :
    satisfies w (contextFormula rule S) = true ↔ w ∈ versionSpace (localClass rule) S := by
  rw [mem_versionSpace, satisfies, List.all_eq_true]
  constructor
  · intro hsatisfies ex hex
    have hrow := (rule ex.1).row_lt w
    have hlength := (hlocal ex hex).2.2
    refine Decidable.byContradiction fun hwrong => ?_
    refine (any_excludeRow _ w hrow).mp (hsatisfies _ (mem_contextFormula.mpr ?_)) rfl
    exact ⟨ex, hex, _, by cases hlabel : ex.2 <;> grind [localClass, Rule.label], rfl⟩
  · intro hfits clause hclause
    obtain ⟨ex, hex, row, hrow, rfl⟩ := mem_contextFormula.mp hclause
    have hlength := (hlocal ex hex).2.2
    have hright := hfits ex hex
    exact (any_excludeRow _ w (by grind)).mpr (by grind [localClass, Rule.label])

theorem filter_satisfies_contextFormula (hlocal : ∀ ex ∈ S, (rule ex.1).IsLocal κ) :
    (descriptions N).filter (satisfies · (contextFormula rule S)) =
      versionSpace (localClass rule) S :=
  List.filter_congr fun w hw => by
    have := satisfies_contextFormula hlocal w
    grind [versionSpace]

theorem modelCount_contextFormula (hlocal : ∀ ex ∈ S, (rule ex.1).IsLocal κ) :
    modelCount N (contextFormula rule S) = (versionSpace (localClass rule) S).length := by
  rw [modelCount, List.countP_eq_length_filter, filter_satisfies_contextFormula hlocal]

theorem isCNF_contextFormula (hlocal : ∀ ex ∈ S, (rule ex.1).IsLocal κ) :
    IsCNF κ N (contextFormula rule S) := fun clause hclause => by
  obtain ⟨ex, hex, row, -, rfl⟩ := mem_contextFormula.mp hclause
  refine ⟨length_excludeRow _ row ▸ (hlocal ex hex).2.1, fun literal hliteral => ?_⟩
  have := List.mem_map_of_mem (f := (·.1)) hliteral
  rw [map_fst_excludeRow] at this
  grind

theorem Rule.IsLocal.length_table_le {r : Rule N} (hlocal : r.IsLocal κ) :
    r.table.length ≤ 2 ^ κ :=
  hlocal.2.2 ▸ Nat.pow_le_pow_right (by omega) hlocal.2.1

theorem length_contextFormula_le (hlocal : ∀ ex ∈ S, (rule ex.1).IsLocal κ) :
    (contextFormula rule S).length ≤ S.length * 2 ^ κ := by
  induction S with
  | nil => simp [contextFormula]
  | cons ex S ih =>
    have hrest := ih (by grind)
    have htable := (hlocal ex (by simp)).length_table_le
    rw [contextFormula] at hrest ⊢
    rw [List.flatMap_cons, List.length_append, List.length_cons, Nat.succ_mul, Nat.add_comm]
    refine Nat.add_le_add hrest (Nat.le_trans ?_ htable)
    simpa using List.length_filter_le _ (rule ex.1).table.zipIdx

/-- `fact:vscnf`. For a $\kappa$-local class, the solutions of $\Gamma_S$ are exactly
$\mathrm{VS}(S)$, and $\Gamma_S$ is a $\kappa$-CNF on $N$ variables with at most $m \, 2^\kappa$
clauses. -/
theorem versionSpace_is_cnf (hlocal : ∀ ex ∈ S, (rule ex.1).IsLocal κ) :
    (∀ w, satisfies w (contextFormula rule S) = true ↔ w ∈ versionSpace (localClass rule) S) ∧
      IsCNF κ N (contextFormula rule S) ∧ (contextFormula rule S).length ≤ S.length * 2 ^ κ :=
  ⟨satisfies_contextFormula hlocal, isCNF_contextFormula hlocal, length_contextFormula_le hlocal⟩

end Bayesicl
