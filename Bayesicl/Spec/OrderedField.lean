/-!
# Ordered fields

Every number in the specification lives in an arbitrary ordered field `K`. At the reals the
definitions are the paper's, and at the rationals the same definitions run.
-/

namespace Bayesicl

/-- A field with a compatible linear order, assembled from Lean's own classes. As everywhere in
Lean, `x / 0 = 0`; the theorems state which denominators are positive. -/
class OrderedField (K : Type) extends Lean.Grind.Field K, LE K, LT K,
    Std.IsLinearOrder K, Std.LawfulOrderLT K, Lean.Grind.OrderedRing K where
  /-- Comparisons can be evaluated. -/
  decideLE : DecidableLE K

/-- The rationals, with the arithmetic and order that come with Lean. -/
instance : OrderedField Rat where
  decideLE := inferInstance

variable {K : Type} [OrderedField K]

instance (priority := low) : DecidableLE K := OrderedField.decideLE

instance (priority := low) : NatCast K := Lean.Grind.Semiring.natCast

instance (priority := low) : Min K := ⟨fun a b => if a ≤ b then a else b⟩

end Bayesicl
