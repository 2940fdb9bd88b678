import Bayesicl.Lemmas.Probability.Rational
import Bayesicl.Spec.Programs.Random
import Bayesicl.Spec.Sampling

/-!
# The laws of random draws computed at `Rat` are the real ones

`Lemmas/Episodes/Transfer.lean` again, for the two laws that the oracle computes for the algorithms.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α : Type}

theorem ofRat_fairBits (k : Nat) : (fairBits k).ofRat = (fairBits k : Dist K Nat) := by
  induction k <;>
    simp only [fairBits, ofRat_bind, ofRat_pure, ofRat_bernoulli, ofRat_div, ofRat_ofNat, *]

theorem ofRat_law (run : Random α) : (run.law Rat).ofRat = run.law K := by
  induction run <;> simp only [Random.law, ofRat_bind, ofRat_pure, ofRat_uniform, *]

end Bayesicl
