import Bayesicl.Oracle.Prior
import Bayesicl.Oracle.Spec

/-!
# Inputs that depend on the task, and log loss, evaluated at the rationals

A request lists pairs of a description and its law of an input. A description that it leaves out
has the law of the task file.
-/

namespace Bayesicl.Oracle

/-- A handler whose request has a `"task"`, a `"prior"` and `"laws"`. -/
def onLaws
    (handle : (p : Problem) → Dist Rat (Description p.N) → InputLaws Rat p.N String → Handler) :
    Handler :=
  onPrior fun p prior r => do
    let laws := Std.HashMap.ofList (← argument (List (Description p.N × Dist Rat String)) r "laws")
    handle p prior (laws.getD · p.D) r

/-- The handlers for `Spec/DependentInputs.lean`. -/
def dependentHandlers : List (String × Handler) := [
  ("dependentEpisode", onLaws fun p prior D r => do
    reply (dependentEpisode p.h prior D p.η (← argument _ r "m"))),
  ("dependentRisk", onLaws fun p prior D r => do
    reply (dependentRisk p.h prior D p.η (← argument _ r "m") (← learner r))),
  ("evidence", onLaws fun p _ D r => do
    reply (evidence p.h D p.η p.S (← argument _ r "x") (← argument _ r "w"))),
  ("dependentPosterior", onLaws fun p prior D r => do
    reply (dependentPosterior p.h prior D p.η p.S (← argument _ r "x"))),
  ("dependentMean", onLaws fun p prior D r => do
    reply (dependentMean p.h prior D p.η p.S (← argument _ r "x"))),
  ("dependentPredictive", onLaws fun p prior D r => do
    reply (dependentPredictive p.h prior D p.η p.S (← argument _ r "x"))),
  ("dependentBayesLearner", onLaws fun p prior D r => do
    reply (dependentBayesLearner p.h prior D p.η p.S (← argument _ r "x"))),
  ("dependentGibbsLearner", onLaws fun p prior D r => do
    reply (dependentGibbsLearner p.h prior D p.η p.S (← argument _ r "x"))),
  ("dependentBayesRisk", onLaws fun p prior D r => do
    reply (dependentBayesRisk p.h prior D p.η (← argument _ r "m"))),
  ("dependentGibbsRisk", onLaws fun p prior D r => do
    reply (dependentGibbsRisk p.h prior D p.η (← argument _ r "m")))]

/-- The handlers for `Spec/LogLoss.lean`, under the law of an episode of length `"m"`. -/
def logLossHandlers : List (String × Handler) := [
  ("HasFiniteLoss", onLaws fun p prior D r => do
    let law := dependentEpisode p.h prior D p.η (← argument _ r "m")
    let F ← learner r
    have : Decidable (HasFiniteLoss law F) := inferInstanceAs (Decidable (_ = _))
    reply (decide (HasFiniteLoss law F))),
  ("logLoss", onLaws fun p prior D r => do
    let law := dependentEpisode p.h prior D p.η (← argument _ r "m")
    reply (encloseLogLoss (← argument _ r "precision") law (← learner r))),
  ("bayesLogLoss", onLaws fun p prior D r => do
    let law := dependentEpisode p.h prior D p.η (← argument _ r "m")
    reply (encloseLogLoss (← argument _ r "precision") law (dependentPredictive p.h prior D p.η)))]

end Bayesicl.Oracle
