import Bayesicl.Spec.Counting
import Bayesicl.Spec.Episode
import Bayesicl.Spec.Formula
import Bayesicl.Spec.Sampling

/-!
# The quotient, the formula and the samplers

These claims say that the formulas and samplers behind `thm:bayesalg` are correct. They say nothing
of time, and assume no cited fact.
-/

namespace Bayesicl.Claims.Counting

/-- At $\eta = a/b$ with $b < 2^\ell$, $p_S(x)$ is the quotient of two integers of at most
$N + m\ell + 1$ bits: $\sum_j a_j a^j (b-a)^{m-j}$ over $\sum_j c_j a^j (b-a)^{m-j}$. -/
def PosteriorMeanInIntegers : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {a b ℓ : Nat},
    0 < a → 2 * a < b → b < 2 ^ ℓ → ∀ (S : Context X) (x : X),
    let m := S.length
    let scaled (count : Nat → Nat) : Nat :=
      ((List.range (m + 1)).map fun j => count j * a ^ j * (b - a) ^ (m - j)).sum
    let top := scaled (splitProfile h S x true)
    let bottom := scaled (profile h S)
    posteriorMean h (a / b : K) S x = top / bottom ∧ 0 < bottom ∧
    top < 2 ^ (N + m * ℓ + 1) ∧ bottom < 2 ^ (N + m * ℓ + 1)

/-- `fact:vscnf`: the solutions of $\Gamma_S$ are $\mathrm{VS}(S)$, and it is a $\kappa$-CNF with at
most $m \, 2^\kappa$ clauses. -/
def VersionSpaceIsCnf : Prop :=
  ∀ {N X} {κ : Nat} {rule : X → Rule N},
    (∀ x, (rule x).IsLocal κ) → ∀ (S : Context X),
    (∀ w, satisfies w (contextFormula rule S) = true ↔ w ∈ versionSpace (localClass rule) S) ∧
      IsCNF κ N (contextFormula rule S) ∧ (contextFormula rule S).length ≤ S.length * 2 ^ κ

/-- Without noise, a uniform member of $\mathrm{VS}(S)$ is a draw from $\pi_S$. -/
def UniformVersionSpaceIsPosterior : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {S : Context X},
    0 < totalWeight h (0 : K) S →
    (posterior h (0 : K) S).IsProbability ∧
    SameLaw (uniform (versionSpace h S)) (posterior h (0 : K) S)

/-- At any noise rate, draw a number of errors $j$ with the weight $c_j \mu^j$, and then a uniform
description with $j$ errors. The result is a draw from $\pi_S$. -/
def LevelThenMemberIsPosterior : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {η : K},
    IsNoiseRate η → ∀ {S : Context X}, 0 < totalWeight h η S →
    (posterior h η S).IsProbability ∧
    SameLaw
      (proportional (List.range (S.length + 1)) (fun j => profile h S j * noiseOdds η ^ j) >>=
        fun j => uniform ((descriptions N).filter fun w => errors h S w = j))
      (posterior h η S)

/-- Without noise, read $N + t$ fair bits as a number, and take it modulo $|\mathrm{VS}(S)|$ to pick
a member. That draws from $\pi_S$ within the distance $\nu \ge 2^{-t}$. -/
def FairBitsDrawNoiselessPosterior : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {S : Context X},
    0 < (versionSpace h S).length → ∀ {t : Nat} {ν : K}, 1 / 2 ^ t ≤ ν →
    WithinDistance
      (do pure ((versionSpace h S).getD ((← fairBits (N + t)) % (versionSpace h S).length) 0))
      (posterior h (0 : K) S) ν

/-- At $\eta = a/b$ with $b < 2^\ell$, this sampler draws from $\pi_S$ within the distance
$\nu \ge 2^{-t}$. List each number of errors $j$ as often as its weight $c_j a^j (b-a)^{m-j}$, and
pick an entry. Then pick one of the descriptions with $j$ errors. Each pick reads
$N + m\ell + t + 2$ fair bits as a number, and takes it modulo the length of the list. -/
def FairBitsDrawNoisyPosterior : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {a b ℓ : Nat},
    0 < a → 2 * a < b → b < 2 ^ ℓ → ∀ (S : Context X) {t : Nat} {ν : K}, 1 / 2 ^ t ≤ ν →
    let m := S.length
    let bits : Dist K Nat := fairBits (N + m * ℓ + t + 2)
    let levels := (List.range (m + 1)).flatMap fun j =>
      List.replicate (profile h S j * a ^ j * (b - a) ^ (m - j)) j
    let sampler : Dist K (Description N) := do
      let j := levels.getD ((← bits) % levels.length) 0
      let members := (descriptions N).filter fun w => errors h S w = j
      pure (members.getD ((← bits) % members.length) 0)
    WithinDistance sampler (posterior h (a / b : K) S) ν

/-- One draw that shows 1 with probability $p_S(x)$ has the law of the Gibbs answer. -/
def OneDrawIsGibbs : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {η : K},
    IsNoiseRate η → ∀ {S : Context X}, 0 < totalWeight h η S → ∀ (x : X),
    SameLaw (bernoulli (posteriorMean h η S x)) (gibbs h η S x)

end Bayesicl.Claims.Counting
