import Bayesicl.Claims.Steps.Risk
import Bayesicl.Steps.Risk.Halving
import Bayesicl.Steps.Risk.Noisy

/-!
# `thm:risk`, steps 5 to 7: the bounds on the Bayes and Gibbs risks

The halving bound and the telescoping bound become one bound for all $0 \le \eta < 1/2$. The main
result is `risk_theorem`.
-/

namespace Bayesicl
open Claims.Risk

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η : K}
  {m : Nat}

/-- The rounds of an episode with clean labels are those of the halving bound. -/
theorem Episode.round_noiseless {e : Episode N X} (hclean : ∀ ex ∈ e.examples, h e.task ex.1 = ex.2)
    {t : Nat} (ht : t ≤ e.context.length) :
    (e.round t).target = h e.task (e.round t).query ∧
    (e.round t).context = noiselessContext h e.task (fun i => (e.round i).query) t := by
  have htarget (t) (ht : t ≤ e.context.length) : (e.round t).target = h e.task (e.round t).query :=
    (hclean ((e.round t).query, (e.round t).target) <|
      List.mem_of_mem_take (i := t + 1) <| by
        rw [← e.round_examples ht]; simp [Episode.examples]).symm
  refine ⟨htarget t ht, ?_⟩
  induction t with
  | zero => rfl
  | succ t ih =>
    rw [noiselessContext_succ, ← ih (by omega), ← htarget t (by omega), e.round_context ht,
      ← e.round_examples (by omega), Episode.examples]

/-- Without noise the risks add up to the expected number of mistakes, which is at most $N$. -/
theorem noiseless_cumulative_risk_bound (hD : D.IsProbability) :
    ∑ t ∈ List.range (m + 1), bayesRisk h D 0 t ≤ N := by
  rw [sum_congr fun t ht =>
    (bayesRisk_is_error_in_long_episode (T := m) hD isNoiseRate_zero (by grind)).1]
  simp only [prob, ← expect_sum]
  refine (isProbability_uniformEpisode hD isNoiseRate_zero).expect_le fun e he => ?_
  have ⟨hlength, _, hlabels⟩ := he.of_episode isNoiseRate_zero
  have hclean (ex) (hex : ex ∈ e.examples) : h e.task ex.1 = ex.2 := by
    have := hlabels ex hex
    grind [labelProb]
  rw [sum_indicator, natCast_le]
  refine Nat.le_trans (Nat.le_of_eq (List.countP_congr fun t ht => ?_))
    (bayes_makes_at_most_N_mistakes (K := K) (h := h) e.task (fun i => (e.round i).query) (m + 1))
  have ⟨htarget, hcontext⟩ := e.round_noiseless hclean (t := t) (by grind)
  simp [htarget, hcontext]

variable [Logarithm K]

theorem cumulative_risk_bound (hD : D.IsProbability) (hη : IsNoiseRate η) :
    ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
      (1 - 2 * η) * N / (1 - binaryEntropy η) := by
  by_cases hnoisy : 0 < η
  · exact noisy_cumulative_risk_bound hD hη hnoisy
  · obtain rfl : η = 0 := by grind [IsNoiseRate]
    calc ∑ t ∈ List.range (m + 1), (bayesRisk h D 0 t - 0)
      _ = ∑ t ∈ List.range (m + 1), bayesRisk h D 0 t := sum_congr (by grind)
      _ ≤ N := noiseless_cumulative_risk_bound hD
      _ = (1 - 2 * 0) * N / (1 - binaryEntropy 0) := by rw [binaryEntropy_zero]; grind

/-- Proof. Step 4 bounds the sum of the $m+1$ excess risks for $\eta > 0$, and the halving bound
does so for $\eta = 0$. The last of them is the smallest, so it is at most their mean. -/
@[step "thm:risk" 5]
theorem bayesRisk_bound : Step5 := by
  intro K _ N X h D η m _ hD hη
  show bayesRisk h D η m - η ≤ (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η))
  calc bayesRisk h D η m - η
    _ ≤ (∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η)) / (m + 1) :=
      last_le_mean (f := fun t => bayesRisk h D η t - η)
        (fun t ht => by have := bayesRisk_antitone (h := h) hD hη ht; grind) (Std.le_refl _)
    _ ≤ (1 - 2 * η) * N / (1 - binaryEntropy η) / (m + 1) :=
      div_le_div_right (natCast_succ (K := K) m ▸ natCast_nonneg _) (cumulative_risk_bound hD hη)
    _ = (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η)) := by grind

/-- Proof. Given $S$ and $x$, Gibbs's answer and the target are independent coins of bias
$p = p_S(x)$. They differ with probability $2p(1-p)$, at most twice Bayes's $\min\{p, 1-p\}$. -/
@[step "thm:risk" 6]
theorem gibbsRisk_bound : Step6 := by
  intro K _ N X h D m _ hD
  have : DecidableEq X := Classical.typeDecidableEq X
  have hη := isNoiseRate_zero (K := K)
  let law := episode h (uniformPrior N) D 0 m
  let p (e : Episode N X) := posteriorMean h (0 : K) e.context e.query
  have hlaw := isProbability_uniformEpisode (h := h) (m := m) hD hη
  have hclean (S x) : predictive h 0 S x = posteriorMean h (0 : K) S x := by grind [predictive]
  have hparabola (p : K) : 2 * p * (1 - p) ≤ 2 * min p (1 - p) := by
    have := mul_self_nonneg p
    have := mul_self_nonneg (1 - p)
    rw [min_def]
    split <;> grind
  show gibbsRisk h D 0 m ≤ 2 * bayesRisk h D 0 m ∧ 2 * bayesRisk h D 0 m ≤ 2 * N / (m + 1)
  constructor
  · calc gibbsRisk h D 0 m
      _ = 𝔼[e ← law; 2 * p e * (1 - p e)] := by
        rw [gibbsRisk, risk_eq_expect_missProb, ← hlaw.tower fun e => (e.context, e.query)]
        refine expect_congr_possible fun e he => ?_
        rw [expect_missProb_given_seen hD hη (hlaw.prob_pos he rfl), gibbsLearner_eq, hclean]
        grind only
      _ ≤ 𝔼[e ← law; 2 * min (p e) (1 - p e)] := hlaw.expect_mono fun e _ => hparabola (p e)
      _ = 2 * bayesRisk h D 0 m := by
        simp only [expect_mul_left, (bayes_is_optimal hD hη).2, hclean, law, p]
  · calc 2 * bayesRisk h D 0 m
      _ = 2 * (bayesRisk h D 0 m - 0) := by grind only
      _ ≤ 2 * ((1 - 2 * 0) * N / ((m + 1) * (1 - binaryEntropy 0))) :=
        mul_le_mul_left (by grind only) (bayesRisk_bound hD hη)
      _ = 2 * N / (m + 1) := by rw [binaryEntropy_zero]; grind only

/-- Proof. These are steps 2, 5 and 6. -/
@[step "thm:risk" 7]
theorem risk_theorem : Step7 := by
  intro K _ N X h D η _ hD hη
  exact ⟨fun _ _ => bayesRisk_antitone hD hη, fun _ => bayesRisk_bound hD hη,
    fun _ => gibbsRisk_bound hD⟩

end Bayesicl
