import Bayesicl.Lemmas.Counting.Profile
import Bayesicl.Lemmas.Programs.Runs

/-!
# Contexts as programs see them

A program that builds a context and hands it to a counter works on plain lists, and a description is
a number. Any such list of local rules is the encoding of a `LocalContext`, so the counter's promise
covers it.
-/

namespace Bayesicl

/-- The number with these bits, lowest first. -/
def ofBits (l : List Bool) : Nat := l.foldr (fun b higher => b.toNat + 2 * higher) 0

theorem ofBits_cons (b : Bool) (l : List Bool) : ofBits (b :: l) = b.toNat + 2 * ofBits l := rfl

theorem testBit_ofBits (l : List Bool) (k : Nat) : (ofBits l).testBit k = l.getD k false := by
  induction l generalizing k with
  | nil => exact Nat.zero_testBit k
  | cons b l ih =>
    have := b.toNat_le
    cases k with
    | zero => cases b <;> simp [ofBits_cons]
    | succ k => rw [Nat.testBit_succ, ofBits_cons, show _ / 2 = ofBits l by omega, ih]; rfl

theorem ofBits_lt (l : List Bool) : ofBits l < 2 ^ l.length :=
  Nat.lt_pow_two_of_testBit _ fun k hk => by simp [testBit_ofBits, hk]

/-- The positions that a rule reads, and its table. -/
abbrev Encoded.Rule := List Nat × List Bool

namespace Encoded

variable {κ N t : Nat} {r : Rule} {S : List (Rule × Bool)}

/-- The label that a rule gives under the description `w`. -/
def label (r : Rule) (w : Nat) : Bool := r.2.getD (ofBits (r.1.map w.testBit)) false

/-- $e_S(w)$. -/
def errors (S : List (Rule × Bool)) (w : Nat) : Nat := S.countP fun ex => label ex.1 w != ex.2

/-- The descriptions with $j$ errors. -/
def level (N : Nat) (S : List (Rule × Bool)) (j : Nat) : List Nat :=
  (List.range (2 ^ N)).filter fun w => errors S w = j

/-- The rule is $\kappa$-local, and reads only positions below $N$. -/
def IsLocal (κ N : Nat) (r : Rule) : Prop :=
  r.1.Nodup ∧ r.1.length ≤ κ ∧ r.2.length = 2 ^ r.1.length ∧ ∀ i ∈ r.1, i < N

theorem IsLocal.mono {κ' N' : Nat} (h : IsLocal κ N r) (hκ : κ ≤ κ') (hN : N ≤ N') :
    IsLocal κ' N' r := by grind [IsLocal]

theorem IsLocal.row_lt (h : IsLocal κ N r) (w : Nat) : ofBits (r.1.map w.testBit) < r.2.length := by
  simpa [h.2.2.1] using ofBits_lt (r.1.map w.testBit)

theorem IsLocal.label_congr (h : IsLocal κ N r) {v w : Nat}
    (same : ∀ i < N, v.testBit i = w.testBit i) : label r v = label r w := by
  rw [label, label, List.map_congr_left fun i hi => same i (h.2.2.2 i hi)]

theorem IsLocal.small (h : IsLocal κ N r) (ht : N + 2 ^ κ ≤ t) : Ty.rule.Small t r := by
  have := Nat.pow_le_pow_right Nat.two_pos h.2.1
  have := Nat.lt_two_pow_self (n := κ)
  exact ⟨Ty.small_list (by have := h.2.1; omega) fun i hi =>
    Ty.small_of_le (by have := h.2.2.2 i hi; omega), Ty.small_bits (by rw [h.2.2.1]; omega)⟩

end Encoded

namespace LocalContext

variable (c : LocalContext)

theorem isLocal_encode : ∀ ex ∈ c.encode.2, Encoded.IsLocal c.κ c.N ex.1 :=
  List.forall_mem_map.mpr fun ex _ =>
    have ⟨nodup, reads, table⟩ := c.isLocal ex.1
    ⟨List.pairwise_map.mpr (nodup.imp (mt Fin.ext)), by simpa [Rule.encode],
      by simpa [Rule.encode], by simp [Rule.encode]⟩

theorem length_encode : List.length c.encode.2 = c.m := List.length_map _

theorem small {t : Nat} (ht : c.N + c.m + 2 ^ c.κ ≤ t) : Ty.context.Small t c.encode :=
  have := Nat.two_pow_pos c.κ
  ⟨Ty.small_range (by omega), Ty.small_list (by rw [c.length_encode]; omega) fun ex h =>
    ⟨(c.isLocal_encode ex h).small (by omega), trivial⟩⟩

theorem level_encode (j : Nat) :
    Encoded.level c.N c.encode.2 j = (level c.h c.S j).map BitVec.toNat := by
  have same (w : Description c.N) : Encoded.errors c.encode.2 w.toNat = errors c.h c.S w := by
    refine List.countP_map.trans (List.countP_congr fun ex _ => ?_)
    simp [Encoded.label, ofBits, localClass, Rule.label, Rule.row, Rule.encode, List.foldr_map,
      BitVec.testBit_toNat]
  simp only [Encoded.level, range_two_pow, List.filter_map, Function.comp_def, same, level]

theorem profile_encode (j : Nat) : (Encoded.level c.N c.encode.2 j).length = profile c.h c.S j := by
  rw [level_encode, List.length_map, length_level]

/-- Local rules with labels are a context. -/
theorem exists_encode {κ N : Nat} {S : List (Encoded.Rule × Bool)}
    (h : ∀ ex ∈ S, Encoded.IsLocal κ N ex.1) :
    ∃ c : LocalContext, c.κ = κ ∧ c.N = N ∧ c.m = S.length ∧ c.encode = (List.range N, S) := by
  let rule (x : { r // Encoded.IsLocal κ N r }) : Rule N := ⟨x.1.1.pmap Fin.mk x.2.2.2.2, x.1.2⟩
  refine ⟨⟨κ, N, _, rule, fun x => ⟨?_, by simpa [rule] using x.2.2.1,
    by simpa [rule] using x.2.2.2.1⟩, S.pmap (fun ex h => (⟨ex.1, h⟩, ex.2)) h⟩, rfl, rfl,
    List.length_pmap, ?_⟩
  · exact x.2.1.pmap _ fun _ _ _ _ ne same => ne (Fin.mk.inj same)
  · simp [encode, Rule.encode, rule, List.map_pmap]

end LocalContext

end Bayesicl
