import Bayesicl.Lemmas.Reals.Cauchy
import Bayesicl.Spec.Complete

/-!
# A complete ordered field exists

Cauchy sequences of rationals, with those of the same limit identified, form one.
-/

namespace Bayesicl.Construction

/-- The limit of a Cauchy sequence. -/
def Limit : Type := Quotient Cauchy.sameLimit

namespace Limit

/-- The limit of `f`. -/
def of (f : Cauchy) : Limit := Quotient.mk _ f

/-- A rational as a limit. -/
def const (q : Rat) : Limit := of (.const q)

@[elab_as_elim] theorem ind {P : Limit → Prop} (h : ∀ f, P (of f)) (x : Limit) : P x :=
  Quotient.ind h x

theorem of_congr {f g : Cauchy} (h : ∀ i, f.term i = g.term i) : of f = of g :=
  Quotient.sound ⟨.of_eventually (.of_forall (by grind)), .of_eventually (.of_forall (by grind))⟩

/-! ## The field -/

instance : Add Limit :=
  ⟨Quotient.lift₂ (fun f g => of (f.add g)) fun _ _ _ _ hf hg =>
    Quotient.sound ⟨hf.1.add hg.1, hf.2.add hg.2⟩⟩

instance : Mul Limit :=
  ⟨Quotient.lift₂ (fun f g => of (f.mul g)) fun _ _ _ _ hf hg =>
    Quotient.sound (Cauchy.mul_congr hf hg)⟩

instance : LE Limit :=
  ⟨Quotient.lift₂ Cauchy.Le fun _ _ _ _ hf hg =>
    propext ⟨fun h => (hf.2.trans h).trans hg.1, fun h => (hf.1.trans h).trans hg.2⟩⟩

instance : LT Limit := ⟨fun x y => ¬y ≤ x⟩

/-- Proves a ring identity between limits from the same identity between the terms. -/
local macro "termwise" : tactic => `(tactic|
  (repeat first | refine ind fun _ => ?_ | intro _
   refine of_congr fun _ => ?_
   simp only [Cauchy.add, Cauchy.mul, Cauchy.const] <;> grind))

instance : Lean.Grind.CommRing Limit where
  natCast := ⟨fun n => const n⟩
  intCast := ⟨fun n => const n⟩
  ofNat n := ⟨const n⟩
  nsmul := ⟨fun n x => const n * x⟩
  zsmul := ⟨fun n x => const n * x⟩
  npow := ⟨fun x n => n.repeat (· * x) (const 1)⟩
  neg x := const (-1) * x
  sub x y := x + const (-1) * y
  add_zero := by termwise
  add_comm := by termwise
  add_assoc := by termwise
  mul_assoc := by termwise
  mul_comm := by termwise
  mul_one := by termwise
  one_mul := by termwise
  left_distrib := by termwise
  right_distrib := by termwise
  zero_mul := by termwise
  mul_zero := by termwise
  pow_zero _ := rfl
  pow_succ _ _ := rfl
  ofNat_succ := by termwise
  neg_add_cancel := by termwise
  sub_eq_add_neg _ _ := rfl
  neg_zsmul := by termwise
  intCast_neg := by termwise

instance : Std.IsLinearOrder Limit where
  le_refl := ind .refl
  le_trans := ind fun _ => ind fun _ => ind fun _ => .trans
  le_antisymm := ind fun _ => ind fun _ h k => Quotient.sound ⟨h, k⟩
  le_total := ind fun f => ind fun g => Cauchy.Le.total f g

instance : Std.LawfulOrderLT Limit :=
  ⟨fun _ _ => ⟨fun h => ⟨Std.le_total.resolve_right h, h⟩, And.right⟩⟩

theorem add_le_add_right : ∀ {x y : Limit} (z : Limit), x ≤ y → x + z ≤ y + z :=
  @ind _ fun _ => @ind _ fun _ => ind fun k h => Cauchy.Le.add h (.refl k)

instance : Lean.Grind.OrderedAdd Limit where
  add_le_left_iff {x y} z := ⟨add_le_add_right z, fun h => by
    have := add_le_add_right (-z) h
    rwa [show x + z + -z = x by grind, show y + z + -z = y by grind] at this⟩

theorem const_lt {p q : Rat} (h : p < q) : const p < const q :=
  Cauchy.not_le_iff.mpr ⟨p, q, h, .of_forall fun _ => ⟨Rat.le_refl, Rat.le_refl⟩⟩

theorem pos_mul_pos : ∀ x y : Limit, 0 < x → 0 < y → 0 < x * y :=
  ind fun _ => ind fun _ hf hg =>
    let ⟨r, hr, hf⟩ := Cauchy.pos_iff.mp hf
    let ⟨s, hs, hg⟩ := Cauchy.pos_iff.mp hg
    Cauchy.pos_iff.mpr ⟨r * s, mul_pos hr hs, (hf.and hg).mono fun _ h =>
      mul_le_mul h.1 h.2 (Std.le_of_lt hr) (Std.le_of_lt hs)⟩

theorem mul_lt_mul {x y z : Limit} (h : x < y) (hz : 0 < z) : z * x < z * y := by
  have := pos_mul_pos z (y - x) hz (Lean.Grind.OrderedAdd.sub_pos_iff.mpr h)
  rwa [show z * (y - x) = z * y - z * x by grind, Lean.Grind.OrderedAdd.sub_pos_iff] at this

instance : Lean.Grind.OrderedRing Limit where
  zero_lt_one := const_lt (by decide)
  mul_lt_mul_of_pos_left := mul_lt_mul
  mul_lt_mul_of_pos_right h hz := by
    simpa only [Lean.Grind.CommSemiring.mul_comm] using mul_lt_mul h hz

theorem exists_inverse (x : Limit) : ∃ y, (x = 0 → y = 0) ∧ (x ≠ 0 → x * y = 1) := by
  have of_pos : ∀ x : Limit, 0 < x → ∃ y, x * y = 1 := ind fun _ h =>
    let ⟨g, hg⟩ := Cauchy.exists_inverse h
    ⟨of g, Quotient.sound hg⟩
  obtain h | h | h := Std.lt_trichotomy x 0
  · obtain ⟨y, hy⟩ := of_pos (-x) (by grind)
    exact ⟨-y, by grind⟩
  · exact ⟨0, by grind⟩
  · obtain ⟨y, hy⟩ := of_pos x h
    exact ⟨y, by grind⟩

noncomputable instance : Inv Limit := ⟨fun x => (exists_inverse x).choose⟩

theorem inv_spec (x : Limit) : (x = 0 → x⁻¹ = 0) ∧ (x ≠ 0 → x * x⁻¹ = 1) :=
  (exists_inverse x).choose_spec

theorem inv_inv (x : Limit) : x⁻¹⁻¹ = x := by
  have := inv_spec x
  have := inv_spec x⁻¹
  grind

noncomputable instance : OrderedField Limit where
  div x y := x * y⁻¹
  zpow := ⟨fun x n => if 0 ≤ n then x ^ n.natAbs else (x ^ n.natAbs)⁻¹⟩
  div_eq_mul_inv _ _ := rfl
  zero_ne_one := by grind
  inv_zero := (inv_spec 0).1 rfl
  mul_inv_cancel := (inv_spec _).2
  zpow_zero _ := rfl
  zpow_succ _ _ := rfl
  zpow_neg x
    | 0 => show (1 : Limit) = 1⁻¹ by have := inv_spec 1; grind
    | (_ + 1 : Nat) => rfl
    | .negSucc _ => (inv_inv _).symm
  decideLE _ _ := Classical.propDecidable _

/-! ## Completeness -/

theorem exists_const_between : ∀ x y : Limit, x < y → ∃ q, x < const q ∧ const q < y :=
  ind fun _ => ind fun _ h =>
    let ⟨r, s, hrs, h⟩ := Cauchy.not_le_iff.mp h
    ⟨(r + s) / 2,
      Cauchy.not_le_iff.mpr ⟨r, (r + s) / 2, by grind, h.mono fun _ h => ⟨h.1, Rat.le_refl⟩⟩,
      Cauchy.not_le_iff.mpr ⟨(r + s) / 2, s, by grind, h.mono fun _ h => ⟨Rat.le_refl, h.2⟩⟩⟩

theorem exists_multiple_ge (q : Rat) {e : Rat} (he : 0 < e) : ∃ n : Nat, q ≤ n * e :=
  ⟨(q / e).ceil.toNat, (div_le_iff he).mp
    (Rat.le_trans Rat.le_ceil (Rat.intCast_le_intCast.mpr (Int.self_le_toNat _)))⟩

/-- A cut of the rationals has a limit on its boundary. -/
theorem exists_boundary (Low : Rat → Prop) {a b : Rat} (ha : Low a) (hb : ¬Low b)
    (hcut : ∀ p q, Low p → ¬Low q → p ≤ q) :
    ∃ x, ∀ q, (Low q → const q ≤ x) ∧ (¬Low q → x ≤ const q) := by
  have straddle (i : Nat) : ∃ q, Low q ∧ ¬Low (q + 1 / (i + 1 : Nat)) := by
    have he : (0 : Rat) < 1 / (i + 1 : Nat) := div_pos (by decide) (natCast_pos.mpr i.succ_pos)
    generalize (1 : Rat) / (i + 1 : Nat) = e at he
    refine Classical.byContradiction fun h => ?_
    have steps (n : Nat) : Low (a + n * e) := by
      induction n with
      | zero => rwa [show a + (0 : Nat) * e = a by grind]
      | succ n ih => rw [show a + (n + 1 : Nat) * e = a + n * e + e by grind]; grind
    obtain ⟨n, hn⟩ := exists_multiple_ge (b - a + 1) he
    have := hcut _ _ (steps n) hb
    grind
  obtain ⟨f, hf⟩ := Classical.axiomOfChoice straddle
  have close (e : Rat) (he : 0 < e) : Eventually fun i => ∀ q, Low q → q ≤ f i + e := by
    obtain ⟨n, hn⟩ := exists_multiple_ge 1 he
    refine ⟨n, fun i hi q hq => ?_⟩
    have : 1 / (i + 1 : Nat) ≤ e := by
      rw [div_le_iff (natCast_pos.mpr i.succ_pos), Rat.mul_comm]
      exact Rat.le_trans hn (mul_le_mul_right (Std.le_of_lt he) (natCast_le.mpr (by omega)))
    exact Rat.le_trans (hcut q _ hq (hf i).2) (Rat.add_le_add_left.mpr this)
  refine ⟨of ⟨f, fun e he => ?_⟩, fun q => ⟨fun hq e he => (close e he).mono fun _ h => h q hq,
    fun hq => Cauchy.Le.of_eventually (.of_forall fun i => hcut _ q (hf i).1 hq)⟩⟩
  obtain ⟨j, hj⟩ := (close e he).exists
  refine ⟨f j, (close e he).mono fun i hi => ?_⟩
  have := hi _ (hf j).1
  have := hj _ (hf i).1
  clear hf
  grind [Within]

instance : Complete Limit where
  exists_glb set := fun ⟨member, hmember⟩ ⟨bound, hbound⟩ => by
    obtain ⟨a, -, ha⟩ := exists_const_between (bound - 1) bound (by grind)
    obtain ⟨b, hb, -⟩ := exists_const_between member (member + 1) (by grind)
    obtain ⟨glb, hglb⟩ := exists_boundary (fun q => ∀ x, set x → const q ≤ x) (a := a) (b := b)
      (fun x hx => Std.le_trans (Std.le_of_lt ha) (hbound x hx)) (fun h => hb (h _ hmember))
      fun p q hp hq => Std.not_lt.mp fun h =>
        hq fun x hx => Std.le_trans (Std.le_of_lt (const_lt h)) (hp x hx)
    refine ⟨glb, fun c => ⟨fun hc x hx => Std.le_trans hc ?_, fun hc => ?_⟩⟩ <;>
      refine Std.not_lt.mp fun hlt => ?_ <;>
      obtain ⟨q, hlow, hhigh⟩ := exists_const_between _ _ hlt
    · exact hhigh ((hglb q).2 fun h => hlow (h x hx))
    · exact hlow ((hglb q).1 fun x hx => Std.le_trans (Std.le_of_lt hhigh) (hc x hx))

end Limit

end Bayesicl.Construction
