import Bayesicl.Lemmas.Programs.Monomial
import Bayesicl.Lemmas.Programs.Run

/-!
# Shapes of values

A shape bounds the bits of each number and the length of each list in a value. Each primitive maps
shapes to shapes, and its work is bounded by the shape of its operands.
-/

namespace Bayesicl.Cost
open Monomial

/-- For a number, a bound on its logarithm; for a list, one on its length and a shape for all its
entries. -/
@[reducible] def Shape : Ty → Type
  | .nat => Monomial
  | .bool => Unit
  | α ⨯ β => Shape α × Shape β
  | .list α => Monomial × Shape α

/-- The value is within the bounds of the shape. -/
def Fits (σ : Scale) : (α : Ty) → α.Value → Shape α → Prop
  | .nat, n, bits => Nat.le n (2 ^ Monomial.eval bits σ)
  | .bool, _, _ => True
  | α ⨯ β, x, s => Fits σ α x.1 s.1 ∧ Fits σ β x.2 s.2
  | .list α, l, s => List.length l ≤ s.1.eval σ ∧ ∀ a : α.Value, List.Mem a l → Fits σ α a s.2

namespace Shape

/-- The smallest shape. -/
def least : (α : Ty) → Shape α
  | .nat => const 0
  | .bool => ()
  | α ⨯ β => (least α, least β)
  | .list α => (const 0, least α)

/-- A shape above both. -/
def join : (α : Ty) → Shape α → Shape α → Shape α
  | .nat, s, t => Monomial.join s t
  | .bool, _, _ => ()
  | α ⨯ β, s, t => (join α s.1 t.1, join β s.2 t.2)
  | .list α, s, t => (s.1.join t.1, join α s.2 t.2)

/-- Each bound of the first shape is below that of the second. -/
def below : (α : Ty) → Shape α → Shape α → Bool
  | .nat, s, t => Monomial.below s t
  | .bool, _, _ => true
  | α ⨯ β, s, t => below α s.1 t.1 && below β s.2 t.2
  | .list α, s, t => s.1.below t.1 && below α s.2 t.2

/-- A bound on the size of any value of the shape. -/
def size : (α : Ty) → Shape α → Monomial
  | .nat, bits => bits + const 1
  | .bool, _ => const 1
  | α ⨯ β, s => size α s.1 + size β s.2
  | .list α, s => s.1 * size α s.2 + const 1

theorem below_join (α : Ty) (s t : Shape α) :
    below α s (join α s t) ∧ below α t (join α s t) := by
  induction α <;> simp [below, join, Monomial.below_join, *]

end Shape

variable {σ : Scale} {α β : Ty} {a : α.Value} {s t : Shape α}

theorem fits_list {l : List α.Value} {length : Monomial} :
    Fits σ (.list α) l (length, s) ↔ l.length ≤ length.eval σ ∧ ∀ a ∈ l, Fits σ α a s := Iff.rfl

theorem fits_of_le_two_pow {n k : Nat} {bits : Monomial} (h : n ≤ 2 ^ k) (hk : k ≤ bits.eval σ) :
    Fits σ .nat n bits := Nat.le_trans h (Nat.pow_le_pow_right (by omega) hk)

theorem Fits.mono (h : Fits σ α a s) (hbelow : Shape.below α s t) : Fits σ α a t := by
  induction α with
  | nat => exact fits_of_le_two_pow h (le_of_below hbelow (Nat.le_refl _))
  | bool => trivial
  | pair _ _ ih ih' =>
    have := Bool.and_eq_true_iff.mp hbelow
    exact ⟨ih h.1 this.1, ih' h.2 this.2⟩
  | list _ ih =>
    have := Bool.and_eq_true_iff.mp hbelow
    exact ⟨le_of_below this.1 h.1, fun a ha => ih (h.2 a ha) this.2⟩

theorem Fits.left (h : Fits σ α a s) : Fits σ α a (Shape.join α s t) :=
  h.mono (Shape.below_join ..).1

theorem Fits.right (h : Fits σ α a t) : Fits σ α a (Shape.join α s t) :=
  h.mono (Shape.below_join ..).2

theorem Fits.size_le (h : Fits σ α a s) : α.size a ≤ (Shape.size α s).eval σ := by
  induction α with
  | nat => exact Nat.le_trans (Ty.size_nat_le h) (add_le (Nat.le_refl _) (le_const 1))
  | bool => exact le_const 1
  | pair _ _ ih ih' => exact add_le (ih h.1) (ih' h.2)
  | list _ ih =>
    exact Nat.le_trans (Ty.size_list_le fun a ha => ih (h.2 a ha))
      (add_le (mul_le h.1 (Nat.le_refl _)) (le_const 1))

/-- The shape of a primitive's result. -/
def resultShape : {α β : Ty} → Prim α β → Shape α → Shape β
  | _, _, .add, (s, t) => s + t + const 1
  | _, _, .sub, (s, _) => s
  | _, _, .mul, (s, t) => s + t
  | _, _, .le, _ | _, _, .bit, _ | _, _, .any, _ | _, _, .equal, _ => ()
  | _, _, .binary, (n, _) => n
  | _, _, .sum, (n, s) => n + s
  | _, _, .product, (n, s) => n * s
  | _, _, .cons, (s, n, t) => (n + const 1, Shape.join _ s t)
  | _, _, .append, ((n, s), k, t) => (n + k, Shape.join _ s t)
  | _, _, .flatten, (n, k, s) => (n * k, s)
  | _, _, .length, (n, _) => n.log
  | _, _, .indexed, (n, s) => (n, s, n.log)
  | _, _, .zip, ((n, s), _, t) => (n, s, t)
  | _, _, .take, (s, _) | _, _, .drop, (s, _) => s
  | _, _, .get, ((_, s), _, t) => Shape.join _ s t
  | _, _, .partition, (n, s, _) => (n, s)

/-- A bound on a primitive's work. -/
def workBound : {α β : Ty} → Prim α β → Shape α → Monomial
  | _, _, .mul, (s, t) => Shape.size .nat s * Shape.size .nat t
  | _, _, .sum, s | _, _, .product, s => Shape.size (.list .nat) s * Shape.size (.list .nat) s
  | α, _, _, s => Shape.size α s

theorem Fits.work_le (h : Fits σ α a s) (p : Prim α β) : p.work a ≤ (workBound p s).eval σ := by
  cases p
  case mul => exact mul_le h.1.size_le h.2.size_le
  case sum | product => exact mul_le h.size_le h.size_le
  all_goals exact h.size_le

private theorem prod_le {l : List Nat} {k : Nat} (h : ∀ a ∈ l, a ≤ k) : l.prod ≤ k ^ l.length := by
  induction l with
  | nil => simp
  | cons a l ih =>
    rw [List.prod_cons, List.length_cons, Nat.pow_succ']
    exact Nat.mul_le_mul (h a List.mem_cons_self) (ih (List.forall_mem_cons.mp h).2)

private theorem binary_lt (l : List Bool) :
    l.foldr (fun b higher => b.toNat + 2 * higher) 0 < 2 ^ l.length := by
  induction l with
  | nil => simp
  | cons b l ih => have := b.toNat_le; grind

theorem Fits.apply (h : Fits σ α a s) (p : Prim α β) : Fits σ β (p.apply a) (resultShape p s) := by
  have self {μ : Monomial} := Nat.le_refl (μ.eval σ)
  cases p
  case le | bit | any | equal => trivial
  case add =>
    have left := fits_of_le_two_pow h.1
      (Nat.le_trans (Nat.le_add_right ..) (add_le self (self (μ := s.2))))
    have right := fits_of_le_two_pow h.2
      (Nat.le_trans (Nat.le_add_left ..) (add_le (self (μ := s.1)) self))
    exact fits_of_le_two_pow (Nat.two_pow_succ _ ▸ Nat.add_le_add left right)
      (add_le self (le_const 1))
  case sub => exact Nat.le_trans (Nat.sub_le ..) h.1
  case mul => exact fits_of_le_two_pow (Nat.pow_add .. ▸ Nat.mul_le_mul h.1 h.2) (add_le self self)
  case binary => exact fits_of_le_two_pow (Nat.le_of_lt (binary_lt a)) h.1
  case sum =>
    refine fits_of_le_two_pow (Nat.le_trans (sum_le_length_mul h.2) ?_) (add_le h.1 self)
    exact Nat.pow_add .. ▸ Nat.mul_le_mul_right _ (Nat.le_of_lt Nat.lt_two_pow_self)
  case product => exact fits_of_le_two_pow (Nat.pow_mul' .. ▸ prod_le h.2) (mul_le h.1 self)
  case cons =>
    exact ⟨add_le h.2.1 (le_const 1),
      List.forall_mem_cons.mpr ⟨h.1.left, fun b hb => (h.2.2 b hb).right⟩⟩
  case append =>
    exact ⟨List.length_append ▸ add_le h.1.1 h.2.1, fun b hb =>
      (List.mem_append.mp hb).elim (fun hb => (h.1.2 b hb).left) fun hb => (h.2.2 b hb).right⟩
  case flatten =>
    refine ⟨?_, List.forall_mem_flatten.mpr fun l hl => (h.2 l hl).2⟩
    refine Nat.le_trans (List.length_flatten ▸
      sum_le_length_mul (List.forall_mem_map.mpr fun l hl => (h.2 l hl).1)) ?_
    exact mul_le (by rw [List.length_map]; exact h.1) self
  case length => exact le_two_pow_log h.1
  case indexed =>
    refine ⟨Nat.le_trans (Nat.le_of_eq List.length_zipIdx) h.1,
      fun b hb => ⟨h.2 _ (List.fst_mem_of_mem_zipIdx hb), ?_⟩⟩
    exact le_two_pow_log (Nat.le_trans (Nat.le_of_lt (List.snd_lt_of_mem_zipIdx hb)) h.1)
  case zip =>
    refine ⟨Nat.le_trans (List.length_zip ▸ Nat.min_le_left ..) h.1.1, fun b hb => ?_⟩
    exact (List.of_mem_zip hb).imp (h.1.2 _) (h.2.2 _)
  case take =>
    exact ⟨Nat.le_trans (List.take_sublist ..).length_le h.1.1,
      fun b hb => h.1.2 b (List.mem_of_mem_take hb)⟩
  case drop =>
    exact ⟨Nat.le_trans (List.drop_sublist ..).length_le h.1.1,
      fun b hb => h.1.2 b (List.mem_of_mem_drop hb)⟩
  case get =>
    show Fits σ β ((a.1[(a.2.1 : Nat)]?).getD a.2.2) _
    cases found : a.1[(a.2.1 : Nat)]? with
    | none => exact h.2.2.right
    | some b => exact (h.1.2 b (List.mem_of_getElem? found)).left
  case partition =>
    have same := List.perm_append_comm.trans (List.filter_append_perm (·.2) a)
    exact ⟨Nat.le_trans (Nat.le_of_eq ((List.length_map _).trans same.length_eq)) h.1,
      List.forall_mem_map.mpr fun b hb => (h.2 b (same.mem_iff.mp hb)).1⟩

end Bayesicl.Cost
