import Bayesicl.Oracle.Enclosure.PriorSound
import Bayesicl.Sharper.Bayes

/-!
# Bounds in numbers

The bounds on the risk hold a logarithm, which Lean cannot evaluate. These theorems take fractions,
and have the kernel compare them with a proved enclosure of that logarithm. Their last arguments
prove themselves, so leave them out. `docs/lean.md` has examples.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] {N m : Nat} {X : Type}

/-- Proves that a fraction of numerals in `K` is the same fraction in `Rat`. -/
scoped macro "same_fraction" : tactic => `(tactic| simp only [ofRat_div, ofRat_ofNat])

/-- $H(p) \le$ `bound`, for two fractions. -/
theorem binaryEntropy_le (p bound : Rat) {p' bound' : K}
    (hp : ofRat p = p' := by same_fraction) (hbound : ofRat bound = bound' := by same_fraction)
    (check : (0 ≤ p ∧ p ≤ 1) ∧ (encloseBinaryEntropy 64 p).upper ≤ bound := by
      first | decide +kernel | fail "the enclosure of the entropy does not give this bound") :
    binaryEntropy p' ≤ bound' :=
  hp ▸ hbound ▸ Std.le_trans (encloseBinaryEntropy_contains 64 check.1).2 (ofRat_le.mpr check.2)

/-- Whether $\eta$ is a noise rate at which `beyond/bayes` gives $R^*_m \le$ `bound`, for every
class on $N$ bits. -/
def sharperBoundGives (N m : Nat) (η bound : Rat) : Bool :=
  0 ≤ η && η < 1 / 2 && (encloseSharperBound 64 N η).any fun total =>
    η + total.upper / (m + 1) ≤ bound

/-- $R^*_m \le$ `bound` at the noise rate $\eta$, for two fractions, if `beyond/bayes` gives it. -/
theorem bayesRisk_le {h : Class N X} {D : Dist K X} (hD : D.IsProbability) (η bound : Rat)
    {η' bound' : K}
    (hη : ofRat η = η' := by same_fraction) (hbound : ofRat bound = bound' := by same_fraction)
    (check : sharperBoundGives N m η bound := by
      first | decide +kernel | fail "the sharper bound does not give this bound at this noise") :
    bayesRisk h D η' m ≤ bound' := by
  subst hη hbound
  simp only [sharperBoundGives, Bool.and_eq_true, decide_eq_true_eq, Option.any_eq_true] at check
  obtain ⟨hrate, total, htotal, hbelow⟩ := check
  have hrate' : IsNoiseRate (ofRat η : K) := ⟨ofRat_nonneg.mpr hrate.1, by
    simpa only [ofRat_div, ofRat_ofNat] using (ofRat_lt (K := K)).mpr hrate.2⟩
  have hupper := (encloseSharperBound_contains (K := K) Rat.natCast_nonneg hrate htotal).2
  rw [ofRat_natCast] at hupper
  calc bayesRisk h D (ofRat η) m
    _ = ofRat η + (bayesRisk h D (ofRat η) m - ofRat η) := by grind only
    _ ≤ ofRat η + sharperBound (N : K) (ofRat η) / (m + 1) :=
      add_le_add (Std.le_refl _) (sharper_bayes_bound.2 h hD hrate' m)
    _ ≤ ofRat η + ofRat total.upper / (m + 1) := add_le_add (Std.le_refl _)
      (div_le_div_right (natCast_succ (K := K) m ▸ natCast_nonneg _) hupper)
    _ = ofRat (η + total.upper / (m + 1)) := by
      simp only [ofRat_add, ofRat_div, ofRat_natCast, ofRat_ofNat]
    _ ≤ ofRat bound := ofRat_le.mpr hbelow

end Bayesicl
