import Bayesicl.Spec.Posterior

/-!
# Episodes, learners and risk

Risk is the probability of a wrong answer under the joint law of the task, the inputs, the noise
and the learner's coins.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- The noise rates of the paper, $0 \le \eta < 1/2$. -/
def IsNoiseRate (η : K) : Prop := 0 ≤ η ∧ η < 1 / 2

/-- The prior of the paper: every description is equally likely. -/
def uniformPrior (N : Nat) : Dist K (Description N) := uniform (descriptions N)

/-- One outcome of the experiment. -/
structure Episode (N : Nat) (X : Type) where
  /-- The hidden description $w$. -/
  task : Description N
  /-- The examples $S$ that the learner sees. -/
  context : Context X
  /-- The input $x_{m+1}$ that it must label. -/
  query : X
  /-- The label $y_{m+1}$ that it must match, noise included. -/
  target : Bool

/-- One example of the task $w$: an input from $D$, whose label is flipped with probability
$\eta$. -/
def drawExample (h : Class N X) (D : Dist K X) (η : K) (w : Description N) :
    Dist K (X × Bool) := do
  let x ← D
  let flip ← bernoulli η
  pure (x, h w x ^^ flip)

/-- The joint law of an episode of length $m$: a task, then $m + 1$ independent examples of it. -/
def episode (h : Class N X) (prior : Dist K (Description N)) (D : Dist K X) (η : K) (m : Nat) :
    Dist K (Episode N X) := do
  let w ← prior
  let S ← independent (drawExample h D η w) m
  let last ← drawExample h D η w
  pure { task := w, context := S, query := last.1, target := last.2 }

/-- A learner sees the context and the query, and nothing else. Its value is the probability with
which it answers 1. -/
abbrev Learner (K X : Type) := Context X → X → K

/-- The values of a learner are probabilities. -/
def IsLearner (A : Learner K X) : Prop := ∀ S x, 0 ≤ A S x ∧ A S x ≤ 1

/-- An episode from `law`, together with the answer that `A` gives after tossing its own coins. -/
def play (law : Dist K (Episode N X)) (A : Learner K X) : Dist K (Episode N X × Bool) := do
  let e ← law
  let answer ← bernoulli (A e.context e.query)
  pure (e, answer)

/-- The risk of `A`: the probability that its answer is not the target. -/
def risk (h : Class N X) (prior : Dist K (Description N)) (D : Dist K X) (η : K) (m : Nat)
    (A : Learner K X) : K :=
  Pr[(e, answer) ← play (episode h prior D η m) A; answer ≠ e.target]

/-- The Bayes predictor as a learner. -/
def bayesLearner (h : Class N X) (η : K) : Learner K X :=
  fun S x => if bayes h η S x then 1 else 0

/-- The Gibbs predictor as a learner. -/
def gibbsLearner (h : Class N X) (η : K) : Learner K X :=
  fun S x => Pr[answer ← gibbs h η S x; answer = true]

/-- The Bayes risk $R^*_m$. -/
def bayesRisk (h : Class N X) (D : Dist K X) (η : K) (m : Nat) : K :=
  risk h (uniformPrior N) D η m (bayesLearner h η)

/-- The Gibbs risk $G_m$. -/
def gibbsRisk (h : Class N X) (D : Dist K X) (η : K) (m : Nat) : K :=
  risk h (uniformPrior N) D η m (gibbsLearner h η)

end Bayesicl
