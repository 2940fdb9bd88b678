import Bayesicl.Oracle.Enclosure.Prior
import Bayesicl.Oracle.Protocol
import Bayesicl.Spec.Dictators
import Bayesicl.Spec.Prior

/-!
# Other priors and the sharper bound, evaluated at the rationals

The prior arrives as it is listed, repeats and zeros included. What has a logarithm is enclosed.
-/

namespace Bayesicl.Oracle

/-- A handler whose request has a `"task"` and a `"prior"`. -/
def onPrior (handle : (p : Problem) → Dist Rat (Description p.N) → Handler) : Handler :=
  onTask fun p r => do handle p (← argument _ r "prior") r

/-- The handlers for `Spec/Prior.lean`. -/
def priorHandlers : List (String × Handler) := [
  ("priorPosterior", onPrior fun p prior _ => reply (priorPosterior p.h prior p.η p.S)),
  ("priorMean", onPrior fun p prior r => do
    reply (priorMean p.h prior p.η p.S (← argument _ r "x"))),
  ("priorBayesLearner", onPrior fun p prior r => do
    reply (priorBayesLearner p.h prior p.η p.S (← argument _ r "x"))),
  ("priorGibbsLearner", onPrior fun p prior r => do
    reply (priorGibbsLearner p.h prior p.η p.S (← argument _ r "x"))),
  ("priorBayesRisk", onPrior fun p prior r => do
    reply (priorBayesRisk p.h prior p.D p.η (← argument _ r "m"))),
  ("priorGibbsRisk", onPrior fun p prior r => do
    reply (priorGibbsRisk p.h prior p.D p.η (← argument _ r "m"))),
  ("entropy", onPrior fun _ prior r => do
    reply (encloseEntropy (← argument _ r "precision") prior)),
  ("sharperBound", onTask fun p r => do
    let some bounds :=
      encloseSharperBound (← argument _ r "precision") (← argument _ r "information") p.η
      | throw "precision: too low to tell the entropy of the noise from 1"
    reply bounds),
  ("dictators", onTask fun p r => do
    reply (dictators p.N (← argument _ r "w") (← argument _ r "i")))]

end Bayesicl.Oracle
