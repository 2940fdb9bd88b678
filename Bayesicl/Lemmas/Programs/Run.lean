import Bayesicl.Spec.Programs.Interfaces

/-!
# Rules for the cost of a run

A rule for each construct, so that the proof about a program can follow its text. And nothing grows
for free: `Program.size_le_cost`.
-/

namespace Bayesicl

variable {A B : Type} {Γ α β : Ty} {s t : Nat}

theorem Ty.size_nat_le {n k : Nat} (h : n ≤ 2 ^ k) : nat.size n ≤ k + 1 := by
  by_cases hn : n = 0
  · simp [hn, size]
  · exact (Nat.log2_lt hn).mpr (by have := Nat.two_pow_pos k; omega)

theorem Ty.lt_two_pow_size (n : Nat) : n < 2 ^ nat.size n := Nat.lt_log2_self

theorem Ty.size_nat_mono {m n : Nat} (h : m ≤ n) : nat.size m ≤ nat.size n := by
  by_cases hm : m = 0
  · simp [hm, size]
  · exact (Nat.log2_lt hm).mpr (Nat.lt_of_le_of_lt h (lt_two_pow_size n))

theorem sum_le_length_mul {l : List Nat} (h : ∀ a ∈ l, a ≤ s) : l.sum ≤ l.length * s := by
  induction l with
  | nil => simp
  | cons a l ih =>
    obtain ⟨ha, hl⟩ := List.forall_mem_cons.mp h
    rw [List.sum_cons, List.length_cons, Nat.succ_mul, Nat.add_comm]
    exact Nat.add_le_add (ih hl) ha

theorem Ty.size_list_le {l : List α.Value} (h : ∀ a ∈ l, α.size a ≤ s) :
    (list α).size l ≤ l.length * s + 1 :=
  Nat.succ_le_succ (l.length_map _ ▸ sum_le_length_mul (List.forall_mem_map.mpr h))

/-! ## Whatever is drawn -/

theorem Random.always_andThen {r : Random A} {rest : A → Random B} {P : B → Prop} :
    (r.andThen rest).Always P ↔ r.Always fun a => (rest a).Always P := by
  induction r <;> simp only [andThen, Always, *]

theorem Random.Always.and {r : Random A} {P Q : A → Prop} (hP : r.Always P) (hQ : r.Always Q) :
    r.Always fun a => P a ∧ Q a := by
  induction r <;> grind [Always]

theorem Random.Always.imp {r : Random A} {P Q : A → Prop} (h : r.Always P)
    (himp : ∀ a, P a → Q a) : r.Always Q := by
  induction r <;> grind [Always]

theorem Run.always_seq {first : Run A} {second : A → Run B} {P : A × Nat → Prop}
    {Q : B × Nat → Prop} (h : first.Always P)
    (hsecond : ∀ a s, P (a, s) → (second a).Always fun (b, t) => Q (b, s + t)) :
    (first.seq second).Always Q :=
  Random.always_andThen.mpr (h.imp fun _ ha => Random.always_andThen.mpr (hsecond _ _ ha))

/-- No result is larger than what it cost, whatever the program, the input and the draws. -/
theorem Program.size_le_cost (P : Program Γ α) (x : Γ.Value) :
    (P.run x).Always fun (y, cost) => α.size y ≤ cost := by
  induction P with
  | var | number | flag | nil => exact Nat.le_add_left ..
  | pair _ _ ih ih' =>
    exact Run.always_seq (ih x) fun _ _ h => Run.always_seq (ih' x) fun _ _ => Nat.add_le_add h
  | prim _ _ ih =>
    exact Run.always_seq (ih x) fun _ _ _ => by simp only [Ty.write, Random.Always]; omega
  | call _ _ ih ih' | bind _ _ ih ih' =>
    exact Run.always_seq (ih x) fun _ _ _ => (ih' _).imp (by grind)
  | branch _ _ _ ih yes no =>
    refine Run.always_seq (ih x) fun b _ _ => ?_
    cases b
    · exact (no x).imp (by grind)
    · exact (yes x).imp (by grind)
  | @map _ _ β _ body ih ih' =>
    have each l : (Run.each (fun a => body.run (a, x)) l).Always
        fun (results, cost) => (results.map β.size).sum ≤ cost := by
      induction l with
      | nil => exact Nat.le_refl 0
      | cons a l rest =>
        exact Run.always_seq (ih' _) fun _ _ h => Run.always_seq rest fun _ _ => Nat.add_le_add h
    exact Run.always_seq (ih x) fun l _ _ => (each l).imp (by grind [Ty.size])
  | @loop _ _ β _ _ body ih start step =>
    have fold l : ∀ state, (Run.fold (fun state a => body.run ((state, a), x)) state l).Always
        fun (last, cost) => β.size last ≤ β.size state + cost := by
      induction l with
      | nil => exact fun _ => Nat.le_refl _
      | cons a l rest => exact fun _ => Run.always_seq (step _) fun _ _ _ => (rest _).imp (by grind)
    exact Run.always_seq (ih x) fun l _ _ =>
      Run.always_seq (start x) fun _ _ _ => (fold l _).imp (by grind)
  | draw _ ih =>
    exact Run.always_seq (ih x) fun _ _ _ _ _ => by simp only [Ty.write, Random.Always]; omega

/-! ## Runs without draws -/

/-- The run gives `a`, with no draw, at a cost of at most `t`. -/
def Run.Yields (r : Run A) (a : A) (t : Nat) : Prop := ∃ cost ≤ t, r = .done (a, cost)

theorem Run.yields_done (a : A) (t : Nat) : Yields (.done (a, t)) a t := ⟨t, Nat.le_refl t, rfl⟩

theorem Run.Yields.mono {r : Run A} {a : A} (h : r.Yields a s) (hle : s ≤ t) : r.Yields a t :=
  h.imp fun _ h => ⟨Nat.le_trans h.1 hle, h.2⟩

theorem Run.Yields.seq {first : Run A} {second : A → Run B} {a : A} {b : B}
    (h : first.Yields a s) (h' : (second a).Yields b t) : (first.seq second).Yields b (s + t) := by
  obtain ⟨c, hc, rfl⟩ := h
  obtain ⟨c', hc', h'⟩ := h'
  exact ⟨c + c', by omega, by simp only [Run.seq, Random.andThen, h']⟩

theorem Run.yields_each {body : A → Run B} {f : A → B} :
    ∀ {l : List A}, (∀ a ∈ l, (body a).Yields (f a) t) →
      (each body l).Yields (l.map f) (l.length * t)
  | [], _ => (yields_done _ 0).mono (Nat.zero_le _)
  | a :: l, h =>
    ((h a (by simp)).seq ((yields_each (l := l) (by grind)).seq (yields_done _ 0))).mono
      (by rw [List.length_cons, Nat.succ_mul]; omega)

/-- The rule for a loop. The invariant speaks of the state and of the entries still to come. -/
theorem Run.yields_fold {body : B → A → Run B} {f : B → A → B} (invariant : B → List A → Prop)
    (step : ∀ state a l, invariant state (a :: l) →
      (body state a).Yields (f state a) t ∧ invariant (f state a) l) :
    ∀ {l : List A} {state : B}, invariant state l →
      (fold body state l).Yields (l.foldl f state) (l.length * t) ∧ invariant (l.foldl f state) []
  | [], _, h => ⟨(yields_done _ 0).mono (Nat.zero_le _), h⟩
  | _ :: _, _, h =>
    have rest := yields_fold invariant step (step _ _ _ h).2
    ⟨((step _ _ _ h).1.seq rest.1).mono (by rw [List.length_cons, Nat.succ_mul]; omega), rest.2⟩

namespace Program.Computes

variable {x : Γ.Value} {a : α.Value} {b : β.Value} {P : Program Γ α}

theorem mono (h : P.Computes x a s) (hle : s ≤ t) : P.Computes x a t := Run.Yields.mono h hle

theorem size_le (h : P.Computes x a t) : α.size a ≤ t := by
  obtain ⟨cost, hcost, h⟩ := h
  have := P.size_le_cost x
  rw [h] at this
  exact Nat.le_trans this hcost

theorem var {v : Var Γ α} (h : α.size (v.get x) ≤ t) : (var v).Computes x (v.get x) t :=
  ⟨_, by omega, rfl⟩

theorem pair {Q : Program Γ β} (h : P.Computes x a s) (h' : Q.Computes x b t) :
    (pair P Q).Computes x (a, b) (s + t) :=
  Run.Yields.seq h (Run.Yields.seq (t := 0) h' (Run.yields_done _ 0))

theorem prim (h : P.Computes x a s) (p : Prim α β) :
    (prim P p).Computes x (p.apply a) (s + (p.work a + β.size (p.apply a))) :=
  Run.Yields.seq h (Run.yields_done _ _)

theorem call {routine : Program α β} (h : P.Computes x a s) (h' : routine.Computes a b t) :
    (call P routine).Computes x b (s + t) := Run.Yields.seq h h'

theorem bind {body : Program (α ⨯ Γ) β} (h : P.Computes x a s) (h' : body.Computes (a, x) b t) :
    (bind P body).Computes x b (s + t) := Run.Yields.seq h h'

theorem branch {test : Program Γ .bool} {yes no : Program Γ α} {answer : Bool}
    (h : test.Computes x answer s) (hyes : answer = true → yes.Computes x a t)
    (hno : answer = false → no.Computes x a t) : (branch test yes no).Computes x a (s + t) :=
  Run.Yields.seq h (by cases answer; exact hno rfl; exact hyes rfl)

end Program.Computes

end Bayesicl
