import Bayesicl.Oracle.Protocol
import Bayesicl.Spec.AnyDistribution
import Bayesicl.Spec.Halving
import Bayesicl.Spec.Online

/-!
# The specification, evaluated at the rationals

Each handler reads its arguments and calls the definition that it is named after. The class, the
noise rate, $D$ and the context are those of the request's task.
-/

namespace Bayesicl.Oracle

/-- The handlers for `Spec/Posterior.lean` and `Spec/Locality.lean`. -/
def posteriorHandlers : List (String × Handler) := [
  ("descriptions", onTask fun p _ => reply (descriptions p.N)),
  ("errors", onTask fun p r => do reply (errors p.h p.S (← argument _ r "w"))),
  ("versionSpace", onTask fun p _ => reply (versionSpace p.h p.S)),
  ("profile", onTask fun p r => do reply (profile p.h p.S (← argument _ r "j"))),
  ("noiseOdds", onTask fun p _ => reply (noiseOdds p.η)),
  ("weight", onTask fun p r => do reply (weight p.h p.η p.S (← argument _ r "w"))),
  ("totalWeight", onTask fun p _ => reply (totalWeight p.h p.η p.S)),
  ("posterior", onTask fun p _ => reply (posterior p.h p.η p.S)),
  ("posteriorMean", onTask fun p r => do reply (posteriorMean p.h p.η p.S (← argument _ r "x"))),
  ("predictive", onTask fun p r => do reply (predictive p.h p.η p.S (← argument _ r "x"))),
  ("bayes", onTask fun p r => do reply (bayes p.h p.η p.S (← argument _ r "x"))),
  ("gibbs", onTask fun p r => do reply (gibbs p.h p.η p.S (← argument _ r "x"))),
  ("localClass", onTask fun p r => do reply (p.h (← argument _ r "w") (← argument _ r "x")))]

/-- The law of an episode with the request's prior and length `"m"`. -/
def Problem.law (p : Problem) (request : Lean.Json) :
    Except String (Dist Rat (Episode p.N String)) :=
  return episode p.h (← argument _ request "prior") p.D p.η (← argument _ request "m")

/-- The learner that a request tabulates. It answers 0 on whatever the table leaves out. -/
def learner (request : Lean.Json) : Except String (Learner Rat String) := do
  let table := Std.HashMap.ofList (← argument (List ((Context String × String) × Rat)) request "A")
  pure fun S x => table.getD (S, x) 0

/-- The handlers for `Spec/Episode.lean`. -/
def episodeHandlers : List (String × Handler) := [
  ("uniformPrior", onTask fun p _ => reply (uniformPrior (K := Rat) p.N)),
  ("drawExample", onTask fun p r => do reply (drawExample p.h p.D p.η (← argument _ r "w"))),
  ("episode", onTask fun p r => do reply (← p.law r)),
  ("risk", onTask fun p r => do
    reply (risk p.h (← argument _ r "prior") p.D p.η (← argument _ r "m") (← learner r))),
  ("bayesLearner", onTask fun p r => do reply (bayesLearner p.h p.η p.S (← argument _ r "x"))),
  ("gibbsLearner", onTask fun p r => do reply (gibbsLearner p.h p.η p.S (← argument _ r "x"))),
  ("bayesRisk", onTask fun p r => do reply (bayesRisk p.h p.D p.η (← argument _ r "m"))),
  ("gibbsRisk", onTask fun p r => do reply (gibbsRisk p.h p.D p.η (← argument _ r "m")))]

/-- The handlers for `Spec/AnyDistribution.lean`, at the expectation under the task's $D$. -/
def anyDistributionHandlers : List (String × Handler) := [
  ("generalRisk", onTask fun p r => do
    reply (generalRisk p.h (expect p.D) p.η (← argument _ r "m") (← learner r))),
  ("generalBayesRisk", onTask fun p r => do
    reply (generalBayesRisk p.h (expect p.D) p.η (← argument _ r "m"))),
  ("generalGibbsRisk", onTask fun p r => do
    reply (generalGibbsRisk p.h (expect p.D) p.η (← argument _ r "m")))]

/-- The infinite sequence that repeats the request's `"inputs"`. -/
def repeated (request : Lean.Json) : Except String (Nat → String) := do
  let inputs ← argument (Array String) request "inputs"
  pure fun t => inputs.getD (t % inputs.size) ""

/-- The handlers for `Spec/Online.lean`. The rationals have no logarithm, so `divergence` encloses
the `binaryKL` of its two arguments. -/
def onlineHandlers : List (String × Handler) := [
  ("Episode.view", onTask fun p r => do
    reply ((← argument (Episode p.N String) r "e").view (← argument _ r "t"))),
  ("Episode.round", onTask fun p r => do
    reply ((← argument (Episode p.N String) r "e").round (← argument _ r "t"))),
  ("targetProb", onTask fun p r => do
    reply (targetProb (← p.law r) (← argument _ r "t") (← argument _ r "e"))),
  ("noiselessContext", onTask fun p r => do
    reply (noiselessContext p.h (← argument _ r "w") (← repeated r) (← argument _ r "t"))),
  ("mistakes", onTask fun p r => do
    reply (mistakes Rat p.h (← argument _ r "w") (← repeated r) (← argument _ r "t"))),
  ("labelProb", onTask fun p r => do
    reply (labelProb p.h p.η (← argument _ r "w") (← argument _ r "x") (← argument _ r "y"))),
  ("likelihood", onTask fun p r => do reply (likelihood p.h p.η p.S (← argument _ r "w"))),
  ("mixture", onTask fun p r => do reply (mixture p.h (← argument _ r "prior") p.η p.S)),
  ("likelihoodRatio", onTask fun p r => do
    reply (likelihoodRatio p.h (← argument _ r "prior") p.η (← argument _ r "e"))),
  ("divergence", onTask fun p r => do
    let e ← argument (Episode p.N String) r "e"
    reply (encloseBinaryKL (← argument _ r "precision") (labelProb p.h p.η e.task e.query true)
      (predictive p.h p.η e.context e.query)))]

/-- The handlers for `Spec/Logarithm.lean`, through the proved enclosures. -/
def logarithmHandlers : List (String × Handler) := [
  ("ln", fun r => do reply (encloseLn (← argument _ r "precision") (← argument _ r "x"))),
  ("log2", fun r => do reply (encloseLog2 (← argument _ r "precision") (← argument _ r "x"))),
  ("binaryEntropy", fun r => do
    reply (encloseBinaryEntropy (← argument _ r "precision") (← argument _ r "p"))),
  ("binaryKL", fun r => do
    reply (encloseBinaryKL (← argument _ r "precision") (← argument _ r "q") (← argument _ r "p")))]

end Bayesicl.Oracle
