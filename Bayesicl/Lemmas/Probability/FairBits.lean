import Bayesicl.Lemmas.Probability.Expectation
import Bayesicl.Spec.Sampling

/-!
# Drawing from uniform numbers and from fair bits

A uniform number below $n$ picks from a list, by position or by weight. The remainder of $k$ fair
bits modulo $n$ stands in for that number, up to the distance $n / 2^k$.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α : Type} {n k : Nat}

theorem sum_range_add (m n : Nat) (f : Nat → K) :
    sum (List.range (m + n)) f = sum (List.range m) f + ∑ i ∈ List.range n, f (m + i) := by
  rw [List.range_add, sum_append, sum_map]

theorem expect_uniform_range (f : Nat → K) :
    expect (uniform (List.range n)) f = sum (List.range n) f / n := by
  rw [expect_uniform, List.length_range]

/-! ## Picking with a uniform number -/

/-- A uniform position gives a uniform entry. -/
theorem expect_getD (l : List α) (default : α) (f : α → K) :
    𝔼[i ← uniform (List.range l.length); f (l.getD i default)] = expect (uniform l) f := by
  have hentries : (List.range l.length).map (l.getD · default) = l :=
    List.ext_getElem (by simp) (by simp +contextual)
  rw [expect_uniform_range, expect_uniform, ← sum_map _ (l.getD · default), hentries]

/-- Lay the weights of the entries end to end, and take the entry whose stretch holds `r`. -/
def pickWeighted (weight : Nat → Nat) : List Nat → (r : Nat) → Nat
  | [], _ => 0
  | j :: rest, r => if r < weight j then j else pickWeighted weight rest (r - weight j)

/-- A uniform number below the total weight picks each entry in proportion to its weight. -/
theorem expect_pickWeighted (weight : Nat → Nat) (l : List Nat) (f : Nat → K) :
    𝔼[r ← uniform (List.range (l.map weight).sum); f (pickWeighted weight l r)] =
      expect (proportional l fun j => (weight j : K)) f := by
  rw [expect_uniform_range, expect_proportional, natCast_sum]
  congr 1
  induction l with
  | nil => rfl
  | cons j rest ih =>
    rw [List.map_cons, List.sum_cons, sum_range_add, sum_cons, ← ih,
      sum_congr (g := fun _ => f j) (by grind [pickWeighted]), sum_const, List.length_range]
    exact congrArg _ (sum_congr (by grind [pickWeighted]))

/-- A uniform number below `bottom` is below `top` with probability `top / bottom`. -/
theorem expect_lt {top bottom : Nat} (hpos : 0 < bottom) (hle : top ≤ bottom) (f : Bool → K) :
    𝔼[r ← uniform (List.range bottom); f (decide (r < top))] =
      expect (bernoulli ((top : K) / bottom)) f := by
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le hle
  have hne := (natCast_pos (K := K)).mpr hpos
  rw [expect_uniform_range, expect_bernoulli, sum_range_add,
    sum_congr (g := fun _ => f true) (by simp +contextual),
    sum_congr (l := List.range rest) (g := fun _ => f false) fun i _ => by congr 1; simp]
  simp only [sum_const, List.length_range, natCast_add] at hne ⊢
  generalize (top : K) = x, (rest : K) = y at *
  grind

/-! ## Fair bits -/

theorem isProbability_fairBits : ∀ k, (fairBits k : Dist K Nat).IsProbability
  | 0 => isProbability_pure _
  | k + 1 => (isProbability_fairBits k).bind fun _ =>
    (isProbability_bernoulli (by grind) (by grind)).bind fun _ => isProbability_pure _

/-- $k$ fair bits are a uniform number below $2^k$. -/
theorem expect_fairBits (f : Nat → K) :
    expect (fairBits k) f = sum (List.range (2 ^ k)) f / 2 ^ k := by
  induction k generalizing f with
  | zero =>
    simp only [fairBits, expect_pure, Nat.pow_zero, List.range_one, sum_cons, sum_nil]; grind
  | succ k ih =>
    have hpairs (n : Nat) :
        sum (List.range (n * 2)) f = ∑ i ∈ List.range n, (f (2 * i + 1) + f (2 * i)) := by
      induction n with
      | zero => rfl
      | succ n ih => simp only [Nat.succ_mul n, sum_range_succ, ih]; grind
    have hpos := pow_pos (a := (2 : K)) (by grind) k
    simp only [fairBits, expect_bind, expect_pure, expect_bernoulli, ih, hpairs,
      sum_add, sum_mul_left, pow_succ, Bool.toNat_true, Bool.toNat_false, Nat.add_zero]
    generalize (2 : K) ^ k = size at *
    grind

theorem sum_range_mod (laps : Nat) {extra : Nat} (hextra : extra ≤ n) (f : Nat → K) :
    ∑ r ∈ List.range (n * laps + extra), f (r % n) =
      laps * sum (List.range n) f + sum (List.range extra) f := by
  have hsmall {size : Nat} (hsize : size ≤ n) :
      ∑ r ∈ List.range size, f (r % n) = sum (List.range size) f :=
    sum_congr fun r hr => by rw [Nat.mod_eq_of_lt (by grind)]
  induction laps with
  | zero => rw [Nat.mul_zero, Nat.zero_add, hsmall hextra, natCast_zero]; grind
  | succ laps ih =>
    rw [show n * (laps + 1) + extra = n + (n * laps + extra) by grind, sum_range_add]
    simp only [Nat.add_mod_left, ih, hsmall (Nat.le_refl n), natCast_succ]
    grind

/-- For a function into $[0,1]$, the remainder of $k$ fair bits modulo $n$ gives the expectation
under a uniform number below $n$, up to $n / 2^k$. -/
theorem expect_fairBits_mod (hn : 0 < n) {f : Nat → K} (hf : ∀ r, 0 ≤ f r ∧ f r ≤ 1) :
    𝔼[r ← fairBits k; f (r % n)] ≤ expect (uniform (List.range n)) f + n / 2 ^ k ∧
      expect (uniform (List.range n)) f ≤ 𝔼[r ← fairBits k; f (r % n)] + n / 2 ^ k := by
  have hextra : 2 ^ k % n ≤ n := Nat.le_of_lt (Nat.mod_lt _ hn)
  have huniform := isProbability_uniform (K := K) (l := List.range n) (by simpa)
  have hsize := pow_pos (a := (2 : K)) (by grind) k
  have hnK := (natCast_pos (K := K)).mpr hn
  -- Only the last, incomplete lap around the remainders is out of balance.
  have hgap : 𝔼[r ← fairBits k; f (r % n)] = expect (uniform (List.range n)) f +
      (sum (List.range (2 ^ k % n)) f - (2 ^ k % n : Nat) * expect (uniform (List.range n)) f) /
        2 ^ k := by
    have hlaps := congrArg (Nat.cast (R := K)) (Nat.div_add_mod (2 ^ k) n)
    have hsum := sum_range_mod (2 ^ k / n) hextra f
    rw [natCast_add, natCast_mul, natCast_two_pow] at hlaps
    rw [Nat.div_add_mod] at hsum
    rw [expect_fairBits, hsum, expect_uniform_range]
    generalize ((2 ^ k / n : Nat) : K) = laps, ((2 ^ k % n : Nat) : K) = extra, (n : K) = n',
      (2 : K) ^ k = size, sum (List.range n) f = lap, sum (List.range (2 ^ k % n)) f = last
      at hlaps hsize hnK ⊢
    have : size ≠ 0 ∧ n' ≠ 0 := by grind
    clear hsum hsize hnK hf hextra
    grind
  have hlast0 := sum_nonneg (l := List.range (2 ^ k % n)) fun r _ => (hf r).1
  have hlast1 := sum_le_sum (l := List.range (2 ^ k % n)) fun r _ => (hf r).2
  have hfair0 := mul_nonneg (natCast_nonneg (2 ^ k % n)) (huniform.expect_nonneg fun r => (hf r).1)
  have hfair1 := mul_le_mul_left (natCast_nonneg (2 ^ k % n))
    (huniform.expect_le fun r _ => (hf r).2)
  have hextraK := (natCast_le (K := K)).mpr hextra
  rw [sum_const, List.length_range] at hlast1
  rw [mul_one] at hlast1 hfair1
  rw [hgap]
  generalize ((2 ^ k % n : Nat) : K) * expect (uniform (List.range n)) f = fair at *
  generalize sum (List.range (2 ^ k % n)) f = last at *
  have hup := div_le_div_right (a := last - fair) (b := n) (Std.le_of_lt hsize) (by grind)
  have hdown := div_le_div_right (a := -(n : K)) (b := last - fair) (Std.le_of_lt hsize) (by grind)
  rw [div_eq_mul_inv (-_), neg_mul, ← div_eq_mul_inv] at hdown
  generalize (last - fair) / 2 ^ k = gap, (n : K) / 2 ^ k = bound at hup hdown ⊢
  clear hgap
  grind

/-- Each bit beyond those of $n$ halves the distance. -/
theorem div_two_pow_le {size t : Nat} (hn : n ≤ 2 ^ size) :
    (n : K) / 2 ^ (size + t) ≤ 1 / 2 ^ t := by
  have hsize := pow_pos (a := (2 : K)) (by grind) size
  rw [← mul_div_mul_right (a := 1) hsize, one_mul, ← pow_add, Nat.add_comm t]
  exact div_le_div_right (pow_nonneg (by grind) _) (natCast_two_pow (K := K) _ ▸ natCast_le.mpr hn)

/-- Whatever is computed from a uniform number below $n \le 2^{\mathrm{size}}$ is computed within
the distance $\nu \ge 2^{-t}$ from $\mathrm{size} + t$ fair bits. -/
theorem withinDistance_fairBits_mod {size t : Nat} {ν : K} (hpos : 0 < n) (hn : n ≤ 2 ^ size)
    (hν : 1 / 2 ^ t ≤ ν) {pick : Nat → α} {d : Dist K α}
    (hexact : SameLaw (do pure (pick (← uniform (List.range n)))) d) :
    WithinDistance (do pure (pick ((← fairBits (size + t)) % n))) d ν := fun event => by
  have hclose := expect_fairBits_mod (k := size + t) hpos
    (f := fun r => if event (pick r) then (1 : K) else 0) (by grind)
  have hbound := Std.le_trans (div_two_pow_le hn) hν
  simp only [prob, ← hexact _, expect_bind, expect_pure]
  generalize (n : K) / 2 ^ (size + t) = bound at hclose hbound
  clear hν
  grind

end Bayesicl
