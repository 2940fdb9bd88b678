/-!
# Polynomial bounds

`Poly B f` says that `f` is at most a fixed power of `B + 2`. It is closed under arithmetic, and the
tactic `poly` follows the text of `f`, so no proof has to name the power.
-/

namespace Bayesicl

variable {I : Type _} {B f g : I → Nat}

/-- One exponent serves every index. -/
def Poly (B f : I → Nat) : Prop := ∃ c, ∀ i, f i ≤ (B i + 2) ^ c

namespace Poly

theorem of_le (hg : Poly B g) (h : ∀ i, f i ≤ g i) : Poly B f :=
  hg.imp fun _ hc i => Nat.le_trans (h i) (hc i)

theorem of_le_base (h : ∀ i, f i ≤ B i + 2) : Poly B f := ⟨1, by simpa⟩

theorem const (n : Nat) : Poly B fun _ => n :=
  ⟨n, fun _ => Nat.le_of_lt (Nat.lt_pow_self (by omega))⟩

theorem mul (hf : Poly B f) (hg : Poly B g) : Poly B fun i => f i * g i :=
  let ⟨⟨a, ha⟩, b, hb⟩ := And.intro hf hg
  ⟨a + b, fun i => Nat.pow_add .. ▸ Nat.mul_le_mul (ha i) (hb i)⟩

theorem add (hf : Poly B f) (hg : Poly B g) : Poly B fun i => f i + g i := by
  obtain ⟨⟨a, ha⟩, b, hb⟩ := And.intro hf hg
  refine ((const 2).mul (g := fun i => (B i + 2) ^ (a + b)) ⟨_, fun _ => Nat.le_refl _⟩).of_le
    fun i => ?_
  have raise {d : Nat} (h : d ≤ a + b) := Nat.pow_le_pow_right (n := B i + 2) (by omega) h
  have := Nat.le_trans (ha i) (raise (by omega))
  have := Nat.le_trans (hb i) (raise (by omega))
  omega

theorem pow (hf : Poly B f) (n : Nat) : Poly B fun i => f i ^ n :=
  let ⟨c, hc⟩ := hf
  ⟨c * n, fun i => Nat.pow_mul .. ▸ Nat.pow_le_pow_left (hc i) n⟩

/-- A polynomial in a polynomial. -/
theorem trans (hf : Poly g f) (hg : Poly B g) : Poly B f :=
  let ⟨c, hc⟩ := hf
  ((hg.add (const 2)).pow c).of_le hc

theorem comp {J : Type _} (hf : Poly B f) (index : J → I) :
    Poly (fun j => B (index j)) fun j => f (index j) := hf.imp fun _ h _ => h _

end Poly

/-- Proves `Poly B f`, where `f` is built by sums, products and fixed powers from constants, from
terms that are assumed to be polynomial, and from terms that are plainly at most `B + 2`. -/
scoped macro "poly" : tactic => `(tactic| repeat' first
  | with_reducible assumption
  | with_reducible exact Poly.const _
  | with_reducible apply Poly.add
  | with_reducible apply Poly.mul
  | with_reducible apply Poly.pow
  | (refine Poly.of_le_base fun _ => ?_; (try dsimp only); omega))

end Bayesicl
