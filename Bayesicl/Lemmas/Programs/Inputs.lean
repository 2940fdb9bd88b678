import Bayesicl.Lemmas.Counting.Formula
import Bayesicl.Lemmas.Counting.Profile
import Bayesicl.Lemmas.Programs.Totals

/-!
# The shapes of the inputs

The base of the scale is $N + m + \ell + 2$, where $\ell$ is $\log b$ with noise and 0 without. A
table has at most $2^{\min\{\kappa, N\}}$ rows, since a rule reads no position twice.
-/

namespace Bayesicl.Cost

/-- The base of the scale. -/
def linear : Monomial := { coefficient := 1, degree := 1 }

/-- A list of positions. -/
def positionsShape : Shape (.list .nat) := (linear, linear)

/-- A rule. -/
def ruleShape : Shape .rule := (positionsShape, { coefficient := 1, tables := 1 }, ())

/-- A context. -/
def contextShape : Shape .context := (positionsShape, linear, ruleShape, ())

/-- Two counts of descriptions, or a noise rate. -/
def pairShape : Shape (.nat ⨯ .nat) := (linear, linear)

/-- A list of clauses, no longer than $\Gamma_S$. -/
def clausesShape : Shape (.list (.list (.nat ⨯ .bool))) :=
  ({ coefficient := 1, degree := 1, tables := 1 }, linear, linear, ())

/-- A list of all descriptions. -/
def candidatesShape : Shape (.list .nat) := ({ coefficient := 1, spaces := 1 }, linear)

variable {σ : Scale} {n k : Nat}

theorem le_linear (h : n ≤ σ.base) : n ≤ linear.eval σ := by
  simpa [linear, Monomial.eval, Scale.unit]

theorem fits_count (h : n ≤ 2 ^ k) (hk : k ≤ σ.base) : Fits σ .nat n linear :=
  fits_of_le_two_pow h (le_linear hk)

theorem fits_index (h : n ≤ σ.base) : Fits σ .nat n linear :=
  fits_count (Nat.le_of_lt Nat.lt_two_pow_self) h

theorem fits_positions (h : n ≤ σ.base) : Fits σ (.list .nat) (List.range n) positionsShape :=
  fits_list.mpr ⟨le_linear (by simpa), fun i hi => fits_index (by grind)⟩

theorem fits_clauses {κ : Nat} {Γ : Formula} (hΓ : IsCNF κ n Γ)
    (hκ : κ ≤ σ.base) (hn : n ≤ σ.base) (hlength : Γ.length ≤ σ.base * 2 ^ σ.tableBits) :
    Fits σ (.list (.list (.nat ⨯ .bool))) Γ clausesShape :=
  ⟨by simpa [clausesShape, Monomial.eval, Scale.unit],
    fun clause h => ⟨le_linear (Nat.le_trans (hΓ clause h).1 hκ), fun literal h' =>
    ⟨fits_index (Nat.le_trans (Nat.le_of_lt ((hΓ clause h).2 literal h')) hn), trivial⟩⟩⟩

end Cost

open Cost

theorem Rule.IsLocal.min {κ N : Nat} {r : Rule N} (h : r.IsLocal κ) : r.IsLocal (min κ N) := by
  have : r.reads.length ≤ N := by
    simpa using h.1.length_le_of_subset (l₂ := List.finRange N) fun i _ => List.mem_finRange i
  exact ⟨h.1, Nat.le_min.mpr ⟨h.2.1, this⟩, h.2.2⟩

namespace LocalContext

variable (c : LocalContext) (ℓ : Nat)

/-- The scale of a context. -/
def scale : Scale := ⟨c.N + c.m + ℓ + 2, min c.κ c.N, c.N, by omega⟩

/-- The context $S^+$. -/
abbrev withPositive (x : c.X) : LocalContext := { c with S := Bayesicl.withPositive c.S x }

theorem m_withPositive (x : c.X) : (c.withPositive x).m = c.m + 1 := List.length_append

/-- A time and a monomial are within a stated bound. The kernel compares the constants. -/
theorem within {μ : Monomial} {n t C d : Nat} (h : n ≤ t + μ.eval (c.scale ℓ))
    (confirmed : μ.below ⟨C, d, 1, 0⟩ := by decide +kernel) :
    n ≤ t + C * (c.N + c.m + ℓ + 2) ^ d * 2 ^ c.κ := by
  refine Nat.le_trans h (Nat.add_le_add_left
    (Nat.le_trans (Monomial.le_of_below confirmed (Nat.le_refl _)) ?_) t)
  simp only [Monomial.eval, Scale.unit, Nat.pow_zero, Nat.pow_one, Nat.mul_one, ← Nat.mul_assoc]
  exact Nat.mul_le_mul_left _ (Nat.pow_le_pow_right (by omega) (Nat.min_le_left ..))

/-- The same with a factor $2^N$. -/
theorem within_exponential {μ : Monomial} {n C d : Nat} (h : n ≤ μ.eval (c.scale 0))
    (confirmed : μ.below ⟨C, d, 1, 1⟩ := by decide +kernel) :
    n ≤ C * (c.N + c.m + 2) ^ d * 2 ^ c.κ * 2 ^ c.N := by
  refine Nat.le_trans (Monomial.le_of_below confirmed h) ?_
  simp only [Monomial.eval, Scale.unit, Nat.pow_one, ← Nat.mul_assoc]
  exact Nat.mul_le_mul_right _
    (Nat.mul_le_mul_left _ (Nat.pow_le_pow_right (by omega) (Nat.min_le_left ..)))

/-- One more example at most doubles the base. -/
theorem eval_withPositive (x : c.X) (μ : Monomial) : μ.eval ((c.withPositive x).scale ℓ) ≤
    Monomial.eval { μ with coefficient := μ.coefficient * 2 ^ μ.degree } (c.scale ℓ) := by
  simp only [Monomial.eval, Scale.unit, scale, m_withPositive, ← Nat.mul_assoc]
  refine Nat.mul_le_mul_right _ (Nat.mul_le_mul_right _ ?_)
  rw [Nat.mul_assoc, ← Nat.mul_pow]
  exact Nat.mul_le_mul_left _ (Nat.pow_le_pow_left (by omega) _)

theorem le_base : c.N + c.m + ℓ + 2 ≤ (c.scale ℓ).base := Nat.le_refl _

theorem fits_count {n : Nat} (h : n ≤ 2 ^ c.N) : Fits (c.scale ℓ) .nat n linear :=
  Cost.fits_count h (by have := c.le_base ℓ; omega)

theorem fits_rule (x : c.X) : Fits (c.scale ℓ) .rule (c.rule x).encode ruleShape := by
  have hlocal := (c.isLocal x).min
  have := c.le_base ℓ
  refine ⟨fits_list.mpr ⟨le_linear ?_, List.forall_mem_map.mpr fun i _ => fits_index ?_⟩, ?_,
    fun _ _ => trivial⟩
  · have := hlocal.2.1
    simp only [Rule.encode, List.length_map]; omega
  · omega
  · simpa [ruleShape, Monomial.eval, Scale.unit, scale, Rule.encode] using hlocal.length_table_le

theorem fits : Fits (c.scale ℓ) .context c.encode contextShape := by
  have := c.le_base ℓ
  refine ⟨fits_positions (by omega), le_linear ?_,
    List.forall_mem_map.mpr fun ex _ => ⟨c.fits_rule ℓ ex.1, trivial⟩⟩
  simp only [encode, List.length_map, m] at *; omega

theorem fits_profile (S : Context c.X) (hS : S.length ≤ c.m + 1) :
    Fits (c.scale ℓ) (.list .nat) ((List.range (S.length + 1)).map (profile c.h S))
      (linear, linear) := by
  have := c.le_base ℓ
  exact fits_list.mpr ⟨le_linear (by simp only [List.length_map, List.length_range]; omega),
    List.forall_mem_map.mpr fun j _ => c.fits_count ℓ (profile_le j)⟩

theorem fits_noise {a b : Nat} (hab : a ≤ b) :
    Fits (c.scale b.log2) (.nat ⨯ .nat) (a, b) pairShape :=
  have hb := Cost.fits_count (σ := c.scale b.log2) (Nat.le_of_lt Nat.lt_log2_self)
    (by have := c.le_base b.log2; omega)
  ⟨Nat.le_trans hab hb, hb⟩

end LocalContext

/-- Two values fit side by side. -/
theorem Cost.Fits.pair {σ : Scale} {α β : Ty} {a : α.Value} {b : β.Value} {s : Shape α}
    {t : Shape β} (ha : Fits σ α a s) (hb : Fits σ β b t) : Fits σ (α ⨯ β) (a, b) (s, t) := ⟨ha, hb⟩

end Bayesicl
