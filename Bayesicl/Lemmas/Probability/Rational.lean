import Bayesicl.Lemmas.Probability.Expectation
import Bayesicl.Spec.Rational

/-!
# The embedding of the rationals

It preserves arithmetic, order, sums and every way of building a distribution.
-/

namespace Bayesicl
open Lean.Grind

variable {K : Type} [OrderedField K] {α β : Type} {p q : Rat}

/-! ## Numbers -/

theorem ofRat_natCast (n : Nat) : (ofRat n : K) = n := (Field.NormNum.natCast_eq n).symm

theorem ofRat_ofNat (n : Nat) : (ofRat (no_index (OfNat.ofNat n)) : K) = OfNat.ofNat n :=
  (Field.NormNum.ofNat_eq n).symm

theorem ofRat_add (p q : Rat) : (ofRat (p + q) : K) = ofRat p + ofRat q :=
  Field.NormNum.ofRat_add p q

theorem ofRat_neg (q : Rat) : (ofRat (-q) : K) = -ofRat q := Field.NormNum.ofRat_neg q

theorem ofRat_sub (p q : Rat) : (ofRat (p - q) : K) = ofRat p - ofRat q :=
  Field.NormNum.ofRat_sub p q

theorem ofRat_mul (p q : Rat) : (ofRat (p * q) : K) = ofRat p * ofRat q :=
  Field.NormNum.ofRat_mul p q

theorem ofRat_div (p q : Rat) : (ofRat (p / q) : K) = ofRat p / ofRat q :=
  Field.NormNum.ofRat_div p q

theorem ofRat_pow (q : Rat) (n : Nat) : (ofRat (q ^ n) : K) = ofRat q ^ n :=
  Field.NormNum.ofRat_npow q n

theorem ofRat_ite (c : Prop) [Decidable c] :
    (ofRat (if c then p else q) : K) = if c then ofRat p else ofRat q := apply_ite ..

theorem ofRat_nonneg : (0 : K) ≤ ofRat q ↔ 0 ≤ q := by
  rw [ofRat, le_div_iff (natCast_pos.mpr q.den_pos), zero_mul, ← Rat.num_nonneg]
  exact ⟨fun h => OrderedRing.le_of_intCast_le_intCast (R := K) 0 _ (by rwa [Ring.intCast_zero]),
    OrderedRing.nonneg_intCast_of_nonneg _⟩

theorem ofRat_le : (ofRat p : K) ≤ ofRat q ↔ p ≤ q := by
  have := ofRat_nonneg (K := K) (q := q - p)
  rw [ofRat_sub] at this
  grind

theorem ofRat_lt : (ofRat p : K) < ofRat q ↔ p < q := by rw [← Std.not_le, ofRat_le, Std.not_le]

theorem ofRat_pos : (0 : K) < ofRat q ↔ 0 < q := by rw [← ofRat_lt (K := K), ofRat_ofNat]

theorem ofRat_sum (l : List α) (f : α → Rat) : (ofRat (sum l f) : K) = ∑ a ∈ l, ofRat (f a) := by
  induction l <;> simp only [sum_nil, sum_cons, ofRat_add, ofRat_ofNat, *]

theorem ofRat_product (l : List α) (f : α → Rat) :
    (ofRat (product l f) : K) = ∏ a ∈ l, ofRat (f a) := by
  induction l <;> simp only [product_nil, product_cons, ofRat_mul, ofRat_ofNat, *]

/-! ## Distributions -/

theorem ofRat_expect (d : Dist Rat α) (f : α → Rat) :
    (ofRat (expect d f) : K) = 𝔼[a ← d.ofRat; ofRat (f a)] := by
  simp only [expect, Dist.ofRat, ofRat_sum, ofRat_mul, sum_map]

theorem ofRat_prob (d : Dist Rat α) (event : α → Prop) [DecidablePred event] :
    (ofRat (prob d event) : K) = prob d.ofRat event := by
  simp only [prob, ofRat_expect, ofRat_ite, ofRat_ofNat]

theorem ofRat_pure (a : α) : ((pure a : Dist Rat α).ofRat : Dist K α) = pure a := by
  simp only [Dist.ofRat, pure, List.map, ofRat_ofNat]

theorem ofRat_bind (d : Dist Rat α) (next : α → Dist Rat β) :
    ((d >>= next).ofRat : Dist K β) = d.ofRat >>= fun a => (next a).ofRat := by
  simp only [Dist.ofRat, bind, List.map_flatMap, List.flatMap_map, List.map_map, Function.comp_def,
    ofRat_mul]

theorem ofRat_given (d : Dist Rat α) (event : α → Prop) [DecidablePred event] :
    ((d.given event).ofRat : Dist K α) = d.ofRat.given event := by
  simp only [Dist.given, ← ofRat_prob]
  simp only [Dist.ofRat, List.filter_map, List.map_map, Function.comp_def, ofRat_div]

theorem ofRat_proportional (l : List α) (weight : α → Rat) :
    ((proportional l weight).ofRat : Dist K α) = proportional l fun a => ofRat (weight a) := by
  simp only [Dist.ofRat, proportional, List.map_map, Function.comp_def, ofRat_div, ofRat_sum]

theorem ofRat_uniform (l : List α) : ((uniform l).ofRat : Dist K α) = uniform l := by
  simp only [uniform, ofRat_proportional, ofRat_ofNat]

theorem ofRat_bernoulli (p : Rat) : ((bernoulli p).ofRat : Dist K Bool) = bernoulli (ofRat p) := by
  simp only [Dist.ofRat, bernoulli, List.map, ofRat_sub, ofRat_ofNat]

theorem ofRat_independent (d : Dist Rat α) (n : Nat) :
    ((independent d n).ofRat : Dist K _) = independent d.ofRat n := by
  induction n <;> simp only [independent, ofRat_bind, ofRat_pure, *]

theorem Dist.IsProbability.ofRat {d : Dist Rat α} (hd : d.IsProbability) :
    (d.ofRat : Dist K α).IsProbability where
  nonneg a ha := by
    obtain ⟨b, hb, rfl⟩ := List.mem_map.mp ha
    exact ofRat_nonneg.mpr (hd.nonneg b hb)
  total := by simp only [Dist.ofRat, sum_map, ← ofRat_sum, hd.total, ofRat_ofNat]

end Bayesicl
