import Bayesicl.Lemmas.Numbers.Logarithm

/-!
# Binary entropy and divergence

The divergence is not negative and grows as its second argument moves away from its first. Hence
$H(q) < 1$ for $q < 1/2$.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] {p p' q : K}

theorem binaryEntropy_zero : binaryEntropy (0 : K) = 0 := by
  rw [binaryEntropy, show (1 : K) - 0 = 1 by grind, log2_one]; grind

theorem binaryEntropy_one_sub (p : K) : binaryEntropy (1 - p) = binaryEntropy p := by
  simp only [binaryEntropy, show 1 - (1 - p) = p by grind]; grind

/-- `p` is a probability that rules out no outcome of a coin of bias `q`. Then the divergence is
finite: a logarithm of 0, or a quotient by 0, stands only in a product with 0. -/
def Covers (p q : K) : Prop := (0 ≤ p ∧ p ≤ 1) ∧ (p = 0 → q = 0) ∧ (p = 1 → q = 1)

/-- Divergence is cross-entropy less entropy. -/
theorem Covers.binaryKL_eq (hp : Covers p q) (hq : 0 ≤ q ∧ q ≤ 1) :
    binaryKL q p = -(q * log2 p) - (1 - q) * log2 (1 - p) - binaryEntropy q := by
  have split {a b : K} (ha : 0 ≤ a) (hb : a ≠ 0 → 0 < b) :
      a * log2 (a / b) = a * (log2 a - log2 b) := by
    by_cases h : a = 0
    · grind
    · rw [log2_div (by grind) (hb h)]
  rw [binaryKL, binaryEntropy, split hq.1 (by grind [Covers]), split (by grind) (by grind [Covers])]
  grind

theorem binaryKL_eq (hq : 0 ≤ q ∧ q ≤ 1) (hp : 0 < p ∧ p < 1) :
    binaryKL q p = -(q * log2 p) - (1 - q) * log2 (1 - p) - binaryEntropy q :=
  Covers.binaryKL_eq (by grind [Covers]) hq

theorem binaryKL_half (hq : 0 ≤ q ∧ q ≤ 1) : binaryKL q (1 / 2) = 1 - binaryEntropy q := by
  rw [binaryKL_eq hq (by grind), show (1 : K) - 1 / 2 = 1 / 2 by grind, log2_half]; grind

theorem Covers.binaryKL_nonneg (hp : Covers p q) (hq : 0 ≤ q ∧ q ≤ 1) : 0 ≤ binaryKL q p := by
  have term {a b : K} (ha : 0 ≤ a) (hb : 0 ≤ b ∧ (b = 0 → a = 0)) : a - b ≤ a * ln (a / b) := by
    by_cases h : a = 0
    · subst h; rw [zero_mul]; grind
    · have hb : 0 < b := by grind
      have := mul_le_mul_left ha (ln_sub_ln_le hb (show 0 < a by grind))
      rw [show a * ((b - a) / a) = b - a by grind] at this
      rw [ln_div (by grind) hb]; grind
  have h1 := term hq.1 ⟨hp.1.1, hp.2.1⟩
  have h0 := term (a := 1 - q) (b := 1 - p) (by grind) (by clear h1; grind [Covers])
  rw [show binaryKL q p = (q * ln (q / p) + (1 - q) * ln ((1 - q) / (1 - p))) / ln 2 by
    simp only [binaryKL, log2]; grind]
  refine div_nonneg ?_ (Std.le_of_lt ln_two_pos)
  generalize q * ln (q / p) = a, (1 - q) * ln ((1 - q) / (1 - p)) = b at *
  grind

theorem binaryKL_nonneg (hq : 0 ≤ q ∧ q ≤ 1) (hp : 0 < p ∧ p < 1) : 0 ≤ binaryKL q p :=
  Covers.binaryKL_nonneg (by grind [Covers]) hq

/-- As a function of its second argument, the divergence lies above its tangent at `p`. -/
theorem binaryKL_tangent (hq : 0 ≤ q ∧ q ≤ 1) (hp : 0 < p ∧ p < 1) (hp' : 0 < p' ∧ p' < 1) :
    (p' - p) * (p - q) / (p * (1 - p)) / ln 2 ≤ binaryKL q p' - binaryKL q p := by
  have h1 := mul_le_mul_left hq.1 (ln_sub_ln_le hp'.1 hp.1)
  have h0 := mul_le_mul_left (c := 1 - q) (by grind)
    (ln_sub_ln_le (x := 1 - p') (y := 1 - p) (by grind) (by grind))
  have hslope : (p' - p) * (p - q) / (p * (1 - p)) =
      -(q * ((p' - p) / p)) - (1 - q) * ((1 - p' - (1 - p)) / (1 - p)) := by
    have : p ≠ 0 ∧ 1 - p ≠ 0 := by grind
    clear h1 h0; grind
  have hgap : binaryKL q p' - binaryKL q p =
      (-(q * (ln p' - ln p)) - (1 - q) * (ln (1 - p') - ln (1 - p))) / ln 2 := by
    rw [binaryKL_eq hq hp, binaryKL_eq hq hp']
    clear h1 h0 hslope; simp only [log2]; grind
  rw [hslope, hgap]
  refine div_le_div_right (Std.le_of_lt ln_two_pos) ?_
  have negate {a b c d : K} (h : a ≤ b) (h' : c ≤ d) : -b - d ≤ -a - c := by
    clear h1 h0 hslope hgap; grind
  exact negate h1 h0

/-- The divergence from `q` is least at the point `p` that lies between `q` and `p'`. -/
theorem binaryKL_le_of_between (hq : 0 ≤ q ∧ q ≤ 1) (hp : 0 < p ∧ p < 1) (hp' : 0 < p' ∧ p' < 1)
    (hbetween : q ≤ p ∧ p ≤ p' ∨ p' ≤ p ∧ p ≤ q) : binaryKL q p ≤ binaryKL q p' := by
  have hsign : 0 ≤ (p' - p) * (p - q) := by
    rcases hbetween with h | h
    · exact mul_nonneg (by grind) (by grind)
    · rw [show (p' - p) * (p - q) = (p - p') * (q - p) by grind]
      exact mul_nonneg (by grind) (by grind)
  have := Std.le_trans (div_nonneg (div_nonneg hsign (mul_nonneg (by grind) (by grind)))
    (Std.le_of_lt ln_two_pos)) (binaryKL_tangent hq hp hp')
  grind

theorem binaryEntropy_lt_one (h0 : 0 ≤ q) (hhalf : q < 1 / 2) : binaryEntropy q < 1 := by
  obtain ⟨p, hqp, hp⟩ : ∃ p, q < p ∧ p < 1 / 2 := ⟨(q + 1 / 2) / 2, by grind⟩
  have hgap : 0 < binaryKL q (1 / 2) - binaryKL q p :=
    Std.lt_of_lt_of_le
      (div_pos (div_pos (mul_pos (by grind) (by grind)) (mul_pos (by grind) (by grind))) ln_two_pos)
      (binaryKL_tangent (by grind) (by grind) (by grind))
  have := binaryKL_nonneg (q := q) (p := p) (by grind) (by grind)
  rw [binaryKL_half (by grind)] at hgap
  grind

end Bayesicl
