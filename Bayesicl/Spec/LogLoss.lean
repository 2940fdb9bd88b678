import Bayesicl.Spec.DependentInputs

/-!
# Log loss

A forecaster is a `Learner` whose value is read as its probability that the target is 1. Its loss
is $-\log_2$ of the probability that it gave to the target. Where it gave 0 the loss is $+\infty$,
which is no value of `ln`. So the claims use `logLoss` only together with `HasFiniteLoss`.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- The probability that the forecaster `F` gives to the target of `e`. -/
def targetForecast (F : Learner K X) (e : Episode N X) : K :=
  if e.target then F e.context e.query else 1 - F e.context e.query

/-- Under `law`, `F` never gives the target the probability 0. A forecaster that does has the
expected loss $+\infty$. -/
def HasFiniteLoss (law : Dist K (Episode N X)) (F : Learner K X) : Prop :=
  Pr[e ← law; targetForecast F e ≤ 0] = 0

variable [Logarithm K]

/-- The expected log loss of `F` under `law`, in bits, if it is finite. A logarithm of 0 then stands
only in terms of weight 0. -/
def logLoss (law : Dist K (Episode N X)) (F : Learner K X) : K :=
  𝔼[e ← law; -log2 (targetForecast F e)]

/-- $L^*_m$: the expected log loss of Bayes's forecast $\hat p_S(x)$, after $m$ examples. -/
def bayesLogLoss [DecidableEq X] (h : Class N X) (prior : Dist K (Description N))
    (D : InputLaws K N X) (η : K) (m : Nat) : K :=
  logLoss (dependentEpisode h prior D η m) (dependentPredictive h prior D η)

end Bayesicl
