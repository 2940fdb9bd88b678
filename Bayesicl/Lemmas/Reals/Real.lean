import Bayesicl.Lemmas.Reals.Exists

/-!
# The real numbers

`ℝ` is a complete ordered field with a logarithm, picked by the axiom of choice from the theorem
that one exists. So no proof can use more about `ℝ` than the laws of `OrderedField`, `Complete` and
`Logarithm`, and nobody has to read the construction. Those laws fix the field up to isomorphism,
and they fix its logarithm on the positive numbers (`ln_unique`).
-/

namespace Bayesicl

/-- The real numbers. -/
def Real : Type := Classical.choose exists_reals

@[inherit_doc] scoped notation "ℝ" => Real

/-- The reals are an ordered field. -/
noncomputable instance Real.orderedField : OrderedField ℝ :=
  Classical.choose (Classical.choose_spec exists_reals)

/-- The reals are complete. -/
instance Real.complete : Complete ℝ :=
  (Classical.choose_spec (Classical.choose_spec exists_reals)).1

/-- The reals have a natural logarithm. -/
noncomputable instance Real.logarithm : Logarithm ℝ :=
  Classical.choice (Classical.choose_spec (Classical.choose_spec exists_reals)).2

end Bayesicl
