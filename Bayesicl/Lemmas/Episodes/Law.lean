import Bayesicl.Lemmas.Episodes.Likelihood

/-!
# The joint law of an episode

For any prior: the law is a probability, the rounds of a long episode are shorter episodes, and the
target is a fresh noisy label of the query.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {D : Dist K X} {m t : Nat}

theorem isProbability_drawExample (hD : D.IsProbability) (hη : IsNoiseRate η) (w : Description N) :
    (drawExample h D η w).IsProbability :=
  hD.bind fun _ => (isProbability_bernoulli hη.1 (by grind [IsNoiseRate])).bind fun _ =>
    isProbability_pure _

theorem isProbability_episode (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) : (episode h prior D η m).IsProbability :=
  hprior.bind fun w => ((isProbability_drawExample hD hη w).independent m).bind fun _ =>
    (isProbability_drawExample hD hη w).bind fun _ => isProbability_pure _

theorem expect_drawExample (w : Description N) (f : X × Bool → K) :
    expect (drawExample h D η w) f =
      𝔼[x ← D; 𝔼[y ← bernoulli (labelProb h η w x true); f (x, y)]] := by
  simp only [drawExample, expect_bind, expect_pure, expect_bernoulli, labelProb]
  exact expect_congr fun x => by cases h w x <;> simp <;> grind

theorem expect_episode (f : Episode N X → K) :
    expect (episode h prior D η m) f =
      𝔼[w ← prior; 𝔼[S ← independent (drawExample h D η w) m;
        𝔼[last ← drawExample h D η w; f ⟨w, S, last.1, last.2⟩]]] := by
  simp only [episode, expect_bind, expect_pure]

/-- Given all else, the target is a coin whose bias depends on the task and the query alone. -/
theorem expect_redraw_target (f : Episode N X → K) :
    expect (episode h prior D η m) f =
      𝔼[e ← episode h prior D η m;
        𝔼[y ← bernoulli (labelProb h η e.task e.query true); f { e with target := y }]] := by
  simp only [expect_episode, expect_drawExample, expect_bernoulli]
  exact expect_congr fun _ => expect_congr fun _ => expect_congr fun _ => by grind

/-- Round `t` of a longer episode has the law of an episode of length `t`. -/
theorem expect_round (hD : D.IsProbability) (hη : IsNoiseRate η) (ht : t ≤ m)
    (f : Episode N X → K) :
    𝔼[e ← episode h prior D η m; f (e.round t)] = expect (episode h prior D η t) f := by
  simp only [expect_episode]
  exact expect_congr fun w => (isProbability_drawExample hD hη w).expect_take_next ht
    fun S last => f ⟨w, S, last.1, last.2⟩

/-- So do its first `t` examples together with its final query and target. -/
theorem expect_truncate (hD : D.IsProbability) (hη : IsNoiseRate η) (ht : t ≤ m)
    (f : Episode N X → K) :
    𝔼[e ← episode h prior D η m; f { e with context := e.context.take t }] =
      expect (episode h prior D η t) f := by
  simp only [expect_episode]
  exact expect_congr fun w => (isProbability_drawExample hD hη w).expect_take ht
    fun S => 𝔼[last ← drawExample h D η w; f ⟨w, S, last.1, last.2⟩]

/-! ## Which episodes are possible -/

/-- All the examples of an episode, the query and its target last. -/
def Episode.examples (e : Episode N X) : Context X := e.context ++ [(e.query, e.target)]

theorem Dist.Possible.of_drawExample (hη : IsNoiseRate η) {w : Description N} {ex : X × Bool}
    (hex : (drawExample h D η w).Possible ex) : 0 < labelProb h η w ex.1 ex.2 := by
  obtain ⟨x, -, hex⟩ := hex.of_bind
  obtain ⟨flip, ⟨p, hp, hne⟩, hex⟩ := hex.of_bind
  rw [hex.of_pure]
  cases flip <;> simp_all [bernoulli, labelProb] <;> grind [IsNoiseRate]

theorem Dist.Possible.of_episode (hη : IsNoiseRate η) {e : Episode N X}
    (he : (episode h prior D η m).Possible e) :
    e.context.length = m ∧ prior.Possible e.task ∧
      ∀ ex ∈ e.examples, 0 < labelProb h η e.task ex.1 ex.2 := by
  obtain ⟨w, hw, he⟩ := he.of_bind
  obtain ⟨S, hS, he⟩ := he.of_bind
  obtain ⟨last, hlast, he⟩ := he.of_bind
  rw [he.of_pure]
  refine ⟨hS.of_independent.1, hw, fun ex hex => of_drawExample (D := D) hη ?_⟩
  rcases List.mem_append.mp hex with hex | hex
  · exact hS.of_independent.2 ex hex
  · rwa [List.mem_singleton.mp hex]

theorem Dist.Possible.query {e : Episode N X} (he : (episode h prior D η m).Possible e) :
    D.Possible e.query := by
  obtain ⟨w, -, he⟩ := he.of_bind
  obtain ⟨S, -, he⟩ := he.of_bind
  obtain ⟨last, hlast, he⟩ := he.of_bind
  obtain ⟨x, hx, hlast⟩ := hlast.of_bind
  obtain ⟨flip, -, hlast⟩ := hlast.of_bind
  rwa [he.of_pure, hlast.of_pure]

theorem Dist.Possible.mixture_pos (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    {e : Episode N X} (he : (episode h prior D η m).Possible e) :
    0 < mixture h prior η e.context :=
  have ⟨_, htask, hlabels⟩ := he.of_episode hη
  Bayesicl.mixture_pos hprior hη htask fun ex hex => hlabels ex (List.mem_append_left _ hex)

/-- With noise, any labels of possible inputs are possible. -/
theorem possible_episode (hη : IsNoiseRate η) (hpos : 0 < η) {e : Episode N X}
    (htask : prior.Possible e.task) (hinputs : ∀ ex ∈ e.examples, D.Possible ex.1) :
    (episode h prior D η e.context.length).Possible e := by
  have hexample (ex) (hex : ex ∈ e.examples) : (drawExample h D η e.task).Possible ex := by
    have hflip (flip : Bool) : (bernoulli η).Possible flip :=
      ⟨if flip then η else 1 - η, by grind [bernoulli, IsNoiseRate]⟩
    refine (hinputs ex hex).bind ((hflip (h e.task ex.1 ^^ ex.2)).bind ?_)
    simpa using possible_pure (K := K) ex
  have hcontext := possible_independent fun ex hex => hexample ex (List.mem_append_left _ hex)
  exact htask.bind (hcontext.bind
    ((hexample (e.query, e.target) (by simp [Episode.examples])).bind (possible_pure _)))

/-! ## Learners -/

/-- The probability, over its own coins, that `A` misses the target of `e`. -/
def missProb (A : Learner K X) (e : Episode N X) : K :=
  if e.target then 1 - A e.context e.query else A e.context e.query

/-- Guessing a coin of bias `p`, no mixture of the two answers beats the likelier one. -/
theorem min_le_miss {p q : K} (hq : 0 ≤ q ∧ q ≤ 1) :
    min p (1 - p) ≤ q * (1 - p) + (1 - q) * p := by
  have one := mul_le_mul_left (a := min p (1 - p)) (b := 1 - p) hq.1 (by grind [min_def])
  have zero := mul_le_mul_left (c := 1 - q) (a := min p (1 - p)) (b := p) (by grind)
    (by grind [min_def])
  grind

theorem risk_eq_expect_missProb (A : Learner K X) :
    risk h prior D η m A = expect (episode h prior D η m) (missProb A) := by
  simp only [risk, play, prob, expect_bind, expect_pure, expect_bernoulli]
  exact expect_congr (by grind [missProb])

/-- A learner's coins are independent of every event of the episode. -/
theorem prob_miss_given (law : Dist K (Episode N X)) (A : Learner K X)
    (event : Episode N X → Prop) [DecidablePred event] :
    Pr[(e, answer) ← (play law A).given (fun (e, _) => event e); answer ≠ e.target] =
      expect (law.given event) (missProb A) := by
  simp only [play, prob, expect_given, expect_bind, expect_pure, expect_bernoulli]
  congr 1 <;> exact expect_congr (by grind [missProb])

/-- The risk of a learner that tosses no coins. -/
theorem risk_deterministic (predict : Context X → X → Bool) :
    risk h prior D η m (fun S x => if predict S x then 1 else 0) =
      Pr[e ← episode h prior D η m; predict e.context e.query ≠ e.target] := by
  rw [risk_eq_expect_missProb]
  exact expect_congr (by grind [missProb])

/-- Missing the noisy target, in terms of missing the clean label. -/
theorem prob_miss_target (hprior : prior.IsProbability) (hD : D.IsProbability) (hη : IsNoiseRate η)
    (predict : Context X → X → Bool) :
    Pr[e ← episode h prior D η m; predict e.context e.query ≠ e.target] =
      η + (1 - 2 * η) *
        Pr[e ← episode h prior D η m; predict e.context e.query ≠ h e.task e.query] := by
  rw [prob, expect_redraw_target, expect_congr (g := fun e =>
    η + (1 - 2 * η) * if predict e.context e.query ≠ h e.task e.query then 1 else 0),
    expect_add, (isProbability_episode hprior hD hη).expect_const, expect_mul_left, prob]
  intro e
  simp only [expect_bernoulli, labelProb]
  cases predict e.context e.query <;> cases h e.task e.query <;> simp <;> grind

end Bayesicl
