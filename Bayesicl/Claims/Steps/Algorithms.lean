import Bayesicl.Spec.Episode
import Bayesicl.Spec.Programs.Parts
import Bayesicl.Spec.Programs.Predictors
import Bayesicl.Spec.Programs.Times

/-!
# The steps of `thm:bayesalg`

The steps about time name the programs of `Spec/Programs/Predictors.lean`.
-/

namespace Bayesicl.Claims.Algorithms
open Programs

/-- Appending the example $(x, 1)$ adds $[h_w(x) \ne 1]$ to the error count of $w$, and so
multiplies its weight by $\mu^{[h_w(x) \ne 1]}$. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (η : K) (S : Context X) (x : X) (w : Description N),
    errors h (withPositive S x) w = errors h S w + (if h w x = true then 0 else 1) ∧
      weight h η (withPositive S x) w =
        weight h η S w * noiseOdds η ^ (if h w x = true then 0 else 1)

/-- Given `fact:vs`, without noise and where $Z_S > 0$, $p_S(x)$, Bayes and Gibbs take time
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. For slowly growing $\kappa$ that is
$\mathrm{poly}(m) \cdot 2^{o(N)}$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {counter sampler : Program .context .nat}
      {T : Time},
    FactVS K counter sampler T → NoiselessPart K

/-- Without noise, and if $Z_S > 0$, the version space is not empty and
$p_S(x) = |\mathrm{VS}(S^+)| / |\mathrm{VS}(S)|$. -/
def Step2_1 : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (S : Context X) (x : X),
    0 < totalWeight h (0 : K) S →
    0 < (versionSpace h S).length ∧
      posteriorMean h (0 : K) S x =
        ((versionSpace h (withPositive S x)).length : K) / (versionSpace h S).length

/-- Given `fact:vs`, one program finds $p_S(x)$ and another the Bayes prediction. Each costs two
counts and $200 (N+m+2)^3 2^\kappa$ more, which is
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. -/
def Step2_2 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {counter sampler : Program .context .nat}
      {T : Time},
    FactVS K counter sampler T →
    IsNoiselessTime K (noiselessTime T) ∧
      ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : K) c.S →
        (countBoth counter).ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x)
            (noiselessTime T c.κ c.N c.m) ∧
          (bayesFrom (countBoth counter)).Computes (c.ask x) (bayes c.h (0 : K) c.S x)
            (noiselessTime T c.κ c.N c.m)

/-- Given `fact:vs`, a program answers with exactly the law of the Gibbs predictor. Whatever it
draws, it costs one call of the sampler and $40 (N+m+2)^3 2^\kappa$ more, a time of the same
form. -/
def Step2_3 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {counter sampler : Program .context .nat}
      {T : Time},
    FactVS K counter sampler T →
    IsNoiselessTime K (noiselessGibbsTime T) ∧
      ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : K) c.S →
        (noiselessGibbs sampler).Samples (c.ask x) (gibbs c.h (0 : K) c.S x)
          (noiselessGibbsTime T c.κ c.N c.m)

/-- Take any time of the form $\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. There is a $c$
such that, if $\kappa = o((\log N)^{1/4} / \sqrt{\log\log N})$ and $\varepsilon > 0$, the time is at
most $(m+2)^c \, 2^{\varepsilon N}$ for all large $N$ and every $m$. -/
def Step2_4 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {T : Time},
    IsNoiselessTime K T →
    ∃ c : Nat, ∀ κ, GrowsSlowly K κ → ∀ ε : K, 0 < ε → ∃ N₀ : Nat, ∀ N ≥ N₀, ∀ m,
      (T (κ N) N m : K) ≤ ((m + 2) ^ c : Nat) * exp2 (ε * N)

/-- Given `fact:vs`, the three programs share one time, of the form of steps 2.2 and 2.3, and it is
subexponential as in step 2.4. -/
def Step2_5 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {counter sampler : Program .context .nat}
      {T : Time},
    FactVS K counter sampler T → NoiselessPart K

/-- Given `fact:profile` and `fact:expmech`, at $\eta = a/b$, $p_S(x)$ and the Bayes and Gibbs
predictors take time $\mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$. The exponent is
$O(\kappa m / \sqrt{\log m})$ once $\kappa \ge 1$ and $m \ge \max\{\kappa, 2\}$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {profiler : Program .context (.list .nat)}
      {mechanism : Program (.context ⨯ .nat) .nat} {T T' : Time} [Logarithm K] [Complete K],
    FactProfile K profiler T → FactExpMech K mechanism T' → NoisyPart K

/-- The coefficients of $E_S$ are $c_j = a_j + b_j$, and those of $E_{S^+}$ are
$c^+_j = a_j + b_{j-1}$, where $b_{-1} = 0$. This holds for every $j$, and $a_{m+1} = 0$. -/
def Step3_1 : Prop :=
  ∀ {N X} (h : Class N X) (S : Context X) (x : X) (j : Nat),
    let a := splitProfile h S x true
    let b := splitProfile h S x false
    profile h S j = a j + b j ∧
      profile h (withPositive S x) j = a j + (if j = 0 then 0 else b (j - 1)) ∧
      a (S.length + 1) = 0

/-- The two profiles determine every $a_j$ and $b_j$. As integers, $a_j = c^+_j - b_{j-1}$ and
$b_j = c_j - a_j$, and `recoverSplit`, which applies these in the order $j = 0, 1, \dots$, returns
$(a_j, b_j)$. -/
def Step3_2 : Prop :=
  ∀ {N X} (h : Class N X) (S : Context X) (x : X) (j : Nat),
    let a := splitProfile h S x true
    let b := splitProfile h S x false
    let c := profile h S
    let cPlus := profile h (withPositive S x)
    (a j : Int) = cPlus j - (if j = 0 then 0 else b (j - 1) : Nat) ∧ (b j : Int) = c j - a j ∧
      recoverSplit c cPlus j = (a j, b j)

/-- With noise, $p_S(x) = \sum_{j \le m} a_j \mu^j / \sum_{j \le m} c_j \mu^j$, and the denominator
is positive. -/
def Step3_3 : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {η : K},
    IsNoiseRate η → 0 < η → ∀ (S : Context X) (x : X),
    let levels := List.range (S.length + 1)
    posteriorMean h η S x =
        (∑ j ∈ levels, (splitProfile h S x true j : K) * noiseOdds η ^ j) /
          (∑ j ∈ levels, (profile h S j : K) * noiseOdds η ^ j) ∧
      0 < ∑ j ∈ levels, (profile h S j : K) * noiseOdds η ^ j

/-- The parameter of the cited facts is $s$ on $S^+$, and at most $s$ on $S$. Given `fact:profile`,
one program finds $p_S(x)$ and another the Bayes prediction. Each costs two profiles and
$600 (N + m + \log b + 2)^6 2^\kappa$ more, which is
$\mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$. -/
def Step3_4 : Prop :=
  (∀ {X} (κ : Nat) (S : Context X) (x : X),
    factParameter κ (withPositive S x).length = sizeParameter κ S.length ∧
      factParameter κ S.length ≤ sizeParameter κ S.length) ∧
  ∀ {K} [OrderedField K] {profiler : Program .context (.list .nat)} {T : Time} [Logarithm K]
      [Complete K],
    FactProfile K profiler T →
    IsNoisyTime K (noisyTime T) ∧
      ∀ (c : LocalContext) (x : c.X) (a b : Nat), 0 < a → 2 * a < b →
        let η : K := a / b
        (noisyMean profiler).ComputesFraction (c.ask x, a, b) (posteriorMean c.h η c.S x)
            (noisyTime T b c.κ c.N c.m) ∧
          (bayesFrom (noisyMean profiler)).Computes (c.ask x, a, b) (bayes c.h η c.S x)
            (noisyTime T b c.κ c.N c.m)

/-- With noise, $\lambda = \ln(1/\mu)$ is positive and $e^{-\lambda e_S(w)} = \mu^{e_S(w)}$, so a
draw with these weights is a draw from $\pi_S$. Given `fact:profile` and `fact:expmech`, a program
with exact uniform draws answers with the law of the Gibbs predictor, in time
$\mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$. Another draws only $k \ge \log(1/\nu)$
fair bits and comes within statistical distance $\nu$, in $k + 1$ times a time of that form. -/
def Step3_5 : Prop :=
  (∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} (h : Class N X) {η : K} (S : Context X),
    IsNoiseRate η → 0 < η →
    let lambda : K := ln (1 / noiseOdds η)
    let exp (t : K) : K := exp2 (t / ln (2 : K))
    0 < lambda ∧ (∀ w, exp (-lambda * errors h S w) = noiseOdds η ^ errors h S w) ∧
      proportional (descriptions N) (fun w => exp (-lambda * errors h S w)) = posterior h η S) ∧
  ∀ {K} [OrderedField K] {profiler : Program .context (.list .nat)}
      {mechanism : Program (.context ⨯ .nat) .nat} {T T' : Time} [Logarithm K] [Complete K],
    FactProfile K profiler T → FactExpMech K mechanism T' →
    IsNoisyTime K (noisyGibbsTime T T') ∧ IsNoisyTime K (fairBitTime T 0) ∧
      ∀ (c : LocalContext) (x : c.X) (a b : Nat), 0 < a → 2 * a < b →
        let η : K := a / b
        (noisyGibbs (drawPosterior profiler mechanism)).Samples (c.ask x, a, b) (gibbs c.h η c.S x)
            (noisyGibbsTime T T' b c.κ c.N c.m) ∧
          ∀ (k : Nat) (ν : K), 1 / 2 ^ k ≤ ν →
            (fairBitGibbs (noisyMean profiler)).SamplesWithin
              ((c.ask x, a, b), List.replicate k true) (gibbs c.h η c.S x) ν k
              (fairBitTime T k b c.κ c.N c.m)

/-- If $\kappa \ge 1$ and $m \ge \max\{\kappa, 2\}$, then
$s / \sqrt{\log s} \le 8 \kappa m / \sqrt{\log m}$. -/
def Step3_6 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {κ m : Nat},
    1 ≤ κ → max κ 2 ≤ m →
    let s : K := sizeParameter κ m
    s / sqrt (log2 s) ≤ (8 * κ * m : Nat) / sqrt (log2 (m : K))

/-- Given `fact:profile` and `fact:expmech`, the four programs share one time, of the form of steps
3.4 and 3.5, whose exponent obeys step 3.6. -/
def Step3_7 : Prop :=
  ∀ {K} [OrderedField K] {profiler : Program .context (.list .nat)}
      {mechanism : Program (.context ⨯ .nat) .nat} {T T' : Time} [Logarithm K] [Complete K],
    FactProfile K profiler T → FactExpMech K mechanism T' → NoisyPart K

/-- Given the three cited facts, both parts of the theorem hold. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] {profiler : Program .context (.list .nat)}
      {mechanism : Program (.context ⨯ .nat) .nat} {T T' : Time} [Logarithm K] [Complete K]
      {counter sampler : Program .context .nat} {T₀ : Time},
    FactVS K counter sampler T₀ → FactProfile K profiler T → FactExpMech K mechanism T' →
    NoiselessPart K ∧ NoisyPart K

end Bayesicl.Claims.Algorithms
