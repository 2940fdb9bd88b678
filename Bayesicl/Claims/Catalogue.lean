import Bayesicl.Claims.Counting
import Bayesicl.Claims.Setting
import Bayesicl.Claims.SideConditions

/-!
# The catalogue

The results, the appendix's steps, the facts that it cites, and the conditions of its setting.
Nothing here says that a step is proved: the checker in `Ledger/` computes each status from the
claims and from these lists.

`bayesicl verify` accepts only the checker with the following SHA-256, so the checker cannot change
unless this file does.

    6b1a25fe8a9b9caca2e5f4632cf94ebd7655999fe23288b6a2da283a3623719a
-/

namespace Bayesicl.Claims

/-- The lists from which the ledger is computed. `Spec/Catalogue.lean` says what each means. -/
def catalogue : Catalogue where
  results := [
    (⟨"lem:bayesrule", `BayesRule, "The Bayes rule is optimal"⟩, ["1", "2", "3"]),
    (⟨"thm:bayesalg", `Algorithms, "Computing the predictors"⟩,
      ["1", "2", "2.1", "2.2", "2.3", "2.4", "2.5",
        "3", "3.1", "3.2", "3.3", "3.4", "3.5", "3.6", "3.7", "4"]),
    (⟨"cor:fromcount", `FromCount, "From counting to predicting"⟩, ["1", "2"]),
    (⟨"thm:risk", `Risk, "How fast the risk falls"⟩,
      ["1", "2", "2.1", "2.2", "2.3", "2.4", "3", "3.1", "3.2", "3.3",
        "4", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6", "5", "6", "7"])]

  extras := [
    ⟨"beyond/bayes", `SharperBayes, "Half the bound"⟩,
    ⟨"beyond/gibbs", `SharperGibbs, "The same bound for Gibbs"⟩,
    ⟨"beyond/dependent-inputs", `DependentInputs, "Inputs that depend on the task"⟩,
    ⟨"beyond/prior", `AnyPrior, "Any prior"⟩,
    ⟨"beyond/log-loss", `LogLoss, "Bayes forecasts best"⟩,
    ⟨"beyond/bracket", `Bracket, "Bounding Bayes by sampling"⟩,
    ⟨"beyond/any-distribution", `AnyDistribution, "Any law of the inputs"⟩,
    ⟨"beyond/lower-bound", `LowerBound, "The rate is the best"⟩,
    ⟨"beyond/tight-constant", `TightConstant, "The constant is the best"⟩,
    ⟨"beyond/tight-halving", `TightHalving, "The halving bound is attained"⟩,
    ⟨"facts/vs", `VersionSpaces, "Version spaces from the counting theorem"⟩,
    ⟨"facts/profile-fixed-width", `FixedWidth, "The profile at a fixed locality"⟩,
    ⟨"facts/expmech", `Mechanism, "The mechanism from the profile"⟩]

  groundwork := [
    ⟨"groundwork/reals", `Reals, "The real numbers exist"⟩,
    ⟨"groundwork/not-empty", `NotEmpty, "The claims are not empty"⟩,
    ⟨"groundwork/counting", `Counting, "The quotient, the formula and the samplers"⟩,
    ⟨"groundwork/enumeration", `Enumeration, "Counters and samplers exist"⟩,
    ⟨"groundwork/any-speed", `AnySpeed, "Predictors from counters of any speed"⟩,
    ⟨"groundwork/rationals", `Rationals, "What runs is what is proved"⟩,
    ⟨"groundwork/witnesses", `Witnesses, "Why the side conditions are needed"⟩]

  provedFacts := [{ label := "fact:vscnf", name := ``Counting.VersionSpaceIsCnf }]

  citedFacts := [
    { label := "fact:vs", name := ``FactVS },
    { label := "fact:profile", name := ``FactProfile },
    { label := "fact:expmech", name := ``FactExpMech },
    { label := "thm:counting", name := ``CountingTheorem
      source := "`MainTheorem` in `eth/MainResults.lean` of the repository anthropics/formal-math, \
        commit 1a6eee2" }]

  -- `Claims/Setting.lean` gives an instance of each.
  setting := [
    ``OrderedField, ``Logarithm, ``Complete,
    ``Dist.IsProbability, ``IsNoiseRate, ``IsLearner,
    ``Rule.IsLocal, ``LocalContext, ``GrowsSlowly,
    -- Any law of the inputs, and a forecaster whose loss is a number.
    ``IsExpectation, ``IsBounded, ``HasFiniteLoss,
    -- The estimates and the chains of `beyond/bracket`, whose steps 3 to 7 show how to get them.
    ``IsUnbiased, ``Keeps, ``IsReversible,
    -- The premises of `cor:fromcount`, which a counter by enumeration meets.
    ``IsModelCounter, ``IsNondecreasing,
    -- Counters and samplers of any speed, which enumeration is proved to be.
    ``IsVersionCounter, ``IsVersionSampler, ``IsProfiler,
    ``IsLevelSampler,
    -- The simulator is asked about one formula, and one run of a machine that halts.
    ``IsNormalForm, ``Machine.Outputs,
    -- Step `thm:bayesalg/2.4` rewrites any time of this form, and claims no program that has it.
    ``IsNoiselessTime]

  sideConditions := corrections ++ conventions ++ limits

end Bayesicl.Claims
