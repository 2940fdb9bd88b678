import Bayesicl.Lemmas.Episodes.Law
import Bayesicl.Spec.DependentInputs

/-!
# The joint law when inputs depend on the task

Given the task it is the law of an ordinary episode, so what holds of that carries over.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {D : InputLaws K N X} {m t : Nat}

theorem episode_eq_dependent (D : Dist K X) :
    episode h prior D η m = dependentEpisode h prior (fun _ => D) η m := rfl

theorem expect_dependentEpisode (f : Episode N X → K) :
    expect (dependentEpisode h prior D η m) f =
      𝔼[w ← prior; expect (episode h (pure w) (D w) η m) f] := by
  simp only [dependentEpisode, episode, expect_bind, expect_pure]

theorem isProbability_dependentEpisode (hprior : prior.IsProbability)
    (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) :
    (dependentEpisode h prior D η m).IsProbability :=
  hprior.bind fun w => ((isProbability_drawExample (hD w) hη w).independent m).bind fun _ =>
    (isProbability_drawExample (hD w) hη w).bind fun _ => isProbability_pure _

theorem Dist.Possible.of_dependentEpisode (hη : IsNoiseRate η) {e : Episode N X}
    (he : (dependentEpisode h prior D η m).Possible e) :
    e.context.length = m ∧ prior.Possible e.task ∧
      ∀ ex ∈ e.examples, 0 < labelProb h η e.task ex.1 ex.2 := by
  obtain ⟨w, hw, he⟩ := he.of_bind
  exact of_episode (D := D w) hη (hw.bind he)

theorem dependentRisk_eq_expect_missProb (A : Learner K X) :
    dependentRisk h prior D η m A = expect (dependentEpisode h prior D η m) (missProb A) := by
  simp only [dependentRisk, play, prob, expect_bind, expect_pure, expect_bernoulli]
  exact expect_congr (by grind [missProb])

namespace Dependent

theorem expect_redraw_target (f : Episode N X → K) :
    expect (dependentEpisode h prior D η m) f =
      𝔼[e ← dependentEpisode h prior D η m;
        𝔼[y ← bernoulli (labelProb h η e.task e.query true); f { e with target := y }]] := by
  simp only [expect_dependentEpisode, ← Bayesicl.expect_redraw_target]

theorem expect_round (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) (ht : t ≤ m)
    (f : Episode N X → K) :
    𝔼[e ← dependentEpisode h prior D η m; f (e.round t)] =
      expect (dependentEpisode h prior D η t) f := by
  simp only [expect_dependentEpisode, Bayesicl.expect_round (hD _) hη ht]

theorem expect_truncate (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) (ht : t ≤ m)
    (f : Episode N X → K) :
    𝔼[e ← dependentEpisode h prior D η m; f { e with context := e.context.take t }] =
      expect (dependentEpisode h prior D η t) f := by
  simp only [expect_dependentEpisode, Bayesicl.expect_truncate (hD _) hη ht]

/-- The task has the law of the prior. -/
theorem expect_task (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) (f : Description N → K) :
    𝔼[e ← dependentEpisode h prior D η m; f e.task] = expect prior f := by
  have hexample (w) := isProbability_drawExample (h := h) (hD w) hη w
  simp only [dependentEpisode, expect_bind, expect_pure, (hexample _).expect_const,
    ((hexample _).independent m).expect_const]

end Dependent

end Bayesicl
