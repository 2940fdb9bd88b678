import Bayesicl.Lemmas.Programs.Encoded

/-!
# Circuits

A circuit on $N$ bits is a list of rules, in which rule $i$ defines bit $N + i$ from earlier ones.
Each description extends in just one way to the wires, so adding them changes no count.
-/

namespace Bayesicl.Encoded

variable {κ N w : Nat} {G G' : List Rule} {g : Rule} {P : Nat → Rule → Prop}

/-- Each gate has a property, together with the position of its wire. -/
abbrev Gates (P : Nat → Rule → Prop) (N : Nat) (G : List Rule) : Prop :=
  ∀ gate ∈ G.zipIdx N, P gate.2 gate.1

theorem gates_cons : Gates P N (g :: G) ↔ P N g ∧ Gates P (N + 1) G := List.forall_mem_cons

theorem gates_append : Gates P N (G ++ G') ↔ Gates P N G ∧ Gates P (N + G.length) G' := by
  rw [Gates, List.zipIdx_append, List.forall_mem_append]

theorem gates_iff : Gates P N G ↔ ∀ i (_ : i < G.length), P (N + i) G[i] := by
  simp only [Gates, List.forall_mem_iff_forall_getElem, List.getElem_zipIdx, List.length_zipIdx]

/-- The wire holds the label of its gate. -/
abbrev Holds (w wire : Nat) (g : Rule) : Prop := w.testBit wire = label g w

/-- The property looks at no bit from position $N$ on. -/
def LooksBelow (N : Nat) (Q : Nat → Bool) : Prop :=
  ∀ v w, (∀ i < N, v.testBit i = w.testBit i) → Q v = Q w

private theorem count_gate {Q : Nat → Bool} (hg : IsLocal κ N g) (hQ : LooksBelow N Q) :
    (List.range (2 ^ (N + 1))).countP (fun w => Holds w N g && Q w) =
      (List.range (2 ^ N)).countP Q := by
  rw [Nat.two_pow_succ, List.range_add, List.countP_append, List.countP_map,
    List.countP_eq_countP_filter_add _ Q (label g · = false), List.countP_filter,
    List.countP_filter]
  congr 1 <;> refine List.countP_congr fun w hw => ?_ <;>
    have unset := Nat.testBit_lt_two_pow (List.mem_range.mp hw)
  · simp [Holds, unset, and_comm]
  · have low i (hi : i < N) := Nat.testBit_two_pow_add_gt hi w
    simp [Holds, Nat.testBit_two_pow_add_eq, unset, hg.label_congr low, hQ _ _ low, and_comm]

/-- Wires change no count. -/
theorem count_circuit {Q : Nat → Bool} (hG : Gates (IsLocal κ) N G) (hQ : LooksBelow N Q) :
    (List.range (2 ^ (N + G.length))).countP (fun w => Gates (Holds w) N G && Q w) =
      (List.range (2 ^ N)).countP Q := by
  induction G generalizing N Q with
  | nil => simp [Gates]
  | cons g G ih =>
    obtain ⟨hg, hG⟩ := gates_cons.mp hG
    rw [← count_gate hg hQ, ← ih hG, List.length_cons, Nat.add_assoc, Nat.add_comm 1]
    · refine List.countP_congr fun w _ => ?_
      simp only [Bool.and_eq_true, decide_eq_true_eq, gates_cons, and_left_comm, and_assoc]
    · intro v w same
      have low i (hi : i < N) := same i (by omega)
      simp only [Holds, same N (by omega), hg.label_congr low, hQ _ _ low]

theorem IsLocal.label_map (h : IsLocal κ N g) (f : Bool → Bool) (w : Nat) :
    label (g.1, g.2.map f) w = f (label g w) := by
  simp [label, h.row_lt w]

/-- The rule that gives 0 just where a wire holds the label of its gate. -/
def check (wire : Nat) (g : Rule) : Rule := (g.1 ++ [wire], g.2 ++ g.2.map (!·))

theorem IsLocal.check (h : IsLocal κ N g) : IsLocal (κ + 1) (N + 1) (check N g) := by
  obtain ⟨_, _, _, _⟩ := h
  refine ⟨?_, ?_, ?_, ?_⟩ <;> simp only [Encoded.check] <;> grind

theorem IsLocal.label_check (h : IsLocal κ N g) (wire w : Nat) :
    label (Encoded.check wire g) w = false ↔ Holds w wire g := by
  have row (l : List Bool) b : ofBits (l ++ [b]) = ofBits l + 2 ^ l.length * b.toNat := by
    induction l <;> grind [ofBits]
  cases hb : w.testBit wire <;>
    simp [label, Encoded.check, Holds, row, hb, ← h.2.2.1, List.getElem?_append, h.row_lt w]

/-- How many of $n$ wires in a row hold 1. -/
def ones (w first n : Nat) : Nat := (List.range n).countP fun i => w.testBit (first + i)

theorem ones_succ (w first n : Nat) :
    ones w first (n + 1) = ones w first n + (w.testBit (first + n)).toNat := by
  rw [ones, List.range_succ, List.countP_append, List.countP_singleton]
  cases w.testBit (first + n) <;> rfl

end Bayesicl.Encoded
