import Bayesicl.Lemmas.Episodes.Law

/-!
# Bayes's theorem for episodes

For any prior: given the context and the query, the task has the law `priorPosterior`.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {D : Dist K X} {m : Nat}

/-- An input from `D` with both labels at weight 1. The law of an example under any task is this
one times `labelProb`, which is how the inputs' independence of the task enters. -/
def bothLabels (D : Dist K X) : Dist K (X × Bool) := do
  let x ← D
  ⟨[((x, true), 1), ((x, false), 1)]⟩

theorem expect_context (w : Description N) (f : Context X → K) :
    expect (independent (drawExample h D η w) m) f =
      𝔼[S ← independent (bothLabels D) m; likelihood h η S w * f S] := by
  induction m generalizing f with
  | zero => simp only [independent, expect_pure, likelihood, product_nil]; grind
  | succ m ih =>
    rw [expect_independent_succ, expect_independent_succ, ih]
    refine expect_congr fun S => ?_
    rw [expect_drawExample, bothLabels, expect_bind, ← expect_mul_left]
    refine expect_congr fun x => ?_
    simp only [expect, bernoulli, sum_cons, sum_nil, likelihood_concat, labelProb_false]
    grind

/-- The joint law with the task drawn last. -/
theorem expect_task_last (f : Description N → Context X → X → K) :
    𝔼[e ← episode h prior D η m; f e.task e.context e.query] =
      𝔼[S ← independent (bothLabels D) m;
        𝔼[x ← D; 𝔼[w ← prior; likelihood h η S w * f w S x]]] := by
  have coin (p c : K) : 𝔼[_ ← bernoulli p; c] = c := by rw [expect_bernoulli]; grind
  simp only [expect_episode, expect_context, expect_drawExample, coin, ← expect_mul_left]
  rw [expect_comm]
  exact expect_congr fun S => expect_comm _ _

/-- Redrawing the task from its posterior leaves its joint law with the context and the query as
it is. -/
theorem expect_redraw_task (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (f : Description N → Context X → X → K) :
    𝔼[e ← episode h prior D η m; f e.task e.context e.query] =
      𝔼[e ← episode h prior D η m;
        𝔼[v ← priorPosterior h prior η e.context; f v e.context e.query]] := by
  rw [expect_task_last f,
    expect_task_last fun _ S x => 𝔼[v ← priorPosterior h prior η S; f v S x]]
  refine expect_congr fun S => expect_congr fun x => ?_
  rw [expect_mul_right]
  exact (mixture_mul_expect_priorPosterior hprior hη _).symm

/-- The same for a function of the whole episode, whose target is then redrawn too. -/
theorem expect_redraw (hprior : prior.IsProbability) (hη : IsNoiseRate η) (f : Episode N X → K) :
    expect (episode h prior D η m) f =
      𝔼[e ← episode h prior D η m; 𝔼[v ← priorPosterior h prior η e.context;
        𝔼[y ← bernoulli (labelProb h η v e.query true); f ⟨v, e.context, e.query, y⟩]]] :=
  (expect_redraw_target f).trans (expect_redraw_task hprior hη fun v S x =>
    𝔼[y ← bernoulli (labelProb h η v x true); f ⟨v, S, x, y⟩])

variable [DecidableEq X] {S : Context X} {x : X}

theorem mixture_pos_of_prob (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η)
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) :
    0 < mixture h prior η S := by
  obtain ⟨e, he, heq⟩ := (isProbability_episode hprior hD hη).exists_possible hseen
  cases heq
  exact he.mixture_pos hprior hη

/-- Bayes's theorem: the law of the task and the target, given the context and the query. -/
theorem expect_given_seen (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)])
    (f : Episode N X → K) :
    expect ((episode h prior D η m).given fun e => (e.context, e.query) = (S, x)) f =
      𝔼[v ← priorPosterior h prior η S;
        𝔼[y ← bernoulli (labelProb h η v x true); f ⟨v, S, x, y⟩]] := by
  generalize hvalue : expect (priorPosterior h prior η S) _ = value
  rw [expect_given, expect_redraw hprior hη,
    expect_congr (g := fun e => value * if (e.context, e.query) = (S, x) then 1 else 0),
    expect_mul_left, ← prob]
  · grind
  intro e
  by_cases he : (e.context, e.query) = (S, x)
  · cases he
    simp only [if_true, hvalue, Lean.Grind.Semiring.mul_one]
  · simp only [he, if_false, expect_zero, Lean.Grind.Semiring.mul_zero]

/-- Given the context and the query, the task has the law of the posterior. -/
theorem prob_task_given_seen (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) (w : Description N) :
    Pr[e ← (episode h prior D η m).given fun e => (e.context, e.query) = (S, x); e.task = w] =
      Pr[v ← priorPosterior h prior η S; v = w] := by
  rw [prob, expect_given_seen hprior hη hseen]
  exact expect_congr fun v => by rw [expect_bernoulli]; grind

/-- Given the context and the query, the target has the law of the quotient of the mixtures. -/
theorem prob_target_given_seen (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (hseen : 0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)]) (y : Bool) :
    Pr[e ← (episode h prior D η m).given fun e => (e.context, e.query) = (S, x); e.target = y] =
      mixture h prior η (S ++ [(x, y)]) / mixture h prior η S := by
  rw [prob, expect_given_seen hprior hη hseen, mixture_concat_div]
  refine expect_congr fun v => ?_
  cases y <;> simp [expect_bernoulli, labelProb_false] <;> grind

end Bayesicl
