import Bayesicl.Lemmas.Counting.Formula
import Bayesicl.Lemmas.Probability.FairBits
import Bayesicl.Steps.Algorithms.IntegerForm

/-!
# Sampling the posterior and the Gibbs answer

Each sampler has the right law given exact draws, and comes within the distance $\nu \ge 2^{-t}$
given an explicit number of fair bits. The noise rate is $a/b$, where $b$ has at most $\ell$ bits.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {S : Context X}
  {η ν : K} {a b ℓ t : Nat}

/-! ## Without noise -/

/-- Without noise, a uniform member of $\mathrm{VS}(S)$ is a draw from $\pi_S$. -/
theorem uniform_versionSpace_is_posterior :
    SameLaw (uniform (versionSpace h S)) (posterior h (0 : K) S) :=
  fun f => (expect_posterior_noiseless f).symm

/-- Without noise, $N + t$ fair bits draw from $\pi_S$ within the distance $\nu \ge 2^{-t}$. -/
theorem fairBits_sample_versionSpace (hfits : 0 < (versionSpace h S).length) (hν : 1 / 2 ^ t ≤ ν) :
    WithinDistance
      (do pure ((versionSpace h S).getD ((← fairBits (N + t)) % (versionSpace h S).length) 0))
      (posterior h (0 : K) S) ν :=
  withinDistance_fairBits_mod (pick := ((versionSpace h S).getD · 0)) hfits
    (length_versionSpace_le h) hν fun f => by
      simp only [expect_bind, expect_pure, expect_getD, uniform_versionSpace_is_posterior f]

/-! ## A level, then a member -/

/-- Draw $j \le m$ in proportion to its weight, then a uniform description with $j$ errors. -/
def drawByLevel (h : Class N X) (S : Context X) (weight : Nat → K) : Dist K (Description N) := do
  let j ← proportional (List.range (S.length + 1)) weight
  uniform (level h S j)

/-- A level $j$ drawn with the weight $c_j \mu^j$, followed by a uniform member of that level, is a
draw from $\pi_S$. -/
theorem drawByLevel_is_posterior :
    SameLaw (drawByLevel h S fun j => profile h S j * noiseOdds η ^ j) (posterior h η S) := by
  intro f
  rw [drawByLevel, expect_bind, expect_proportional, expect_posterior, sum_weight_mul,
    totalWeight_eq_sum_profile]
  refine congrArg (· / _) (sum_congr fun j _ => ?_)
  rw [expect_uniform, ← length_level]
  cases level h S j with
  | nil => rw [List.length_nil, natCast_zero, sum_nil]; grind
  | cons w rest =>
    have := (natCast_pos (K := K) (n := (w :: rest).length)).mpr (by simp)
    generalize ((w :: rest).length : K) = size, noiseOdds η ^ j = odds at *
    grind

/-- The same holds for the integer weights $c_j a^j (b-a)^{m-j}$. -/
theorem drawByLevel_levelWeight_is_posterior (hab : a < b) :
    SameLaw (drawByLevel h S fun j => (levelWeight a b S.length (profile h S) j : K))
      (posterior h ((a : K) / b) S) := by
  intro f
  rw [← drawByLevel_is_posterior f]
  simp only [drawByLevel, expect_bind, expect_proportional]
  rw [← natCast_sum, ← scaledSum, natCast_scaledSum hab]
  refine Eq.trans ?_ (mul_div_mul_right (scale_pos hab S.length))
  rw [← sum_mul_right (l := List.range (S.length + 1)) (f := fun j => _ * expect _ f)]
  refine congrArg (· / _) (sum_congr fun j hj => ?_)
  rw [natCast_levelWeight hab (by grind)]
  generalize noiseOdds ((a : K) / b) ^ j = odds, (((b - a) ^ S.length : Nat) : K) = scale
  grind

/-- `drawByLevel` at the integer weights, with $k$ fair bits for each of its two draws. -/
def drawByLevelFromBits (h : Class N X) (S : Context X) (a b k : Nat) : Dist K (Description N) := do
  let r ← fairBits k
  let j := pickWeighted (levelWeight a b S.length (profile h S)) (List.range (S.length + 1))
    (r % scaledSum a b S.length (profile h S))
  let r' ← fairBits k
  pure ((level h S j).getD (r' % (level h S j).length) 0)

/-- `pickWeighted` reads entry `r` of the list that repeats each number as often as its weight. -/
theorem getD_flatMap_replicate (weight : Nat → Nat) (l : List Nat) (r : Nat) :
    (l.flatMap fun j => List.replicate (weight j) j).getD r 0 = pickWeighted weight l r := by
  induction l generalizing r <;> grind [pickWeighted]

theorem pickWeighted_pos {weight : Nat → Nat} {l : List Nat} {r : Nat}
    (hr : r < (l.map weight).sum) : 0 < weight (pickWeighted weight l r) := by
  induction l generalizing r <;> grind [pickWeighted]

/-- With noise, twice $N + m\ell + 1 + t + 1$ fair bits draw from $\pi_S$ within the distance
$\nu \ge 2^{-t}$. -/
theorem fairBits_sample_posterior (ha : 0 < a) (hab : 2 * a < b) (hb : b < 2 ^ ℓ)
    (hν : 1 / 2 ^ t ≤ ν) :
    WithinDistance (drawByLevelFromBits h S a b (N + S.length * ℓ + 1 + (t + 1)))
      (posterior h ((a : K) / b) S) ν := fun event => by
  let size := N + S.length * ℓ + 1
  let pick := pickWeighted (levelWeight a b S.length (profile h S)) (List.range (S.length + 1))
  let f (w : Description N) : K := if event w then 1 else 0
  let inLevel (j : Nat) : K :=
    𝔼[r ← fairBits (size + (t + 1)); f ((level h S j).getD (r % (level h S j).length) 0)]
  have htotal := scaledSum_profile_pos (h := h) (S := S) ha hab
  have hsmall : scaledSum a b S.length (profile h S) ≤ 2 ^ size :=
    Nat.le_of_lt (scaledSum_lt_two_pow (by omega) hb fun _ => Nat.le_refl _)
  generalize hcount : scaledSum a b S.length (profile h S) = total at htotal hsmall
  have hexact : Pr[w ← posterior h ((a : K) / b) S; event w] =
      𝔼[r ← uniform (List.range total); expect (uniform (level h S (pick r))) f] := by
    rw [prob, ← drawByLevel_levelWeight_is_posterior (by omega), drawByLevel, expect_bind,
      ← expect_pickWeighted, ← hcount]
    rfl
  have hfromBits : Pr[w ← drawByLevelFromBits h S a b (size + (t + 1)); event w] =
      𝔼[r ← fairBits (size + (t + 1)); inLevel (pick (r % total))] := by
    simp only [prob, drawByLevelFromBits, expect_bind, expect_pure, hcount]
    rfl
  -- Each of the two draws is off by at most $2^{-(t+1)}$.
  have hfirst := expect_fairBits_mod (k := size + (t + 1)) htotal (f := fun r => inLevel (pick r))
    fun _ => ⟨(isProbability_fairBits _).expect_nonneg (by grind),
      (isProbability_fairBits _).expect_le (by grind)⟩
  have hsecond (r : Nat) (hr : (uniform (List.range total) : Dist K _).Possible r) :
      inLevel (pick r) ≤ expect (uniform (level h S (pick r))) f + 1 / 2 ^ (t + 1) ∧
        expect (uniform (level h S (pick r))) f ≤ inLevel (pick r) + 1 / 2 ^ (t + 1) := by
    have hlt : r < scaledSum a b S.length (profile h S) := by
      obtain ⟨p, hp, -⟩ := hr
      grind [uniform, proportional]
    have hweight : 0 < levelWeight a b S.length (profile h S) (pick r) := pickWeighted_pos hlt
    have hnonempty : 0 < (level h S (pick r)).length :=
      length_level _ ▸ Nat.pos_of_mul_pos_right (Nat.pos_of_mul_pos_right hweight)
    have hclose := expect_fairBits_mod (k := size + (t + 1)) hnonempty
      (f := fun i => f ((level h S (pick r)).getD i 0)) (by grind)
    have hbound := div_two_pow_le (K := K) (size := size) (t := t + 1)
      (Nat.le_trans (length_level (h := h) (S := S) (pick r) ▸ profile_le _)
        (Nat.pow_le_pow_right (by omega) (by omega : N ≤ size)))
    rw [expect_getD] at hclose
    exact ⟨Std.le_trans hclose.1 ((add_le_right_iff _).mp hbound),
      Std.le_trans hclose.2 ((add_le_right_iff _).mp hbound)⟩
  have huniform := isProbability_uniform (K := K) (l := List.range total) (by simpa)
  have hup := huniform.expect_mono fun r hr => (hsecond r hr).1
  have hdown := huniform.expect_mono fun r hr => (hsecond r hr).2
  have hbound := div_two_pow_le (K := K) (t := t + 1) hsmall
  have hhalves : (1 / 2 ^ t : K) = 1 / 2 ^ (t + 1) + 1 / 2 ^ (t + 1) := by
    have := pow_pos (a := (2 : K)) (by grind) t
    rw [pow_succ]; generalize (2 : K) ^ t = scale at this; grind
  rw [expect_add, huniform.expect_const] at hup hdown
  rw [hhalves] at hν
  rw [hexact, hfromBits]
  generalize (total : K) / 2 ^ (size + (t + 1)) = bound, (1 / 2 ^ (t + 1) : K) = half
    at hfirst hup hdown hbound hν
  clear hhalves hsecond hexact hfromBits
  grind

/-! ## The Gibbs answer alone -/

/-- One draw that shows 1 with probability $p_S(x)$ has the law of the Gibbs answer. So predicting
needs no sampler of descriptions. -/
theorem bernoulli_posteriorMean_is_gibbs (hη : IsNoiseRate η) (hZ : 0 < totalWeight h η S) (x : X) :
    SameLaw (bernoulli (posteriorMean h η S x)) (gibbs h η S x) := fun f => by
  simp only [gibbs, expect_bind, expect_pure]
  exact ((isProbability_posterior hη hZ).expect_of_bit (h · x) f).symm

end Bayesicl
