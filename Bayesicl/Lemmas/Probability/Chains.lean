import Bayesicl.Lemmas.Probability.Conditioning
import Bayesicl.Spec.Chains

/-!
# Steps that keep a law, and averages along a chain

For any finitely supported law. Nothing here mentions an episode.
-/

namespace Bayesicl
open Lean.Grind

variable {K : Type} [OrderedField K] {α β : Type} {d π : Dist K α}

theorem Dist.Possible.of_given {event : α → Prop} [DecidablePred event] {a : α}
    (ha : (d.given event).Possible a) : event a := by
  obtain ⟨p, hp, -⟩ := ha
  simp only [Dist.given, List.mem_map, List.mem_filter] at hp
  grind

/-- What follows an impossible outcome need not be a probability. -/
theorem Dist.IsProbability.bind_possible (hd : d.IsProbability) {next : α → Dist K β}
    (hnext : ∀ a, d.Possible a → (next a).IsProbability) : (d >>= next).IsProbability := by
  refine .of_expect_one (fun b hb => ?_) ?_
  · simp only [Bind.bind, List.mem_flatMap, List.mem_map] at hb
    obtain ⟨a, ha, b, hb, rfl⟩ := hb
    by_cases hzero : a.2 = 0
    · rw [hzero, zero_mul]; exact Std.le_refl _
    · exact mul_nonneg (hd.nonneg a ha) ((hnext _ ⟨_, ha, hzero⟩).nonneg b hb)
  · rw [expect_bind, expect_congr_possible fun a ha => (hnext a ha).expect_const 1, hd.expect_const]

theorem IsUnbiased.range {estimate : Dist K K} {p q : K} (hunbiased : IsUnbiased estimate p)
    (hq : estimate.Possible q) : 0 ≤ q ∧ q ≤ 1 :=
  Classical.not_not.mp (hunbiased.1.prob_eq_zero_iff.mp hunbiased.2.1 q hq)

/-- A coin whose bias is an unbiased estimate of `p` is a coin of bias `p`. -/
theorem IsUnbiased.expect_coin {estimate : Dist K K} {p : K} (hunbiased : IsUnbiased estimate p)
    (f : Bool → K) : 𝔼[q ← estimate; expect (bernoulli q) f] = expect (bernoulli p) f := by
  simp only [expect_bernoulli, expect_add, expect_mul_right]
  rw [expect_sub, hunbiased.1.expect_const, hunbiased.2.2]

variable [DecidableEq α] {step : α → Dist K α}

/-- Two expectations are equal if each outcome adds the same to both. -/
theorem expect_eq_of_terms {d' : Dist K α} {f g : α → K}
    (hterm : ∀ a, Pr[u ← d; u = a] * f a = Pr[u ← d'; u = a] * g a) : expect d f = expect d' g := by
  obtain ⟨l, hnodup, hall⟩ :
      ∃ l : List α, l.Nodup ∧ ∀ a ∈ d.outcomes ++ d'.outcomes, a.1 ∈ l := by
    induction d.outcomes ++ d'.outcomes with
    | nil => exact ⟨[], by simp⟩
    | cons a _ ih =>
      obtain ⟨l, ih⟩ := ih
      clear hterm
      by_cases a.1 ∈ l
      · exact ⟨l, by grind⟩
      · exact ⟨a.1 :: l, by grind⟩
  have terms (d : Dist K α) (f : α → K) (hd : ∀ a ∈ d.outcomes, a.1 ∈ l) :
      expect d f = ∑ a ∈ l, Pr[u ← d; u = a] * f a := by
    simp only [← expect_single, ← expect_sum]
    refine expect_congr_possible fun u ⟨_, hu, _⟩ => ?_
    simp only [eq_comm (a := u), sum_single hnodup (hd _ hu)]
  rw [terms d f fun a ha => hall a (List.mem_append_left _ ha),
    terms d' g fun a ha => hall a (List.mem_append_right _ ha), sum_congr fun a _ => hterm a]

theorem Keeps.expect_eq (hstep : Keeps π step) (f : α → K) :
    𝔼[w ← π; expect (step w) f] = expect π f :=
  (expect_bind _ _).symm.trans (expect_eq_of_terms fun a => by rw [hstep.2])

/-- A step that keeps `π` never reaches a state that `π` rules out. -/
theorem Keeps.prob_pos (hstep : Keeps π step) (hπ : π.IsProbability) {w v : α}
    (hw : 0 < Pr[u ← π; u = w]) (hv : (step w).Possible v) : 0 < Pr[u ← π; u = v] := by
  obtain ⟨_, hpossible, rfl⟩ := hπ.exists_possible hw
  rw [← hstep.2]
  exact (hπ.bind_possible fun a ha => hstep.1 a (hπ.prob_pos ha rfl)).prob_pos
    (hpossible.bind hv) rfl

/-- As much flows into a state as out of it. -/
theorem IsReversible.keeps (hstep : IsReversible π step) (hπ : π.IsProbability) : Keeps π step := by
  refine ⟨hstep.1, fun v => ?_⟩
  have hflow : 𝔼[w ← π; Pr[u ← step w; u = v]] = 𝔼[_ ← step v; Pr[u ← π; u = v]] :=
    expect_eq_of_terms fun w => by rw [hstep.2 w v, mul_comm]
  refine ((expect_bind _ _).trans hflow).trans ?_
  by_cases hv : 0 < Pr[u ← π; u = v]
  · exact (hstep.1 v hv).expect_const _
  · rw [Std.le_antisymm (Std.not_lt.mp hv) (hπ.prob_nonneg _), expect_zero]

/-- A path of `k` steps is as likely as the same path backwards. -/
theorem IsReversible.repeat (hstep : IsReversible π step) (hπ : π.IsProbability) (k : Nat) :
    IsReversible π fun w => k.repeat (· >>= step) (pure w) := by
  let power (k : Nat) (w : α) : Dist K α := k.repeat (· >>= step) (pure w)
  have last (k w) (f : α → K) : expect (power (k + 1) w) f = 𝔼[u ← power k w; expect (step u) f] :=
    expect_bind _ _
  have first (k w) (f : α → K) :
      expect (power (k + 1) w) f = 𝔼[u ← step w; expect (power k u) f] := by
    induction k generalizing f with
    | zero => simp only [power, Nat.repeat, expect_bind, expect_pure]
    | succ k ih => rw [last, ih]; simp only [last]
  show IsReversible π (power k)
  induction k with
  | zero =>
    refine ⟨fun _ _ => isProbability_pure _, fun w v => ?_⟩
    by_cases h : w = v
    · rw [h]
    · simp only [power, Nat.repeat, prob, expect_pure, h, Ne.symm h, ↓reduceIte, mul_zero]
  | succ k ih =>
    refine ⟨fun w hw => (ih.1 w hw).bind_possible fun v hv =>
      hstep.1 v ((ih.keeps hπ).prob_pos hπ hw hv), fun w v => ?_⟩
    rw [show Pr[u ← power (k + 1) w; u = v] = 𝔼[t ← power k w; Pr[u ← step t; u = v]] from last ..,
      show Pr[u ← power (k + 1) v; u = w] = 𝔼[t ← step v; Pr[u ← power k t; u = w]] from first ..,
      ← expect_mul_left, ← expect_mul_left]
    refine expect_eq_of_terms fun t => ?_
    have hpower := ih.2 w t
    have hone := hstep.2 t v
    clear first last
    grind

theorem mul_min_one_div {a b : K} (ha : 0 ≤ a) (hb : 0 ≤ b) :
    a * min 1 (b / a) = b * min 1 (a / b) := by
  have accepted {a b : K} (ha : 0 ≤ a) (hb : 0 ≤ b) : a * min 1 (b / a) = min a b := by
    by_cases hzero : a = 0
    · rw [hzero, zero_mul]; grind [min_def]
    · simp only [min_def, le_div_iff (show 0 < a by grind), one_mul]; grind
  rw [accepted ha hb, accepted hb ha]
  clear accepted
  grind [min_def]

/-- A step that proposes a move, and accepts it with the chance `min 1 (ratio w v)`, is reversible
if the accepted flows balance. -/
theorem isReversible_of_balance {propose : α → Dist K α} {ratio : α → α → K}
    (hpropose : ∀ w, 0 < Pr[u ← π; u = w] → (propose w).IsProbability)
    (hratio : ∀ w v, 0 ≤ ratio w v)
    (hbalance : ∀ w v, Pr[u ← π; u = w] * Pr[u ← propose w; u = v] * min 1 (ratio w v) =
      Pr[u ← π; u = v] * Pr[u ← propose v; u = w] * min 1 (ratio v w)) :
    IsReversible π (fun w => do
      let v ← propose w
      let accept ← bernoulli (min 1 (ratio w v))
      pure (if accept then v else w)) := by
  refine ⟨fun w hw => (hpropose w hw).bind fun v => ?_, fun w v => ?_⟩
  · have hnonneg := hratio w v
    clear hbalance hratio hpropose
    exact (isProbability_bernoulli (by grind [min_def]) (by grind [min_def])).bind fun _ =>
      isProbability_pure _
  by_cases hsame : w = v
  · rw [hsame]
  have moved {a b : α} (hab : a ≠ b) : Pr[u ← propose a >>= fun t =>
        bernoulli (min 1 (ratio a t)) >>= fun accept => pure (if accept then t else a); u = b] =
      Pr[u ← propose a; u = b] * min 1 (ratio a b) := by
    rw [← expect_single (propose a) b fun t => min 1 (ratio a t)]
    simp only [prob, expect_bind, expect_pure, expect_bernoulli]
    clear hbalance hratio hpropose
    exact expect_congr fun t => by grind
  rw [moved hsame, moved (Ne.symm hsame), ← mul_assoc, ← mul_assoc, hbalance]

theorem isReversible_metropolis (hπ : π.IsProbability) {propose : α → Dist K α}
    (hpropose : ∀ w, (propose w).IsProbability) : IsReversible π (metropolis π propose) :=
  have hflow (a b : α) : 0 ≤ Pr[u ← π; u = a] * Pr[u ← propose a; u = b] :=
    mul_nonneg (hπ.prob_nonneg _) ((hpropose a).prob_nonneg _)
  isReversible_of_balance (fun w _ => hpropose w) (fun w v => div_nonneg (hflow v w) (hflow w v))
    fun w v => mul_min_one_div (hflow w v) (hflow v w)

/-- A chain whose stages keep `π` gives an average in $[0, 1]$ from each start that `π` allows. Its
mean over a start from `π` is that of `f`. -/
theorem chainAverage_spec (hπ : π.IsProbability) {stages : List _} (hsome : stages ≠ [])
    (hkeeps : ∀ stage ∈ stages, Keeps π stage.1 ∧ Keeps π stage.2) {f : α → K}
    (hf : ∀ w, 0 ≤ f w ∧ f w ≤ 1) :
    (∀ w, 0 < Pr[u ← π; u = w] → (chainAverage stages f w).IsProbability ∧
      ∀ q, (chainAverage stages f w).Possible q → 0 ≤ q ∧ q ≤ 1) ∧
    𝔼[w ← π; 𝔼[q ← chainAverage stages f w; q]] = expect π f := by
  let run (stages : List ((α → Dist K α) × (α → Dist K α))) (s : α × K) : Dist K (α × K) :=
    forIn stages s fun stage s => do
      let v ← stage.1 s.1
      pure (.yield (v, s.2 + expect (stage.2 v) f))
  have haverage (w) :
      chainAverage stages f w = run stages (w, 0) >>= fun s => pure (s.2 / stages.length) := rfl
  have hrun : ∃ gain : α → K, expect π gain = stages.length * expect π f ∧
      ∀ w total, 0 < Pr[u ← π; u = w] → (run stages (w, total)).IsProbability ∧
        (∀ s, (run stages (w, total)).Possible s → total ≤ s.2 ∧ s.2 ≤ total + stages.length) ∧
        𝔼[s ← run stages (w, total); s.2] = total + gain w := by
    clear haverage hsome
    induction stages with
    | nil =>
      simp only [run, List.forIn_nil, List.length_nil, natCast_zero, expect_pure]
      exact ⟨fun _ => 0, by rw [expect_zero, zero_mul], fun w total _ =>
        ⟨isProbability_pure _, fun s hs => by rw [hs.of_pure]; grind, by grind⟩⟩
    | cons stage later ih =>
      obtain ⟨⟨hstep, hlook⟩, hlater⟩ := List.forall_mem_cons.mp hkeeps
      obtain ⟨gain, hgain, ih⟩ := ih hlater
      simp only [run, List.forIn_cons, List.length_cons, natCast_succ]
      refine ⟨fun w => 𝔼[v ← stage.1 w; expect (stage.2 v) f + gain v], ?_, fun w total hw => ?_⟩
      · rw [hstep.expect_eq, expect_add, hlook.expect_eq, hgain, Semiring.right_distrib,
          one_mul, Semiring.add_comm]
      have next {v} (hv : (stage.1 w).Possible v) :=
        ih v (total + expect (stage.2 v) f) (hstep.prob_pos hπ hw hv)
      refine ⟨((hstep.1 w hw).bind fun _ => isProbability_pure _).bind_possible fun s hs => ?_,
        fun s hs => ?_, ?_⟩
      · obtain ⟨v, hv, hs⟩ := hs.of_bind
        exact hs.of_pure ▸ (next hv).1
      · obtain ⟨first, hfirst, hs⟩ := hs.of_bind
        obtain ⟨v, hv, hfirst⟩ := hfirst.of_bind
        cases hfirst.of_pure
        have hrest := (next hv).2.1 s hs
        have hlook := hlook.1 v (hstep.prob_pos hπ hw hv)
        have := hlook.expect_nonneg fun u => (hf u).1
        have := hlook.expect_le fun u _ => (hf u).2
        clear ih next hs hfirst hkeeps hlater hgain
        grind
      · simp only [expect_bind, expect_pure]
        refine (expect_congr_possible fun v hv => (next hv).2.2).trans ?_
        simp only [expect_add, (hstep.1 w hw).expect_const, Semiring.add_assoc]
  obtain ⟨gain, hgain, hrun⟩ := hrun
  have hlength : (0 : K) < stages.length := natCast_pos.mpr (List.length_pos_iff.mpr hsome)
  simp only [haverage, expect_bind, expect_pure, expect_div]
  refine ⟨fun w hw => ⟨(hrun w 0 hw).1.bind fun _ => isProbability_pure _, fun q hq => ?_⟩, ?_⟩
  · obtain ⟨s, hs, hq⟩ := hq.of_bind
    have hrange := (hrun w 0 hw).2.1 s hs
    rw [hq.of_pure, div_le_iff hlength, one_mul]
    rw [AddCommMonoid.zero_add] at hrange
    exact ⟨div_nonneg hrange.1 (Std.le_of_lt hlength), hrange.2⟩
  · rw [expect_congr_possible fun w hw => (hrun w 0 (hπ.prob_pos hw rfl)).2.2, expect_add,
      expect_zero, hgain]
    clear hrun haverage hgain hkeeps
    grind

end Bayesicl
