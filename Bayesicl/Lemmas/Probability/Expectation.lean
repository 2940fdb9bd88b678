import Bayesicl.Lemmas.Probability.Sum

/-!
# Expectations and probabilities

Linearity, Fubini and monotonicity, and the distributions that are probabilities. A claim "almost
surely" is one about every `Dist.Possible` outcome.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α β : Type} {d : Dist K α} {f g : α → K}

/-! ## Identities that hold for any weights -/

theorem expect_pure (a : α) : expect (pure a) f = f a := by
  show 1 * f a + 0 = f a
  grind

theorem expect_bind (d : Dist K β) (next : β → Dist K α) :
    expect (d >>= next) f = 𝔼[b ← d; expect (next b) f] := by
  simp only [expect, bind, sum_flatMap, sum_map, ← sum_mul_left, mul_assoc]

theorem expect_bernoulli (p : K) (f : Bool → K) :
    expect (bernoulli p) f = p * f true + (1 - p) * f false := by
  simp only [expect, bernoulli, sum_cons, sum_nil]; grind

theorem expect_proportional (l : List α) (weight : α → K) :
    expect (proportional l weight) f = (∑ a ∈ l, weight a * f a) / sum l weight := by
  simp only [expect, proportional, sum_map, ← sum_div]
  exact sum_congr (by grind)

theorem expect_uniform (l : List α) : expect (uniform l) f = sum l f / l.length := by
  simp only [uniform, expect_proportional, sum_const, one_mul,
    mul_one]

theorem expect_independent_succ (n : Nat) (f : List α → K) :
    expect (independent d (n + 1)) f = 𝔼[l ← independent d n; 𝔼[a ← d; f (l ++ [a])]] := by
  simp only [independent, expect_bind, expect_pure]

theorem expect_congr (h : ∀ a, f a = g a) : expect d f = expect d g := by rw [funext h]

theorem expect_add : 𝔼[a ← d; f a + g a] = expect d f + expect d g := by
  simp only [expect, left_distrib, sum_add]

theorem expect_sub : 𝔼[a ← d; f a - g a] = expect d f - expect d g := by
  simp only [expect, ← sum_sub]
  exact sum_congr (by grind)

theorem expect_mul_left (c : K) : 𝔼[a ← d; c * f a] = c * expect d f := by
  simp only [expect, ← sum_mul_left]
  exact sum_congr (by grind)

theorem expect_mul_right (c : K) : 𝔼[a ← d; f a * c] = expect d f * c := by
  simp only [expect, ← sum_mul_right, mul_assoc]

theorem expect_div (c : K) : 𝔼[a ← d; f a / c] = expect d f / c := by
  simp only [div_eq_mul_inv, expect_mul_right]

theorem expect_zero : 𝔼[_ ← d; (0 : K)] = 0 := by
  simp only [expect, mul_zero, sum_zero]

theorem expect_sum (l : List β) (f : α → β → K) :
    𝔼[a ← d; ∑ b ∈ l, f a b] = ∑ b ∈ l, 𝔼[a ← d; f a b] := by
  simp only [expect, ← sum_mul_left]
  exact sum_comm _ _

theorem expect_comm (d' : Dist K β) (f : α → β → K) :
    𝔼[a ← d; 𝔼[b ← d'; f a b]] = 𝔼[b ← d'; 𝔼[a ← d; f a b]] := by
  refine (expect_sum d'.outcomes fun a b => b.2 * f a b.1).trans ?_
  exact sum_congr fun b _ => expect_mul_left b.2

/-! ## Almost surely -/

/-- The outcome is listed with a weight other than 0. -/
def Dist.Possible (d : Dist K α) (a : α) : Prop := ∃ p, (a, p) ∈ d.outcomes ∧ p ≠ 0

theorem Dist.Possible.of_pure {a b : α} (h : (pure a : Dist K α).Possible b) : b = a := by
  obtain ⟨p, hp, -⟩ := h
  exact (Prod.mk.inj (List.mem_singleton.mp hp)).1

theorem Dist.Possible.of_bind {next : α → Dist K β} {b : β} (h : (d >>= next).Possible b) :
    ∃ a, d.Possible a ∧ (next a).Possible b := by
  obtain ⟨p, hp, hne⟩ := h
  simp only [bind, List.mem_flatMap, List.mem_map, Prod.mk.injEq] at hp
  obtain ⟨a, ha, b, hb, rfl, rfl⟩ := hp
  exact ⟨a.1, ⟨a.2, ha, by grind⟩, b.2, hb, by grind⟩

theorem Dist.Possible.of_independent {n : Nat} {l : List α} (h : (independent d n).Possible l) :
    l.length = n ∧ ∀ a ∈ l, d.Possible a := by
  induction n generalizing l with
  | zero => simp [h.of_pure]
  | succ n ih =>
    obtain ⟨earlier, hearlier, h⟩ := h.of_bind
    obtain ⟨last, hlast, h⟩ := h.of_bind
    have := ih hearlier
    rw [h.of_pure]; grind

theorem expect_congr_possible (h : ∀ a, d.Possible a → f a = g a) : expect d f = expect d g :=
  sum_congr fun a ha => by
    by_cases hzero : a.2 = 0
    · grind
    · rw [h a.1 ⟨a.2, ha, hzero⟩]

/-! ## Probability distributions -/

namespace Dist.IsProbability

theorem expect_const (hd : d.IsProbability) (c : K) : 𝔼[_ ← d; c] = c := by
  rw [expect, sum_mul_right, hd.total]; grind

theorem expect_mono (hd : d.IsProbability) (h : ∀ a, d.Possible a → f a ≤ g a) :
    expect d f ≤ expect d g :=
  sum_le_sum fun a ha => by
    by_cases hzero : a.2 = 0
    · rw [hzero]; grind
    · exact mul_le_mul_left (hd.nonneg a ha) (h a.1 ⟨a.2, ha, hzero⟩)

theorem expect_nonneg (hd : d.IsProbability) (h : ∀ a, 0 ≤ f a) : 0 ≤ expect d f :=
  sum_nonneg fun a ha => mul_nonneg (hd.nonneg a ha) (h a.1)

theorem expect_le (hd : d.IsProbability) {c : K} (h : ∀ a, d.Possible a → f a ≤ c) :
    expect d f ≤ c := by
  have := hd.expect_mono h
  rwa [hd.expect_const] at this

theorem expect_pos (hd : d.IsProbability) (h : ∀ a, 0 ≤ f a) {a : α} (ha : d.Possible a)
    (hpos : 0 < f a) : 0 < expect d f := by
  obtain ⟨p, hp, hne⟩ := ha
  have := hd.nonneg _ hp
  exact Std.lt_of_lt_of_le (mul_pos (by grind) hpos)
    (single_le_sum (f := fun a => a.2 * f a.1) (fun a ha => mul_nonneg (hd.nonneg a ha) (h a.1)) hp)

theorem prob_nonneg (hd : d.IsProbability) (event : α → Prop) [DecidablePred event] :
    0 ≤ prob d event := hd.expect_nonneg (by grind)

theorem prob_le_one (hd : d.IsProbability) (event : α → Prop) [DecidablePred event] :
    prob d event ≤ 1 := hd.expect_le (by grind)

theorem prob_pos (hd : d.IsProbability) {event : α → Prop} [DecidablePred event] {a : α}
    (ha : d.Possible a) (h : event a) : 0 < prob d event := hd.expect_pos (by grind) ha (by grind)

/-- A function of one bit of the outcome has the expectation that it has under a coin. -/
theorem expect_of_bit (hd : d.IsProbability) (bit : α → Bool) (f : Bool → K) :
    𝔼[a ← d; f (bit a)] = expect (bernoulli Pr[a ← d; bit a = true]) f := by
  rw [expect_congr (g := fun a => f false + (f true - f false) * if bit a = true then 1 else 0)
    (by grind), expect_add, expect_mul_left, hd.expect_const, expect_bernoulli, prob]
  grind

theorem of_expect_one (hnonneg : ∀ a ∈ d.outcomes, 0 ≤ a.2) (h : 𝔼[_ ← d; 1] = 1) :
    d.IsProbability :=
  ⟨hnonneg, by simpa only [expect, mul_one] using h⟩

theorem bind (hd : d.IsProbability) {next : α → Dist K β} (hnext : ∀ a, (next a).IsProbability) :
    (d >>= next).IsProbability := by
  refine of_expect_one (fun b hb => ?_) ?_
  · simp only [Bind.bind, List.mem_flatMap, List.mem_map] at hb
    obtain ⟨a, ha, b, hb, rfl⟩ := hb
    exact mul_nonneg (hd.nonneg a ha) ((hnext _).nonneg b hb)
  · simp only [expect_bind, (hnext _).expect_const, hd.expect_const]

end Dist.IsProbability

theorem isProbability_pure (a : α) : (pure a : Dist K α).IsProbability :=
  .of_expect_one (fun b hb => by rw [List.mem_singleton.mp hb]; grind) (expect_pure a)

theorem isProbability_bernoulli {p : K} (h0 : 0 ≤ p) (h1 : p ≤ 1) : (bernoulli p).IsProbability :=
  .of_expect_one (by grind [bernoulli]) (by rw [expect_bernoulli]; grind)

theorem isProbability_proportional {l : List α} {weight : α → K} (h : ∀ a ∈ l, 0 ≤ weight a)
    (hpos : 0 < sum l weight) : (proportional l weight).IsProbability where
  nonneg a ha := by
    obtain ⟨b, hb, rfl⟩ := List.mem_map.mp ha
    exact div_nonneg (h b hb) (Std.le_of_lt hpos)
  total := by simp only [proportional, sum_map, sum_div]; grind

theorem isProbability_uniform {l : List α} (h : 0 < l.length) :
    (uniform l : Dist K α).IsProbability := by
  have := (natCast_pos (K := K)).mpr h
  exact isProbability_proportional (by grind) (by rw [sum_const]; grind)

theorem Dist.IsProbability.independent (hd : d.IsProbability) :
    ∀ n, (independent d n).IsProbability
  | 0 => isProbability_pure _
  | n + 1 => (hd.independent n).bind fun _ => hd.bind fun _ => isProbability_pure _

end Bayesicl
