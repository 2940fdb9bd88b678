import Bayesicl.Claims.SharperBayes
import Bayesicl.Lemmas.Numbers.Concavity
import Bayesicl.Sharper.LogLoss
import Bayesicl.Steps.Risk.Monotone

/-!
# `beyond/bayes`: half the appendix's bound

The appendix charges the telescoping sum only for the rounds in which Bayes is wrong. Charging every
round saves a factor 2, and needs no separate argument at $\eta = 0$. Steps 1 to 4 hold for any
prior, with inputs that may depend on the task, so that `beyond/dependent-inputs` can use them. The
main result is `sharper_bayes_bound`.
-/

namespace Bayesicl
open Claims.SharperBayes

/-- Proof. Given $S$ and $x$, the clean label is 1 with probability $p$, so Bayes misses it with
probability $\min\{p, 1-p\}$. The noise turns a chance $r$ of that into $\eta + (1-2\eta) r$. -/
@[step "beyond/bayes" 1]
theorem bayes_excess_risk_eq : Step1 := by
  intro K _ N X _ h prior D η t hprior hD hη
  rw [dependentBayesRisk, risk_sub_noise hprior hD hη]
  refine congrArg _ (expect_congr fun e => ?_)
  simp only [dependentBayesLearner, min_def]
  generalize dependentMean h prior D η e.context e.query = p
  split <;> simp only [one_mul, zero_mul] <;> grind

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

section
variable {K : Type} [OrderedField K] [Logarithm K] {N : Nat} {X : Type} [DecidableEq X]
  {h : Class N X} {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m t : Nat}
  (hprior : prior.IsProbability) (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η)
include hprior hD hη

/-- If twice a chance of error `ψ p`, times $1 - H(\eta)$, is at most the gain in entropy, then the
excess log loss pays for the excess risk that it gives. -/
theorem le_sharperBound_of_gain (ψ : K → K)
    (hgain : ∀ p, 0 ≤ p ∧ p ≤ 1 → 2 * ψ p * (1 - binaryEntropy η) ≤
      binaryEntropy (η + (1 - 2 * η) * p) - binaryEntropy η) :
    (1 - 2 * η) *
        𝔼[e ← dependentEpisode h prior D η t; ψ (dependentMean h prior D η e.context e.query)] ≤
      sharperBound (bayesLogLoss h prior D η t - binaryEntropy η) η := by
  have hlaw := isProbability_dependentEpisode (h := h) (m := t) hprior hD hη
  have hcapacity := binaryEntropy_lt_one hη.1 hη.2
  rw [sharperBound, le_div_iff (by grind), mul_assoc]
  refine mul_le_mul_left (by grind [IsNoiseRate]) ?_
  let law := dependentEpisode h prior D η t
  let p (e : Episode N X) := dependentMean h prior D η e.context e.query
  calc 𝔼[e ← law; ψ (p e)] * (2 * (1 - binaryEntropy η))
    _ = 𝔼[e ← law; 2 * ψ (p e) * (1 - binaryEntropy η)] := by
      rw [← expect_mul_right]; exact expect_congr (by grind)
    _ ≤ 𝔼[e ← law; binaryEntropy (η + (1 - 2 * η) * p e) - binaryEntropy η] :=
      hlaw.expect_mono fun e _ => hgain _ (dependentMean_range hprior hD hη e.context e.query)
    _ = bayesLogLoss h prior D η t - binaryEntropy η := by
      rw [expect_sub, hlaw.expect_const, (bayes_loss_is_expected_entropy hprior hD hη).2.2]; rfl

/-- Excess risks that the excess log losses pay for add up to at most the sharper bound. -/
theorem sum_le_sharperBound {excess : Nat → K}
    (hpaid : ∀ t, excess t ≤ sharperBound (bayesLogLoss h prior D η t - binaryEntropy η) η) :
    sum (List.range (m + 1)) excess ≤ sharperBound (entropy prior) η := by
  have hcapacity := binaryEntropy_lt_one hη.1 hη.2
  let excessLoss t := bayesLogLoss h prior D η t - binaryEntropy η
  calc sum (List.range (m + 1)) excess
    _ ≤ ∑ t ∈ List.range (m + 1), sharperBound (excessLoss t) η := sum_le_sum fun t _ => hpaid t
    _ = sharperBound (∑ t ∈ List.range (m + 1), excessLoss t) η := by
      simp only [sharperBound, sum_div, sum_mul_left]
    _ ≤ sharperBound (entropy prior) η :=
      div_le_div_right (by clear hpaid; grind) <| mul_le_mul_left (by grind [IsNoiseRate])
        (excess_losses_sum_to_at_most_entropy hprior hD hη)

end

/-- Proof. Take the expectation of step 2. Its left side gives the excess risk by step 1, and
$H(\hat p)$ has the expectation $L^*_t$ by `beyond/log-loss/2`. -/
@[step "beyond/bayes" 3]
theorem excess_loss_pays_for_excess_risk : Step3 := by
  intro K _ _ N X _ h prior D η t hprior hD hη
  rw [bayes_excess_risk_eq hprior hD hη]
  exact le_sharperBound_of_gain hprior hD hη (fun p => min p (1 - p))
    fun _ => chord_le_entropy_gain hη

/-- Proof. Add up step 3. The excess losses add up to at most $H(\rho)$, by `beyond/log-loss/6`. -/
@[step "beyond/bayes" 4]
theorem bayes_excess_risks_sum_to_at_most_bound : Step4 := by
  intro K _ _ N X _ h prior D η m hprior hD hη
  exact sum_le_sharperBound hprior hD hη fun _ => excess_loss_pays_for_excess_risk hprior hD hη

/-- Proof. Every description has probability $2^{-N}$. That factor cancels from the posterior, as do
those of the inputs, which leaves $\pi_S$. -/
@[step "beyond/bayes" 5]
theorem uniformPrior_is_the_appendix : Step5 := by
  intro K _ _ N X _ h D η hD hη
  have hprior := isProbability_uniformPrior (K := K) (N := N)
  refine ⟨?_,
    fun _ => (dependentBayesRisk_const hprior hD hη).trans (priorBayesRisk_uniformPrior hη),
    fun _ => (dependentGibbsRisk_const hprior hD hη).trans (priorGibbsRisk_uniformPrior hη),
    fun _ _ _ hseen => by
      rw [dependentPredictive, dependentMean, dependentPosterior_const hseen,
        priorPosterior_uniformPrior hη, predictive, posteriorMean]⟩
  simp only [entropy, prob_uniformPrior, isProbability_uniformPrior.expect_const]
  rw [log2_div (by grind) (pow_pos (by grind) N), log2_one, log2_two_pow]
  grind

/-- Proof. The sum is step 4 for the uniform prior, by step 5. Its last term is its smallest, by
`thm:risk/2`. -/
@[step "beyond/bayes"]
theorem sharper_bayes_bound : Result := by
  have cumulative : SharperCumulativeBound := by
    intro K _ _ N X h D η hD hη m
    have : DecidableEq X := Classical.typeDecidableEq X
    have ⟨hentropy, hrisk, _⟩ := uniformPrior_is_the_appendix (h := h) hD hη
    show ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤ sharperBound (N : K) η
    calc ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η)
      _ = ∑ t ∈ List.range (m + 1), (dependentBayesRisk h (uniformPrior N) (fun _ => D) η t - η) :=
        sum_congr fun t _ => by rw [hrisk]
      _ ≤ sharperBound (entropy (uniformPrior N)) η :=
        bayes_excess_risks_sum_to_at_most_bound isProbability_uniformPrior (fun _ => hD) hη
      _ = sharperBound (N : K) η := by rw [hentropy]
  exact ⟨cumulative, fun h _ _ hD hη m =>
    last_excess_le_mean (fun _ => bayesRisk_antitone hD hη) (cumulative h hD hη m)⟩

end Bayesicl
