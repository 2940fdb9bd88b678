import Bayesicl.Facts.ExactCoin
import Bayesicl.Lemmas.Numbers.Calculus
import Bayesicl.Lemmas.Reals.Real
import Bayesicl.Sharper.Dictators
import Bayesicl.Sharper.Prior
import Bayesicl.Steps.Algorithms.Noisy
import Bayesicl.Steps.Algorithms.Sampling
import Bayesicl.Steps.FromCount
import Bayesicl.Steps.Risk.Bounds
import Bayesicl.Witnesses.OneBit

/-!
# The results, at the real numbers

Every statement here is in the terms of `Spec`, with logarithms in bits. `N` is any number of bits,
`X` any type of inputs, `h` any class, `D` any finitely supported distribution and `η` any real in
$[0, 1/2)$. The paper's own statements were not available: these are reconstructed from its proofs.
-/

namespace Bayesicl.Theorems

variable {N : Nat} {X : Type} (h : Class N X) {D : Dist ℝ X} {η : ℝ}

/-! ## `lem:bayesrule` -/

/-- No learner, with or without coins, has a smaller risk than the Bayes predictor. -/
@[headline "lem:bayesrule"]
theorem bayes_is_optimal (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) (A : Learner ℝ X)
    (hA : IsLearner A) : bayesRisk h D η m ≤ risk h (uniformPrior N) D η m A :=
  (Bayesicl.bayes_is_optimal hD hη).1 A hA

/-- The Bayes risk is $R^*_m = \mathbb{E}\min\{\hat p, 1-\hat p\}$, with
$\hat p = \hat p_S(x_{m+1})$. -/
@[headline "lem:bayesrule"]
theorem bayesRisk_formula (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    bayesRisk h D η m = 𝔼[e ← episode h (uniformPrior N) D η m;
      min (predictive h η e.context e.query) (1 - predictive h η e.context e.query)] :=
  (Bayesicl.bayes_is_optimal hD hη).2

/-! ## `thm:bayesalg`

The subexponential times are hypotheses: see `Spec/Programs/Facts.lean`. -/

/-- Without noise, given `fact:vs`: three programs give $p_S(x)$, Bayes and Gibbs, wherever
$Z_S > 0$, in time $\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. That is
$\mathrm{poly}(m) \cdot 2^{o(N)}$ for $\kappa = o((\log N)^{1/4} / \sqrt{\log\log N})$. -/
@[headline "thm:bayesalg"]
theorem noiseless_algorithms {counter sampler : Program .context .nat} {T₀ : Time}
    (vs : FactVS ℝ counter sampler T₀) :
    ∃ (mean : Program .question (.nat ⨯ .nat)) (predict draw : Program .question .bool) (T : Time),
      IsNoiselessTime ℝ T ∧ IsSubexponentialTime ℝ T ∧
      ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : ℝ) c.S →
        mean.ComputesFraction (c.ask x) (posteriorMean c.h (0 : ℝ) c.S x) (T c.κ c.N c.m) ∧
        predict.Computes (c.ask x) (bayes c.h (0 : ℝ) c.S x) (T c.κ c.N c.m) ∧
        draw.Samples (c.ask x) (gibbs c.h (0 : ℝ) c.S x) (T c.κ c.N c.m) :=
  noiseless_part_holds vs

/-- At $\eta = a/b$, given `fact:profile` and `fact:expmech`: three programs give $p_S(x)$, Bayes
and Gibbs in time $\mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$. A fourth comes
within statistical distance $\nu$ of Gibbs from $k \ge \log(1/\nu)$ fair bits, in $k + 1$ times
that. -/
@[headline "thm:bayesalg"]
theorem noisy_algorithms {profiler : Program .context (.list .nat)}
    {mechanism : Program (.context ⨯ .nat) .nat} {T₁ T₂ : Time}
    (profile : FactProfile ℝ profiler T₁) (expmech : FactExpMech ℝ mechanism T₂) :
    ∃ (mean : Program .noisyQuestion (.nat ⨯ .nat)) (predict draw : Program .noisyQuestion .bool)
        (toss : Program (.noisyQuestion ⨯ .list .bool) .bool) (T : Nat → Time),
      IsNoisyTime ℝ T ∧ ∀ (c : LocalContext) (x : c.X) (a b : Nat), 0 < a → 2 * a < b →
        let η : ℝ := a / b
        mean.ComputesFraction (c.ask x, a, b) (posteriorMean c.h η c.S x) (T b c.κ c.N c.m) ∧
        predict.Computes (c.ask x, a, b) (bayes c.h η c.S x) (T b c.κ c.N c.m) ∧
        draw.Samples (c.ask x, a, b) (gibbs c.h η c.S x) (T b c.κ c.N c.m) ∧
        ∀ (k : Nat) (ν : ℝ), 1 / 2 ^ k ≤ ν →
          toss.SamplesWithin ((c.ask x, a, b), List.replicate k true) (gibbs c.h η c.S x) ν k
            ((k + 1) * T b c.κ c.N c.m) :=
  (noisy_part_holds profile expmech).1

/-- For $\kappa \ge 1$ and $m \ge \max\{\kappa, 2\}$, the exponent $s / \sqrt{\log s}$ is at most
$8\kappa m / \sqrt{\log m}$. -/
@[headline "thm:bayesalg"]
theorem noisy_exponent_bound {κ m : Nat} (hκ : 1 ≤ κ) (hm : max κ 2 ≤ m) :
    let s : ℝ := sizeParameter κ m
    s / sqrt (log2 s) ≤ (8 * κ * m : Nat) / sqrt (log2 (m : ℝ)) :=
  noisy_exponent_is_sublinear hκ hm

/-- Given all three facts, the noiseless and the noisy part hold together. -/
@[headline "thm:bayesalg"]
theorem all_algorithms {counter sampler : Program .context .nat}
    {profiler : Program .context (.list .nat)} {mechanism : Program (.context ⨯ .nat) .nat}
    {T₀ T₁ T₂ : Time} (vs : FactVS ℝ counter sampler T₀) (profile : FactProfile ℝ profiler T₁)
    (expmech : FactExpMech ℝ mechanism T₂) : NoiselessPart ℝ ∧ NoisyPart ℝ :=
  both_parts_hold vs profile expmech

/-- The noisy part needs only `fact:profile`, since one exact draw tosses the Gibbs answer. -/
theorem noisy_algorithms_from_profile_alone {profiler : Program .context (.list .nat)} {T : Time}
    (profile : FactProfile ℝ profiler T) : NoisyPart ℝ :=
  profile_alone_gives_noisy_part profile

/-! ## `cor:fromcount` -/

/-- Without noise, any counter of $\kappa$-CNFs in normal form with a nondecreasing time $T$ gives
$p_S(x)$, wherever $Z_S > 0$, in time
$2\,T(N, (m+1) 2^\kappa) + \mathrm{poly}(N, m) \cdot 2^\kappa$. -/
@[headline "cor:fromcount"]
theorem posteriorMean_from_any_counter (c : LocalContext) (x : c.X)
    (counter : Program .formula .nat) (T : (N M : Nat) → Nat)
    (hcounter : IsModelCounter counter c.κ T) (hT : IsNondecreasing T)
    (hZ : 0 < totalWeight c.h (0 : ℝ) c.S) :
    (Programs.countBoth (Programs.countVersions counter)).ComputesFraction (c.ask x)
      (posteriorMean c.h (0 : ℝ) c.S x)
      (2 * T c.N ((c.m + 1) * 2 ^ c.κ) + 40000 * (c.N + c.m + 2) ^ 4 * 2 ^ c.κ) :=
  any_counter_gives_posteriorMean c x hcounter hT hZ

/-! ## `thm:risk` -/

/-- The Bayes risk $R^*_m$ does not increase with $m$. -/
@[headline "thm:risk"]
theorem bayesRisk_does_not_increase (hD : D.IsProbability) (hη : IsNoiseRate η) {t m : Nat}
    (ht : t ≤ m) : bayesRisk h D η m ≤ bayesRisk h D η t :=
  (risk_theorem hD hη).1 t m ht

/-- The Bayes risk approaches the noise rate:
$R^*_m - \eta \le \frac{(1-2\eta)N}{(m+1)(1-H(\eta))}$. -/
@[headline "thm:risk"]
theorem bayesRisk_bound (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    bayesRisk h D η m - η ≤ (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η)) :=
  (risk_theorem hD hη).2.1 m

/-- Without noise, the Gibbs risk is at most $2R^*_m \le 2N/(m+1)$. -/
@[headline "thm:risk"]
theorem gibbsRisk_bound (hD : D.IsProbability) (m : Nat) :
    gibbsRisk h D 0 m ≤ 2 * bayesRisk h D 0 m ∧ 2 * bayesRisk h D 0 m ≤ 2 * N / (m + 1) :=
  (risk_theorem hD isNoiseRate_zero).2.2 m

/-- Without noise, Bayes is wrong at most $N$ times along any infinite sequence of inputs. -/
@[headline "thm:risk"]
theorem halving_bound (w : Description N) (inputs : Nat → X) (T : Nat) :
    mistakes ℝ h w inputs T ≤ N :=
  bayes_makes_at_most_N_mistakes w inputs T

/-! ## The quotient, the formula and the samplers, which rest on no cited fact -/

/-- At $\eta = a/b$ with $b < 2^\ell$, $p_S(x)$ is the quotient of two integers of at most
$N + m\ell + 1$ bits: $\sum_j a_j a^j (b-a)^{m-j}$ over $\sum_j c_j a^j (b-a)^{m-j}$. -/
theorem posteriorMean_in_integers {a b ℓ : Nat} (ha : 0 < a) (hab : 2 * a < b) (hb : b < 2 ^ ℓ)
    (S : Context X) (x : X) :
    let m := S.length
    let scaled (count : Nat → Nat) : Nat :=
      ((List.range (m + 1)).map fun j => count j * a ^ j * (b - a) ^ (m - j)).sum
    let top := scaled (splitProfile h S x true)
    let bottom := scaled (profile h S)
    posteriorMean h (a / b : ℝ) S x = top / bottom ∧ 0 < bottom ∧
    top < 2 ^ (N + m * ℓ + 1) ∧ bottom < 2 ^ (N + m * ℓ + 1) :=
  posteriorMean_is_small_quotient ha hab hb x

/-- `fact:vscnf`: the solutions of $\Gamma_S$ are $\mathrm{VS}(S)$, and it is a $\kappa$-CNF with
at most $m \, 2^\kappa$ clauses. -/
theorem versionSpace_is_cnf {κ : Nat} {rule : X → Rule N} (hlocal : ∀ x, (rule x).IsLocal κ)
    (S : Context X) :
    (∀ w, satisfies w (contextFormula rule S) = true ↔ w ∈ versionSpace (localClass rule) S) ∧
      IsCNF κ N (contextFormula rule S) ∧ (contextFormula rule S).length ≤ S.length * 2 ^ κ :=
  Bayesicl.versionSpace_is_cnf fun ex _ => hlocal ex.1

/-- Without noise, a uniform member of $\mathrm{VS}(S)$ is a draw from $\pi_S$. -/
theorem uniform_versionSpace_is_posterior {S : Context X} (hZ : 0 < totalWeight h (0 : ℝ) S) :
    (posterior h (0 : ℝ) S).IsProbability ∧
    SameLaw (uniform (versionSpace h S)) (posterior h (0 : ℝ) S) :=
  ⟨isProbability_posterior isNoiseRate_zero hZ, Bayesicl.uniform_versionSpace_is_posterior⟩

/-- So is, at any noise rate, a level $j$ drawn with the weight $c_j \mu^j$, followed by a uniform
description with $j$ errors. -/
theorem level_then_member_is_posterior (hη : IsNoiseRate η) {S : Context X}
    (hZ : 0 < totalWeight h η S) :
    (posterior h η S).IsProbability ∧
    SameLaw
      (proportional (List.range (S.length + 1)) (fun j => profile h S j * noiseOdds η ^ j) >>=
        fun j => uniform ((descriptions N).filter fun w => errors h S w = j))
      (posterior h η S) :=
  ⟨isProbability_posterior hη hZ, drawByLevel_is_posterior⟩

/-- Without noise, $N + t$ fair bits draw from $\pi_S$ within the distance $\nu \ge 2^{-t}$. -/
theorem fair_bits_draw_noiseless_posterior {S : Context X} (hfits : 0 < (versionSpace h S).length)
    {t : Nat} {ν : ℝ} (hν : 1 / 2 ^ t ≤ ν) :
    WithinDistance
      (do pure ((versionSpace h S).getD ((← fairBits (N + t)) % (versionSpace h S).length) 0))
      (posterior h (0 : ℝ) S) ν :=
  fairBits_sample_versionSpace hfits hν

/-- At $\eta = a/b$ with $b < 2^\ell$, two draws of $N + m\ell + t + 2$ fair bits do so: one for the
level and one for its member. -/
theorem fair_bits_draw_noisy_posterior {a b ℓ : Nat} (ha : 0 < a) (hab : 2 * a < b) (hb : b < 2 ^ ℓ)
    (S : Context X) {t : Nat} {ν : ℝ} (hν : 1 / 2 ^ t ≤ ν) :
    let bits : Dist ℝ Nat := fairBits (N + S.length * ℓ + 1 + (t + 1))
    ∃ pick : Nat → Nat → Description N,
      WithinDistance (do pure (pick (← bits) (← bits))) (posterior h (a / b : ℝ) S) ν :=
  exists_pick_of_fairBits ha hab hb hν

/-- One draw that shows 1 with probability $p_S(x)$ has the law of the Gibbs answer. -/
theorem one_draw_is_gibbs (hη : IsNoiseRate η) {S : Context X} (hZ : 0 < totalWeight h η S)
    (x : X) : SameLaw (bernoulli (posteriorMean h η S x)) (gibbs h η S x) :=
  bernoulli_posteriorMean_is_gibbs hη hZ x

/-! ## Beyond the appendix: half the bound, for Bayes and for Gibbs -/

/-- The excess Bayes risks add up to at most half of the appendix's bound:
$\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta)N}{2(1-H(\eta))}$. -/
@[headline "beyond/bayes"]
theorem sharper_cumulative_bound (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
      (1 - 2 * η) * N / (2 * (1 - binaryEntropy η)) :=
  (sharper_bayes_bound hD hη m).1

/-- Each single risk obeys half of the appendix's bound:
$R^*_m - \eta \le \frac{(1-2\eta)N}{2(m+1)(1-H(\eta))}$. -/
@[headline "beyond/bayes"]
theorem sharper_bayesRisk_bound (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    bayesRisk h D η m - η ≤ (1 - 2 * η) * N / (2 * (1 - binaryEntropy η)) / (m + 1) :=
  (sharper_bayes_bound hD hη m).2

/-- The Gibbs risk $G_m$ does not increase with $m$, with or without noise. -/
@[headline "beyond/gibbs"]
theorem gibbsRisk_does_not_increase (hD : D.IsProbability) (hη : IsNoiseRate η) {t m : Nat}
    (ht : t ≤ m) : gibbsRisk h D η m ≤ gibbsRisk h D η t :=
  (sharper_gibbs_bound hD hη m).1 t ht

/-- The Gibbs risk obeys the same bound as the Bayes risk:
$\sum_{t=0}^m (G_t - \eta) \le \frac{(1-2\eta)N}{2(1-H(\eta))}$, and $G_m - \eta$ is at most that
over $m+1$. -/
@[headline "beyond/gibbs"]
theorem sharper_gibbsRisk_bound (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    let bound := (1 - 2 * η) * N / (2 * (1 - binaryEntropy η))
    ∑ t ∈ List.range (m + 1), (gibbsRisk h D η t - η) ≤ bound ∧
    gibbsRisk h D η m - η ≤ bound / (m + 1) :=
  ⟨(sharper_gibbs_bound hD hη m).2.1, (sharper_gibbs_bound hD hη m).2.2.1⟩

/-- Without noise the Gibbs risk is at most $\frac{N}{2(m+1)}$, a quarter of the appendix's
bound. -/
@[headline "beyond/gibbs"]
theorem noiseless_gibbsRisk_bound (hD : D.IsProbability) (m : Nat) :
    gibbsRisk h D 0 m ≤ N / (2 * (m + 1)) :=
  (sharper_gibbs_bound hD isNoiseRate_zero m).2.2.2

/-! ## Beyond the appendix: any prior -/

/-- Given a possible context and query, the task has the law of the posterior for its prior. -/
theorem priorPosterior_is_conditional_law [DecidableEq X] {prior : Dist ℝ (Description N)}
    (hprior : prior.IsProbability) (hη : IsNoiseRate η) {m : Nat} {S : Context X} {x : X}
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) (w : Description N) :
    Pr[e ← (episode h prior D η m).given fun e => (e.context, e.query) = (S, x); e.task = w] =
      Pr[v ← priorPosterior h prior η S; v = w] :=
  prob_task_given_seen hprior hη hseen w

/-- When the task is drawn from any prior $\rho$, no learner has a smaller risk than the Bayes rule
for $\rho$. -/
@[headline "beyond/prior"]
theorem priorBayes_is_optimal {prior : Dist ℝ (Description N)} (hprior : prior.IsProbability)
    (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) (A : Learner ℝ X) (hA : IsLearner A) :
    priorBayesRisk h prior D η m ≤ risk h prior D η m A :=
  (any_prior hprior hD hη m).1 A hA

/-- For any prior $\rho$, the risk of its Bayes rule does not increase, and its entropy takes the
place of $N$ in the bound: $\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta)H(\rho)}{2(1-H(\eta))}$,
and $R^*_m - \eta$ is at most that over $m+1$. -/
@[headline "beyond/prior"]
theorem priorBayesRisk_bound {prior : Dist ℝ (Description N)} (hprior : prior.IsProbability)
    (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    let R := priorBayesRisk h prior D η
    let bound := (1 - 2 * η) * entropy prior / (2 * (1 - binaryEntropy η))
    (∀ t ≤ m, R m ≤ R t) ∧ ∑ t ∈ List.range (m + 1), (R t - η) ≤ bound ∧
    R m - η ≤ bound / (m + 1) :=
  (any_prior hprior hD hη m).2.1

/-- For any prior $\rho$, the risk of its Gibbs predictor does not increase, and obeys the same
bounds: $\sum_{t=0}^m (G_t - \eta) \le \frac{(1-2\eta)H(\rho)}{2(1-H(\eta))}$, and $G_m - \eta$ is
at most that over $m+1$. -/
@[headline "beyond/prior"]
theorem priorGibbsRisk_bound {prior : Dist ℝ (Description N)} (hprior : prior.IsProbability)
    (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    let G := priorGibbsRisk h prior D η
    let bound := (1 - 2 * η) * entropy prior / (2 * (1 - binaryEntropy η))
    (∀ t ≤ m, G m ≤ G t) ∧ ∑ t ∈ List.range (m + 1), (G t - η) ≤ bound ∧
    G m - η ≤ bound / (m + 1) :=
  (any_prior hprior hD hη m).2.2

/-! ## Beyond the appendix: the bounds are attained -/

/-- Noiseless dictators on $N \ge 1$ equally likely inputs have $R^*_m = \frac12 (1 - 1/N)^m$. -/
@[headline "beyond/tight-constant"]
theorem dictator_bayesRisk (hN : 1 ≤ N) (m : Nat) :
    bayesRisk (dictators N) (uniform (List.range N)) (0 : ℝ) m = 1 / 2 * (1 - 1 / N) ^ m :=
  (half_is_the_best_constant hN).1 m

/-- At no $N \ge 1$ can a constant $c < 1/2$ replace the $1/2$ in the bound on the sum of the excess
Bayes risks. -/
@[headline "beyond/tight-constant"]
theorem no_constant_below_half_works (hN : 1 ≤ N) {c : ℝ} (hc : c < 1 / 2) :
    ¬∀ (h : Class N Nat) (D : Dist ℝ Nat) (η : ℝ) (m : Nat), D.IsProbability → IsNoiseRate η →
      ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
        c * ((1 - 2 * η) * N / (1 - binaryEntropy η)) :=
  (half_is_the_best_constant hN).2 c hc

/-- For every $N$, some noiseless episode has exactly $N$ mistakes. -/
@[headline "beyond/tight-halving"]
theorem halving_bound_is_attained (N : Nat) :
    ∃ (h : Class N Nat) (w : Description N) (inputs : Nat → Nat),
      ∀ T ≥ N, mistakes ℝ h w inputs T = N :=
  ⟨dictators N, 0, id, Bayesicl.halving_bound_is_attained N⟩

/-! ## The statements are not empty -/

/-- Any function on the reals that obeys the two laws is `ln`, so `ln` is the usual one. -/
theorem two_laws_determine_ln (other : Logarithm ℝ) {x : ℝ} (hx : 0 < x) :
    other.ln x = Real.logarithm.ln x :=
  ln_unique other _ hx

/-- The bounds never divide by zero. -/
theorem entropy_below_one (hη : IsNoiseRate η) : binaryEntropy η < 1 :=
  binaryEntropy_lt_one hη.1 hη.2

/-- The law of an episode is a probability distribution. -/
theorem episode_is_probability (hD : D.IsProbability) (hη : IsNoiseRate η) (m : Nat) :
    (episode h (uniformPrior N) D η m).IsProbability :=
  isProbability_uniformEpisode hD hη

/-- The hypotheses hold together, and the risks are then what a calculation by hand gives. The
class has one bit, which is the label of its one input, and $\eta = 1/4$. -/
theorem hypotheses_are_satisfiable :
    let oneBit : Class 1 Unit := fun w _ => w[0]
    (pure () : Dist ℝ Unit).IsProbability ∧ IsNoiseRate (1 / 4 : ℝ) ∧
    IsLearner (gibbsLearner oneBit (1 / 4 : ℝ)) ∧
    bayesRisk oneBit (pure ()) (1 / 4 : ℝ) 1 = 3 / 8 ∧
    gibbsRisk oneBit (pure ()) (1 / 4 : ℝ) 1 = 7 / 16 :=
  one_bit_instance

open Programs in
/-- Each kind of counter and sampler exists, at an exponential cost. So `cor:fromcount` has an
instance, and of the cited facts only the times are assumed. -/
theorem counters_and_samplers_exist :
    IsVersionCounter enumerateVersions enumerationTime ∧
    IsVersionSampler ℝ sampleVersion enumerationTime ∧
    IsProfiler enumerateProfile enumerationTime ∧ IsLevelSampler ℝ sampleLevel enumerationTime ∧
    ∀ κ, IsModelCounter enumerateModels κ (modelEnumerationTime κ) ∧
      IsNondecreasing (modelEnumerationTime κ) :=
  ⟨isVersionCounter_enumerateVersions, isVersionSampler_sampleVersion, isProfiler_enumerateProfile,
    isLevelSampler_sampleLevel, isModelCounter_enumerateModels⟩

/-! ## What runs is what is proved -/

/-- The predictions computed with fractions are the real ones. -/
theorem computed_predictions_are_real (η : Rat) (S : Context X) (x : X) :
    ofRat (posteriorMean h η S x) = posteriorMean h (ofRat η : ℝ) S x ∧
    ofRat (predictive h η S x) = predictive h (ofRat η : ℝ) S x ∧
    bayes h η S x = bayes h (ofRat η : ℝ) S x :=
  ⟨ofRat_posteriorMean .., ofRat_predictive .., (bayes_ofRat ..).symm⟩

/-- So are the risks. -/
theorem computed_risks_are_real (D : Dist Rat X) (η : Rat) (m : Nat) :
    ofRat (bayesRisk h D η m) = bayesRisk h D.ofRat (ofRat η : ℝ) m ∧
    ofRat (gibbsRisk h D η m) = gibbsRisk h D.ofRat (ofRat η : ℝ) m :=
  ⟨ofRat_bayesRisk .., ofRat_gibbsRisk ..⟩

end Bayesicl.Theorems
