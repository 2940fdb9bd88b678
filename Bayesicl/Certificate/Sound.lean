import Bayesicl.Certificate.Size
import Bayesicl.Lemmas.Counting.Profile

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

theorem testBit_cond (y : Bool) (w : Description N) :
    (cond y (everything N) 0).testBit w.toNat = y := by
  cases y <;> simp [testBit_everything, w.isLt]

theorem row_lt (reads : List (Fin N)) (table : List Bool) (w : Description N) :
    Rule.row ⟨reads, table⟩ w < 2 ^ reads.length := by
  induction reads <;> grind [Rule.row, Bool.toNat]

theorem row_concat (reads : List (Fin N)) (i : Fin N) (table : List Bool) (w : Description N) :
    Rule.row ⟨reads ++ [i], table⟩ w =
      2 ^ reads.length * w[i].toNat + Rule.row ⟨reads, table⟩ w := by
  induction reads with
  | nil => simp [Rule.row]
  | cons j reads ih =>
    simp only [Rule.row, List.cons_append, List.foldr_cons, List.length_cons] at ih ⊢
    rw [ih]
    grind

theorem testBit_lookUp (backwards : List (Fin N)) (table : Nat) (w : Description N) :
    (lookUp backwards table).testBit w.toNat =
      table.testBit (Rule.row ⟨backwards.reverse, []⟩ w) := by
  fun_induction lookUp backwards table with
  | case1 => simp
  | case2 | case3 => simp_all [Rule.row, testBit_everything, w.isLt]
  | case4 i earlier table low high =>
    have hbit : (column i N).testBit w.toNat = w[i] := by
      simp [testBit_column, w.isLt, BitVec.getElem_eq_testBit_toNat]
    have hrow := row_lt earlier.reverse [] w
    rw [List.length_reverse] at hrow
    simp only [choose, Nat.testBit_xor, Nat.testBit_and, hbit, low, high, List.reverse_cons,
      row_concat]
    cases w[i] <;> simp [hrow]

theorem testBit_positives (x : Input N) (w : Description N) :
    (positives x).testBit w.toNat = x.rule.label w := by
  have hrow : x.rule.row w < 2 ^ x.1.length := row_lt _ _ w
  rw [positives, testBit_lookUp, List.reverse_reverse, Rule.label]
  show x.2.testBit (x.rule.row w) = ((List.range _).map x.2.testBit).getD _ _
  simp [hrow]

/-- The counter of the description $w$. -/
def counter (w : Nat) : List Nat → Nat
  | [] => 0
  | digit :: higher => (digit.testBit w).toNat + 2 * counter w higher

theorem counter_increment (w carry : Nat) (digits : List Nat) :
    counter w (increment carry digits) = counter w digits + (carry.testBit w).toNat := by
  fun_induction increment carry digits <;> grind [counter, Bool.toNat]

theorem counter_errorDigits (S : Context (Input N)) (w : Description N) :
    counter w.toNat (errorDigits S) = errors (localClass Input.rule) S w := by
  induction S with
  | nil => rfl
  | cons e S ih =>
    simp only [errorDigits, counter_increment, ih, Nat.testBit_xor, testBit_positives,
      testBit_cond, errors, List.countP_cons, localClass]
    grind [Bool.toNat]

theorem testBit_withCount (w mask j : Nat) (digits : List Nat) :
    (withCount mask j digits).testBit w = (mask.testBit w && counter w digits = j) := by
  induction digits generalizing mask j <;> grind [withCount, counter, Bool.toNat]

theorem size_withCount (S : Context (Input N)) (mask j : Nat) :
    size N (withCount (everything N) j (errorDigits S) &&& mask) =
      (level (localClass Input.rule) S j).countP fun w => mask.testBit w.toNat := by
  rw [size_eq (by grind [testBit_withCount, testBit_everything]), level, List.countP_filter,
    descriptions, List.countP_map]
  refine List.countP_congr fun w hw => ?_
  have hlt := List.mem_range.mp hw
  simp [testBit_withCount, testBit_everything, ← counter_errorDigits, Nat.mod_eq_of_lt hlt, hlt,
    and_comm]

theorem mass_eq (η : Rat) (S : Context (Input N)) (mask : Nat) :
    mass η S mask = ∑ w ∈ descriptions N,
      weight (localClass Input.rule) η S w * if mask.testBit w.toNat = true then 1 else 0 := by
  simp only [sum_weight_mul, mass, size_withCount, sum_indicator, Bool.decide_eq_true]

theorem mass_everything (η : Rat) (S : Context (Input N)) :
    mass η S (everything N) = totalWeight (localClass Input.rule) η S := by
  rw [mass_eq]
  exact sum_congr fun w _ => by simp [testBit_everything, w.isLt]

theorem mass_positives_div (η : Rat) (S : Context (Input N)) (x : Input N) :
    mass η S (positives x) / mass η S (everything N) =
      posteriorMean (localClass Input.rule) η S x := by
  rw [mass_everything, mass_eq, posteriorMean, prob, expect_posterior]
  simp only [testBit_positives]
  rfl

/-- If the check passes, then the posterior exists and each row holds the true values. -/
theorem sound {η : Rat} {S : Context (Input N)} {answers : List (Input N × Rat × Rat × Bool)}
    (hcheck : check η S answers = true) :
    0 < totalWeight (localClass Input.rule) η S ∧ ∀ x p pHat y, (x, p, pHat, y) ∈ answers →
      posteriorMean (localClass Input.rule) η S x = p ∧
        predictive (localClass Input.rule) η S x = pHat ∧
        bayes (localClass Input.rule) η S x = y := by
  simp only [check, mass_positives_div, Bool.and_eq_true, decide_eq_true_eq,
    List.all_eq_true] at hcheck
  refine ⟨mass_everything η S ▸ hcheck.1, fun x p pHat y hrow => ?_⟩
  have hvalues := hcheck.2 _ hrow
  dsimp only at hvalues
  obtain ⟨⟨rfl, rfl⟩, hbayes⟩ := hvalues
  exact ⟨rfl, rfl, hbayes⟩

end Bayesicl.Certificate
