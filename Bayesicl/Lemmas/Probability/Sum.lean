import Bayesicl.Lemmas.Numbers.Order
import Bayesicl.Spec.Distribution

/-!
# Finite sums and products
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α β : Type} {l : List α} {f g : α → K}

@[simp] theorem sum_nil : sum [] f = 0 := rfl

@[simp] theorem sum_cons (a : α) : sum (a :: l) f = f a + sum l f := rfl

theorem sum_append (l l' : List α) : sum (l ++ l') f = sum l f + sum l' f := by
  induction l <;> grind [sum_nil, sum_cons]

theorem sum_range_succ (n : Nat) (f : Nat → K) :
    sum (List.range (n + 1)) f = sum (List.range n) f + f n := by
  rw [List.range_succ, sum_append, sum_cons, sum_nil]; grind

theorem sum_map (l : List β) (k : β → α) : sum (l.map k) f = ∑ b ∈ l, f (k b) := by
  induction l <;> simp [*]

theorem sum_flatMap (l : List β) (k : β → List α) :
    sum (l.flatMap k) f = ∑ b ∈ l, sum (k b) f := by
  induction l <;> simp [sum_append, *]

theorem sum_filter (p : α → Bool) : sum (l.filter p) f = ∑ a ∈ l, if p a then f a else 0 := by
  induction l <;> grind [sum_nil, sum_cons]

theorem sum_congr (h : ∀ a ∈ l, f a = g a) : sum l f = sum l g := by
  induction l <;> simp_all

theorem sum_add : ∑ a ∈ l, (f a + g a) = sum l f + sum l g := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_sub : ∑ a ∈ l, (f a - g a) = sum l f - sum l g := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_mul_left (c : K) : ∑ a ∈ l, c * f a = c * sum l f := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_mul_right (c : K) : ∑ a ∈ l, f a * c = sum l f * c := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_div (c : K) : ∑ a ∈ l, f a / c = sum l f / c := by
  simp only [div_eq_mul_inv, sum_mul_right]

theorem sum_const (c : K) : ∑ _ ∈ l, c = l.length * c := by
  induction l <;> simp only [sum_nil, sum_cons, List.length, natCast_zero, natCast_succ] <;> grind

theorem sum_zero : ∑ _ ∈ l, (0 : K) = 0 := by rw [sum_const]; grind

theorem sum_comm (l' : List β) (f : α → β → K) :
    ∑ a ∈ l, ∑ b ∈ l', f a b = ∑ b ∈ l', ∑ a ∈ l, f a b := by
  induction l <;> simp [sum_zero, sum_add, *]

theorem sum_le_sum (h : ∀ a ∈ l, f a ≤ g a) : sum l f ≤ sum l g := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_nonneg (h : ∀ a ∈ l, 0 ≤ f a) : 0 ≤ sum l f := by
  have := sum_le_sum h
  rwa [sum_zero] at this

theorem single_le_sum (h : ∀ a ∈ l, 0 ≤ f a) {a : α} (ha : a ∈ l) : f a ≤ sum l f := by
  induction l with
  | nil => cases ha
  | cons b l ih =>
    have := sum_nonneg (l := l) (f := f) (by grind)
    rw [sum_cons]; grind

/-- The last term of a sum, if it is the smallest, is at most the mean. -/
theorem last_le_mean {f : Nat → K} {m : Nat} {total : K} (hlast : ∀ t ≤ m, f m ≤ f t)
    (htotal : sum (List.range (m + 1)) f ≤ total) : f m ≤ total / (m + 1) := by
  have hsum := sum_le_sum (l := List.range (m + 1)) (f := fun _ => f m) (g := f) (by grind)
  rw [sum_const, List.length_range, natCast_succ, mul_comm] at hsum
  exact (le_div_iff (by have := natCast_nonneg (K := K) m; grind)).mpr (Std.le_trans hsum htotal)

theorem sum_indicator (p : α → Prop) [DecidablePred p] :
    (∑ a ∈ l, if p a then (1 : K) else 0) = (l.countP fun a => p a : Nat) := by
  induction l with
  | nil => exact natCast_zero.symm
  | cons a l ih => by_cases h : p a <;> simp [h, ih, natCast_succ] <;> grind

theorem natCast_sum (l : List α) (f : α → Nat) :
    ((l.map f).sum : Nat) = ∑ i ∈ l, (f i : K) := by
  induction l <;> simp [natCast_zero, natCast_add, *]

theorem sum_single [DecidableEq α] (hl : l.Nodup) {a : α} (ha : a ∈ l) :
    (∑ b ∈ l, if b = a then f b else 0) = f a := by
  induction l with
  | nil => cases ha
  | cons b l ih =>
    rw [sum_cons]
    by_cases hb : b = a
    · rw [sum_congr (g := fun _ => 0) (by grind), sum_zero]; grind
    · grind

@[simp] theorem product_nil : product [] f = 1 := rfl

@[simp] theorem product_cons (a : α) : product (a :: l) f = f a * product l f := rfl

theorem product_concat (l : List α) (a : α) : product (l ++ [a]) f = product l f * f a := by
  induction l <;> grind [product_nil, product_cons]

theorem product_nonneg (h : ∀ a, 0 ≤ f a) : 0 ≤ product l f := by
  induction l with
  | nil => rw [product_nil]; grind
  | cons a l ih => exact mul_nonneg (h a) ih

end Bayesicl
