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

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η p : K}
  {prior : Dist K (Description N)} {m t : Nat}

/-- For any prior, $R^*_t - \eta = (1-2\eta)\, \mathbb{E}[\min\{p, 1-p\}]$, where $p = p_S(x)$
after $t$ examples.

Proof. Given $S$ and $x$, the clean label is 1 with probability $p$, so Bayes misses it with
probability $\min\{p, 1-p\}$. The noise turns a chance $r$ of that into $\eta + (1-2\eta) r$. -/
@[step "beyond/bayes" 1]
theorem bayes_excess_risk_eq (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) :
    priorBayesRisk h prior D η t - η = (1 - 2 * η) * 𝔼[e ← episode h prior D η t;
      let p := priorMean h prior η e.context e.query
      min p (1 - p)] := by
  rw [priorBayesRisk, risk_sub_noise hprior hD hη]
  refine congrArg _ (expect_congr fun e => ?_)
  simp only [priorBayesLearner, min_def]
  generalize priorMean h prior η e.context e.query = p
  split <;> simp only [Lean.Grind.Semiring.one_mul, Lean.Grind.Semiring.zero_mul] <;> grind

variable [Logarithm K]

/-- The entropy lies above a chord: $2 \min\{p, 1-p\} (1 - H(\eta)) \le H(\hat p) - H(\eta)$
whenever $0 \le p \le 1$, where $\hat p = \eta + (1-2\eta) p$.

Proof. By symmetry let $p \le 1/2$. Then $\hat p = (1-2p) \cdot \eta + 2p \cdot \frac12$, and the
concave function $H$ lies above its chord from $\eta$ to $1/2$. -/
@[step "beyond/bayes" 2]
theorem chord_le_entropy_gain (hη : IsNoiseRate η) (hp : 0 ≤ p ∧ p ≤ 1) :
    2 * min p (1 - p) * (1 - binaryEntropy η) ≤
      binaryEntropy (η + (1 - 2 * η) * p) - binaryEntropy η := by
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

/-- For any prior, the term $\log \frac{P_w(y \mid x)}{Q(y \mid S, x)}$ of the telescoping sum,
after $t$ examples, has the expectation $I_t = \mathbb{E}[H(\hat p) - H(\eta)]$.

Proof. Given $w$ and $x$, the label has the law $P_w$, whose entropy is $H(\eta)$. Given $S$ and
$x$, it has the law $Q$, whose entropy is $H(\hat p)$. -/
@[step "beyond/bayes" 3]
theorem expected_log_ratio_is_informationGain (hprior : prior.IsProbability)
    (hη : IsNoiseRate η) :
    𝔼[e ← episode h prior D η t; log2 (likelihoodRatio h prior η e)] =
      informationGain h prior D η t := by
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

/-- For any prior $\rho$, the information gains add up to at most its entropy:
$\sum_{t=0}^m I_t \le H(\rho)$.

Proof. In every possible episode the terms of step 3 telescope to $\log (P_w / Q)$, which is at most
$-\log \Pr[w]$ because $Q \ge \Pr[w]\, P_w$. Take expectations. -/
@[step "beyond/bayes" 4]
theorem informationGains_sum_to_at_most_entropy (hprior : prior.IsProbability)
    (hD : D.IsProbability) (hη : IsNoiseRate η) :
    ∑ t ∈ List.range (m + 1), informationGain h prior D η t ≤ entropy prior := by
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

/-- For any prior $\rho$, the excess Bayes risks satisfy
$\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta) H(\rho)}{2(1-H(\eta))}$.

Proof. By steps 1 and 2, $R^*_t - \eta \le \frac{(1-2\eta) I_t}{2(1-H(\eta))}$. Add these up with
step 4. -/
@[step "beyond/bayes" 5]
theorem bayes_excess_risks_sum_to_at_most_bound (hprior : prior.IsProbability)
    (hD : D.IsProbability) (hη : IsNoiseRate η) :
    ∑ t ∈ List.range (m + 1), (priorBayesRisk h prior D η t - η) ≤
      sharperBound (entropy prior) η := by
  simp only [bayes_excess_risk_eq hprior hD hη]
  exact sum_le_sharperBound hprior hD hη (fun p => min p (1 - p)) fun _ => chord_le_entropy_gain hη

/-- The uniform prior has entropy $N$, and its Bayes and Gibbs risks are those of the appendix.

Proof. Every description has probability $2^{-N}$. That factor cancels from the posterior, which
leaves $\pi_S$. -/
@[step "beyond/bayes" 6]
theorem uniformPrior_is_the_appendix (hη : IsNoiseRate η) :
    entropy (uniformPrior N : Dist K _) = N ∧
    (∀ t, priorBayesRisk h (uniformPrior N) D η t = bayesRisk h D η t) ∧
    ∀ t, priorGibbsRisk h (uniformPrior N) D η t = gibbsRisk h D η t := by
  refine ⟨?_, fun _ => priorBayesRisk_uniformPrior hη, fun _ => priorGibbsRisk_uniformPrior hη⟩
  simp only [entropy, prob_uniformPrior, isProbability_uniformPrior.expect_const]
  rw [log2_div (by grind) (pow_pos (by grind) N), log2_one, log2_two_pow]
  grind

omit [Logarithm K] in
/-- The last of some risks that do not increase is at most their mean. -/
theorem last_excess_le_mean {risk : Nat → K} {bound : K} (hantitone : ∀ t ≤ m, risk m ≤ risk t)
    (hsum : ∑ t ∈ List.range (m + 1), (risk t - η) ≤ bound) : risk m - η ≤ bound / (m + 1) :=
  last_le_mean (f := fun t => risk t - η) (fun t ht => by have := hantitone t ht; grind) hsum

/-- For every noise rate $0 \le \eta < 1/2$, the Bayes risk obeys half of the appendix's bound:
$\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta)N}{2(1-H(\eta))}$, and $R^*_m - \eta$ is at most
that over $m+1$.

Proof. The sum is step 5 for the uniform prior, by step 6. Its last term is its smallest, by
`thm:risk/2`. -/
@[step "beyond/bayes"]
theorem sharper_bayes_bound (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤ sharperBound (N : K) η ∧
    bayesRisk h D η m - η ≤ sharperBound (N : K) η / (m + 1) := by
  have hsum := bayes_excess_risks_sum_to_at_most_bound (h := h) (m := m) isProbability_uniformPrior
    hD hη
  have ⟨hentropy, hrisk, _⟩ := uniformPrior_is_the_appendix (h := h) (D := D) hη
  simp only [hentropy, hrisk] at hsum
  exact ⟨hsum, last_excess_le_mean (fun _ => bayesRisk_antitone hD hη) hsum⟩

end Bayesicl
