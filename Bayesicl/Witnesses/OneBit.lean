import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Lemmas.Episodes.Transfer

/-!
# An instance of the hypotheses

The kernel computes its risks with fractions, and the transfer theorems carry them to any ordered
field.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K]

/-- One bit, which is the label of the one input, at $\eta = 1/4$ and after one example. -/
theorem one_bit_instance :
    let oneBit : Class 1 Unit := fun w _ => w[0]
    (pure () : Dist K Unit).IsProbability ∧ IsNoiseRate (1 / 4 : K) ∧
    IsLearner (gibbsLearner oneBit (1 / 4 : K)) ∧
    bayesRisk oneBit (pure ()) (1 / 4 : K) 1 = 3 / 8 ∧
    gibbsRisk oneBit (pure ()) (1 / 4 : K) 1 = 7 / 16 := by
  intro oneBit
  have hη : IsNoiseRate (1 / 4 : K) := by grind [IsNoiseRate]
  have hbayes : bayesRisk oneBit (pure ()) (1 / 4 : Rat) 1 = 3 / 8 := by decide +kernel
  have hgibbs : gibbsRisk oneBit (pure ()) (1 / 4 : Rat) 1 = 7 / 16 := by decide +kernel
  refine ⟨isProbability_pure _, hη, isLearner_gibbs hη, ?_, ?_⟩
  · simpa only [ofRat_bayesRisk, ofRat_pure, ofRat_div, ofRat_ofNat] using
      congrArg (ofRat (K := K)) hbayes
  · simpa only [ofRat_gibbsRisk, ofRat_pure, ofRat_div, ofRat_ofNat] using
      congrArg (ofRat (K := K)) hgibbs

end Bayesicl
