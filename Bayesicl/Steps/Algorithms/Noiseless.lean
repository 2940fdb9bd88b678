import Bayesicl.Lemmas.Programs.Times
import Bayesicl.Spec.Programs.Parts
import Bayesicl.Spec.Programs.Times
import Bayesicl.Steps.Algorithms.Programs.Predictors

/-!
# `thm:bayesalg`, step 2: the running times without noise

All but step 2.4 assume `fact:vs`.
-/

namespace Bayesicl
open Programs Program

variable {K : Type} [OrderedField K] [Logarithm K] [Complete K]
  {counter sampler : Program .context .nat} {T : Time}

omit [Logarithm K] [Complete K] in
/-- Step 2.2 for a counter of any speed. -/
theorem IsVersionCounter.predicts (hcounter : IsVersionCounter counter T) (c : LocalContext)
    (x : c.X) (hZ : 0 < totalWeight c.h (0 : K) c.S) :
    (countBoth counter).ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x)
        (noiselessTime T c.κ c.N c.m) ∧
      (bayesFrom (countBoth counter)).Computes (c.ask x) (bayes c.h (0 : K) c.S x)
        (noiselessTime T c.κ c.N c.m) := by
  obtain ⟨hpos, ratio⟩ := posteriorMean_is_ratio_of_versionSpaces c.h c.S x hZ
  have counts := computes_countBoth c 0 x (hcounter _) (hcounter c)
  have fits S := c.fits_count 0 (length_versionSpace_le (S := S) c.h)
  have answer := computes_bayesFrom (((c.fits 0).pair (c.fits_rule 0 x)).size 15 3 1 0) counts
    (((fits _).pair (fits _)).mono (by decide))
  have := c.unit_le 0 3
  rw [bayes_eq_of_quotient hpos ratio, noiselessTime, Nat.mul_assoc]
  simp only [c.m_withPositive, Nat.add_zero] at counts answer this
  exact ⟨⟨_, _, counts.mono (by omega), hpos, ratio.symm⟩, answer.mono (by omega)⟩

omit [Logarithm K] [Complete K] in
/-- Step 2.3 for a sampler of any speed. -/
theorem IsVersionSampler.predicts (hsampler : IsVersionSampler K sampler T) (c : LocalContext)
    (x : c.X) (hZ : 0 < totalWeight c.h (0 : K) c.S) :
    (noiselessGibbs sampler).Samples (c.ask x) (gibbs c.h (0 : K) c.S x)
      (noiselessGibbsTime T c.κ c.N c.m) := by
  have hpos := natCast_pos.mp (totalWeight_noiseless (K := K) (h := c.h) (S := c.S) ▸ hZ)
  have draw := (hsampler c (List.length_pos_iff.mp hpos)).congr
    (d' := do pure (← posterior c.h (0 : K) c.S).toNat) (fun f => by
      simp only [expect_uniform_map, expect_bind, expect_pure, uniform_versionSpace_is_posterior _])
    (Nat.le_refl _)
  have readS := (c.fits 0).size 10 3 1 0
  have readX := (c.fits_rule 0 x).size 5 3 1 0
  refine Samples.mono (samples_label c 0 x (.var readX) (Computes.callSampler (.var readS) draw)) ?_
  have := c.unit_le 0 3
  rw [noiselessGibbsTime, Nat.mul_assoc]
  simp only [Nat.add_zero] at this; omega

/-- Given `fact:vs`, one program finds $p_S(x)$ and another the Bayes prediction. Each costs two
counts and $200 (N+m+2)^3 2^\kappa$ more, which is
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$.

Proof. Count the version spaces of $S^+$ and $S$. Neither count exceeds $2^N$, so comparing their
quotient with $1/2$ is cheap. -/
@[step "thm:bayesalg" 2 2]
theorem two_counts_give_bayes (vs : FactVS K counter sampler T) :
    IsNoiselessTime K (noiselessTime T) ∧
      ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : K) c.S →
        (countBoth counter).ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x)
            (noiselessTime T c.κ c.N c.m) ∧
          (bayesFrom (countBoth counter)).Computes (c.ask x) (bayes c.h (0 : K) c.S x)
            (noiselessTime T c.κ c.N c.m) :=
  ⟨(vs.2.2.succ.add vs.2.2).add (isNoiselessTime_poly _ _), vs.1.predicts⟩

side_condition "thm:bayesalg/2.2"
  "Needs $Z_S > 0$, as step 2.1 does: otherwise there is no posterior to compute."

/-- Given `fact:vs`, a program answers with exactly the law of the Gibbs predictor. Whatever it
draws, it costs one call of the sampler and $40 (N+m+2)^3 2^\kappa$ more, a time of the same form.

Proof. A uniform member $w$ of the version space is a draw from $\pi_S$. Look up $h_w(x)$ in the
table of $x$. -/
@[step "thm:bayesalg" 2 3]
theorem one_sample_gives_gibbs (vs : FactVS K counter sampler T) :
    IsNoiselessTime K (noiselessGibbsTime T) ∧
      ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : K) c.S →
        (noiselessGibbs sampler).Samples (c.ask x) (gibbs c.h (0 : K) c.S x)
          (noiselessGibbsTime T c.κ c.N c.m) :=
  ⟨vs.2.2.add (isNoiselessTime_poly _ _), vs.2.1.predicts⟩

side_condition "thm:bayesalg/2.3" "Needs $Z_S > 0$: an empty version space has no member to draw."

/-- Take any time of the form $\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. There is a $c$
such that, if $\kappa = o((\log N)^{1/4} / \sqrt{\log\log N})$ and $\varepsilon > 0$, the time is at
most $(m+2)^c \, 2^{\varepsilon N}$ for all large $N$ and every $m$.

Proof. Each of $\kappa^2 g(N)$, $\kappa$ and $\log N$ falls below any fixed fraction of $N$. -/
@[step "thm:bayesalg" 2 4]
theorem slow_locality_gives_subexponential_time (hT : IsNoiselessTime K T) :
    ∃ c : Nat, ∀ κ, GrowsSlowly K κ → ∀ ε : K, 0 < ε → ∃ N₀ : Nat, ∀ N ≥ N₀, ∀ m,
      (T (κ N) N m : K) ≤ ((m + 2) ^ c : Nat) * exp2 (ε * N) :=
  hT.isSubexponential

/-- Given `fact:vs`, the three programs share one time, of the form of steps 2.2 and 2.3, and it is
subexponential as in step 2.4.

Proof. The time of step 2.2 is above that of step 2.3. -/
@[step "thm:bayesalg" 2 5]
theorem noiseless_steps_combine (vs : FactVS K counter sampler T) : NoiselessPart K := by
  obtain ⟨form, predicts⟩ := two_counts_give_bayes vs
  refine ⟨_, _, _, _, form, slow_locality_gives_subexponential_time form, fun c x hZ =>
    ⟨(predicts c x hZ).1, (predicts c x hZ).2, ((one_sample_gives_gibbs vs).2 c x hZ).mono ?_⟩⟩
  simp only [noiselessGibbsTime, noiselessTime, Nat.mul_assoc]; omega

/-- Given `fact:vs`, without noise and where $Z_S > 0$, $p_S(x)$, Bayes and Gibbs take time
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. For slowly growing $\kappa$ that is
$\mathrm{poly}(m) \cdot 2^{o(N)}$.

Proof. This is what steps 2.1 to 2.5 show. -/
@[step "thm:bayesalg" 2]
theorem noiseless_part_holds (vs : FactVS K counter sampler T) : NoiselessPart K :=
  noiseless_steps_combine vs

side_condition "thm:bayesalg/2" "It inherits the conditions of steps 2.1 to 2.3."

end Bayesicl
