import Bayesicl.Lemmas.Programs.Shape

/-!
# A verified cost analysis

From the shape of the input, `analyse` finds the shape of a program's result and a monomial above
its cost. It accepts programs without draws whose loops keep their state within one shape. So to
bound such a program, the kernel only has to run the analysis, in `Fits.computes`.
-/

namespace Bayesicl

/-- The result of a program without draws, as a Lean term that `simp` can unfold. -/
def Program.value : {Γ α : Ty} → Program Γ α → Γ.Value → α.Value
  | _, _, var v, x => v.get x
  | _, _, number n, _ => n
  | _, _, flag b, _ => b
  | _, _, nil, _ => []
  | _, _, pair first second, x => (first.value x, second.value x)
  | _, _, prim operands p, x => p.apply (operands.value x)
  | _, _, call input routine, x => routine.value (input.value x)
  | _, _, bind named body, x => body.value (named.value x, x)
  | _, _, branch test yes no, x => bif test.value x then yes.value x else no.value x
  | _, _, map entries body, x => List.map (fun a => body.value (a, x)) (entries.value x)
  | _, _, loop entries start body, x =>
    List.foldl (fun state a => body.value ((state, a), x)) (start.value x) (entries.value x)
  | _, _, draw _, _ => (0 : Nat)

/-- Replaces the result of a routine by the Lean term that its text stands for. -/
scoped macro "unfold_routine " routine:ident : tactic =>
  `(tactic| simp only [$routine:ident, Program.value, Prim.apply, Var.get])

namespace Cost
open Monomial

/-- What the analysis finds. -/
structure Report (α : Ty) where
  /-- The shape of the result. -/
  shape : Shape α
  /-- A bound on the cost. -/
  cost : Monomial
  /-- Whether the analysis applies. -/
  valid : Bool

/-- The shape of a variable. -/
def shapeAt : {Γ α : Ty} → Var Γ α → Shape Γ → Shape α
  | _, _, .here, s => s
  | _, _, .left v, s => shapeAt v s.1
  | _, _, .right v, s => shapeAt v s.2

/-- Runs a program on a shape in place of a value. -/
def analyse : {Γ α : Ty} → Program Γ α → Shape Γ → Report α
  | _, α, .var v, s => ⟨shapeAt v s, Shape.size α (shapeAt v s), true⟩
  | _, _, .number n, _ => ⟨const (Ty.nat.size n), const (Ty.nat.size n), true⟩
  | _, _, .flag _, _ => ⟨(), const 1, true⟩
  | _, _, .nil, _ => ⟨Shape.least _, const 1, true⟩
  | _, _, .pair first second, s =>
    let a := analyse first s
    let b := analyse second s
    ⟨(a.shape, b.shape), a.cost + b.cost, a.valid && b.valid⟩
  | _, β, .prim operands p, s =>
    let a := analyse operands s
    let result := resultShape p a.shape
    ⟨result, a.cost + (workBound p a.shape + Shape.size β result), a.valid⟩
  | _, _, .call input routine, s =>
    let a := analyse input s
    let b := analyse routine a.shape
    ⟨b.shape, a.cost + b.cost, a.valid && b.valid⟩
  | _, _, .bind named body, s =>
    let a := analyse named s
    let b := analyse body (a.shape, s)
    ⟨b.shape, a.cost + b.cost, a.valid && b.valid⟩
  | _, α, .branch test yes no, s =>
    let t := analyse test s
    let a := analyse yes s
    let b := analyse no s
    ⟨Shape.join α a.shape b.shape, t.cost + a.cost.join b.cost, t.valid && a.valid && b.valid⟩
  | _, _, .map entries body, s =>
    let l := analyse entries s
    let b := analyse body (l.shape.2, s)
    ⟨(l.shape.1, b.shape), l.cost + l.shape.1 * b.cost, l.valid && b.valid⟩
  | _, β, .loop entries start body, s =>
    let l := analyse entries s
    let a := analyse start s
    let state := Shape.join β a.shape (analyse body ((a.shape, l.shape.2), s)).shape
    let b := analyse body ((state, l.shape.2), s)
    ⟨state, l.cost + (a.cost + l.shape.1 * b.cost),
      l.valid && a.valid && b.valid && Shape.below β b.shape state⟩
  | _, _, .draw _, _ => ⟨const 0, const 0, false⟩

variable {σ : Scale} {Γ α : Ty} {x : Γ.Value} {s : Shape Γ}

theorem Fits.get (h : Fits σ Γ x s) (v : Var Γ α) : Fits σ α (v.get x) (shapeAt v s) := by
  induction v with
  | here => exact h
  | left _ ih => exact ih h.1
  | right _ ih => exact ih h.2

/-- What the analysis reports is true of the interpreter. -/
theorem analyse_sound (P : Program Γ α) (h : Fits σ Γ x s) (valid : (analyse P s).valid) :
    P.Computes x (P.value x) ((analyse P s).cost.eval σ) ∧
      Fits σ α (P.value x) (analyse P s).shape := by
  have self {μ : Monomial} := Nat.le_refl (μ.eval σ)
  have both {a b : Bool} (h : a && b) := Bool.and_eq_true_iff.mp h
  induction P
  case var v => exact ⟨.var (h.get v).size_le, h.get v⟩
  case number n =>
    exact ⟨⟨_, Nat.le_trans (by omega) (le_const (Ty.nat.size n)), rfl⟩,
      fits_of_le_two_pow (Nat.le_of_lt (Ty.lt_two_pow_size n)) (le_const _)⟩
  case flag => exact ⟨⟨_, le_const 1, rfl⟩, trivial⟩
  case nil => exact ⟨⟨_, le_const 1, rfl⟩, Nat.zero_le _, nofun⟩
  case pair ih ih' =>
    have valid := both valid
    have a := ih h valid.1
    have b := ih' h valid.2
    exact ⟨(a.1.pair b.1).mono (add_le self self), a.2, b.2⟩
  case prim p ih =>
    have a := ih h valid
    exact ⟨(a.1.prim p).mono (add_le self (add_le (a.2.work_le p) (a.2.apply p).size_le)),
      a.2.apply p⟩
  case call ih ih' =>
    have valid := both valid
    have a := ih h valid.1
    have b := ih' a.2 valid.2
    exact ⟨(a.1.call b.1).mono (add_le self self), b.2⟩
  case bind ih ih' =>
    have valid := both valid
    have a := ih h valid.1
    have b := ih' (x := (_, x)) (s := (_, s)) ⟨a.2, h⟩ valid.2
    exact ⟨(a.1.bind b.1).mono (add_le self self), b.2⟩
  case branch test P Q ih yes no =>
    have valid := (both valid).imp_left both
    have t := (ih h valid.1.1).1
    have a := yes h valid.1.2
    have b := no h valid.2
    rw [show (test.branch P Q).value x = bif test.value x then P.value x else Q.value x from rfl]
    cases answer : (test.value x : Bool) <;> rw [answer] at t
    · exact ⟨(t.branch nofun fun _ => b.1).mono (add_le self (le_of_below (below_join ..).2 self)),
        b.2.right⟩
    · exact ⟨(t.branch (fun _ => a.1) nofun).mono
        (add_le self (le_of_below (below_join ..).1 self)),
        a.2.left⟩
  case map ih ih' =>
    have valid := both valid
    have l := ih h valid.1
    have b a ha := ih' (x := (a, x)) (s := (_, s)) ⟨l.2.2 a ha, h⟩ valid.2
    exact ⟨(Run.Yields.seq l.1 (Run.yields_each fun a ha => (b a ha).1)).mono
        (add_le self (mul_le l.2.1 self)),
      Nat.le_trans (Nat.le_of_eq (List.length_map _)) l.2.1,
      List.forall_mem_map.mpr fun a ha => (b a ha).2⟩
  case loop α β entries start body ih ih' step =>
    have valid := (both valid).imp_left fun h => (both h).imp_left both
    have l := ih h valid.1.1.1
    have a := ih' h valid.1.1.2
    have b := Run.yields_fold (body := fun state a => body.run ((state, a), x))
      (fun state rest => Fits σ β state (analyse (.loop entries start body) s).shape ∧
        ∀ a ∈ rest, Fits σ α a (analyse entries s).shape.2)
      (fun state a _ ⟨hstate, hrest⟩ =>
        have b := step (x := ((state, a), x)) (s := ((_, _), s))
          ⟨⟨hstate, hrest a List.mem_cons_self⟩, h⟩ valid.1.2
        ⟨b.1, b.2.mono valid.2, fun a ha => hrest a (List.mem_cons_of_mem _ ha)⟩)
      ⟨a.2.left, l.2.2⟩
    exact ⟨(Run.Yields.seq l.1 (Run.Yields.seq a.1 b.1)).mono
      (add_le self (add_le self (mul_le l.2.1 self))), b.2.1⟩
  case draw => cases valid

/-- The cost of a program, as the analysis finds it. -/
theorem Fits.computes (h : Fits σ Γ x s) (P : Program Γ α)
    (confirmed : (analyse P s).valid := by decide +kernel) :
    P.Computes x (P.value x) ((analyse P s).cost.eval σ) := (analyse_sound P h confirmed).1

/-- The shape of a program's result. -/
theorem Fits.result (h : Fits σ Γ x s) (P : Program Γ α)
    (confirmed : (analyse P s).valid := by decide +kernel) :
    Fits σ α (P.value x) (analyse P s).shape := (analyse_sound P h confirmed).2

end Cost

end Bayesicl
