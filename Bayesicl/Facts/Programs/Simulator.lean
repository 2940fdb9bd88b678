import Bayesicl.Lemmas.Programs.Runs
import Bayesicl.Spec.Programs.Simulator
import Bayesicl.Steps.Algorithms.Programs.Values

/-!
# The simulator runs a machine at a polynomial cost

One step is a program without loops. A step pushes a bounded number of symbols, so the stacks grow
linearly, and the fuel stops doubling before it is twice the steps that the machine takes.
-/

namespace Bayesicl
open Program Programs

variable {Γ α : Ty} {stacks symbols labels states : Nat}

/-- Stacks as a value of the language. -/
def encodeStacks (s : Fin stacks → List (Fin symbols)) : List (List Nat) :=
  List.ofFn fun k => (s k).map (·.val + 1)

/-- A snapshot as a value of the language. -/
def Snapshot.encode (now : Snapshot stacks symbols labels states) : snapshot.Value :=
  (now.label.elim 0 (·.val + 1), now.state.val, encodeStacks now.contents)

/-- A bound on the symbols that a block pushes. -/
def Block.pushes : Block stacks symbols labels states → Nat
  | push _ _ rest => rest.pushes + 1
  | peek _ _ rest | pop _ _ rest | change _ rest => rest.pushes
  | branch _ yes no => yes.pushes + no.pushes
  | jump _ | halt => 0

theorem Block.length_run_le (block : Block stacks symbols labels states) (q s) (k : Fin stacks) :
    ((block.run q s).contents k).length ≤ (s k).length + block.pushes := by
  induction block generalizing q s <;> simp only [run, pushes]
  case push ih | peek ih | pop ih | change ih => exact Nat.le_trans (ih ..) (by grind)
  all_goals grind

namespace Machine

variable (M : Machine) (word : List Bool)

theorem after_of_halted {m n : Nat} (halted : (M.after word m).label = none) (h : m ≤ n) :
    M.after word n = M.after word m := by
  induction h with
  | refl => rfl
  | step _ ih => simp only [after, ih, halted]

/-- The stacks grow linearly. -/
theorem exists_growth : ∃ d, ∀ word n k,
    ((M.after word n).contents k).length ≤ word.length + n * d := by
  have ⟨d, hd⟩ : ∃ d, ∀ label ∈ List.finRange M.labels, (M.block label).pushes ≤ d := by
    induction List.finRange M.labels with
    | nil => exact ⟨0, nofun⟩
    | cons label _ ih => exact ih.elim fun d _ => ⟨d + (M.block label).pushes, by grind⟩
  refine ⟨d, fun word n k => ?_⟩
  induction n with
  | zero => grind [after]
  | succ n ih =>
    simp only [after, Nat.succ_mul]
    split
    next label _ =>
      have := hd label (List.mem_finRange _)
      exact Nat.le_trans (Block.length_run_le ..) (by omega)
    next => omega

end Machine

namespace Programs

theorem value_listOf (l : List (Program Γ α)) (x : Γ.Value) :
    (listOf l).value x = l.map (·.value x) := by
  induction l with
  | nil => rfl
  | cons P l ih => exact congrArg (P.value x :: ·) ih

theorem isPlain_listOf (l : List (Program Γ α)) :
    (listOf l).isPlain = true ↔ ∀ P ∈ l, P.isPlain = true := by
  induction l <;> simp [listOf, isPlain, *]

private theorem value_lookup {n : Nat} (f : Fin n → Nat) (i : Fin n) :
    (lookup f).value i.val = f i := by
  unfold_routine lookup
  simp [value_listOf, Program.value]

private theorem value_lookupTop (next : Fin states → Option (Fin symbols) → Fin states) (q)
    (stack : List (Fin symbols)) :
    (lookupTop next).value (q.val, stack.map (·.val + 1)) = (next q stack.head?).val := by
  unfold_routine lookupTop
  cases stack <;> simp [value_listOf, Program.value]

private theorem value_stackAt (k : Fin stacks) (s : Fin stacks → List (Fin symbols)) :
    (stackAt k).value (encodeStacks s) = (s k).map (·.val + 1) := by
  unfold_routine stackAt
  simp [encodeStacks]

private theorem value_replaceStack (k : Fin stacks) (s : Fin stacks → List (Fin symbols))
    (change : List (Fin symbols) → List (Fin symbols)) :
    (replaceStack k).value (encodeStacks s, (change (s k)).map (·.val + 1)) =
      encodeStacks fun i => if i = k then change (s i) else s i := by
  unfold_routine replaceStack
  refine List.ext_getElem (by simp [encodeStacks]) fun i _ _ => ?_
  by_cases h : i = k <;> simp [encodeStacks, Fin.ext_iff, h]

private theorem isPlain_lookup {n : Nat} (f : Fin n → Nat) : (lookup f).isPlain = true := by
  simp [lookup, isPlain, isPlain_listOf]

private theorem isPlain_lookupTop (next : Fin states → Option (Fin symbols) → Fin states) :
    (lookupTop next).isPlain = true := by
  simp [lookupTop, isPlain, isPlain_listOf]

private theorem isPlain_runBlock (block : Block stacks symbols labels states) :
    (runBlock block).isPlain = true := by
  induction block <;>
    simp [runBlock, isPlain, isPlain_lookup, isPlain_lookupTop, stackAt, replaceStack, *]

private theorem value_runBlock (block : Block stacks symbols labels states) (q s) :
    (runBlock block).value (q.val, encodeStacks s) = (block.run q s).encode := by
  induction block generalizing q s <;> unfold_routine runBlock <;>
    simp -index only [value_lookup, value_stackAt, value_lookupTop, Block.run]
  case push k symbol _ ih => exact value_replaceStack k s (symbol q :: ·) ▸ ih ..
  case pop k _ _ ih =>
    rw [← ih, ← value_replaceStack k s List.tail, List.drop_one, List.map_tail]
  case peek ih | change ih => exact ih ..
  case branch test _ _ yes no => cases test q; exact no ..; exact yes ..
  all_goals rfl

variable (M : Machine) {word : List Bool} {t : Nat}

private theorem runs_step (n : Nat) : (runLabels M (List.finRange M.labels)).Runs t
    (M.after word n).encode (M.after word (n + 1)).encode := by
  have plain l : (runLabels M l).isPlain = true := by
    induction l <;> simp [runLabels, isPlain, isPlain_runBlock, *]
  refine (Runs.plain (plain _)).cast ?_
  rw [Machine.after]
  obtain ⟨label, q, s⟩ := M.after word n
  have listed : ∀ here ∈ label, here ∈ List.finRange M.labels := fun _ _ => List.mem_finRange _
  generalize List.finRange M.labels = l at listed
  induction l with
  | nil => cases label; rfl; cases listed _ rfl
  | cons first l ih =>
    unfold_routine runLabels
    by_cases same : label = some first
    · simpa [same, Snapshot.encode] using value_runBlock (M.block first) q s
    · rw [ih (by grind)]
      cases label <;> simp_all [Snapshot.encode, Fin.val_inj]

private theorem runs_start : (startMachine M).Runs t word (M.after word 0).encode := by
  refine (Runs.plain ?_).cast ?_
  · simp [startMachine, isPlain, isPlain_listOf, apply_ite isPlain]
  · unfold_routine startMachine
    refine Prod.ext rfl (Prod.ext rfl ?_)
    dsimp only
    rw [value_listOf, List.map_ofFn]
    refine congrArg List.ofFn (funext fun i => ?_)
    by_cases h : i = M.input <;> simp [Machine.after, h, Program.value, Var.get]

private theorem runs_readOutput (now : Snapshot M.stacks M.symbols M.labels M.states) :
    (readOutput M).Runs t now.encode ((now.contents M.output).map M.read) := by
  refine (Runs.plain (by simp [readOutput, isPlain, isPlain_lookup, stackAt])).cast ?_
  unfold_routine readOutput
  simp -index only [Snapshot.encode, value_stackAt, List.map_map]
  refine List.map_congr_left fun a _ => ?_
  simp only [Function.comp, Nat.add_sub_cancel, value_lookup]
  cases M.read a <;> rfl

private theorem runs_steps (n : Nat) (fuel : List Bool)
    (small : ∀ k ≤ n + fuel.length, snapshot.Small t (M.after word k).encode) :
    (runSteps M).Runs t ((M.after word n).encode, fuel)
      (M.after word (n + fuel.length)).encode := by
  refine .only (Runs.loop (α := .bool) (l := fuel)
    (fun k now => now = (M.after word (n + k)).encode) .plain .plain rfl ?_) fun _ h => h
  rintro k hk _ rfl
  exact ⟨small _ (by omega), _, .call .plain (runs_step M _), rfl⟩

/-- What the simulator needs is linear in the word and in the steps. -/
theorem runs_simulate : ∃ d, ∀ word answer steps (rounds : List Bool) t,
    M.Outputs word answer steps → steps < 2 ^ rounds.length → word.length + d * (steps + 1) ≤ t →
      (simulate M).Runs t (word, rounds) answer := by
  obtain ⟨d, growth⟩ := M.exists_growth
  refine ⟨2 * d + 2 + (M.stacks + M.symbols + M.labels + M.states),
    fun word answer steps rounds t ⟨halted, output⟩ enough ht => ?_⟩
  have ht : word.length + 2 * steps * d + 2 * steps + 2 +
      (M.stacks + M.symbols + M.labels + M.states) ≤ t := by grind
  have small n (hn : n ≤ 2 * steps) : snapshot.Small t (M.after word n).encode := by
    have := Nat.mul_le_mul_right d hn
    refine ⟨Ty.small_of_le ?_, Ty.small_of_le (by simp only [Snapshot.encode]; omega),
      Ty.small_list (by simp [Snapshot.encode, encodeStacks]; omega) fun stack h => ?_⟩
    · simp only [Snapshot.encode]; cases (M.after word n).label <;> simp <;> omega
    · obtain ⟨k, rfl⟩ := List.mem_ofFn.mp h
      exact Ty.small_list (by have := growth word n k; simp; omega)
        (List.forall_mem_map.mpr fun _ _ => Ty.small_of_le (by omega))
  refine .andThen (Runs.loop (α := .bool) (l := rounds) (β := snapshot ⨯ .list .bool)
    (fun k state => ∃ n ≤ 2 * steps, state.1 = (M.after word n).encode ∧ state.2.length = n + 1 ∧
      ((M.after word n).label = none ∨ n + 1 = 2 ^ k))
    .plain (.pair (.call .plain (runs_start M)) .plain) ⟨0, Nat.zero_le _, rfl, rfl, .inr rfl⟩ ?_)
    fun (_, _) ⟨n, _, last, _, done⟩ => .call .plain ?_
  · rintro k _ ⟨_, fuel⟩ ⟨n, hn, rfl, (length : fuel.length = _), doubled⟩
    refine ⟨⟨small n hn, Ty.small_bits (by simp only; omega)⟩, ?_⟩
    have test : decide ((M.after word n).encode.1 = 0) = (M.after word n).label.isNone := by
      obtain ⟨_ | _, _, _⟩ := M.after word n <;> rfl
    by_cases stopped : (M.after word n).label = none
    · rw [Option.isNone_iff_eq_none.mpr stopped] at test
      exact ⟨_, .branch (.cast .plain test) (fun _ => .plain) (fun h => nomatch h),
        n, hn, rfl, length, .inl stopped⟩
    · have : n < steps :=
        Nat.lt_of_not_le fun h => stopped (M.after_of_halted word halted h ▸ halted)
      rw [Bool.eq_false_iff.mpr (mt Option.isNone_iff_eq_none.mp stopped)] at test
      exact ⟨(_, fuel ++ fuel), .branch (.cast .plain test) (fun h => nomatch h) fun _ =>
        .pair (.call .plain (runs_steps M n fuel fun _ _ => small _ (by omega))) .plain,
        n + fuel.length, by omega, rfl, by simp; omega, .inr (by grind)⟩
  · have same : M.after word n = M.after word steps := by
      rcases Nat.le_total steps n with h | h
      · exact M.after_of_halted word halted h
      · exact done.elim (fun done => (M.after_of_halted word done h).symm) fun _ => by congr; omega
    subst last
    exact output ▸ same ▸ runs_readOutput M _

end Programs

end Bayesicl
