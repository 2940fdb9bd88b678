import Bayesicl.Steps.Risk.Monotone

/-!
# Why conditioning needs positive probability

One bit, which is the label of both inputs; the input `false` has weight zero.
-/

namespace Bayesicl

/-- With noise and an input of weight zero, and without noise and with contradictory labels, the
pair $(S, x)$ has probability 0. The conditional probability of the target is then $0/0$, which is
not $\hat p_S(x)$ in the first case, and in the second there is no posterior. -/
theorem conditioning_needs_positive_probability :
    let h : Class 1 Bool := fun w _ => w[0]
    let D : Dist Rat Bool := bernoulli 1
    let noisy := episode h (uniformPrior 1) D (1 / 4) 0
    let clash := [(true, false), (true, true)]
    (Pr[e ← noisy; (e.context, e.query) = ([], false)] = 0 ∧
      Pr[e ← noisy.given fun e => (e.context, e.query) = ([], false); e.target = true] ≠
        predictive h (1 / 4) [] false) ∧
    Pr[e ← episode h (uniformPrior 1) D 0 2; (e.context, e.query) = (clash, true)] = 0 ∧
      totalWeight h (0 : Rat) clash = 0 := by
  decide +kernel

/-- At an input of weight zero, $q_0$ is $0/0$ and not $\hat p$. -/
theorem targetProb_needs_positive_probability :
    let h : Class 1 Bool := fun w _ => w[0]
    let law := episode h (uniformPrior 1) (bernoulli 1) (1 / 4 : Rat) 1
    let e : Episode 1 Bool :=
      { task := 0, context := [(true, true)], query := false, target := true }
    Pr[other ← law; other.view 0 = e.view 0] = 0 ∧
      targetProb law 0 e ≠ predictive h (1 / 4) [] false := by
  decide +kernel

end Bayesicl
