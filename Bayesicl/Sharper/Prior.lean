import Bayesicl.Claims.AnyPrior
import Bayesicl.Sharper.DependentInputs

/-!
# `beyond/prior`: any prior

The case of `beyond/dependent-inputs` in which all tasks share one law of the inputs. The main
result is `any_prior`.
-/

namespace Bayesicl
open Claims.AnyPrior

/-- Proof. The joint law is the same. At a context and query that can occur, the factors of the
inputs are positive and the same for every task, so they cancel from the posterior. -/
@[step "beyond/prior" 1]
theorem one_law_is_a_special_case : Step1 := by
  intro K _ N X _ h prior D η hprior hD hη m
  exact ⟨fun _ => rfl, dependentBayesRisk_const hprior hD hη, dependentGibbsRisk_const hprior hD hη⟩

/-- Proof. By step 1, this is `beyond/dependent-inputs` with $D_w = D$. -/
@[step "beyond/prior"]
theorem any_prior : Result := by
  refine ⟨?optimal, ?bayes, ?gibbs⟩
  case optimal =>
    intro K _ N X h D η prior hprior hD hη m A hA
    have : DecidableEq X := Classical.typeDecidableEq X
    rw [← dependentBayesRisk_const hprior hD hη]
    exact (dependentBayes_is_optimal hprior (fun _ => hD) hη).2.2 A hA
  all_goals
    intro K _ _ _ N X h D η prior hprior hD hη m
    have : DecidableEq X := Classical.typeDecidableEq X
    have hsame := one_law_is_a_special_case (h := h) hprior hD hη
    have bounds := (dependent_inputs (h := h) hprior (fun _ => hD) hη m).2
    simp only [(hsame _).2.1, (hsame _).2.2] at bounds
  case bayes => exact bounds.1
  case gibbs => exact bounds.2

end Bayesicl
