import Bayesicl.Lemmas.Probability.Expectation
import Bayesicl.Spec.AnyDistribution

/-!
# Expectations of bounded functions

Finitely supported distributions give them, one taken after another is one again, and they commute
with finite sums.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α β : Type} {f g : α → K} {D : Functional K α}

namespace IsBounded

theorem const (c : K) : IsBounded fun _ : α => c :=
  ⟨if 0 ≤ c then c else -c, by grind⟩

theorem of_unit (h : ∀ a, 0 ≤ f a ∧ f a ≤ 1) : IsBounded f := ⟨1, by grind⟩

theorem comp (hf : IsBounded f) (k : β → α) : IsBounded fun b => f (k b) :=
  hf.imp fun _ h _ => h _

theorem add (hf : IsBounded f) (hg : IsBounded g) : IsBounded fun a => f a + g a := by
  obtain ⟨b, hb⟩ := hf
  obtain ⟨c, hc⟩ := hg
  exact ⟨b + c, fun a => by have := hb a; have := hc a; grind⟩

theorem scale (hf : IsBounded f) (c : K) : IsBounded fun a => c * f a := by
  obtain ⟨b, hb⟩ := hf
  have scaled {c : K} (hc : 0 ≤ c) (a) :=
    And.intro (mul_le_mul_left hc (hb a).1) (mul_le_mul_left hc (hb a).2)
  by_cases hc : 0 ≤ c
  · exact ⟨c * b, fun a => by have := scaled hc a; grind⟩
  · exact ⟨-c * b, fun a => by have := scaled (c := -c) (by grind) a; grind⟩

theorem sum {f : α → β → K} (hf : ∀ b, IsBounded (f · b)) (l : List β) :
    IsBounded fun a => sum l (f a) := by
  induction l with
  | nil => exact const 0
  | cons b l ih => exact (hf b).add ih

theorem expect {f : α → β → K} (hf : ∀ b, IsBounded (f · b)) (d : Dist K β) :
    IsBounded fun a => expect d (f a) :=
  sum (fun b : β × K => (hf b.1).scale b.2) _

end IsBounded

theorem Dist.IsProbability.isExpectation {d : Dist K α} (hd : d.IsProbability) :
    IsExpectation (expect d) where
  add _ _ := expect_add
  scale _ := expect_mul_left
  mono _ _ h := hd.expect_mono fun a _ => h a
  one := hd.expect_const 1

namespace IsExpectation

theorem const (hD : IsExpectation D) (c : K) : D (fun _ => c) = c := by
  simpa only [hD.one, mul_one] using hD.scale (.const 1) c

theorem sum_comm (hD : IsExpectation D) {f : α → β → K} (hf : ∀ b, IsBounded (f · b))
    (l : List β) : D (fun a => sum l (f a)) = ∑ b ∈ l, D (f · b) := by
  induction l with
  | nil => exact hD.const 0
  | cons b l ih => exact (hD.add (hf b) (.sum hf l)).trans (congrArg _ ih)

theorem expect_comm (hD : IsExpectation D) {f : α → β → K} (hf : ∀ b, IsBounded (f · b))
    (d : Dist K β) : D (fun a => expect d (f a)) = 𝔼[b ← d; D (f · b)] :=
  (hD.sum_comm (fun b : β × K => (hf b.1).scale b.2) _).trans
    (sum_congr fun b _ => hD.scale (hf b.1) b.2)

theorem map (hD : IsExpectation D) (k : α → β) : IsExpectation fun f => D fun a => f (k a) where
  add hf hg := hD.add (hf.comp k) (hg.comp k)
  scale hf := hD.scale (hf.comp k)
  mono hf hg h := hD.mono (hf.comp k) (hg.comp k) fun _ => h _
  one := hD.one

/-- The expectations of one function all obey its bound. -/
theorem isBounded {next : α → Functional K β} (hnext : ∀ a, IsExpectation (next a)) {f : β → K}
    (hf : IsBounded f) : IsBounded fun a => next a f := by
  have ⟨b, hb⟩ := hf
  refine ⟨b, fun a => ?_⟩
  have lower := (hnext a).mono (.const (-b)) hf fun x => (hb x).1
  have upper := (hnext a).mono hf (.const b) fun x => (hb x).2
  rw [(hnext a).const] at lower upper
  exact ⟨lower, upper⟩

theorem bind (hD : IsExpectation D) {next : α → Functional K β}
    (hnext : ∀ a, IsExpectation (next a)) : IsExpectation fun f => D fun a => next a f where
  add hf hg := by
    simp only [(hnext _).add hf hg, hD.add (isBounded hnext hf) (isBounded hnext hg)]
  scale hf c := by simp only [(hnext _).scale hf, hD.scale (isBounded hnext hf)]
  mono hf hg h :=
    hD.mono (isBounded hnext hf) (isBounded hnext hg) fun a => (hnext a).mono hf hg h
  one := by simp only [(hnext _).one, hD.one]

/-- What a function with finitely many values makes of `D` is a finitely supported distribution. -/
theorem exists_dist (hD : IsExpectation D) {k : α → β} (hfinite : ∃ l : List β, ∀ a, k a ∈ l) :
    ∃ d : Dist K β, d.IsProbability ∧ ∀ f, D (fun a => f (k a)) = expect d f := by
  have : DecidableEq β := Classical.typeDecidableEq β
  obtain ⟨l, hl⟩ := hfinite
  obtain ⟨values, hnodup, hvalues⟩ : ∃ values : List β, values.Nodup ∧ ∀ b ∈ l, b ∈ values := by
    clear hl
    induction l with
    | nil => exact ⟨[], by simp⟩
    | cons b l ih =>
      obtain ⟨values, hvalues⟩ := ih
      exact ⟨values.insert b, by grind [List.insert]⟩
  let hits (b : β) (a : α) : K := if b = k a then 1 else 0
  have hhits (b) : IsBounded (hits b) := .of_unit (by grind)
  have hsame (f : β → K) :
      D (fun a => f (k a)) = expect ⟨values.map fun b => (b, D (hits b))⟩ f := by
    have hsplit (a) : f (k a) = ∑ b ∈ values, f b * hits b a :=
      (sum_single hnodup (hvalues _ (hl a))).symm.trans (sum_congr (by grind))
    rw [funext hsplit, hD.sum_comm fun b => (hhits b).scale (f b), expect, sum_map]
    exact sum_congr fun b _ => (hD.scale (hhits b) _).trans (mul_comm ..)
  refine ⟨_, .of_expect_one (fun entry hentry => ?_) ((hsame _).symm.trans hD.one), hsame⟩
  obtain ⟨b, -, rfl⟩ := List.mem_map.mp hentry
  exact hD.const 0 ▸ hD.mono (.const 0) (hhits b) (by grind)

end IsExpectation

end Bayesicl
