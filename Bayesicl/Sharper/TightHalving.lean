import Bayesicl.Claims.TightHalving
import Bayesicl.Sharper.Dictators
import Bayesicl.Steps.Risk.Halving

/-!
# `beyond/tight-halving`: the halving bound is attained

Bayes can be wrong on each of a dictator's $N$ bits. The main result is `halving_bound_is_attained`.
-/

namespace Bayesicl
open Claims

/-- Proof. The input of the round is new, so `beyond/tight-constant/1` gives a tie. Every label is
0. -/
@[step "beyond/tight-halving" 1]
theorem every_new_bit_is_a_mistake : TightHalving.Step1 := by
  intro K _ N t ht
  intro S
  have htie : posteriorMean (dictators N) (0 : K) S t = 1 / 2 := by
    rw [dictator_posteriorMean (w := 0) (mem_versionSpace.mpr (by simp [S, noiselessContext])) ht,
      ite_of_pos (by simp [S, noiselessContext]; omega)]
  exact ⟨htie, by simp [bayes, htie, dictators]⟩

/-- Proof. By step 1 the first $N$ rounds are mistakes, and by `thm:risk/3` there are no more. -/
@[step "beyond/tight-halving"]
theorem halving_bound_is_attained : TightHalving.Result := by
  intro K _ N
  have hlower (T : Nat) : min T N ≤ mistakes K (dictators N) 0 id T := by
    induction T with
    | zero => simp
    | succ t ih =>
      rw [mistakes_succ]
      by_cases ht : t < N
      · rw [id, ite_of_neg (every_new_bit_is_a_mistake ht).2]; omega
      · omega
  intro T hT
  have := hlower T
  have := bayes_makes_at_most_N_mistakes (K := K) (h := dictators N) 0 id T
  omega

end Bayesicl
