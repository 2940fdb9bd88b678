import Bayesicl.Lemmas.Numbers.Complete
import Bayesicl.Lemmas.Probability.Functional

/-!
# The geometric law

The sum of $f(n) / 2^{n+1}$ over all $n$ is an expectation. It is the number that the partial sums
approach as fast as $2^{-n}$.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {f g : Nat → K} {u v : K}

/-- $2^n$ times what `v` has beyond the first `n` terms of the sum. -/
def geometricRest (f : Nat → K) (v : K) : Nat → K
  | 0 => v
  | n + 1 => 2 * geometricRest f v n - f n

/-- `v` is the sum of $f(n) / 2^{n+1}$. -/
def IsGeometricSum (f : Nat → K) (v : K) : Prop := IsBounded (geometricRest f v)

theorem geometricRest_eq (n : Nat) : geometricRest f v n = 2 ^ n * v + geometricRest f 0 n := by
  induction n <;> simp only [geometricRest, pow_succ, *] <;> grind

theorem IsGeometricSum.add (hf : IsGeometricSum f u) (hg : IsGeometricSum g v) :
    IsGeometricSum (fun n => f n + g n) (u + v) := by
  refine cast (congrArg IsBounded (funext fun n => ?_)) (IsBounded.add hf hg)
  induction n <;> grind [geometricRest]

theorem IsGeometricSum.scale (hf : IsGeometricSum f v) (c : K) :
    IsGeometricSum (fun n => c * f n) (c * v) := by
  refine cast (congrArg IsBounded (funext fun n => ?_)) (IsBounded.scale hf c)
  induction n <;> grind [geometricRest]

theorem isGeometricSum_one : IsGeometricSum (fun _ => (1 : K)) 1 := by
  refine cast (congrArg IsBounded (funext fun n => ?_)) (IsBounded.const (α := Nat) (1 : K))
  induction n <;> grind [geometricRest]

theorem isGeometricSum_single (k : Nat) :
    IsGeometricSum (fun n => if n = k then (1 : K) else 0) (1 / 2 ^ (k + 1)) := by
  have hpos : (0 : K) < 2 ^ (k + 1) := pow_pos (by grind) _
  have hrest (n) : geometricRest (fun n => if n = k then (1 : K) else 0) (1 / 2 ^ (k + 1)) n =
      if n ≤ k then (2 : K) ^ n / 2 ^ (k + 1) else 0 := by
    induction n with
    | zero => simp [geometricRest, pow_zero]
    | succ n ih =>
      rw [geometricRest, ih]
      simp only [pow_succ] at hpos ⊢
      clear ih
      grind
  refine IsBounded.of_unit fun n => ?_
  rw [hrest]
  split
  · refine ⟨div_nonneg (pow_nonneg (by grind) _) (Std.le_of_lt hpos), ?_⟩
    rw [div_le_iff hpos, one_mul, ← natCast_two_pow, ← natCast_two_pow,
      natCast_le]
    exact Nat.pow_le_pow_right (by decide) (by omega)
  · grind

variable [Complete K]

theorem IsGeometricSum.mono (hf : IsGeometricSum f u) (hg : IsGeometricSum g v)
    (h : ∀ n, f n ≤ g n) : u ≤ v := by
  obtain ⟨b, hb⟩ := hf
  obtain ⟨c, hc⟩ := hg
  have hgap (n : Nat) : 2 ^ n * (u - v) ≤ geometricRest f u n - geometricRest g v n := by
    clear hb hc
    induction n with
    | zero => rw [pow_zero, one_mul]; exact Std.le_refl _
    | succ n ih =>
      rw [show (2 : K) ^ (n + 1) * (u - v) = 2 * (2 ^ n * (u - v)) by grind]
      generalize (2 : K) ^ n * (u - v) = gap at *
      have := h n
      simp only [geometricRest]; grind
  have := nonpos_of_doublings_bounded (y := b + c) fun n =>
    Std.le_trans (hgap n) (by have := hb n; have := hc n; clear hgap; grind)
  clear hgap
  grind

theorem exists_geometricSum (hf : IsBounded f) : ∃ v, IsGeometricSum f v := by
  obtain ⟨b, hb⟩ := hf
  have hpos (n : Nat) : (0 : K) < 2 ^ n := pow_pos (by grind) n
  -- The numbers whose rest at `n` is within `b` form nested intervals.
  let lower (n : Nat) := (-b - geometricRest f 0 n) / 2 ^ n
  let upper (n : Nat) := (b - geometricRest f 0 n) / 2 ^ n
  have hlower (n v) : lower n ≤ v ↔ -b ≤ geometricRest f v n := by
    rw [div_le_iff (hpos n), geometricRest_eq (v := v)]; clear hb hpos; grind
  have hupper (n v) : v ≤ upper n ↔ geometricRest f v n ≤ b := by
    rw [le_div_iff (hpos n), geometricRest_eq (v := v)]; clear hb hpos; grind
  have nested (v) {n k} (hle : n ≤ k) : (-b ≤ geometricRest f v k → -b ≤ geometricRest f v n) ∧
      (geometricRest f v k ≤ b → geometricRest f v n ≤ b) := by
    clear hlower hupper hpos
    induction hle with
    | refl => exact ⟨id, id⟩
    | @step k _ ih => have := hb k; simp only [geometricRest]; grind
  have below (n k) : lower n ≤ upper k := by
    have hwide : lower (max n k) ≤ upper (max n k) :=
      div_le_div_right (Std.le_of_lt (hpos _)) (by have := hb 0; clear hlower hupper nested; grind)
    exact Std.le_trans
      ((hlower ..).mpr ((nested _ (Nat.le_max_left n k)).1 ((hlower ..).mp hwide)))
      ((hupper ..).mpr ((nested _ (Nat.le_max_right n k)).2 ((hupper ..).mp (Std.le_refl _))))
  obtain ⟨v, hv⟩ := Complete.exists_glb (fun x => ∃ k, upper k = x) ⟨_, 0, rfl⟩
    ⟨lower 0, fun _ ⟨k, hk⟩ => hk ▸ below 0 k⟩
  exact ⟨v, b, fun n => ⟨(hlower ..).mp ((hv _).mpr fun _ ⟨k, hk⟩ => hk ▸ below n k),
    (hupper ..).mp ((hv v).mp (Std.le_refl v) _ ⟨n, rfl⟩)⟩⟩

/-- Some expectation gives each natural number $k$ the probability $2^{-(k+1)}$. -/
theorem exists_geometric : ∃ D : Functional K Nat,
    IsExpectation D ∧ ∀ k, D (fun n => if n = k then 1 else 0) = 1 / 2 ^ (k + 1) := by
  let D (f : Nat → K) : K := @Classical.epsilon K ⟨0⟩ (IsGeometricSum f)
  have hsum {f} (hf : IsBounded f) : IsGeometricSum f (D f) :=
    Classical.epsilon_spec (exists_geometricSum hf)
  have unique {f v} (hv : IsGeometricSum f v) : D f = v :=
    have hD : IsGeometricSum f (D f) := Classical.epsilon_spec ⟨v, hv⟩
    Std.le_antisymm (hD.mono hv fun _ => Std.le_refl _) (hv.mono hD fun _ => Std.le_refl _)
  exact ⟨D, ⟨fun hf hg => unique ((hsum hf).add (hsum hg)), fun hf c => unique ((hsum hf).scale c),
    fun hf hg => (hsum hf).mono (hsum hg), unique isGeometricSum_one⟩,
    fun k => unique (isGeometricSum_single k)⟩

end Bayesicl
