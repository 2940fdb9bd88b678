import Bayesicl.Spec.Chains
import Bayesicl.Spec.LogLoss

/-!
# `beyond/bracket`: bounds on Bayes from both sides, by sampling

For any prior, with finitely supported inputs that may depend on the task. An *informed* estimate
$q$ is drawn from a law `Q e`, which may use the hidden task of the episode. A *blind* forecast $b$
is `F seed S x`: it sees only the context, the query and a seed of its own. As in `beyond/log-loss`,
no claim can rest on the value of the logarithm at 0.
-/

namespace Bayesicl.Claims.Bracket

/-- Let $q$ be unbiased for $\hat p_S(x)$, given any context and query that can occur. Then any
score $f(S, x, y)$ keeps its mean when a coin of bias $q$ stands in for the target $y$. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X} {prior : Dist K (Description N)}
    {D : InputLaws K N X} {η : K} {m : Nat} {Q : Episode N X → Dist K K},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    let law := dependentEpisode h prior D η m
    (∀ S x, 0 < Pr[e ← law; (e.context, e.query) = (S, x)] →
      IsUnbiased ((law.given fun e => (e.context, e.query) = (S, x)) >>= Q)
        (dependentPredictive h prior D η S x)) →
    ∀ f : Context X → X → Bool → K,
      𝔼[e ← law; 𝔼[q ← Q e; 𝔼[y ← bernoulli q; f e.context e.query y]]] =
        𝔼[e ← law; f e.context e.query e.target]

/-- Any such $q$ bounds Bayes's risk and log loss from below:
$\mathbb{E}[\min\{q, 1-q\}] \le R^*_m$ and $\mathbb{E}[H(q)] \le L^*_m$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat}
    {Q : Episode N X → Dist K K},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    let law := dependentEpisode h prior D η m
    (∀ S x, 0 < Pr[e ← law; (e.context, e.query) = (S, x)] →
      IsUnbiased ((law.given fun e => (e.context, e.query) = (S, x)) >>= Q)
        (dependentPredictive h prior D η S x)) →
    𝔼[q ← law >>= Q; min q (1 - q)] ≤ dependentBayesRisk h prior D η m ∧
    𝔼[q ← law >>= Q; binaryEntropy q] ≤ bayesLogLoss h prior D η m

/-- Start a chain at the hidden task. Let its stages be fixed by the context and the query, and keep
the posterior. Then its average of $P_v(1 \mid x)$, over the states $v$, is unbiased for
$\hat p_S(x)$, however badly it mixes. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X} {prior : Dist K (Description N)}
    {D : InputLaws K N X} {η : K} {m : Nat} {S : Context X} {x : X}
    {stages : Context X → X → List _},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    let law := dependentEpisode h prior D η m
    let π := dependentPosterior h prior D η S x
    let Q (e : Episode N X) :=
      chainAverage (stages e.context e.query) (labelProb h η · e.query true) e.task
    0 < Pr[e ← law; (e.context, e.query) = (S, x)] →
    stages S x ≠ [] → (∀ stage ∈ stages S x, Keeps π stage.1 ∧ Keeps π stage.2) →
    IsUnbiased ((law.given fun e => (e.context, e.query) = (S, x)) >>= Q)
      (dependentPredictive h prior D η S x)

/-- These steps keep any law $\pi$: staying put; a Metropolis step, whatever it proposes; and a
Gibbs step, which draws afresh from $\pi$ within the state's block of a partition. If some steps
keep $\pi$, so do two of them in turn, and one chosen at random with no regard to the state. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] {α β : Type} [DecidableEq α] [DecidableEq β] {π : Dist K α},
    π.IsProbability →
    Keeps π pure ∧
    (∀ propose : α → Dist K α, (∀ w, (propose w).IsProbability) → Keeps π (metropolis π propose)) ∧
    (∀ block : α → β, Keeps π fun w => π.given (block · = block w)) ∧
    ∀ step : β → α → Dist K α, (∀ i, Keeps π (step i)) →
      (∀ i j, Keeps π fun w => step i w >>= step j) ∧
      ∀ choice : Dist K β, choice.IsProbability → Keeps π fun w => choice >>= (step · w)

/-- A Metropolis step for a law $\sigma$ is reversible for $\sigma$. If some steps are reversible,
so is one chosen at random with no regard to the state, and so is any one of them taken $k$
times. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] {α β : Type} [DecidableEq α] {σ : Dist K α}, σ.IsProbability →
    (∀ propose : α → Dist K α, (∀ w, (propose w).IsProbability) →
      IsReversible σ (metropolis σ propose)) ∧
    ∀ step : β → α → Dist K α, (∀ i, IsReversible σ (step i)) →
      (∀ choice : Dist K β, choice.IsProbability → IsReversible σ fun w => choice >>= (step · w)) ∧
      ∀ i (k : Nat), IsReversible σ fun w => k.repeat (· >>= step i) (pure w)

/-- Let $\sigma$ be positive wherever $\pi$ is. From $w$, propose $v$ by a step that is reversible
for $\sigma$, and accept it with probability
$\min\{1, \frac{\pi(v) \sigma(w)}{\pi(w) \sigma(v)}\}$. This keeps $\pi$, even if $\pi$ rules out
some states that $\sigma$ allows. -/
def Step6 : Prop :=
  ∀ {K} [OrderedField K] {α : Type} [DecidableEq α] {π σ : Dist K α} {propose : α → Dist K α},
    π.IsProbability → σ.IsProbability → (∀ w, 0 < Pr[u ← π; u = w] → 0 < Pr[u ← σ; u = w]) →
    IsReversible σ propose →
    let weight (a b : α) := Pr[u ← π; u = a] * Pr[u ← σ; u = b]
    Keeps π fun w => do
      let v ← propose w
      let accept ← bernoulli (min 1 (weight v w / weight w v))
      pure (if accept then v else w)

/-- An average of unbiased estimates of $p$ is unbiased, however they depend on one another: all
are functions of one random outcome $\omega$. -/
def Step7 : Prop :=
  ∀ {K} [OrderedField K] {Ω : Type} {joint : Dist K Ω} {estimates : List (Ω → K)} {p : K},
    joint.IsProbability → estimates ≠ [] →
    (∀ q ∈ estimates, IsUnbiased (joint >>= fun ω => pure (q ω)) p) →
    IsUnbiased (joint >>= fun ω => pure ((∑ q ∈ estimates, q ω) / estimates.length)) p

/-- A blind forecast $b$ bounds Bayes from above. Answering 1 where $b \ge 1/2$ has a risk of at
least $R^*_m$, and the log loss of $b$, if finite, is at least $L^*_m$. -/
def Step8 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X Seed} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat} {seeds : Dist K Seed}
    {F : Seed → Learner K X},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → seeds.IsProbability →
    let law := dependentEpisode h prior D η m
    dependentBayesRisk h prior D η m ≤
      𝔼[s ← seeds; dependentRisk h prior D η m fun S x => if 1 / 2 ≤ F s S x then 1 else 0] ∧
    ((∀ s, IsLearner (F s) ∧ HasFiniteLoss law (F s)) →
      bayesLogLoss h prior D η m ≤ 𝔼[s ← seeds; logLoss law (F s)])

/-- If $b$ is within $\varepsilon$ of $\hat p$, even just on average, that risk is at most
$R^*_m + 2\varepsilon$. -/
def Step9 : Prop :=
  ∀ {K} [OrderedField K] {N X Seed} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η ε : K} {m : Nat} {seeds : Dist K Seed}
    {F : Seed → Learner K X},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → seeds.IsProbability →
    𝔼[s ← seeds; 𝔼[e ← dependentEpisode h prior D η m;
      let error := F s e.context e.query - dependentPredictive h prior D η e.context e.query
      if 0 ≤ error then error else -error]] ≤ ε →
    𝔼[s ← seeds; dependentRisk h prior D η m fun S x => if 1 / 2 ≤ F s S x then 1 else 0] ≤
      dependentBayesRisk h prior D η m + 2 * ε

/-- For any prior, with finitely supported inputs that may depend on the task, let $q$ be any
estimate in $[0, 1]$ whose mean given the context and the query is $\hat p$, such as an average over
chains that start at the hidden task and keep the posterior. Let $b$ be any forecast from the
context, the query and a seed of its own. Then $R^*_m$ is at least $\mathbb{E}[\min\{q, 1-q\}]$, and
at most the chance that rounding $b$ misses a coin of bias $q$. Likewise $L^*_m$ is at least
$\mathbb{E}[H(q)]$, and at most the mean of $-q \log b - (1-q) \log (1-b)$, if $b$ has a finite
loss. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X Seed} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat} {seeds : Dist K Seed}
    {F : Seed → Learner K X} {Q : Episode N X → Dist K K},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → seeds.IsProbability →
    let law := dependentEpisode h prior D η m
    (∀ S x, 0 < Pr[e ← law; (e.context, e.query) = (S, x)] →
      IsUnbiased ((law.given fun e => (e.context, e.query) = (S, x)) >>= Q)
        (dependentPredictive h prior D η S x)) →
    let mean (score : K → K → K) :=
      𝔼[s ← seeds; 𝔼[e ← law; 𝔼[q ← Q e; score (F s e.context e.query) q]]]
    let R := dependentBayesRisk h prior D η m
    let L := bayesLogLoss h prior D η m
    (𝔼[q ← law >>= Q; min q (1 - q)] ≤ R ∧ R ≤ mean fun b q => if 1 / 2 ≤ b then 1 - q else q) ∧
    𝔼[q ← law >>= Q; binaryEntropy q] ≤ L ∧
    ((∀ s, IsLearner (F s) ∧ HasFiniteLoss law (F s)) →
      L ≤ mean fun b q => -(q * log2 b) - (1 - q) * log2 (1 - b))

end Bayesicl.Claims.Bracket
