import Bayesicl.Lemmas.Programs.Analysis
import Bayesicl.Lemmas.Programs.Polynomial

/-!
# Every program costs a polynomial in what its loops and subroutines need

`P.Runs t x y` is proved by rules that follow the text of `P` and mention no cost. A loop must keep
its state `Small t`, and a subroutine whose text is unknown must cost at most `t`. Then
`Program.polynomial_cost` bounds the cost by a fixed power of `t + 2`.
-/

namespace Bayesicl

variable {Γ α β : Ty} {t : Nat}

/-- No list in the value is longer than $t$, and no number is above $2^t$. -/
def Ty.Small (t : Nat) : (α : Ty) → α.Value → Prop
  | nat, n => Nat.le n (2 ^ t)
  | bool, _ => True
  | α ⨯ β, x => α.Small t x.1 ∧ β.Small t x.2
  | list α, l => List.length l ≤ t ∧ ∀ a : α.Value, List.Mem a l → α.Small t a

theorem Ty.small_of_le {n : Nat} (h : n ≤ t) : nat.Small t n :=
  Nat.le_trans h (Nat.le_of_lt Nat.lt_two_pow_self)

theorem Ty.small_of_le_two_pow {n k : Nat} (h : n ≤ 2 ^ k) (hk : k ≤ t) : nat.Small t n :=
  Nat.le_trans h (Nat.pow_le_pow_right Nat.two_pos hk)

theorem Ty.small_list {l : List α.Value} (hl : l.length ≤ t) (h : ∀ a ∈ l, α.Small t a) :
    (list α).Small t l := ⟨hl, h⟩

theorem Ty.small_bits {l : List Bool} (h : l.length ≤ t) : (list bool).Small t l :=
  ⟨h, fun _ _ => trivial⟩

theorem Ty.small_range {n : Nat} (h : n ≤ t) : (list nat).Small t (List.range n) :=
  small_list (by simpa) fun i hi => small_of_le (by grind)

/-- A bound on the size of a small value. -/
def Ty.sizeBound (t : Nat) : Ty → Nat
  | nat => t + 1
  | bool => 1
  | α ⨯ β => α.sizeBound t + β.sizeBound t
  | list α => t * α.sizeBound t + 1

theorem Ty.Small.size_le {a : α.Value} {B : Nat} (h : α.Small t a) (hB : t ≤ B) :
    α.size a ≤ α.sizeBound B := by
  induction α with
  | nat => exact size_nat_le (small_of_le_two_pow h hB)
  | bool => exact Nat.le_refl 1
  | pair _ _ ih ih' => exact Nat.add_le_add (ih h.1) (ih' h.2)
  | list _ ih =>
    exact Nat.le_trans (size_list_le fun a ha => ih (h.2 a ha))
      (Nat.succ_le_succ (Nat.mul_le_mul_right _ (Nat.le_trans h.1 hB)))

theorem Poly.sizeBound {I : Type _} {B f : I → Nat} (hf : Poly B f) (α : Ty) :
    Poly B fun i => α.sizeBound (f i) := by
  induction α <;> simp only [Ty.sizeBound] <;> poly

theorem Ty.size_pos (α : Ty) (a : α.Value) : 0 < α.size a := by
  induction α with
  | pair _ _ ih => exact Nat.add_pos_left (ih a.1) _
  | _ => exact Nat.succ_pos _

private theorem length_le_size (l : List α.Value) : l.length ≤ (Ty.list α).size l := by
  induction l with
  | nil => exact Nat.zero_le _
  | cons a l ih => have := α.size_pos a; grind [Ty.size]

private theorem size_le_of_mem {l : List α.Value} {a : α.Value} (h : a ∈ l) :
    α.size a ≤ (Ty.list α).size l := by
  induction l <;> grind [Ty.size]

private theorem small_of_size_le {a : α.Value} (h : α.size a ≤ t) : α.Small t a := by
  induction α with
  | nat => exact Ty.small_of_le_two_pow (Nat.le_of_lt (Ty.lt_two_pow_size a)) h
  | bool => trivial
  | pair _ _ ih ih' =>
    exact ⟨ih (Nat.le_trans (Nat.le_add_right ..) h), ih' (Nat.le_trans (Nat.le_add_left ..) h)⟩
  | list _ ih =>
    exact ⟨Nat.le_trans (length_le_size a) h, fun _ hb => ih (Nat.le_trans (size_le_of_mem hb) h)⟩

private theorem size_get_le (v : Var Γ α) (x : Γ.Value) : α.size (v.get x) ≤ Γ.size x := by
  induction v with
  | here => exact Nat.le_refl _
  | left _ ih => exact Nat.le_trans (ih x.1) (Nat.le_add_right ..)
  | right _ ih => exact Nat.le_trans (ih x.2) (Nat.le_add_left ..)

open Cost in
/-- The monomial that the analysis finds for a primitive, when all operands are small. -/
private theorem prim_polynomial (p : Prim α β) :
    Poly (fun a => α.size a) fun a => p.work a + β.size (p.apply a) := by
  have ⟨s, fits⟩ : ∃ s : Shape α, ∀ t a, α.Small t a → Fits ⟨t + 2, 0, 0, by omega⟩ α a s := by
    have le t : t ≤ Monomial.eval ⟨1, 1, 0, 0⟩ ⟨t + 2, 0, 0, by omega⟩ := by
      simp [Monomial.eval, Scale.unit]
    clear p
    induction α with
    | nat => exact ⟨_, fun t _ h => fits_of_le_two_pow h (le t)⟩
    | bool => exact ⟨(), fun _ _ _ => trivial⟩
    | pair _ _ ih ih' =>
      obtain ⟨⟨s, hs⟩, s', hs'⟩ := And.intro ih ih'
      exact ⟨(s, s'), fun t _ h => ⟨hs t _ h.1, hs' t _ h.2⟩⟩
    | list _ ih =>
      obtain ⟨s, hs⟩ := ih
      exact ⟨(_, s), fun t _ h => ⟨Nat.le_trans h.1 (le t), fun a ha => hs t a (h.2 a ha)⟩⟩
  have fits a := fits _ a (small_of_size_le (Nat.le_refl _))
  refine Poly.of_le ?_ fun a => Monomial.add_le ((fits a).work_le p) ((fits a).apply p).size_le
  simp only [Monomial.eval, Scale.unit]
  poly

namespace Program

/-- A bound on the cost, where `B` bounds the input's size and what loops and subroutines need. -/
noncomputable def bound : {Γ α : Ty} → Program Γ α → (B : Nat) → Nat
  | _, _, number n, B => B + Ty.nat.size n
  | _, _, var _, B | _, _, flag _, B | _, _, nil, B | _, _, draw _, B => B + 1
  | _, _, pair P Q, B => P.bound B + Q.bound B
  | _, _, prim P p, B => P.bound B + (P.bound B + 2) ^ Classical.choose (prim_polynomial p)
  | _, _, call P Q, B | _, _, bind P Q, B => P.bound B + Q.bound (P.bound B + B)
  | _, _, branch test P Q, B => test.bound B + (P.bound B + Q.bound B)
  | _, _, map P Q, B => P.bound B + P.bound B * Q.bound (P.bound B + B)
  | _, β, loop P start Q, B =>
    P.bound B + (start.bound B + P.bound B * Q.bound (β.sizeBound B + P.bound B + B))

private theorem le_bound (P : Program Γ α) (B : Nat) : B ≤ P.bound B := by
  induction P <;> simp only [bound] <;> omega

private theorem poly_bound (P : Program Γ α) {f : Nat → Nat} (hf : Poly (fun t => t) f) :
    Poly (fun t => t) fun t => P.bound (f t) := by
  induction P generalizing f <;> simp only [bound]
  all_goals repeat' (poly <;> first | exact hf.sizeBound _ | apply_assumption)

/-- The program gives `y` on `x`. Its loops keep their states within `t`, and so is the cost of each
subroutine that is not followed. -/
def Runs (P : Program Γ α) (t : Nat) (x : Γ.Value) (y : α.Value) : Prop :=
  ∀ B, t ≤ B → Γ.size x ≤ B → P.Computes x y (P.bound B)

/-- The cost of a program is polynomial in what `Runs` asks for. -/
theorem polynomial_cost (P : Program Γ α) :
    ∃ c, ∀ t x y, P.Runs t x y → Γ.Small t x → P.Computes x y ((t + 2) ^ c) :=
  have self : Poly (fun t : Nat => t) fun t => t := by poly
  (P.poly_bound (self.add (self.sizeBound Γ))).imp fun _ h t _ _ runs small =>
    (runs _ (Nat.le_add_right ..)
      (Nat.le_trans (small.size_le (Nat.le_refl t)) (Nat.le_add_left ..))).mono (h t)

/-- The program has no loop with a state, and no draw. -/
def isPlain : {Γ α : Ty} → Program Γ α → Bool
  | _, _, var _ | _, _, number _ | _, _, flag _ | _, _, nil => true
  | _, _, prim P _ => P.isPlain
  | _, _, pair P Q | _, _, call P Q | _, _, bind P Q | _, _, map P Q => P.isPlain && Q.isPlain
  | _, _, branch test P Q => test.isPlain && P.isPlain && Q.isPlain
  | _, _, loop .. | _, _, draw _ => false

namespace Runs

variable {x : Γ.Value} {a : α.Value} {b : β.Value} {P : Program Γ α}

theorem known {s : Nat} (h : P.Computes x a s) (hs : s ≤ t) : P.Runs t x a :=
  fun B hB _ => h.mono (Nat.le_trans hs (Nat.le_trans hB (P.le_bound B)))

theorem mono {s : Nat} (h : P.Runs s x a) (hs : s ≤ t) : P.Runs t x a :=
  fun B hB => h B (Nat.le_trans hs hB)

theorem cast {a' : α.Value} (h : P.Runs t x a) (same : a = a') : P.Runs t x a' := same ▸ h

theorem pair {Q : Program Γ β} (h : P.Runs t x a) (h' : Q.Runs t x b) :
    (pair P Q).Runs t x (a, b) := fun B hB hx => (h B hB hx).pair (h' B hB hx)

theorem prim (h : P.Runs t x a) (p : Prim α β) : (prim P p).Runs t x (p.apply a) := fun B hB hx =>
  ((h B hB hx).prim p).mono (Nat.add_le_add_left
    (Nat.le_trans (Classical.choose_spec (prim_polynomial p) a)
      (Nat.pow_le_pow_left (Nat.add_le_add_right (h B hB hx).size_le 2) _)) _)

theorem call {routine : Program α β} (h : P.Runs t x a) (h' : routine.Runs t a b) :
    (call P routine).Runs t x b := fun B hB hx =>
  have := (h B hB hx).size_le
  (h B hB hx).call (h' _ (by omega) (by omega))

theorem bind {body : Program (α ⨯ Γ) β} (h : P.Runs t x a) (h' : body.Runs t (a, x) b) :
    (bind P body).Runs t x b := fun B hB hx =>
  (h B hB hx).bind (h' _ (by omega) (Nat.add_le_add (h B hB hx).size_le hx))

theorem branch {test : Program Γ .bool} {yes no : Program Γ α} {answer : Bool}
    (h : test.Runs t x answer) (hyes : answer = true → yes.Runs t x a)
    (hno : answer = false → no.Runs t x a) : (branch test yes no).Runs t x a := fun B hB hx =>
  (h B hB hx).branch (fun is => (hyes is B hB hx).mono (Nat.le_add_right ..))
    fun is => (hno is B hB hx).mono (Nat.le_add_left ..)

theorem map {entries : Program Γ (.list α)} {body : Program (α ⨯ Γ) β} {l : List α.Value}
    (f : α.Value → β.Value) (h : entries.Runs t x l) (h' : ∀ a ∈ l, body.Runs t (a, x) (f a)) :
    (map entries body).Runs t x (l.map f) := fun B hB hx =>
  have size := (h B hB hx).size_le
  (Run.Yields.seq (h B hB hx) (Run.yields_each fun a ha => h' a ha (entries.bound B + B) (by omega)
    (Nat.add_le_add (Nat.le_trans (size_le_of_mem ha) size) hx))).mono
    (Nat.add_le_add_left (Nat.mul_le_mul_right _ (Nat.le_trans (length_le_size l) size)) _)

/-- The rule for a loop. `invariant k` holds of the state after `k` entries. -/
theorem loop {entries : Program Γ (.list α)} {start : Program Γ β} {body : Program ((β ⨯ α) ⨯ Γ) β}
    {l : List α.Value} (invariant : Nat → β.Value → Prop) (h : entries.Runs t x l)
    (hstart : start.Runs t x b) (first : invariant 0 b)
    (step : ∀ k (_ : k < l.length) state, invariant k state →
      β.Small t state ∧ ∃ next, body.Runs t ((state, l[k]), x) next ∧ invariant (k + 1) next) :
    ∃ last, (loop entries start body).Runs t x last ∧ invariant l.length last := by
  have rest n : ∀ k state, k + n = l.length → invariant k state → ∃ last, invariant l.length last ∧
      ∀ B, t ≤ B → Γ.size x ≤ B →
        (Run.fold (fun state a => body.run ((state, a), x)) state (l.drop k)).Yields last
          (n * body.bound (β.sizeBound B + entries.bound B + B)) := by
    induction n with
    | zero =>
      rintro k state (rfl : k = _) holds
      exact ⟨state, holds, fun _ _ _ => by
        rw [List.drop_length]; exact (Run.yields_done _ 0).mono (Nat.zero_le _)⟩
    | succ n ih =>
      intro k state hk holds
      obtain ⟨small, next, runs, holds⟩ := step k (by omega) state holds
      obtain ⟨last, holds, later⟩ := ih (k + 1) next (by omega) holds
      refine ⟨last, holds, fun B hB hx => ?_⟩
      rw [List.drop_eq_getElem_cons (by omega), Nat.succ_mul, Nat.add_comm (n * _)]
      exact Run.Yields.seq (runs _ (by omega) (Nat.add_le_add (Nat.add_le_add (small.size_le hB)
        (Nat.le_trans (size_le_of_mem (List.getElem_mem _)) (h B hB hx).size_le)) hx))
        (later B hB hx)
  obtain ⟨last, holds, runs⟩ := rest l.length 0 b (Nat.zero_add _) first
  exact ⟨last, fun B hB hx => Run.Yields.seq (h B hB hx) (Run.Yields.seq (hstart B hB hx)
    ((runs B hB hx).mono
      (Nat.mul_le_mul_right _ (Nat.le_trans (length_le_size l) (h B hB hx).size_le)))), holds⟩

/-- A loop whose invariant determines its result. -/
theorem only {post : α.Value → Prop} (h : ∃ a, P.Runs t x a ∧ post a)
    (unique : ∀ last, post last → last = a) : P.Runs t x a :=
  h.elim fun _ h => h.1.cast (unique _ h.2)

/-- A loop whose result is named. -/
theorem andThen {post : α.Value → Prop} {body : Program (α ⨯ Γ) β} (h : ∃ a, P.Runs t x a ∧ post a)
    (h' : ∀ last, post last → body.Runs t (last, x) b) : (Program.bind P body).Runs t x b :=
  h.elim fun _ h => h.1.bind (h' _ h.2)

/-- A program without loops and draws needs nothing. -/
theorem plain (h : P.isPlain = true := by rfl) : P.Runs t x (P.value x) := by
  induction P <;> simp only [isPlain, Bool.and_eq_true] at h
  case var v => exact fun _ _ hx => .var (Nat.le_succ_of_le (Nat.le_trans (size_get_le v x) hx))
  case number | flag | nil => exact fun _ _ _ => ⟨_, Nat.add_le_add_right (Nat.zero_le _) _, rfl⟩
  case pair ih ih' => exact (ih h.1).pair (ih' h.2)
  case prim p ih => exact (ih h).prim p
  case call ih ih' => exact (ih h.1).call (ih' h.2)
  case bind ih ih' => exact (ih h.1).bind (ih' h.2)
  case map ih ih' => exact (ih h.1).map _ fun _ _ => ih' h.2
  case branch ih yes no =>
    exact (ih h.1.1).branch (fun is => (yes h.1.2).cast (by rw [value, is]; rfl))
      fun is => (no h.2).cast (by rw [value, is]; rfl)
  all_goals cases h

end Runs

end Program

end Bayesicl
