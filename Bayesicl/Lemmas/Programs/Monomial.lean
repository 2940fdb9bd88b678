/-!
# Monomial bounds

Every size and cost in the cost analysis is bounded by a monomial in three numbers: one that is
polynomial in the input's parameters, the length of a table, and the number of descriptions.
-/

namespace Bayesicl.Cost

/-- The values of the three variables. -/
structure Scale where
  /-- Say $N + m + 2$. -/
  base : Nat
  /-- The logarithm of the second variable, say $\kappa$. -/
  tableBits : Nat
  /-- The logarithm of the third variable, say $N$. -/
  spaceBits : Nat
  /-- So that an index into any list has polynomially many bits. -/
  bounded : 0 < base ∧ tableBits ≤ base ∧ spaceBits ≤ base

/-- A coefficient and the exponents of the three variables. -/
structure Monomial where
  /-- The constant factor. -/
  coefficient : Nat
  /-- The exponent of the base. -/
  degree : Nat := 0
  /-- The exponent of the length of a table. -/
  tables : Nat := 0
  /-- The exponent of the number of descriptions. -/
  spaces : Nat := 0

/-- The value of the monomial with these exponents and the coefficient 1. -/
def Scale.unit (σ : Scale) (degree tables spaces : Nat) : Nat :=
  σ.base ^ degree * (2 ^ σ.tableBits) ^ tables * (2 ^ σ.spaceBits) ^ spaces

theorem Scale.unit_mono (σ : Scale) {d e f d' e' f' : Nat} (h : d ≤ d' ∧ e ≤ e' ∧ f ≤ f') :
    σ.unit d e f ≤ σ.unit d' e' f' :=
  Nat.mul_le_mul (Nat.mul_le_mul (Nat.pow_le_pow_right σ.bounded.1 h.1)
    (Nat.pow_le_pow_right (Nat.two_pow_pos _) h.2.1))
    (Nat.pow_le_pow_right (Nat.two_pow_pos _) h.2.2)

namespace Monomial

/-- The value of a monomial. -/
def eval (μ : Monomial) (σ : Scale) : Nat := μ.coefficient * σ.unit μ.degree μ.tables μ.spaces

/-- A constant. -/
def const (n : Nat) : Monomial := { coefficient := n }

/-- A monomial above both. -/
def join (μ ν : Monomial) : Monomial :=
  ⟨max μ.coefficient ν.coefficient, max μ.degree ν.degree, max μ.tables ν.tables,
    max μ.spaces ν.spaces⟩

/-- A monomial above the sum. -/
instance : Add Monomial :=
  ⟨fun μ ν => { μ.join ν with coefficient := μ.coefficient + ν.coefficient }⟩

instance : Mul Monomial := ⟨fun μ ν =>
  ⟨μ.coefficient * ν.coefficient, μ.degree + ν.degree, μ.tables + ν.tables, μ.spaces + ν.spaces⟩⟩

/-- A monomial above the logarithm. -/
def log (μ : Monomial) : Monomial :=
  { coefficient := μ.coefficient.log2 + 1 + μ.degree + μ.tables + μ.spaces, degree := 1 }

/-- No coefficient or exponent of `μ` is above that of `ν`. -/
def below (μ ν : Monomial) : Bool :=
  μ.coefficient ≤ ν.coefficient ∧ μ.degree ≤ ν.degree ∧ μ.tables ≤ ν.tables ∧ μ.spaces ≤ ν.spaces

variable {σ : Scale} {μ ν : Monomial} {a b : Nat}

theorem eval_const (n : Nat) : (const n).eval σ = n := by simp [eval, const, Scale.unit]

theorem le_const (n : Nat) : n ≤ (const n).eval σ := Nat.le_of_eq (eval_const n).symm

theorem le_of_below (h : μ.below ν) (ha : a ≤ μ.eval σ) : a ≤ ν.eval σ :=
  have h := of_decide_eq_true h
  Nat.le_trans ha (Nat.mul_le_mul h.1 (σ.unit_mono h.2))

theorem below_join (μ ν : Monomial) : μ.below (μ.join ν) ∧ ν.below (μ.join ν) := by
  grind [below, join]

theorem add_le (ha : a ≤ μ.eval σ) (hb : b ≤ ν.eval σ) : a + b ≤ (μ + ν).eval σ := by
  refine Nat.le_trans (Nat.add_le_add ?_ ?_) (Nat.le_of_eq (Nat.add_mul ..).symm)
  · exact Nat.le_trans ha
      (Nat.mul_le_mul_left _ (σ.unit_mono (of_decide_eq_true (below_join μ ν).1).2))
  · exact Nat.le_trans hb
      (Nat.mul_le_mul_left _ (σ.unit_mono (of_decide_eq_true (below_join μ ν).2).2))

theorem mul_le (ha : a ≤ μ.eval σ) (hb : b ≤ ν.eval σ) : a * b ≤ (μ * ν).eval σ := by
  refine Nat.le_trans (Nat.mul_le_mul ha hb) (Nat.le_of_eq ?_)
  show _ = eval ⟨_, _, _, _⟩ σ
  simp only [eval, Scale.unit, Nat.pow_add]
  ac_rfl

theorem le_two_pow_log (ha : a ≤ μ.eval σ) : a ≤ 2 ^ μ.log.eval σ := by
  obtain ⟨hbase, htable, hspace⟩ := σ.bounded
  have grow {n : Nat} (h : n ≤ σ.base) : 2 ^ n ≤ 2 ^ σ.base := Nat.pow_le_pow_right (by omega) h
  calc a ≤ μ.eval σ := ha
    _ ≤ (2 ^ σ.base) ^ (μ.coefficient.log2 + 1) *
        ((2 ^ σ.base) ^ μ.degree * (2 ^ σ.base) ^ μ.tables * (2 ^ σ.base) ^ μ.spaces) :=
      Nat.mul_le_mul
        (Nat.le_trans (Nat.le_of_lt Nat.lt_log2_self) (Nat.pow_le_pow_left (grow hbase) _))
        (Nat.mul_le_mul (Nat.mul_le_mul (Nat.pow_le_pow_left (Nat.le_of_lt Nat.lt_two_pow_self) _)
          (Nat.pow_le_pow_left (grow htable) _)) (Nat.pow_le_pow_left (grow hspace) _))
    _ = _ := by
      simp only [← Nat.pow_add, ← Nat.pow_mul, log, eval, Scale.unit]
      congr 1; grind

end Monomial

end Bayesicl.Cost
