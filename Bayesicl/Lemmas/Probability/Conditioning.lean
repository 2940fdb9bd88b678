import Bayesicl.Lemmas.Probability.Expectation

/-!
# Conditional expectations and marginals

The tower property, Jensen's inequality for $\min\{q, 1-q\}$, and the marginals of a list of
independent draws.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α β : Type} {d : Dist K α} {f g : α → K}

section Given
variable {event : α → Prop} [DecidablePred event]

theorem expect_given :
    expect (d.given event) f = 𝔼[a ← d; if event a then f a else 0] / prob d event := by
  simp only [expect, Dist.given, sum_map, sum_filter, ← sum_div]
  exact sum_congr (by grind)

theorem expect_given_congr (h : ∀ a, event a → f a = g a) :
    expect (d.given event) f = expect (d.given event) g := by
  rw [expect_given, expect_given, expect_congr (g := fun a => if event a then g a else 0)]
  grind

theorem Dist.IsProbability.given (hd : d.IsProbability) (hpos : 0 < prob d event) :
    (d.given event).IsProbability := by
  refine .of_expect_one (fun a ha => ?_) ?_
  · obtain ⟨b, hb, rfl⟩ := List.mem_map.mp ha
    exact div_nonneg (hd.nonneg b (List.mem_filter.mp hb).1) (Std.le_of_lt hpos)
  · rw [expect_given]
    show prob d event / prob d event = 1
    grind

theorem Dist.IsProbability.exists_possible (hd : d.IsProbability) (hpos : 0 < prob d event) :
    ∃ a, d.Possible a ∧ event a :=
  Classical.byContradiction fun hnone =>
    Std.not_le.mpr hpos (hd.expect_le fun a ha => by grind)

end Given

namespace Dist.IsProbability
variable [DecidableEq β]

/-- A conditional expectation can stand for `f` wherever the rest depends only on the condition. -/
theorem tower_mul (hd : d.IsProbability) (key : α → β) (factor : β → K) (f : α → K) :
    𝔼[a ← d; factor (key a) * expect (d.given (key · = key a)) f] =
      𝔼[a ← d; factor (key a) * f a] := by
  let share (b : α) := factor (key b) * f b / Pr[c ← d; key c = key b]
  calc _ = 𝔼[a ← d; 𝔼[b ← d; share b * if key a = key b then 1 else 0]] := expect_congr fun a => by
        rw [expect_given, ← expect_div, ← expect_mul_left]
        refine expect_congr fun b => ?_
        by_cases h : key b = key a
        · simp only [share, h]; grind
        · grind
    _ = _ := by
        rw [expect_comm]
        refine expect_congr_possible fun b hb => ?_
        rw [expect_mul_left]
        exact div_mul_cancel (hd.prob_pos (event := (key · = key b)) hb rfl)

/-- The tower property: a conditional expectation has the expectation of `f`. -/
theorem tower (hd : d.IsProbability) (key : α → β) (f : α → K) :
    𝔼[a ← d; expect (d.given (key · = key a)) f] = expect d f := by
  simpa only [one_mul] using hd.tower_mul key (fun _ => 1) f

/-- The tower property under an event that the finer condition decides. -/
theorem tower_given (hd : d.IsProbability) (key : α → β) (coarse : β → Prop) [DecidablePred coarse]
    (f : α → K) :
    𝔼[a ← d.given (fun a => coarse (key a)); expect (d.given (key · = key a)) f] =
      expect (d.given fun a => coarse (key a)) f := by
  have pull (p : Prop) [Decidable p] (x : K) : (if p then x else 0) = (if p then 1 else 0) * x := by
    grind
  rw [expect_given, expect_given, expect_congr fun a => pull _ _,
    hd.tower_mul key (fun k => if coarse k then 1 else 0), expect_congr fun a => (pull _ _).symm]

/-- Jensen's inequality for the concave function $q \mapsto \min\{q, 1-q\}$. -/
theorem expect_min_le (hd : d.IsProbability) (q : α → K) :
    𝔼[a ← d; min (q a) (1 - q a)] ≤ min (expect d q) (1 - expect d q) := by
  have left : 𝔼[a ← d; min (q a) (1 - q a)] ≤ expect d q := hd.expect_mono (by grind [min_def])
  have right : 𝔼[a ← d; min (q a) (1 - q a)] ≤ 𝔼[a ← d; 1 - q a] :=
    hd.expect_mono (by grind [min_def])
  rw [expect_sub, hd.expect_const] at right
  rw [min_def (expect d q)]
  split <;> assumption

/-- The first `t` of `T` independent draws and the next one are `t + 1` independent draws. -/
theorem expect_take_next (hd : d.IsProbability) {t T : Nat} (ht : t ≤ T) (f : List α → α → K) :
    𝔼[l ← Bayesicl.independent d T; 𝔼[a ← d; f (l.take t) (l.getD t a)]] =
      𝔼[l ← Bayesicl.independent d t; 𝔼[a ← d; f l a]] := by
  induction ht with
  | refl =>
    refine expect_congr_possible fun l hl => ?_
    simp [← hl.of_independent.1]
  | @step T ht ih =>
    rw [← ih, expect_independent_succ]
    refine expect_congr_possible fun l hl => expect_congr fun b => ?_
    have hlength : t ≤ l.length := hl.of_independent.1 ▸ ht
    have next (a : α) : (l ++ [b]).getD t a = l.getD t b := by grind
    simp only [next, List.take_append_of_le_length hlength, hd.expect_const]

/-- The first `t` of `T` independent draws are `t` independent draws. -/
theorem expect_take (hd : d.IsProbability) {t T : Nat} (ht : t ≤ T) (f : List α → K) :
    𝔼[l ← Bayesicl.independent d T; f (l.take t)] = expect (Bayesicl.independent d t) f := by
  simpa only [hd.expect_const] using hd.expect_take_next ht fun l _ => f l

end Dist.IsProbability

/-! ## Outcomes that are possible -/

theorem possible_pure (a : α) : (pure a : Dist K α).Possible a :=
  ⟨1, List.mem_singleton.mpr rfl, by grind⟩

theorem Dist.Possible.bind {next : α → Dist K β} {a : α} {b : β} (ha : d.Possible a)
    (hb : (next a).Possible b) : (d >>= next).Possible b := by
  obtain ⟨p, hp, hp0⟩ := ha
  obtain ⟨q, hq, hq0⟩ := hb
  exact ⟨p * q, List.mem_flatMap.mpr ⟨_, hp, List.mem_map.mpr ⟨_, hq, rfl⟩⟩, by grind⟩

theorem possible_uniform {l : List α} {a : α} (ha : a ∈ l) : (uniform l : Dist K α).Possible a := by
  refine ⟨_, List.mem_map.mpr ⟨a, ha, rfl⟩, ?_⟩
  have := (natCast_pos (K := K)).mpr (List.length_pos_of_mem ha)
  rw [sum_const]; grind

/-- Induction on a list that grows at its end, as a context does. -/
theorem concat_induction {motive : List α → Prop} (nil : motive [])
    (concat : ∀ l a, motive l → motive (l ++ [a])) (l : List α) : motive l := by
  rw [← l.reverse_reverse]
  induction l.reverse <;> simp [*]

theorem possible_independent {l : List α} (h : ∀ a ∈ l, d.Possible a) :
    (independent d l.length).Possible l := by
  induction l using concat_induction with
  | nil => exact possible_pure _
  | concat l a ih =>
    rw [List.length_append]
    exact (ih (by grind)).bind ((h a (by simp)).bind (possible_pure _))

theorem Dist.IsProbability.prob_eq_zero_iff (hd : d.IsProbability) {event : α → Prop}
    [DecidablePred event] : prob d event = 0 ↔ ∀ a, d.Possible a → ¬event a :=
  ⟨fun hzero _ ha hevent => Std.lt_irrefl (hzero ▸ hd.prob_pos ha hevent),
    fun hnever => (expect_congr_possible fun a ha => ite_of_neg (hnever a ha)).trans expect_zero⟩

/-! ## The probability of one outcome -/

theorem expect_single [DecidableEq α] (d : Dist K α) (b : α) (f : α → K) :
    𝔼[a ← d; if a = b then f a else 0] = Pr[a ← d; a = b] * f b := by
  rw [prob, ← expect_mul_right]
  exact expect_congr (by grind)

/-- A list of independent draws has the product of their probabilities. -/
theorem prob_independent [DecidableEq α] (d : Dist K α) (n : Nat) (l : List α) :
    Pr[drawn ← independent d n; drawn = l] =
      if l.length = n then ∏ a ∈ l, Pr[b ← d; b = a] else 0 := by
  induction n generalizing l with
  | zero => cases l <;> simp [prob, independent, expect_pure]
  | succ n ih =>
    rw [prob, expect_independent_succ]
    cases l using concat_induction with
    | nil => simp [expect_zero]
    | concat l a =>
      rw [expect_congr (g := fun drawn => if drawn = l then Pr[b ← d; b = a] else 0)
        fun drawn => by by_cases hl : drawn = l <;> simp [hl, prob, expect_zero],
        expect_single, ih, product_concat]
      simp only [List.length_append, List.length_singleton, Nat.add_right_cancel_iff]
      split <;> grind

end Bayesicl
