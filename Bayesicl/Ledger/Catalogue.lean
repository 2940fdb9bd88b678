/-!
# What the ledger expects

The results, the ids of the appendix's steps, the facts that it cites, and the named conditions
under which it works. Nothing here says that a step is proved.
-/

namespace Bayesicl.Ledger

/-- A result, or a group of supporting claims. -/
structure Topic where
  /-- Its label. -/
  id : String
  /-- The namespace of its claims, under `Bayesicl.Claims`. -/
  space : Lean.Name
  /-- Our name for it. -/
  title : String

/-- The appendix's results, each with the numbers of its steps. -/
def results : List (Topic × List String) := [
  (⟨"lem:bayesrule", `BayesRule, "The Bayes rule is optimal"⟩, ["1", "2", "3"]),
  (⟨"thm:bayesalg", `Algorithms, "Computing the predictors"⟩,
    ["1", "2", "2.1", "2.2", "2.3", "2.4", "2.5",
      "3", "3.1", "3.2", "3.3", "3.4", "3.5", "3.6", "3.7", "4"]),
  (⟨"cor:fromcount", `FromCount, "From counting to predicting"⟩, ["1", "2"]),
  (⟨"thm:risk", `Risk, "How fast the risk falls"⟩,
    ["1", "2", "2.1", "2.2", "2.3", "2.4", "3", "3.1", "3.2", "3.3",
      "4", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6", "5", "6", "7"])]

/-- The ids of the appendix's steps, in its order. -/
def appendixSteps : List String :=
  results.flatMap fun (result, numbers) => numbers.map (s!"{result.id}/{·}")

/-- The results beyond the appendix. Each numbers its own steps, as in `beyond/bayes/1`. -/
def extras : List Topic := [
  ⟨"beyond/bayes", `SharperBayes, "Half the bound"⟩,
  ⟨"beyond/gibbs", `SharperGibbs, "The same bound for Gibbs"⟩,
  ⟨"beyond/dependent-inputs", `DependentInputs, "Inputs that depend on the task"⟩,
  ⟨"beyond/prior", `AnyPrior, "Any prior"⟩,
  ⟨"beyond/log-loss", `LogLoss, "Bayes forecasts best"⟩,
  ⟨"beyond/any-distribution", `AnyDistribution, "Any law of the inputs"⟩,
  ⟨"beyond/tight-constant", `TightConstant, "The constant is the best"⟩,
  ⟨"beyond/tight-halving", `TightHalving, "The halving bound is attained"⟩,
  ⟨"facts/vs", `VersionSpaces, "Version spaces from the counting theorem"⟩,
  ⟨"facts/profile-fixed-width", `FixedWidth, "The profile at a fixed locality"⟩,
  ⟨"facts/expmech", `Mechanism, "The mechanism from the profile"⟩]

/-- The claims that support the results. They have headlines, and no steps. -/
def groundwork : List Topic := [
  ⟨"groundwork/reals", `Reals, "The real numbers exist"⟩,
  ⟨"groundwork/not-empty", `NotEmpty, "The claims are not empty"⟩,
  ⟨"groundwork/counting", `Counting, "The quotient, the formula and the samplers"⟩,
  ⟨"groundwork/enumeration", `Enumeration, "Counters and samplers exist"⟩,
  ⟨"groundwork/any-speed", `AnySpeed, "Predictors from counters of any speed"⟩,
  ⟨"groundwork/rationals", `Rationals, "What runs is what is proved"⟩]

/-- Everything that has claims. -/
def topics : List Topic := results.map (·.1) ++ extras ++ groundwork

/-- The claims that state a cited fact outright, with its label. -/
def provedFacts : List (Lean.Name × String) :=
  [(`Bayesicl.Claims.Counting.VersionSpaceIsCnf, "fact:vscnf")]

/-- The definitions that state a cited fact which claims take as a hypothesis, with its label. -/
def citedFacts : List (Lean.Name × String) := [
  (`Bayesicl.FactVS, "fact:vs"),
  (`Bayesicl.FactProfile, "fact:profile"),
  (`Bayesicl.FactExpMech, "fact:expmech"),
  (`Bayesicl.CountingTheorem, "thm:counting")]

/-- The named conditions that describe the paper's setting. A statement may put these on its
variables and still count as proved; one that assumes any other named claim is conditional. -/
def setting : List Lean.Name := [
  `Bayesicl.OrderedField, `Bayesicl.Logarithm, `Bayesicl.Complete,
  `Bayesicl.Dist.IsProbability, `Bayesicl.IsNoiseRate, `Bayesicl.IsLearner,
  `Bayesicl.Rule.IsLocal, `Bayesicl.LocalContext, `Bayesicl.GrowsSlowly,
  -- Any law of the inputs, and a forecaster whose loss is a number.
  `Bayesicl.IsExpectation, `Bayesicl.IsBounded, `Bayesicl.HasFiniteLoss,
  -- The premises of `cor:fromcount`, which a counter by enumeration meets.
  `Bayesicl.IsModelCounter, `Bayesicl.IsNondecreasing,
  -- Counters and samplers of any speed, which enumeration is proved to be.
  `Bayesicl.IsVersionCounter, `Bayesicl.IsVersionSampler, `Bayesicl.IsProfiler,
  `Bayesicl.IsLevelSampler,
  -- The simulator is asked about one formula, and one run of a machine that halts.
  `Bayesicl.IsNormalForm, `Bayesicl.Machine.Outputs,
  -- Step `thm:bayesalg/2.4` rewrites any time of this form, and claims no program that has it.
  `Bayesicl.IsNoiselessTime]

end Bayesicl.Ledger
