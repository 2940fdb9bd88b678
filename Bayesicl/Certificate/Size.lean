import Bayesicl.Certificate.Evaluation

/-!
# Counting the bits of a mask

`size` counts the set bits of a number below $2^{2^N}$.
-/

namespace Bayesicl.Certificate

variable {gap : Nat}

theorem comb_succ (hgap : 2 ≤ gap) (teeth : Nat) :
    comb gap (teeth + 1) = 2 ^ gap * comb gap teeth + 1 := by
  obtain ⟨d, hd⟩ : ∃ d, 2 ^ gap = d + 2 + 1 :=
    ⟨2 ^ gap - 3, by have := Nat.pow_le_pow_right Nat.two_pos hgap; omega⟩
  have hmod : (d + 2 + 1) ^ teeth % (d + 2) = 1 := by simp [Nat.pow_mod]
  have hsplit := Nat.div_add_mod ((d + 2 + 1) ^ teeth) (d + 2)
  simp only [comb, Nat.pow_mul, hd, Nat.add_sub_cancel, Nat.pow_succ]
  generalize (d + 2 + 1) ^ teeth / (d + 2) = q at *
  rw [← hsplit, hmod]
  apply Nat.div_eq_of_lt_le <;> grind

theorem and_comb_succ (hgap : 2 ≤ gap) (mask teeth : Nat) :
    mask &&& comb gap (teeth + 1) = 2 ^ gap * (mask >>> gap &&& comb gap teeth) + mask % 2 := by
  have hone : 1 < 2 ^ gap := Nat.one_lt_two_pow (by omega)
  rw [← Nat.div_add_mod (mask &&& _) (2 ^ gap), Nat.and_div_two_pow, Nat.and_mod_two_pow,
    comb_succ hgap, Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt hone,
    Nat.mod_eq_of_lt hone, Nat.and_one_is_mod, Nat.shiftRight_eq_div_pow,
    Nat.mod_mod_of_dvd _ (Nat.pow_dvd_pow 2 (show 1 ≤ gap by omega))]
  rfl

/-- Casting out $2^{\mathrm{gap}} - 1$ counts the bits under the comb. -/
theorem and_comb_mod (hgap : 2 ≤ gap) (mask teeth : Nat) :
    (mask &&& comb gap teeth) % (2 ^ gap - 1) =
      (List.range teeth).countP (fun k => mask.testBit (gap * k)) % (2 ^ gap - 1) := by
  have hfour := Nat.pow_le_pow_right Nat.two_pos hgap
  induction teeth generalizing mask with
  | zero => simp [comb, Nat.div_eq_of_lt (show 1 < 2 ^ gap - 1 by omega)]
  | succ teeth ih =>
    have hcast (n r : Nat) : (2 ^ gap * n + r) % (2 ^ gap - 1) = (n + r) % (2 ^ gap - 1) := by
      rw [← Nat.mul_add_mod (2 ^ gap - 1) n (n + r), ← Nat.add_assoc, ← Nat.succ_mul,
        show Nat.succ (2 ^ gap - 1) = 2 ^ gap by omega]
    rw [and_comb_succ hgap, hcast, ← Nat.mod_add_mod, ih, Nat.mod_add_mod, List.range_succ_eq_map,
      List.countP_cons, List.countP_map]
    congr 2
    · exact List.countP_congr fun k _ => by simp [Nat.mul_succ, Nat.add_comm]
    · simp only [Nat.mul_zero, Nat.testBit_zero, decide_eq_true_eq]; split <;> omega

/-- Counting residue class by residue class. -/
theorem sum_countP_stride (p : Nat → Bool) (teeth : Nat) :
    ((List.range gap).map fun r => (List.range teeth).countP fun k => p (r + gap * k)).sum =
      (List.range (gap * teeth)).countP p := by
  induction teeth with
  | zero => simp [List.map_const']
  | succ teeth ih =>
    rw [Nat.mul_succ, List.range_add (n := gap * teeth), List.countP_append, ← ih, List.countP_map]
    simp only [List.range_succ, List.countP_append, List.countP_singleton]
    induction List.range gap <;> grind

theorem size_eq {N mask : Nat} (hmask : ∀ w, 2 ^ N ≤ w → mask.testBit w = false) :
    size N mask = (List.range (2 ^ N)).countP mask.testBit := by
  unfold size
  split
  · simp [*, List.countP_eq_zero.mpr]
  have hfew : 2 ^ N / (N + 2) + 1 < 2 ^ (N + 2) - 1 := by
    have := Nat.div_le_self (2 ^ N) (N + 2)
    have := Nat.two_pow_pos N
    have := Nat.pow_add 2 N 2
    omega
  have hexact (p : Nat → Bool) := Nat.mod_eq_of_lt (Nat.lt_of_le_of_lt
    (List.countP_le_length (p := p)) (Nat.lt_of_le_of_lt (Nat.le_of_eq List.length_range) hfew))
  simp only [and_comb_mod (Nat.le_add_left 2 N), hexact, Nat.testBit_shiftRight]
  obtain ⟨spare, hspare⟩ := Nat.exists_eq_add_of_le
    (Nat.le_of_lt (Nat.lt_mul_div_succ (2 ^ N) (show 0 < N + 2 by omega)))
  rw [sum_countP_stride, hspare, List.range_add, List.countP_append]
  simp +contextual [hmask]

end Bayesicl.Certificate
