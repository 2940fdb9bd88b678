import Bayesicl.Lemmas.Episodes.Law
import Bayesicl.Lemmas.Numbers.Logarithm

/-!
# The telescoping sum

For any prior: over the rounds of an episode, the logarithms of the likelihood ratios add up to at
most the code length of the task.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {e : Episode N X} {t : Nat}

theorem Episode.round_context (ht : t ≤ e.context.length) :
    (e.round t).context = e.examples.take t :=
  (List.take_append_of_le_length ht).symm

theorem Episode.round_examples (ht : t ≤ e.context.length) :
    (e.round t).examples = e.examples.take (t + 1) := by
  rw [List.take_add_one, ← e.round_context ht]
  simp only [examples, round]
  grind

theorem sum_log_likelihoodRatio (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (htask : prior.Possible e.task)
    (hlabels : ∀ ex ∈ e.examples, 0 < labelProb h η e.task ex.1 ex.2) :
    ∑ t ∈ List.range (e.context.length + 1), log2 (likelihoodRatio h prior η (e.round t)) =
      log2 (likelihood h η e.examples e.task) - log2 (mixture h prior η e.examples) := by
  have hfirst (t) : ∀ ex ∈ e.examples.take t, 0 < labelProb h η e.task ex.1 ex.2 :=
    fun ex hex => hlabels ex (List.mem_of_mem_take hex)
  have partialSum (T) (hT : T ≤ e.context.length + 1) :
      ∑ t ∈ List.range T, log2 (likelihoodRatio h prior η (e.round t)) =
        log2 (likelihood h η (e.examples.take T) e.task) -
          log2 (mixture h prior η (e.examples.take T)) := by
    induction T with
    | zero => simp only [List.range_zero, sum_nil, List.take_zero, mixture_nil hprior, likelihood,
        product_nil]; grind
    | succ t ih =>
      have hbefore := hfirst t
      have hafter := hfirst (t + 1)
      rw [sum_range_succ, ih (by omega)]
      rw [← e.round_context (t := t) (by omega)] at hbefore ⊢
      rw [← e.round_examples (by omega), Episode.examples] at hafter ⊢
      have hlabel := hafter ((e.round t).query, (e.round t).target) (by simp)
      have hQ := mixture_pos hprior hη htask hbefore
      have hQ' := mixture_pos hprior hη htask hafter
      rw [likelihoodRatio, show (e.round t).task = e.task from rfl,
        log2_div hlabel (div_pos hQ' hQ), log2_div hQ' hQ, likelihood_concat,
        log2_mul (likelihood_pos hbefore) hlabel]
      grind
  rw [partialSum _ (Nat.le_refl _), List.take_of_length_le (by simp [Episode.examples])]

theorem sum_log_likelihoodRatio_le (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (htask : prior.Possible e.task)
    (hlabels : ∀ ex ∈ e.examples, 0 < labelProb h η e.task ex.1 ex.2) :
    ∑ t ∈ List.range (e.context.length + 1), log2 (likelihoodRatio h prior η (e.round t)) ≤
      -log2 Pr[v ← prior; v = e.task] := by
  have hmass : 0 < Pr[v ← prior; v = e.task] := hprior.prob_pos htask rfl
  have hterm := log2_le_log2 (mul_pos hmass (likelihood_pos hlabels)) (le_mixture hprior hη e.task)
  rw [log2_mul hmass (likelihood_pos hlabels)] at hterm
  rw [sum_log_likelihoodRatio hprior hη htask hlabels]
  grind

end Bayesicl
