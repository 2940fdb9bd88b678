/-!
# What the ledger expects

The ids of the appendix's steps, the facts that it cites, and the named conditions under which it
works. Nothing here says that a step is proved.
-/

namespace Bayesicl.Ledger

/-- The appendix's results, each with the numbers of its steps. -/
def results : List (String × List String) := [
  ("lem:bayesrule", ["1", "2", "3"]),
  ("thm:bayesalg", ["1", "2", "2.1", "2.2", "2.3", "2.4", "2.5",
    "3", "3.1", "3.2", "3.3", "3.4", "3.5", "3.6", "3.7", "4"]),
  ("cor:fromcount", ["1", "2"]),
  ("thm:risk", ["1", "2", "2.1", "2.2", "2.3", "2.4", "3", "3.1", "3.2", "3.3",
    "4", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6", "5", "6", "7"])]

/-- The ids of the appendix's steps, in its order. -/
def appendixSteps : List String :=
  results.flatMap fun (result, numbers) => numbers.map (s!"{result}/{·}")

/-- The results beyond the appendix. Each numbers its own steps, as in `beyond/bayes/1`. -/
def extras : List String :=
  ["beyond/bayes", "beyond/gibbs", "beyond/prior", "beyond/tight-constant", "beyond/tight-halving"]

/-- The definitions that state a cited fact which the library does not prove, with its label. -/
def citedFacts : List (Lean.Name × String) := [
  (`Bayesicl.FactVS, "fact:vs"),
  (`Bayesicl.FactProfile, "fact:profile"),
  (`Bayesicl.FactExpMech, "fact:expmech")]

/-- The named conditions that describe the paper's setting. A statement may put these on its
variables and still count as proved; one that assumes any other named claim is conditional. -/
def setting : List Lean.Name := [
  `Bayesicl.OrderedField, `Bayesicl.Logarithm, `Bayesicl.Complete, `Bayesicl.Real,
  `Bayesicl.Dist.IsProbability, `Bayesicl.IsNoiseRate, `Bayesicl.IsLearner,
  `Bayesicl.Rule.IsLocal, `Bayesicl.LocalContext, `Bayesicl.GrowsSlowly,
  -- The premises of `cor:fromcount`, which a counter by enumeration meets.
  `Bayesicl.IsModelCounter, `Bayesicl.IsNondecreasing,
  -- Step `thm:bayesalg/2.4` rewrites any time of this form, and claims no program that has it.
  `Bayesicl.IsNoiselessTime]

end Bayesicl.Ledger
