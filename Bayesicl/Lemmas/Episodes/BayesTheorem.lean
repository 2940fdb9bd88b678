import Bayesicl.Lemmas.Episodes.DependentLaw

/-!
# Bayes's theorem for episodes

For any prior and any laws of the inputs: given the context and the query, the task has the law
`dependentPosterior`. Where all tasks share one law, its factors cancel and leave `priorPosterior`.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} [DecidableEq X] {h : Class N X}
  {η : K} {prior : Dist K (Description N)} {m : Nat} {S : Context X} {x : X}

theorem prob_drawExample (D : Dist K X) (w : Description N) (ex : X × Bool) :
    Pr[drawn ← drawExample h D η w; drawn = ex] =
      Pr[input ← D; input = ex.1] * labelProb h η w ex.1 ex.2 := by
  rw [prob, expect_drawExample, ← expect_single D ex.1 (labelProb h η w · ex.2)]
  refine expect_congr fun input => ?_
  obtain ⟨x, _ | _⟩ := ex <;> by_cases hx : input = x <;>
    simp [hx, expect_bernoulli, labelProb_false] <;> grind

section Dependent
variable {D : InputLaws K N X}

/-- The joint law, on the episodes that show one context and query. -/
theorem expect_on_seen (f : Episode N X → K) :
    𝔼[e ← dependentEpisode h prior D η m; if (e.context, e.query) = (S, x) then f e else 0] =
      (if S.length = m then 1 else 0) * 𝔼[w ← prior; evidence h D η S x w *
        𝔼[y ← bernoulli (labelProb h η w x true); f ⟨w, S, x, y⟩]] := by
  rw [expect_dependentEpisode, ← expect_mul_left]
  refine expect_congr fun w => ?_
  let value (S) (x) := 𝔼[y ← bernoulli (labelProb h η w x true); f ⟨w, S, x, y⟩]
  have hproduct : ∏ ex ∈ S, Pr[drawn ← drawExample h (D w) η w; drawn = ex] =
      (∏ ex ∈ S, Pr[drawn ← D w; drawn = ex.1]) * likelihood h η S w := by
    simp only [prob_drawExample, likelihood]
    induction S <;> simp only [product_nil, product_cons, *] <;> grind
  rw [expect_episode, expect_pure, expect_congr (g := fun drawn =>
    if drawn = S then 𝔼[input ← D w; if input = x then value drawn input else 0] else 0),
    expect_single, expect_single, prob_independent, hproduct, evidence]
  · split <;> simp only [value] <;> grind
  intro drawn
  by_cases hS : drawn = S
  · rw [expect_drawExample, ite_of_pos hS]
    exact expect_congr fun input => by by_cases hx : input = x <;> simp [hS, hx, value, expect_zero]
  · simp [hS, expect_zero]

theorem prob_seen :
    Pr[e ← dependentEpisode h prior D η m; (e.context, e.query) = (S, x)] =
      (if S.length = m then 1 else 0) * expect prior (evidence h D η S x) := by
  rw [prob, expect_on_seen fun _ => 1]
  exact congrArg _ (expect_congr fun w => by rw [expect_bernoulli]; grind)

theorem evidence_pos_of_seen
    (hseen : 0 < Pr[e ← dependentEpisode h prior D η m; (e.context, e.query) = (S, x)]) :
    S.length = m ∧ 0 < expect prior (evidence h D η S x) := by
  rw [prob_seen] at hseen
  split at hseen
  · rw [one_mul] at hseen; exact ⟨‹_›, hseen⟩
  · rw [zero_mul] at hseen; exact absurd hseen Std.lt_irrefl

theorem expect_dependentPosterior (f : Description N → K) :
    expect (dependentPosterior h prior D η S x) f =
      𝔼[v ← prior; evidence h D η S x v * f v] / expect prior (evidence h D η S x) := by
  simp only [expect, dependentPosterior, sum_map, ← sum_div]
  exact sum_congr (by grind)

/-- Bayes's theorem: the law of the task and the target, given the context and the query. -/
theorem Dependent.expect_given_seen
    (hseen : 0 < Pr[e ← dependentEpisode h prior D η m; (e.context, e.query) = (S, x)])
    (f : Episode N X → K) :
    expect ((dependentEpisode h prior D η m).given fun e => (e.context, e.query) = (S, x)) f =
      𝔼[v ← dependentPosterior h prior D η S x;
        𝔼[y ← bernoulli (labelProb h η v x true); f ⟨v, S, x, y⟩]] := by
  rw [expect_given, expect_on_seen, prob_seen, ite_of_pos (evidence_pos_of_seen hseen).1,
    expect_dependentPosterior, one_mul, one_mul]

end Dependent

/-! ## One law of the inputs for all tasks -/

variable {D : Dist K X}

/-- The factors of the inputs are the same for every task, and cancel. -/
theorem dependentPosterior_const
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) :
    dependentPosterior h prior (fun _ => D) η S x = priorPosterior h prior η S := by
  obtain ⟨c, hc⟩ : ∃ c, evidence h (fun _ => D) η S x = fun w => c * likelihood h η S w := ⟨_, rfl⟩
  have hpos := (evidence_pos_of_seen (D := fun _ => D) hseen).2
  rw [hc, expect_mul_left] at hpos
  have hne : c ≠ 0 := fun hzero => by
    rw [hzero, zero_mul] at hpos; exact Std.lt_irrefl hpos
  have cancel (p l total : K) : p * (c * l) / (c * total) = p * l / total := by
    clear hpos hseen hc; grind
  simp only [dependentPosterior, priorPosterior, mixture, hc, expect_mul_left, cancel]

theorem mixture_pos_of_prob (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η)
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) :
    0 < mixture h prior η S := by
  obtain ⟨e, he, heq⟩ := (isProbability_episode hprior hD hη).exists_possible hseen
  cases heq
  exact he.mixture_pos hprior hη

theorem expect_given_seen
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)])
    (f : Episode N X → K) :
    expect ((episode h prior D η m).given fun e => (e.context, e.query) = (S, x)) f =
      𝔼[v ← priorPosterior h prior η S;
        𝔼[y ← bernoulli (labelProb h η v x true); f ⟨v, S, x, y⟩]] :=
  dependentPosterior_const hseen ▸ Dependent.expect_given_seen (D := fun _ => D) hseen f

/-- Given the context and the query, the task has the law of the posterior. -/
theorem prob_task_given_seen
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) (w : Description N) :
    Pr[e ← (episode h prior D η m).given fun e => (e.context, e.query) = (S, x); e.task = w] =
      Pr[v ← priorPosterior h prior η S; v = w] := by
  rw [prob, expect_given_seen hseen]
  exact expect_congr fun v => by rw [expect_bernoulli]; grind

/-- Given the context and the query, the target has the law of the quotient of the mixtures. -/
theorem prob_target_given_seen
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) (y : Bool) :
    Pr[e ← (episode h prior D η m).given fun e => (e.context, e.query) = (S, x); e.target = y] =
      mixture h prior η (S ++ [(x, y)]) / mixture h prior η S := by
  rw [prob, expect_given_seen hseen, mixture_concat_div]
  refine expect_congr fun v => ?_
  cases y <;> simp [expect_bernoulli, labelProb_false] <;> grind

end Bayesicl
