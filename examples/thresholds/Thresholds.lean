import Bayesicl
open Bayesicl

/-- A description of 3 bits is a threshold from 0 to 7. Inputs from the threshold on get a 1. -/
def thresholds : Class 3 (Fin 8) := fun w x => w.toNat ≤ x.val

/-- With a tenth of the labels flipped, 99 examples bring the Bayes risk down to 0.15 or less. -/
theorem thresholds_risk (D : Dist ℝ (Fin 8)) (hD : D.IsProbability) :
    bayesRisk thresholds D (1 / 10) 99 ≤ 15 / 100 :=
  bayesRisk_le hD (1 / 10) (15 / 100)
