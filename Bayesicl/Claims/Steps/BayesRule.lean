import Bayesicl.Spec.Episode

/-! # The steps of `lem:bayesrule` -/

namespace Bayesicl.Claims.BayesRule

/-- Once the context $S$ and the query $x$ are known, the task is $w$ with probability
$\pi_S(w) = \omega_S(w)/Z_S$, and the target is 1 with probability $\hat p_S(x)$. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m : Nat} {S : Context X}
      {x : X} [DecidableEq X],
    D.IsProbability → IsNoiseRate η →
    0 < Pr[e ← episode h (uniformPrior N) D η m; (e.context, e.query) = (S, x)] →
    let seen := (episode h (uniformPrior N) D η m).given fun e => (e.context, e.query) = (S, x)
    0 < totalWeight h η S ∧
    (∀ w, Pr[e ← seen; e.task = w] = weight h η S w / totalWeight h η S) ∧
    Pr[e ← seen; e.target = true] = predictive h η S x

/-- Given $S$ and $x$, every learner is wrong with probability at least $\min\{\hat p, 1-\hat p\}$,
where $\hat p = \hat p_S(x)$. Bayes is wrong with exactly that probability. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m : Nat} {S : Context X}
      {x : X} [DecidableEq X],
    D.IsProbability → IsNoiseRate η →
    0 < Pr[e ← episode h (uniformPrior N) D η m; (e.context, e.query) = (S, x)] →
    let error (A : Learner K X) :=
      Pr[(e, answer) ← (play (episode h (uniformPrior N) D η m) A).given
        fun (e, _) => (e.context, e.query) = (S, x); answer ≠ e.target]
    let least := min (predictive h η S x) (1 - predictive h η S x)
    (∀ A, IsLearner A → least ≤ error A) ∧ error (bayesLearner h η) = least

/-- No learner has a smaller risk than Bayes, and $R^*_m = \mathbb{E}\min\{\hat p, 1-\hat p\}$ with
$\hat p = \hat p_S(x_{m+1})$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} {m : Nat},
    D.IsProbability → IsNoiseRate η →
    (∀ A, IsLearner A → bayesRisk h D η m ≤ risk h (uniformPrior N) D η m A) ∧
    bayesRisk h D η m = 𝔼[e ← episode h (uniformPrior N) D η m;
      min (predictive h η e.context e.query) (1 - predictive h η e.context e.query)]

end Bayesicl.Claims.BayesRule
