import Bayesicl.Spec.Halving
import Bayesicl.Spec.Online

/-!
# The steps of `thm:risk`

The appendix's infinite episode appears as an episode of a finite length that holds the examples
which a step mentions. That episode's own query and target are the extra example $(x, y)$. Rounds
count from 0, so `e.round t` for `t` in `List.range (m + 1)` are the appendix's rounds 1 to $m + 1$.
-/

namespace Bayesicl.Claims.Risk

/-- In a long episode, let Bayes see the first $t$ examples. It errs with probability $R^*_t$ on the
next example, and with the same probability on one further example $(x, y)$ of the same task. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {t T : Nat},
    D.IsProbability → IsNoiseRate η → t ≤ T →
    let law := episode h (uniformPrior N) D η T
    bayesRisk h D η t =
      Pr[e ← law; bayes h η (e.round t).context (e.round t).query ≠ (e.round t).target] ∧
    bayesRisk h D η t = Pr[e ← law; bayes h η (e.context.take t) e.query ≠ e.target]

/-- The Bayes risk $R^*_m$ does not increase with $m$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ {t m : Nat}, t ≤ m →
    bayesRisk h D η m ≤ bayesRisk h D η t

/-- Let $q_t$ be the probability of $y = 1$ given $S_t$ and $x$. It equals $\hat p_{S_t}(x)$, and
$R^*_t = \mathbb{E}\min\{q_t, 1-q_t\}$. -/
def Step2_1 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {t T : Nat} [DecidableEq X],
    D.IsProbability → IsNoiseRate η → t ≤ T →
    let law := episode h (uniformPrior N) D η T
    (∀ e : Episode N X, 0 < Pr[other ← law; other.view t = e.view t] →
      targetProb law t e = predictive h η (e.context.take t) e.query) ∧
    bayesRisk h D η t = 𝔼[e ← law; min (targetProb law t e) (1 - targetProb law t e)]

/-- The $q_t$ form a martingale: given $S_t$ and $x$, the expectation of $q_{t+1}$ is $q_t$. -/
def Step2_2 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {t T : Nat} [DecidableEq X],
    D.IsProbability → IsNoiseRate η → ∀ (e : Episode N X),
    0 < Pr[other ← episode h (uniformPrior N) D η T; other.view t = e.view t] →
    let law := episode h (uniformPrior N) D η T
    let seen := law.given (·.view t = e.view t)
    seen.IsProbability ∧ 𝔼[other ← seen; targetProb law (t + 1) other] = targetProb law t e

/-- Given $S_t$ and $x$, the expectation of $\min\{q_{t+1}, 1-q_{t+1}\}$ is at most
$\min\{q_t, 1-q_t\}$. -/
def Step2_3 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {t T : Nat} [DecidableEq X],
    D.IsProbability → IsNoiseRate η → ∀ (e : Episode N X),
    0 < Pr[other ← episode h (uniformPrior N) D η T; other.view t = e.view t] →
    let law := episode h (uniformPrior N) D η T
    𝔼[other ← law.given (·.view t = e.view t);
        min (targetProb law (t + 1) other) (1 - targetProb law (t + 1) other)] ≤
      min (targetProb law t e) (1 - targetProb law t e)

/-- One more example does not raise the Bayes risk: $R^*_{t+1} \le R^*_t$. -/
def Step2_4 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (t : Nat),
    bayesRisk h D η (t + 1) ≤ bayesRisk h D η t

/-- Without noise, Bayes is wrong in at most $N$ rounds, for every task and along every infinite
sequence of inputs. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} (w : Description N) (inputs : Nat → X),
    ∀ T, mistakes K h w inputs T ≤ N

/-- The version space starts with all $2^N$ descriptions, only ever loses members, and always keeps
the task $w$. -/
def Step3_1 : Prop :=
  ∀ {N X} {h : Class N X} (w : Description N) (inputs : Nat → X),
    let VS (t : Nat) := versionSpace h (noiselessContext h w inputs t)
    (VS 0).length = 2 ^ N ∧ (∀ t, VS (t + 1) ⊆ VS t) ∧ ∀ t, w ∈ VS t

/-- A mistake of the Bayes predictor removes at least half of the version space. -/
def Step3_2 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {S : Context X} {x : X} {y : Bool},
    bayes h (0 : K) S x ≠ y →
    2 * (versionSpace h (S ++ [(x, y)])).length ≤ (versionSpace h S).length

/-- Among the first $T$ predictions at most $N$ are wrong, however large $T$ is. -/
def Step3_3 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} (w : Description N) (inputs : Nat → X) (T : Nat),
    mistakes K h w inputs T ≤ N

/-- With noise $\eta > 0$, the excess risks $R^*_t - \eta$ for $t = 0, \dots, m$ add up to at most
$(1-2\eta)N / (1-H(\eta))$. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m : Nat} [Logarithm K],
    D.IsProbability → IsNoiseRate η → 0 < η →
    ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
      (1 - 2 * η) * N / (1 - binaryEntropy η)

/-- Let $P_v$ be the likelihood of the labels under the description $v$, and $Q$ its average over
all $v$. One more example $(x, y)$ multiplies $Q$ by $\hat p_S(x)$ if $y = 1$, and by
$1 - \hat p_S(x)$ if $y = 0$. -/
def Step4_1 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {η : K},
    IsNoiseRate η → 0 < η → ∀ (S : Context X) (x : X) (y : Bool),
    let Q := mixture h (uniformPrior N) η
    Q S = (∑ v ∈ descriptions N, likelihood h η S v) / 2 ^ N ∧ 0 < Q S ∧
    Q (S ++ [(x, y)]) / Q S = if y then predictive h η S x else 1 - predictive h η S x

/-- In every episode, the terms $\log\bigl(P_w(y_t \mid x_t) / Q(y_t \mid S_{t-1}, x_t)\bigr)$ of
its $m+1$ rounds add up to at most $N$. -/
def Step4_2 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {η : K} [Logarithm K],
    IsNoiseRate η → 0 < η → ∀ (e : Episode N X),
    ∑ t ∈ List.range (e.context.length + 1),
      log2 (likelihoodRatio h (uniformPrior N) η (e.round t)) ≤ N

/-- Let $\mathrm{KL}_t$ be the divergence, in bits, from the true law of the label $y_t$ to the
predicted one. The expectations of $\mathrm{KL}_1, \dots, \mathrm{KL}_{m+1}$ add up to at most
$N$. -/
def Step4_3 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m : Nat} [Logarithm K],
    D.IsProbability → IsNoiseRate η → 0 < η →
    ∑ t ∈ List.range (m + 1), 𝔼[e ← episode h (uniformPrior N) D η m; divergence h η (e.round t)]
      ≤ N

/-- In a round where Bayes misses the clean label $h_w(x_t)$, the divergence $\mathrm{KL}_t$ is at
least $1 - H(\eta)$. -/
def Step4_4 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {η : K} [Logarithm K],
    IsNoiseRate η → 0 < η → ∀ (e : Episode N X), bayes h η e.context e.query ≠ h e.task e.query →
    1 - binaryEntropy η ≤ divergence h η e

/-- For Bayes's prediction $\hat y_t$, missing the noisy label and missing the clean one are tied by
$\Pr[\hat y_t \ne y_t] = \eta + (1-2\eta) \Pr[\hat y_t \ne h_w(x_t)]$. -/
def Step4_5 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m t : Nat},
    D.IsProbability → IsNoiseRate η → t ≤ m →
    let law := episode h (uniformPrior N) D η m
    let prediction (e : Episode N X) := bayes h η (e.round t).context (e.round t).query
    Pr[e ← law; prediction e ≠ (e.round t).target] =
      η + (1 - 2 * η) * Pr[e ← law; prediction e ≠ h e.task (e.round t).query]

/-- For $\eta > 0$, the excess risks of the $m+1$ rounds add up to at most
$(1-2\eta)N / (1-H(\eta))$. -/
def Step4_6 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m : Nat} [Logarithm K],
    D.IsProbability → IsNoiseRate η → 0 < η →
    ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
      (1 - 2 * η) * N / (1 - binaryEntropy η)

/-- For every noise rate $0 \le \eta < 1/2$,
$R^*_m - \eta \le \frac{(1-2\eta)N}{(m+1)(1-H(\eta))}$. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m : Nat} [Logarithm K],
    D.IsProbability → IsNoiseRate η →
    bayesRisk h D η m - η ≤ (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η))

/-- Without noise, the Gibbs risk is at most $2R^*_m$, and that is at most $2N/(m+1)$. -/
def Step6 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {m : Nat} [Logarithm K],
    D.IsProbability →
    gibbsRisk h D 0 m ≤ 2 * bayesRisk h D 0 m ∧ 2 * bayesRisk h D 0 m ≤ 2 * N / (m + 1)

/-- The three parts of the theorem hold: the Bayes risk does not increase, it exceeds $\eta$ by at
most $\frac{(1-2\eta)N}{(m+1)(1-H(\eta))}$, and without noise the Gibbs risk is at most
$2R^*_m \le 2N/(m+1)$. -/
def Step7 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} [Logarithm K],
    D.IsProbability → IsNoiseRate η →
    (∀ t m, t ≤ m → bayesRisk h D η m ≤ bayesRisk h D η t) ∧
    (∀ m : Nat, bayesRisk h D η m - η ≤ (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η))) ∧
    ∀ m : Nat, gibbsRisk h D 0 m ≤ 2 * bayesRisk h D 0 m ∧
      2 * bayesRisk h D 0 m ≤ 2 * N / (m + 1)

end Bayesicl.Claims.Risk
