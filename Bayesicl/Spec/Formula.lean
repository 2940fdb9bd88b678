import Bayesicl.Spec.Locality

/-!
# Formulas in conjunctive normal form

This file defines a formula's solutions, and the formula $\Gamma_S$ whose solutions are the version
space of a context $S$. Variable $i$ is bit $i$ of a description.
-/

namespace Bayesicl

/-- A clause is a disjunction of literals. The literal `(i, b)` says that variable `i` is `b`. -/
abbrev Clause := List (Nat × Bool)

/-- A formula is a conjunction of clauses. -/
abbrev Formula := List Clause

variable {N : Nat} {X : Type}

/-- Every clause has a literal that $w$ makes true. -/
def satisfies (w : Description N) (Γ : Formula) : Bool :=
  Γ.all fun clause => clause.any fun (i, b) => w.getLsbD i == b

/-- How many of the $2^N$ assignments satisfy the formula. -/
def modelCount (N : Nat) (Γ : Formula) : Nat := (descriptions N).countP fun w => satisfies w Γ

/-- A $\kappa$-CNF on $N$ variables: at most $\kappa$ literals a clause, all on variables below
$N$. -/
def IsCNF (κ N : Nat) (Γ : Formula) : Prop :=
  ∀ clause ∈ Γ, clause.length ≤ κ ∧ ∀ literal ∈ clause, literal.1 < N

/-- The only formulas that a counter has to handle: $\kappa$-CNFs with $\kappa \ge 1$, at least 4
variables, at least 2 clauses, no repeated clause and no unused variable. -/
def IsNormalForm (κ N : Nat) (Γ : Formula) : Prop :=
  IsCNF κ N Γ ∧ 1 ≤ κ ∧ 4 ≤ N ∧ 2 ≤ Γ.length ∧ Γ.Nodup ∧
    ∀ i < N, ∃ clause ∈ Γ, ∃ literal ∈ clause, literal.1 = i

/-- The clause which says that the bits at `reads` do not select this row of a table. -/
def excludeRow : (reads : List (Fin N)) → (row : Nat) → Clause
  | [], _ => []
  | i :: rest, row => (i.val, row % 2 == 0) :: excludeRow rest (row / 2)

/-- $\Gamma_S$: for each example, one clause against each row of its table that has the wrong
label. -/
def contextFormula (rule : X → Rule N) (S : Context X) : Formula :=
  S.flatMap fun (x, y) =>
    ((rule x).table.zipIdx.filter fun (label, _) => label != y).map fun (_, row) =>
      excludeRow (rule x).reads row

end Bayesicl
