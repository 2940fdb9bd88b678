import Bayesicl.Lemmas.Programs.Inputs
import Bayesicl.Steps.Algorithms.Programs.Values

/-!
# A biased coin from fair bits

`fairBitGibbs` draws $r < 2^k$ and answers whether $r / 2^k < p$. That rounds $p$ up to a multiple
of $2^{-k}$.
-/

namespace Bayesicl.Programs
open Cost Program

variable {K : Type} [OrderedField K] {α : Ty} {top bottom k t : Nat}

private theorem size_mul_le (a b : Nat) : Ty.nat.size (a * b) ≤ Ty.nat.size a + Ty.nat.size b + 1 :=
  Ty.size_nat_le (Nat.pow_add .. ▸
    Nat.mul_le_mul (Nat.le_of_lt (Ty.lt_two_pow_size a)) (Nat.le_of_lt (Ty.lt_two_pow_size b)))

/-- The whole run: one draw, and a cost that is linear in $k$. -/
theorem run_fairBitGibbs {mean : Program α (.nat ⨯ .nat)} {input : α.Value}
    (read : α.size input ≤ t) (h : mean.Computes input (top, bottom) t) (k : Nat) :
    ∃ cost : Nat → Nat, (fairBitGibbs mean).run (input, List.replicate k true) =
        .draw (2 ^ k - 1) (fun r => .done (Nat.ble (r * bottom + 1) (top * 2 ^ k), cost r)) ∧
      ∀ r ≤ 2 ^ k - 1, cost r ≤ (k + 1) * (80 * t) := by
  have sizes : Ty.nat.size top + Ty.nat.size bottom ≤ t := h.size_le
  have fits : Fits ⟨k + 1, 0, 0, by omega⟩ (.list .bool) (List.replicate k true) (linear, ()) :=
    ⟨le_linear (by simp), fun _ _ => trivial⟩
  have linearly {μ : Monomial} {n : Nat} (h : n ≤ μ.eval ⟨k + 1, 0, 0, by omega⟩)
      (degree : μ.degree = 1) : n ≤ μ.coefficient * (k + 1) := by
    simpa [Monomial.eval, Scale.unit, degree] using h
  have readBits := linearly fits.size_le rfl
  obtain ⟨_, hmeanCost, hmean⟩ := h
  obtain ⟨_, hscaleCost, hscale⟩ := fits.computes twoToLength
  replace hscaleCost := linearly hscaleCost rfl
  rw [value_twoToLength, List.length_replicate] at hscale
  -- The two coefficients are evaluated, for `omega`.
  conv at readBits => rhs; lhs; whnf
  conv at hscaleCost => rhs; lhs; whnf
  simp only at readBits hscaleCost
  simp only [fairBitGibbs, run, Run.seq, Random.andThen, Ty.write, Var.get, hmean, hscale]
  refine ⟨_, rfl, fun r hr => ?_⟩
  have hsize {n} (h : n ≤ 2 ^ k) := Ty.size_nat_le h
  have hdraw := hsize (Nat.le_trans hr (Nat.sub_le ..))
  have := hsize (Nat.le_refl _)
  have := hsize (Nat.sub_le _ 1)
  have := size_mul_le r bottom
  have := size_mul_le top (2 ^ k)
  have := Ty.size_nat_le (n := r * bottom + 1) (Ty.lt_two_pow_size (r * bottom))
  have := Nat.mul_le_mul hdraw (show Ty.nat.size bottom ≤ t by omega)
  have := Nat.mul_le_mul (hsize (Nat.le_refl _)) (show Ty.nat.size top ≤ t by omega)
  have one : Ty.nat.size 1 = 1 := rfl
  have pair (a b : Nat) : (Ty.nat ⨯ .nat).size (no_index (a, b)) =
      Ty.nat.size a + Ty.nat.size b := rfl
  have bit b : Ty.bool.size b = 1 := rfl
  have := Nat.le_mul_of_pos_right (k + 1) (show 0 < t from Nat.le_trans (Nat.succ_pos _) sizes)
  have := Nat.le_mul_of_pos_left t (show 0 < k + 1 by omega)
  rw [Nat.mul_left_comm]
  simp only [Prim.work, Prim.apply, pair, Nat.mul_comm (Ty.nat.size top), one, bit]
  omega

/-- With $k$ fair bits, the coin's bias is within $2^{-k}$ of the fraction. -/
theorem withinDistance_roundUp (hpos : 0 < bottom) (hle : top ≤ bottom) {ν : K}
    (hν : 1 / 2 ^ k ≤ ν) :
    WithinDistance (do pure (Nat.ble ((← uniform (List.range (2 ^ k))) * bottom + 1) (top * 2 ^ k)))
      (bernoulli ((top : K) / bottom)) ν := by
  obtain ⟨up, hup⟩ : ∃ up, ∀ r, r < up ↔ r * bottom < top * 2 ^ k :=
    ⟨(top * 2 ^ k + (bottom - 1)) / bottom, fun r => by rw [Nat.lt_div_iff_mul_lt hpos]; omega⟩
  have test r : Nat.ble (r * bottom + 1) (top * 2 ^ k) = decide (r < up) :=
    Bool.eq_iff_iff.mpr (by rw [Nat.ble_eq, decide_eq_true_eq, hup]; rfl)
  have hbound : up ≤ 2 ^ k := Nat.le_of_not_lt fun h =>
    Nat.not_le.mpr ((hup _).mp h) (Nat.mul_comm .. ▸ Nat.mul_le_mul_left _ hle)
  have above : top * 2 ^ k ≤ up * bottom :=
    Nat.le_of_not_lt fun h => Nat.lt_irrefl _ ((hup _).mpr h)
  have below : up * bottom ≤ top * 2 ^ k + bottom := by
    cases up with
    | zero => omega
    | succ r => have := (hup r).mp (by omega); rw [Nat.succ_mul]; omega
  have hbottom := (natCast_pos (K := K)).mpr hpos
  have hscale := (natCast_pos (K := K)).mpr (Nat.two_pow_pos k)
  have error : (up : K) / (2 ^ k : Nat) - top / bottom =
      ((up * bottom : Nat) - (top * 2 ^ k : Nat)) / bottom / (2 ^ k : Nat) := by
    simp only [natCast_mul]
    generalize ((2 ^ k : Nat) : K) = scale at *
    grind
  have above := (natCast_le (K := K)).mpr above
  have below := (natCast_le (K := K)).mpr below
  rw [natCast_add] at below
  have lower : 0 ≤ (up : K) / (2 ^ k : Nat) - top / bottom :=
    error ▸ div_nonneg (div_nonneg (by grind) (Std.le_of_lt hbottom)) (Std.le_of_lt hscale)
  have upper : (up : K) / (2 ^ k : Nat) - top / bottom ≤ ν := by
    rw [← natCast_two_pow] at hν
    refine error ▸ Std.le_trans (div_le_div_right (Std.le_of_lt hscale) ?_) hν
    rw [div_le_iff hbottom]; grind
  intro event
  simp only [prob, expect_bind, expect_pure, test]
  rw [expect_lt (Nat.two_pow_pos k) hbound fun b => if event b = true then (1 : K) else 0,
    expect_bernoulli, expect_bernoulli]
  generalize (up : K) / (2 ^ k : Nat) = rounded at lower upper ⊢
  generalize (top : K) / bottom = p at lower upper ⊢
  clear error above below hν
  split <;> split <;> grind

/-- Any program for a probability gives a coin of nearly that bias. -/
theorem samplesWithin_fairBitGibbs {mean : Program α (.nat ⨯ .nat)} {input : α.Value} {p ν : K}
    {d : Dist K Bool} (read : α.size input ≤ t) (h : mean.ComputesFraction input p t) (hp : p ≤ 1)
    (hd : SameLaw (bernoulli p) d) (hν : 1 / 2 ^ k ≤ ν) :
    (fairBitGibbs mean).SamplesWithin (input, List.replicate k true) d ν k
      ((k + 1) * (80 * t)) := by
  obtain ⟨top, bottom, h, hpos, rfl⟩ := h
  obtain ⟨cost, run, hcost⟩ := run_fairBitGibbs read h k
  have hle : top ≤ bottom :=
    (natCast_le (K := K)).mp (by have := (div_le_iff (natCast_pos.mpr hpos)).mp hp; grind)
  rw [SamplesWithin, run]
  refine ⟨⟨_, rfl⟩, hcost, fun event => ?_⟩
  have close := withinDistance_roundUp hpos hle hν event
  simp only [prob, Random.law, expect_bind, expect_pure, hd _,
    Nat.sub_add_cancel (Nat.two_pow_pos k)] at close ⊢
  exact close

end Bayesicl.Programs
