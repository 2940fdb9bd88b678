import Bayesicl.Claims.SharperBayes
import Bayesicl.Lemmas.Episodes.Prediction
import Bayesicl.Lemmas.Episodes.Telescope
import Bayesicl.Lemmas.Numbers.Concavity
import Bayesicl.Steps.Risk.Monotone

/-!
# `beyond/bayes`: half the appendix's bound

The appendix charges the telescoping sum only for the rounds in which Bayes is wrong. Charging every
round saves a factor 2, and needs no separate argument at $\eta = 0$. Steps 1 to 5 hold for any
prior, so that `beyond/gibbs` and `beyond/prior` can use them. The main result is
`sharper_bayes_bound`.
-/

namespace Bayesicl
open Claims.SharperBayes

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η p : K}
  {prior : Dist K (Description N)} {m t : Nat}

/-- Proof. Given $S$ and $x$, the clean label is 1 with probability $p$, so Bayes misses it with
probability $\min\{p, 1-p\}$. The noise turns a chance $r$ of that into $\eta + (1-2\eta) r$. -/
@[step "beyond/bayes" 1]
theorem bayes_excess_risk_eq : Step1 := by
  intro K _ N X h D η prior t hprior hD hη
  rw [priorBayesRisk, risk_sub_noise hprior hD hη]
  refine congrArg _ (expect_congr fun e => ?_)
  simp only [priorBayesLearner, min_def]
  generalize priorMean h prior η e.context e.query = p
  split <;> simp only [Lean.Grind.Semiring.one_mul, Lean.Grind.Semiring.zero_mul] <;> grind

variable [Logarithm K]

/-- Proof. By symmetry let $p \le 1/2$. Then $\hat p = (1-2p) \cdot \eta + 2p \cdot \frac12$, and
the concave function $H$ lies above its chord from $\eta$ to $1/2$. -/
@[step "beyond/bayes" 2]
theorem chord_le_entropy_gain : Step2 := by
  intro K _ η p _ hη hp
  have hsymmetric :
      binaryEntropy (η + (1 - 2 * η) * p) = binaryEntropy (η + (1 - 2 * η) * min p (1 - p)) := by
    rw [min_def]
    split
    · rfl
    · rw [← binaryEntropy_one_sub]; exact congrArg _ (by grind)
  have hrange : 0 ≤ 2 * min p (1 - p) ∧ 2 * min p (1 - p) ≤ 1 := by grind [min_def]
  rw [hsymmetric]
  clear hsymmetric
  generalize min p (1 - p) = r at *
  have := binaryEntropy_concave (a := η) (b := 1 / 2) (by grind [IsNoiseRate]) (by grind) hrange
  rw [binaryEntropy_half, show (1 - 2 * r) * η + 2 * r * (1 / 2) = η + (1 - 2 * η) * r by grind]
    at this
  grind

/-- Proof. Given $w$ and $x$, the label has the law $P_w$, whose entropy is $H(\eta)$. Given $S$ and
$x$, it has the law $Q$, whose entropy is $H(\hat p)$. -/
@[step "beyond/bayes" 3]
theorem expected_log_ratio_is_informationGain : Step3 := by
  intro K _ N X h D η prior t _ hprior hη
  let Q (S : Context X) (x : X) (y : Bool) : K :=
    if y then η + (1 - 2 * η) * priorMean h prior η S x
    else 1 - (η + (1 - 2 * η) * priorMean h prior η S x)
  have hsplit (e) (he : (episode h prior D η t).Possible e) : log2 (likelihoodRatio h prior η e) =
      log2 (labelProb h η e.task e.query e.target) - log2 (Q e.context e.query e.target) := by
    have ⟨_, htask, hlabels⟩ := he.of_episode hη
    have hbefore := he.mixture_pos hprior hη
    have hposterior := isProbability_priorPosterior hprior hη hbefore
    refine (log2_div (hlabels (e.query, e.target) (by simp [Episode.examples]))
      (div_pos (mixture_pos hprior hη htask hlabels) hbefore)).trans ?_
    rw [Episode.examples, mixture_concat_div]
    cases e.target <;> simp [Q, labelProb_false, expect_sub, hposterior.expect_const,
      expect_labelProb_true hposterior, priorMean]
  rw [expect_congr_possible hsplit, expect_sub, expect_redraw_target,
    expect_of_target hprior hη fun S x y => log2 (Q S x y), ← expect_sub]
  refine expect_congr fun e => ?_
  simp only [expect_bernoulli, labelProb, Q, binaryEntropy]
  cases h e.task e.query <;> simp <;> grind

/-- Proof. In every possible episode the terms of step 3 telescope to $\log (P_w / Q)$, which is at
most $-\log \Pr[w]$ because $Q \ge \Pr[w]\, P_w$. Take expectations. -/
@[step "beyond/bayes" 4]
theorem informationGains_sum_to_at_most_entropy : Step4 := by
  intro K _ N X h D η prior m _ hprior hD hη
  have hentropy :
      entropy prior = 𝔼[e ← episode h prior D η m; -log2 Pr[v ← prior; v = e.task]] := by
    rw [expect_episode]
    refine expect_congr fun w => ?_
    have hexample := isProbability_drawExample (h := h) hD hη w
    exact (((hexample.independent m).expect_const _).trans (hexample.expect_const _)).symm
  rw [sum_congr fun t ht => (expected_log_ratio_is_informationGain hprior hη).symm.trans
    (expect_round (m := m) hD hη (by grind) _).symm, ← expect_sum, hentropy]
  refine (isProbability_episode hprior hD hη).expect_mono fun e he => ?_
  obtain ⟨rfl, htask, hlabels⟩ := he.of_episode hη
  exact sum_log_likelihoodRatio_le hprior hη htask hlabels

/-- If twice a chance of error `ψ p`, times $1 - H(\eta)$, is at most the gain in entropy, then the
excess risks that it gives add up to at most the sharper bound. -/
theorem sum_le_sharperBound (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) (ψ : K → K)
    (hgain : ∀ p, 0 ≤ p ∧ p ≤ 1 → 2 * ψ p * (1 - binaryEntropy η) ≤
      binaryEntropy (η + (1 - 2 * η) * p) - binaryEntropy η) :
    ∑ t ∈ List.range (m + 1),
        (1 - 2 * η) * 𝔼[e ← episode h prior D η t; ψ (priorMean h prior η e.context e.query)] ≤
      sharperBound (entropy prior) η := by
  have hcapacity := binaryEntropy_lt_one hη.1 hη.2
  rw [sharperBound, le_div_iff (by grind), sum_mul_left, Lean.Grind.Semiring.mul_assoc,
    ← sum_mul_right]
  refine mul_le_mul_left (by grind [IsNoiseRate]) (Std.le_trans (sum_le_sum fun t _ => ?_)
    (informationGains_sum_to_at_most_entropy (h := h) hprior hD hη))
  rw [← expect_mul_right]
  exact (isProbability_episode hprior hD hη).expect_mono fun e _ =>
    Std.le_trans (Std.le_of_eq (by grind)) (hgain _ (priorMean_range hprior hη _ _))

/-- Proof. By steps 1 and 2, $R^*_t - \eta \le \frac{(1-2\eta) I_t}{2(1-H(\eta))}$. Add these up
with step 4. -/
@[step "beyond/bayes" 5]
theorem bayes_excess_risks_sum_to_at_most_bound : Step5 := by
  intro K _ N X h D η prior m _ hprior hD hη
  simp only [bayes_excess_risk_eq hprior hD hη]
  exact sum_le_sharperBound hprior hD hη (fun p => min p (1 - p)) fun _ => chord_le_entropy_gain hη

/-- Proof. Every description has probability $2^{-N}$. That factor cancels from the posterior, which
leaves $\pi_S$. -/
@[step "beyond/bayes" 6]
theorem uniformPrior_is_the_appendix : Step6 := by
  intro K _ N X h D η _ hη
  refine ⟨?_, fun _ => priorBayesRisk_uniformPrior hη, fun _ => priorGibbsRisk_uniformPrior hη⟩
  simp only [entropy, prob_uniformPrior, isProbability_uniformPrior.expect_const]
  rw [log2_div (by grind) (pow_pos (by grind) N), log2_one, log2_two_pow]
  grind

omit [Logarithm K] in
/-- The last of some risks that do not increase is at most their mean. -/
theorem last_excess_le_mean {risk : Nat → K} {bound : K} (hantitone : ∀ t ≤ m, risk m ≤ risk t)
    (hsum : ∑ t ∈ List.range (m + 1), (risk t - η) ≤ bound) : risk m - η ≤ bound / (m + 1) :=
  last_le_mean (f := fun t => risk t - η) (fun t ht => by have := hantitone t ht; grind) hsum

/-- Proof. The sum is step 5 for the uniform prior, by step 6. Its last term is its smallest, by
`thm:risk/2`. -/
@[step "beyond/bayes"]
theorem sharper_bayes_bound : Result := by
  intro K _ N X h D η _ hD hη m
  have hsum := bayes_excess_risks_sum_to_at_most_bound (h := h) (m := m) isProbability_uniformPrior
    hD hη
  have ⟨hentropy, hrisk, _⟩ := uniformPrior_is_the_appendix (h := h) (D := D) hη
  simp only [hentropy, hrisk] at hsum
  exact ⟨hsum, last_excess_le_mean (fun _ => bayesRisk_antitone hD hη) hsum⟩

end Bayesicl
