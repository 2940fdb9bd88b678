import Bayesicl.Claims.TightConstant
import Bayesicl.Sharper.Bayes

/-!
# The posterior of the dictators

Without noise, an example tells a learner one bit of a dictator's description and nothing of the
others. `TightConstant.lean` and `TightHalving.lean` both start from this.
-/

namespace Bayesicl
open Claims

variable {K : Type} [OrderedField K] {N : Nat} {w : Description N}

/-- Flipping a bit permutes the descriptions. -/
theorem sum_descriptions_xor (mask : Description N) (f : Description N → K) :
    ∑ w ∈ descriptions N, f (w ^^^ mask) = sum (descriptions N) f := by
  have single (w : Description N) (g : Description N → K) :=
    sum_single (f := g) nodup_descriptions (mem_descriptions w)
  rw [sum_congr fun w _ => (single (w ^^^ mask) f).symm, sum_comm]
  refine sum_congr fun v _ => (sum_congr fun w _ => ?_).trans (single (v ^^^ mask) fun _ => f v)
  have : v = w ^^^ mask ↔ w = v ^^^ mask := by
    constructor <;> rintro rfl <;> simp [BitVec.xor_assoc]
  simp only [this]

/-- Where the version space agrees on a label, the posterior mean is that label. -/
theorem posteriorMean_of_agreement {X : Type} {h : Class N X} {S : Context X} {x : X}
    (hw : w ∈ versionSpace h S) (hagree : ∀ v ∈ versionSpace h S, h v x = h w x) :
    posteriorMean h (0 : K) S x = if h w x then 1 else 0 := by
  have := (natCast_pos (K := K)).mpr (List.length_pos_of_mem hw)
  rw [posteriorMean, prob, expect_posterior_noiseless, expect_uniform,
    sum_congr fun v hv => by rw [hagree v hv], sum_const]
  grind

/-- Proof. Such an example fixes bit $i$ throughout the version space. Without one, flipping bit $i$
maps the version space to itself and swaps the two labels. -/
@[step "beyond/tight-constant" 1]
theorem dictator_posteriorMean : TightConstant.Step1 := by
  intro K _ N i S w hw hi
  split
  · next hunseen =>
    have flipped (v : Description N) (j : Nat) :
        dictators N (v ^^^ BitVec.twoPow N i) j = (dictators N v j ^^ decide (i = j)) := by
      simp [dictators, BitVec.getLsbD_twoPow, hi]
    have hweight (v : Description N) : weight (dictators N) (0 : K) S (v ^^^ BitVec.twoPow N i) =
        weight (dictators N) 0 S v :=
      congrArg (_ ^ ·) (List.countP_congr fun ex hex => by
        simp [flipped, Ne.symm (hunseen ex hex)])
    have hswap := sum_descriptions_xor (BitVec.twoPow N i) fun v =>
      weight (dictators N) (0 : K) S v * if dictators N v i = true then 1 else 0
    rw [sum_congr (g := fun v => weight (dictators N) 0 S v -
      weight (dictators N) 0 S v * if dictators N v i = true then 1 else 0)
      (fun v _ => by rw [hweight, flipped]; cases dictators N v i <;> simp <;> grind),
      sum_sub, ← totalWeight] at hswap
    have hpos : 0 < totalWeight (dictators N) (0 : K) S := by
      rw [totalWeight_noiseless, natCast_pos]; exact List.length_pos_of_mem hw
    rw [posteriorMean, prob, expect_posterior]
    clear flipped hweight hunseen
    generalize sum (K := K) (descriptions N) _ = ones at *
    grind
  · next hseen =>
    refine posteriorMean_of_agreement hw fun v hv => ?_
    rw [mem_versionSpace] at hw hv
    grind

end Bayesicl
