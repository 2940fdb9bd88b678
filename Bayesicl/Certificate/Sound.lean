import Bayesicl.Certificate.Size
import Bayesicl.Theory.Profile

/-!
# The quick evaluation agrees with the definitions

Each mask holds the descriptions that its name says, so `mass` is a sum of weights. The result is
`Certificate.sound`, which every file from `bayesicl predict --certificate` applies.
-/

namespace Bayesicl.Certificate

variable {N : Nat}

theorem testBit_everything (w : Nat) : (everything N).testBit w = decide (w < 2 ^ N) :=
  Nat.testBit_two_pow_sub_one _ _

theorem testBit_column (i n w : Nat) :
    (column i n).testBit w = (decide (w < 2 ^ n) && w.testBit i) := by
  induction n generalizing w with
  | zero => simp +contextual [column]
  | succ n ih =>
    by_cases hlow : w < 2 ^ n
    · have := Nat.testBit_lt_two_pow hlow
      grind [column]
    obtain ⟨v, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt hlow)
    by_cases hv : v < 2 ^ n
    · have := Nat.testBit_two_pow_mul_add 1 hv i
      have := Nat.testBit_one_eq_true_iff_self_eq_zero (i := i - n)
      have (h : n ≤ i) := Nat.testBit_lt_two_pow
        (Nat.lt_of_lt_of_le hv (Nat.pow_le_pow_right Nat.two_pos h))
      grind [column, testBit_everything]
    · grind [column, testBit_everything]

theorem getD_halve (choice row : Nat) (table : List Nat) :
    (halve choice table).getD row 0 =
      choose choice (table.getD (2 * row) 0) (table.getD (2 * row + 1) 0) := by
  fun_induction halve choice table generalizing row with
  | case1 => simp [choose]
  | case2 => cases row <;> simp [choose, Nat.mul_succ]
  | case3 _ _ _ ih => cases row with
    | zero => rfl
    | succ row => exact ih row

theorem testBit_lookUp (reads : List (Fin N)) (table : List Nat) (w : Description N) :
    (lookUp reads table).testBit w.toNat =
      (table.getD (reads.foldr (fun i higher => w[i].toNat + 2 * higher) 0) 0).testBit w.toNat := by
  induction reads generalizing table with
  | nil => rfl
  | cons i reads ih =>
    have hbit : (column i N).testBit w.toNat = w[i] := by
      simp [testBit_column, w.isLt, BitVec.getElem_eq_testBit_toNat]
    rw [lookUp, ih, getD_halve, List.foldr_cons]
    simp only [choose, Nat.testBit_xor, Nat.testBit_and, hbit]
    cases w[i] <;> simp [Nat.add_comm]

theorem testBit_cond (y : Bool) (w : Description N) :
    (cond y (everything N) 0).testBit w.toNat = y := by
  cases y <;> simp [testBit_everything, w.isLt]

theorem testBit_positives (x : Rule N) (w : Description N) :
    (positives x).testBit w.toNat = x.label w := by
  rw [positives, testBit_lookUp, ← Rule.row, Rule.label]
  simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
  cases x.table[x.row w]? <;> simp [testBit_cond]

/-- The counter of the description $w$. -/
def counter (w : Nat) : List Nat → Nat
  | [] => 0
  | digit :: higher => (digit.testBit w).toNat + 2 * counter w higher

theorem counter_increment (w carry : Nat) (digits : List Nat) :
    counter w (increment carry digits) = counter w digits + (carry.testBit w).toNat := by
  fun_induction increment carry digits <;> grind [counter, Bool.toNat]

theorem counter_errorDigits (S : Context (Rule N)) (w : Description N) :
    counter w.toNat (errorDigits S) = errors (localClass id) S w := by
  induction S with
  | nil => rfl
  | cons e S ih =>
    simp only [errorDigits, counter_increment, ih, Nat.testBit_xor, testBit_positives,
      testBit_cond, errors, List.countP_cons, localClass, id]
    grind [Bool.toNat]

theorem testBit_withCount (w mask j : Nat) (digits : List Nat) :
    (withCount mask j digits).testBit w = (mask.testBit w && counter w digits = j) := by
  induction digits generalizing mask j <;> grind [withCount, counter, Bool.toNat]

theorem size_withCount (S : Context (Rule N)) (mask j : Nat) :
    size N (withCount (everything N) j (errorDigits S) &&& mask) =
      (level (localClass id) S j).countP fun w => mask.testBit w.toNat := by
  rw [size_eq (by grind [testBit_withCount, testBit_everything]), level, List.countP_filter,
    descriptions, List.countP_map]
  refine List.countP_congr fun w hw => ?_
  have hlt := List.mem_range.mp hw
  simp [testBit_withCount, testBit_everything, ← counter_errorDigits, Nat.mod_eq_of_lt hlt, hlt,
    and_comm]

theorem mass_eq (η : Rat) (S : Context (Rule N)) (mask : Nat) :
    mass η S mask = ∑ w ∈ descriptions N,
      weight (localClass id) η S w * if mask.testBit w.toNat = true then 1 else 0 := by
  simp only [sum_weight_mul, mass, size_withCount, sum_indicator, Bool.decide_eq_true]

theorem mass_everything (η : Rat) (S : Context (Rule N)) :
    mass η S (everything N) = totalWeight (localClass id) η S := by
  rw [mass_eq]
  exact sum_congr fun w _ => by simp [testBit_everything, w.isLt]

theorem mass_positives_div (η : Rat) (S : Context (Rule N)) (x : Rule N) :
    mass η S (positives x) / mass η S (everything N) = posteriorMean (localClass id) η S x := by
  rw [mass_everything, mass_eq, posteriorMean, prob, expect_posterior]
  simp only [testBit_positives]
  rfl

/-- If the check passes, then the posterior exists and each row holds the true values. -/
theorem sound {η : Rat} {S : Context (Rule N)} {answers : List (Rule N × Rat × Rat × Bool)}
    (hcheck : check η S answers = true) :
    0 < totalWeight (localClass id) η S ∧ ∀ x p pHat y, (x, p, pHat, y) ∈ answers →
      posteriorMean (localClass id) η S x = p ∧ predictive (localClass id) η S x = pHat ∧
        bayes (localClass id) η S x = y := by
  simp only [check, mass_positives_div, Bool.and_eq_true, decide_eq_true_eq,
    List.all_eq_true] at hcheck
  refine ⟨mass_everything η S ▸ hcheck.1, fun x p pHat y hrow => ?_⟩
  have hvalues := hcheck.2 _ hrow
  dsimp only at hvalues
  obtain ⟨⟨rfl, rfl⟩, hbayes⟩ := hvalues
  exact ⟨rfl, rfl, hbayes⟩

end Bayesicl.Certificate
