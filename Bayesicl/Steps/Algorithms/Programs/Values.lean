import Bayesicl.Lemmas.Counting.NormalForm
import Bayesicl.Lemmas.Probability.FairBits
import Bayesicl.Lemmas.Programs.Analysis
import Bayesicl.Spec.Programs.Reduction
import Bayesicl.Steps.Algorithms.IntegerForm

/-!
# What the routines compute

The result of each routine that calls no counter and draws nothing, in the terms of the
specification. Their costs come from the analysis.
-/

namespace Bayesicl.Programs

/-! In the term that `unfold_routine` gives, these are a comprehension, `¬` and `any`. -/

/-- A comprehension with a test. -/
def select {A B : Type} (l : List A) (p : A → Bool) (f : A → B) : List B :=
  (l.map fun a => bif p a then [f a] else []).flatten

/-- `¬`. -/
def negate (b : Bool) : Bool := bif b then false else true

private def someOf {A : Type} (l : List A) (p : A → Bool) : Bool := (l.map p).any id

theorem select_eq {A B : Type} (l : List A) (p : A → Bool) (f : A → B) :
    select l p f = (l.filter p).map f := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    show (bif p a then [f a] else []) ++ select l p f = _
    rw [ih, List.filter_cons]; cases p a <;> rfl

theorem negate_eq (b : Bool) : negate b = !b := by cases b <;> rfl

private theorem someOf_eq {A : Type} (l : List A) (p : A → Bool) : someOf l p = l.any p :=
  List.any_map

private theorem someOf_equal (clause : Clause) (literal : Nat × Bool) :
    someOf clause (· = literal) = decide (literal ∈ clause) := by
  rw [someOf_eq, Bool.eq_iff_iff]; simp

theorem zipIdx_map_range {A : Type} (f : Nat → A) (n : Nat) :
    ((List.range n).map f).zipIdx = (List.range n).map fun j => (f j, j) := by
  apply List.ext_getElem <;> simp

theorem value_twoToLength {α : Ty} (l : List α.Value) : twoToLength.value l = 2 ^ l.length := by
  show (l.map (fun _ => false) ++ [true]).foldr (fun b higher => b.toNat + 2 * higher) 0 = _
  induction l <;> grind

theorem value_indices {α : Ty} (l : List α.Value) : indices.value l = List.range l.length :=
  (List.zipIdx_map_snd 0 l).trans List.range_eq_range'.symm

theorem value_label {N : Nat} (r : Rule N) (w : Description N) :
    label.value (no_index (r.encode, w.toNat)) = r.label w := by
  show r.table.getD (((r.reads.map Fin.val).map w.toNat.testBit).foldr _ 0) false = _
  simp [Rule.label, Rule.row, List.foldr_map, BitVec.testBit_toNat]

theorem value_extend (c : LocalContext) (x : c.X) :
    extend.value (c.ask x) = LocalContext.encode { c with S := withPositive c.S x } := by
  simp only [LocalContext.encode, withPositive, List.map_append]; rfl

-- From here on a subroutine is known by its lemma, and must not be run by the unifier.
attribute [local irreducible] Program.value

theorem value_recoverPositives (c cPlus : Nat → Nat) (m : Nat) :
    recoverPositives.value ((List.range (m + 2)).map cPlus, (List.range (m + 1)).map c) =
      (List.range (m + 1)).map fun j => (recoverSplit c cPlus j).1 := by
  have levels : ((List.range (m + 2)).map cPlus).zip ((List.range (m + 1)).map c) =
      (List.range (m + 1)).map fun j => (cPlus j, c j) := by
    apply List.ext_getElem <;> simp
  have state j : (List.range (j + 1)).foldl (fun b i => c i - (cPlus i - b)) 0 =
      (recoverSplit c cPlus j).2 := by
    induction j with
    | zero => rfl
    | succ j ih => rw [List.range_succ, List.foldl_append, ih]; rfl
  unfold_routine recoverPositives
  rw [levels, zipIdx_map_range, List.map_map]
  refine List.map_congr_left fun j hj => ?_
  have : min j (m + 1) = j := by grind
  cases j <;> simp [← List.map_take, List.foldl_map, this, state, recoverSplit]

theorem value_levelWeights (c : Nat → Nat) (a b m : Nat) :
    levelWeights.value ((List.range (m + 1)).map c, a, b) =
      (List.range (m + 1)).map (levelWeight a b m c) := by
  unfold_routine levelWeights
  rw [zipIdx_map_range, List.map_map]
  refine List.map_congr_left fun j hj => ?_
  have : min j (m + 1) = j := by grind
  simp [List.map_const', -List.map_take, -List.map_drop, levelWeight, this]

theorem value_profileQuotient (c cPlus : Nat → Nat) (a b m : Nat) :
    profileQuotient.value (((List.range (m + 2)).map cPlus, (List.range (m + 1)).map c), a, b) =
      (scaledSum a b m fun j => (recoverSplit c cPlus j).1, scaledSum a b m c) := by
  unfold_routine profileQuotient
  simp -index only [value_recoverPositives, value_levelWeights, scaledSum]

theorem value_locateLevel (weight : Nat → Nat) {n r : Nat}
    (hr : r < ((List.range n).map weight).sum) :
    locateLevel.value ((List.range n).map weight, r) = pickWeighted weight (List.range n) r := by
  have count n : ∀ start r, r < ((List.range' start n).map weight).sum →
      pickWeighted weight (List.range' start n) r = start +
        (List.range n).countP fun j =>
          (((List.range' start n).map weight).take (j + 1)).sum ≤ r := by
    induction n with
    | zero => simp
    | succ n ih =>
      intro start r hr
      simp only [List.range'_succ, List.map_cons, List.sum_cons, pickWeighted,
        List.take_succ_cons] at hr ⊢
      split
      · rw [List.countP_eq_zero.mpr (by grind)]; rfl
      · rw [ih _ _ (by omega), List.range_succ_eq_map, List.countP_cons_of_pos (by grind),
          List.countP_map, Nat.add_right_comm, Nat.add_assoc]
        congr 3; grind
  have := count n 0 r
  rw [← List.range_eq_range'] at this
  rw [this hr]
  unfold_routine locateLevel
  show (select ((indices (α := .nat)).value ((List.range n).map weight))
    (fun j => (((List.range n).map weight).take (j + 1)).sum.ble r) fun j => j).length = _
  simp [select_eq, value_indices, List.countP_eq_length_filter, ← Nat.ble_eq]

theorem value_withErrors (c : LocalContext) (j : Nat) :
    withErrors.value (no_index ((descriptions c.N).map BitVec.toNat, c.encode.2, j)) =
      (level c.h c.S j).map BitVec.toNat := by
  unfold_routine withErrors
  show select ((descriptions c.N).map BitVec.toNat) (fun w =>
    (select (c.S.map fun (x, y) => ((c.rule x).encode, y))
      (fun ex => negate (@decide _ (Bool.decEq (label.value (ex.1, w)) ex.2))) (·.2)).length = j)
    (fun w => w) = _
  simp only [select_eq, negate_eq, List.filter_map, Function.comp_def, value_label, List.map_id',
    List.length_map, level, errors, List.countP_eq_length_filter]
  rfl

theorem value_countLevels (c : LocalContext) :
    countLevels.value ((descriptions c.N).map BitVec.toNat, c.encode.2) =
      (List.range (c.m + 1)).map (profile c.h c.S) := by
  unfold_routine countLevels
  simp only [value_withErrors, List.length_map, length_level, value_indices, List.singleton_append,
    List.length_cons]
  exact congrArg (fun m => (List.range (m + 1)).map (profile c.h c.S)) (List.length_map _)

theorem value_countSolutions (N : Nat) (Γ : Formula) :
    countSolutions.value ((descriptions N).map BitVec.toNat, Γ) = modelCount N Γ := by
  unfold_routine countSolutions
  show (select ((descriptions N).map BitVec.toNat) (fun w => negate (someOf Γ fun clause =>
    negate (someOf clause fun literal => w.testBit literal.1 = literal.2))) fun w => w).length = _
  simp only [select_eq, negate_eq, someOf_eq, List.filter_map, List.length_map, modelCount,
    List.countP_eq_length_filter, satisfies, List.all_eq_not_any_not]
  rfl

theorem value_buildFormula (c : LocalContext) :
    buildFormula.value c.encode = (List.range c.N, contextFormula c.rule c.S) := by
  have clause (reads : List (Fin c.N)) : ∀ row k, excludeRow reads (row / 2 ^ k) =
      ((reads.map Fin.val).zipIdx k).map fun (i, k) => (i, !row.testBit k) := by
    induction reads with
    | nil => simp [excludeRow]
    | cons i rest ih =>
      intro row k
      rw [excludeRow, Nat.div_div_eq_div_mul, ← Nat.pow_succ, ih]
      simp only [List.map_cons, List.zipIdx_cons, Nat.testBit_eq_decide_div_mod_eq]
      rcases Nat.mod_two_eq_zero_or_one (row / 2 ^ k) with h | h <;> rw [h] <;> rfl
  have clause reads row := Nat.div_one row ▸ clause reads row 0
  unfold_routine buildFormula
  show (c.encode.1, (c.encode.2.map fun (ex : (List Nat × List Bool) × Bool) =>
    select ex.1.2.zipIdx (fun entry => negate (@decide _ (Bool.decEq entry.1 ex.2))) fun entry =>
      ex.1.1.zipIdx.map fun (i, k) => (i, negate (entry.2.testBit k))).flatten) = _
  simp only [select_eq, negate_eq, LocalContext.encode, List.map_map, contextFormula, clause]
  rfl

theorem value_dropUnused (N : Nat) (Γ : Formula) :
    dropUnused.value (List.range N, Γ) =
      (List.range (usedVariables N Γ).length, Γ.map (renameClause (usedVariables N Γ))) := by
  let run (used : List Nat) : Ty.formula.Value := ((indices (α := .nat)).value used,
    Γ.map fun clause => (used.zipIdx.map fun (i, k) =>
      select [false, true] (fun b => someOf clause (· = (i, b))) fun b => (k, b)).flatten)
  unfold_routine dropUnused
  show run (select (List.range N)
    (fun i => someOf Γ fun clause => someOf clause (·.1 = i)) fun i => i) = _
  simp only [run, someOf_equal]
  simp only [select_eq, someOf_eq, List.map_id', value_indices]
  rfl

theorem value_dropRepeated (n : Nat) (Γ : Formula) :
    dropRepeated.value (List.range n, Γ) = (List.range n, dropRepeats (sortClauses n Γ)) := by
  let run (sorted : Formula) :=
    sorted.take 1 ++ select (sorted.zip (sorted.drop 1)) (fun p => negate (p.1 = p.2)) (·.2)
  let pass (marked : List (Clause × Bool)) :=
    (marked.filter (!·.2) ++ marked.filter (·.2)).map (·.1)
  unfold_routine dropRepeated
  show (List.range n, run ((literals n).foldl
    (fun l literal => pass (l.map fun clause => (clause, someOf clause (· = literal)))) Γ)) = _
  simp only [run, pass, someOf_equal, select_eq, negate_eq, List.filter_map, List.map_append,
    List.map_map, Function.comp_def, List.map_id', dropRepeats, sortClauses, ne_eq, decide_not]

theorem value_reduceContext (c : LocalContext) :
    reduceContext.value c.encode =
      let Γ := contextFormula c.rule c.S
      let n := (usedVariables c.N Γ).length
      ((List.range n, reduce c.N Γ), 2 ^ (c.N - n)) := by
  have built : buildFormula.value (no_index (c.encode.1, c.encode.2)) = _ := value_buildFormula c
  unfold_routine reduceContext
  simp -index only [built, value_dropUnused, value_dropRepeated, value_twoToLength]
  simp only [List.length_drop, List.length_range, reduce, LocalContext.encode]

theorem value_isLarge (n : Nat) (Γ : Formula) :
    isLarge.value (List.range n, Γ) = true ↔ 4 ≤ n ∧ 2 ≤ Γ.length := by
  unfold_routine isLarge
  simp

end Bayesicl.Programs
