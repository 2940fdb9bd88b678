import Bayesicl.Lemmas.Numbers.Complete
import Bayesicl.Lemmas.Numbers.Logarithm

/-!
# From slopes to values, and the uniqueness of the logarithm

All the calculus that the library needs is one lemma: a function that falls only to second order
does not fall.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Complete K]

/-- If between any two points `F` falls by at most their distance times the rise of some `g`, then
it does not fall at all: each bisection of the interval halves the bound. -/
theorem le_of_falls_to_second_order (F g : K → K) {a b : K} (hab : a ≤ b)
    (h : ∀ x y, a ≤ x → x < y → y ≤ b → F x - F y ≤ (y - x) * (g y - g x)) : F a ≤ F b := by
  have bisect (n : Nat) : ∀ x y, a ≤ x → x < y → y ≤ b →
      2 ^ n * (F x - F y) ≤ (y - x) * (g y - g x) := by
    induction n with
    | zero => simpa only [pow_zero, one_mul] using h
    | succ n ih =>
      intro x y hx hxy hy
      obtain ⟨mid, hmid⟩ : ∃ mid, 2 * mid = x + y := ⟨(x + y) / 2, by grind⟩
      have := mul_le_mul_left (c := 2) (by grind) (add_le_add
        (ih x mid hx (by grind) (by grind)) (ih mid y (by grind) (by grind) hy))
      clear ih h
      rwa [show 2 ^ (n + 1) * (F x - F y) = 2 * (2 ^ n * (F x - F mid) + 2 ^ n * (F mid - F y)) by
        grind, show (y - x) * (g y - g x) =
          2 * ((mid - x) * (g mid - g x) + (y - mid) * (g y - g mid)) by grind]
  by_cases heq : a = b
  · exact heq ▸ Std.le_refl _
  · have := nonpos_of_doublings_bounded fun n =>
      bisect n a b (Std.le_refl _) (Std.lt_of_le_of_ne hab heq) (Std.le_refl _)
    clear bisect h
    grind

/-- The two laws determine the logarithm on the positive numbers. -/
theorem ln_unique (one other : Logarithm K) {x : K} (hx : 0 < x) : one.ln x = other.ln x := by
  have rises (one other : Logarithm K) {a b : K} (ha : 0 < a) (hab : a ≤ b) :
      one.ln a - other.ln a ≤ one.ln b - other.ln b := by
    refine le_of_falls_to_second_order (fun x => one.ln x - other.ln x) (fun x => -1 / x) hab
      fun x y hax hxy _ => ?_
    have hx : 0 < x := by grind
    have hy : 0 < y := by grind
    rw [show (y - x) * (-1 / y - -1 / x) = (x - y) / y + (y - x) / x by grind,
      show one.ln x - other.ln x - (one.ln y - other.ln y) =
        one.ln x - one.ln y + (other.ln y - other.ln x) by grind]
    exact add_le_add (@ln_sub_ln_le K _ one _ _ hx hy)
      (@ln_sub_ln_le K _ other _ _ hy hx)
  have := @ln_one K _ one
  have := @ln_one K _ other
  obtain h | h : 1 ≤ x ∨ x ≤ 1 := Std.le_total
  all_goals
    have := rises one other (by grind) h
    have := rises other one (by grind) h
    clear rises
    grind

end Bayesicl
