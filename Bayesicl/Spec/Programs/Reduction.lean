import Bayesicl.Spec.Programs.Enumeration

/-!
# The programs of `cor:fromcount`

These programs turn a context into the formula $\Gamma_S$, bring it into the normal form that a
counter accepts, and recover $|\mathrm{VS}(S)|$ from its count.
-/

namespace Bayesicl.Programs
open Ty Notation

/-- $\Gamma_S$: one clause against each row of a table that has the wrong label. -/
def buildFormula : Program context formula := program% (positions, S) =>
  (positions,
    [[(i, ¬bit(row, k)) | (i, k) ← indexed(reads)]
      | ((reads, table), y) ← S, (entry, row) ← indexed(table), ¬entry = y])

/-- Keeps the variables that occur, and numbers them from 0. Each clause comes out with its
literals in one fixed order. -/
def dropUnused : Program formula formula := program% (positions, clauses) =>
  let used := [i | i ← positions, any([any([j = i | (j, _) ← clause]) | clause ← clauses])];
  (indices(used),
    [[(k, b) | (i, k) ← indexed(used), b ← [false, true], (i, b) ∈ clause] | clause ← clauses])

/-- A radix sort of the clauses, with one pass for each literal, after which a clause that equals
the one before it is dropped. -/
def dropRepeated : Program formula formula := program% (positions, clauses) =>
  let sorted :=
    for literal ← [(i, b) | i ← positions, b ← [false, true]] from l := clauses do
      partition([(clause, literal ∈ clause) | clause ← l]);
  (positions,
    take(sorted, 1) ++ [next | (last, next) ← zip(sorted, drop(sorted, 1)), ¬last = next])

/-- $\Gamma_S$ with no unused variable and no repeated clause, and the factor by which its count
must be multiplied: 2 for each variable that was dropped. -/
def reduceContext : Program context (formula ⨯ nat) := program% (positions, S) =>
  let (used, clauses) := dropRepeated(dropUnused(buildFormula(positions, S)));
  ((used, clauses), twoToLength(drop(positions, length(used))))

/-- Whether a formula has at least 4 variables and 2 clauses. -/
def isLarge : Program formula bool := program% (positions, clauses) =>
  4 ≤ length(positions) ∧ 2 ≤ length(clauses)

/-- A counter of version spaces, from a counter of formulas in normal form. A formula that is too
small for that counter has at most $\max\{3, \kappa\}$ variables, and is solved directly. -/
def countVersions (counter : Program formula nat) : Program context nat := program% S =>
  let (reduced, factor) := reduceContext(S);
  factor * (if isLarge(reduced) then counter(reduced) else enumerateModels(reduced))

end Bayesicl.Programs
