import Bayesicl.Spec.Episode
import Bayesicl.Spec.Logarithm

/-!
# Predicting round by round

The quantities in the martingale and telescoping arguments. Rounds count from 0 here: round $t$ has
$t$ examples behind it, and is the paper's round $t + 1$.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- $(S_t, x)$: the first $t$ examples of an episode, and its final query. -/
def Episode.view (e : Episode N X) (t : Nat) : Context X × X := (e.context.take t, e.query)

/-- $q_t = \Pr[y = 1 \mid S_t, x]$ under `law`, at the values that $S_t$ and $x$ have in `e`. -/
def targetProb [DecidableEq X] (law : Dist K (Episode N X)) (t : Nat) (e : Episode N X) : K :=
  Pr[other ← law.given (·.view t = e.view t); other.target = true]

/-- Round $t$ of an episode: the first $t$ examples are the context, and the next one is the query
and target. Round $m$ of an episode of length $m$ is the episode itself. -/
def Episode.round (e : Episode N X) (t : Nat) : Episode N X :=
  let next := e.context.getD t (e.query, e.target)
  { task := e.task, context := e.context.take t, query := next.1, target := next.2 }

/-- $P_w(y \mid x)$: the probability that the task $w$ gives the input $x$ the label $y$. -/
def labelProb (h : Class N X) (η : K) (w : Description N) (x : X) (y : Bool) : K :=
  if h w x = y then 1 - η else η

/-- $P_w(y_{1..t})$: the probability of the labels of $S$ under the task $w$, given its inputs. -/
def likelihood (h : Class N X) (η : K) (S : Context X) (w : Description N) : K :=
  ∏ (x, y) ∈ S, labelProb h η w x y

/-- $Q(y_{1..t})$: the likelihood of $S$, averaged over the prior. -/
def mixture (h : Class N X) (prior : Dist K (Description N)) (η : K) (S : Context X) : K :=
  𝔼[v ← prior; likelihood h η S v]

/-- $P_w(y \mid x) / Q(y \mid S, x)$ for the task, context, query and target of `e`. The
telescoping sum adds up its logarithm over the rounds. -/
def likelihoodRatio (h : Class N X) (prior : Dist K (Description N)) (η : K) (e : Episode N X) :
    K :=
  labelProb h η e.task e.query e.target /
    (mixture h prior η (e.context ++ [(e.query, e.target)]) / mixture h prior η e.context)

/-- $\mathrm{KL}_t$: how far the predictive probability at the query of `e` is from the true
probability of the label 1. -/
def divergence [Logarithm K] (h : Class N X) (η : K) (e : Episode N X) : K :=
  binaryKL (labelProb h η e.task e.query true) (predictive h η e.context e.query)

end Bayesicl
