import Bayesicl.Lemmas.Probability.Expectation
import Bayesicl.Lemmas.Programs.Run

/-!
# Rules for programs that draw

The law of a run is a probability distribution, and each branch of the run has a positive
probability. So a sampler returns only what its law makes possible.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {A B : Type} {Γ α β γ : Ty} {s t u : Nat}

theorem Random.isProbability_law (r : Random A) : (r.law K).IsProbability := by
  induction r with
  | done a => exact isProbability_pure a
  | draw n _ ih => exact (isProbability_uniform (by simp)).bind ih

theorem Random.expect_andThen (r : Random A) (rest : A → Random B) (f : B → K) :
    expect ((r.andThen rest).law K) f = 𝔼[a ← r.law K; expect ((rest a).law K) f] := by
  induction r <;> simp only [andThen, law, expect_pure, expect_bind, *]

theorem Random.always_of_expect_eq_zero {r : Random A} {f : A → K} (hf : ∀ a, 0 ≤ f a)
    (h : expect (r.law K) f = 0) : r.Always (f · = 0) := by
  induction r with
  | done a => exact (expect_pure a).symm.trans h
  | draw n next ih =>
    refine fun i hi => ih i ?_
    have nonneg i := (next i).isProbability_law.expect_nonneg hf
    have := single_le_sum (fun i _ => nonneg i) (List.mem_range.mpr (Nat.lt_succ_of_le hi))
    have positive := (natCast_pos (K := K)).mpr n.succ_pos
    rw [law, expect_bind, expect_uniform, List.length_range] at h
    have zero : ∑ i ∈ List.range (n + 1), expect ((next i).law K) f = 0 := by grind
    exact Std.le_antisymm (zero ▸ this) (nonneg i)

theorem Run.expect_seq (first : Run A) (second : A → Run B) (f : B → K) :
    𝔼[b ← (first.seq second).law K; f b.1] =
      𝔼[a ← first.law K; 𝔼[b ← (second a.1).law K; f b.1]] := by
  simp only [Run.seq, Random.expect_andThen, Random.law, expect_pure]

theorem Dist.Possible.of_uniform {l : List A} {a : A} (h : (uniform l : Dist K A).Possible a) :
    a ∈ l := by
  obtain ⟨_, h, -⟩ := h
  obtain ⟨b, hb, same⟩ := List.mem_map.mp h
  exact (Prod.mk.inj same).1 ▸ hb

/-- The result of the run has the law `d`, and its cost is always at most `t`. -/
def Run.Follows (r : Run A) (d : Dist K A) (t : Nat) : Prop :=
  r.Always (·.2 ≤ t) ∧ ∀ f, 𝔼[a ← r.law K; f a.1] = expect d f

namespace Run.Follows

variable {r : Run A} {d d' : Dist K A}

theorem congr (h : r.Follows d s) (hlaw : ∀ f, expect d f = expect d' f) (hle : s ≤ t) :
    r.Follows d' t :=
  ⟨h.1.imp fun _ h => Nat.le_trans h hle, fun f => (h.2 f).trans (hlaw f)⟩

open Classical in
theorem possible (h : r.Follows d t) : r.Always fun a => d.Possible a.1 := by
  have := h.2 fun a => if d.Possible a then 0 else 1
  rw [expect_congr_possible (d := d) (g := fun _ => 0) fun _ h => ite_of_pos h, expect_zero] at this
  exact (Random.always_of_expect_eq_zero (by grind) this).imp (by grind)

theorem seq {second : A → Run B} {next : A → Dist K B} (h : r.Follows d s)
    (h' : ∀ a, d.Possible a → (second a).Follows (next a) t) :
    (r.seq second).Follows (d >>= next) (s + t) := by
  refine ⟨always_seq (h.1.and h.possible) fun a _ ha => (h' a ha.2).1.imp (by grind), fun f => ?_⟩
  rw [expect_seq, expect_bind, h.2 fun a => 𝔼[b ← (second a).law K; f b.1]]
  exact expect_congr_possible fun a ha => (h' a ha).2 f

end Run.Follows

theorem Run.Yields.follows {r : Run A} {a : A} (h : r.Yields a t) :
    r.Follows (K := K) (pure a) t := by
  obtain ⟨_, hcost, rfl⟩ := h
  exact ⟨hcost, fun _ => by simp only [Random.law, expect_pure]⟩

theorem Run.Yields.before {first : Run A} {second : A → Run B} {a : A} {d : Dist K B}
    (h : first.Yields a s) (h' : (second a).Follows d t) : (first.seq second).Follows d (s + t) :=
  (h.follows.seq (next := fun _ => d) fun _ ha => ha.of_pure ▸ h').congr
    (fun _ => by rw [expect_bind, expect_pure]) (Nat.le_refl _)

namespace Program

variable {x : Γ.Value} {a : α.Value} {P : Program Γ α}

theorem Computes.samples (h : P.Computes x a t) : P.Samples (K := K) x (pure a) t :=
  Run.Yields.follows h

theorem Samples.congr {d d' : Dist K α.Value} (h : P.Samples x d s)
    (hlaw : ∀ f, expect d f = expect d' f) (hle : s ≤ t) : P.Samples x d' t :=
  Run.Follows.congr h hlaw hle

theorem Samples.mono {d : Dist K α.Value} (h : P.Samples x d s) (hle : s ≤ t) : P.Samples x d t :=
  h.congr (fun _ => rfl) hle

theorem SamplesWithin.mono {P : Program Γ .bool} {d : Dist K Bool} {ν : K} {k : Nat}
    (h : P.SamplesWithin x d ν k s) (hle : s ≤ t) : P.SamplesWithin x d ν k t :=
  ⟨h.1, h.2.1.imp fun _ h => Nat.le_trans h hle, h.2.2⟩

/-- A sampler, called on an input that takes no draw. -/
theorem Computes.callSampler {routine : Program α β} {d : Dist K β.Value} (h : P.Computes x a s)
    (h' : routine.Samples a d t) : (Program.call P routine).Samples x d (s + t) :=
  Run.Yields.before h h'

/-- A routine, called on a fixed value and a random one. -/
theorem Computes.callWith {Q : Program Γ β} {routine : Program (α ⨯ β) γ} {d : Dist K β.Value}
    {next : β.Value → Dist K γ.Value} (h : P.Computes x a s) (hQ : Q.Samples x d t)
    (hroutine : ∀ b, d.Possible b → routine.Samples (a, b) (next b) u) :
    (Program.call (.pair P Q) routine).Samples x (d >>= next) (s + t + u) := by
  have both : (Program.pair P Q).Samples x (d >>= fun b => pure (a, b)) (s + t) :=
    Run.Yields.before h (Run.Follows.seq (t := 0) hQ fun b _ => (Run.yields_done (a, b) 0).follows)
  refine (Run.Follows.seq both (next := fun input => next input.2) fun input hinput => ?_).congr
    (fun _ => by simp only [expect_bind, expect_pure]) (Nat.le_refl _)
  obtain ⟨b, hb, hinput⟩ := hinput.of_bind
  exact hinput.of_pure ▸ hroutine b hb

/-- A uniform draw below a positive number. -/
theorem Computes.draw {largest : Program Γ .nat} {n : Nat} (h : largest.Computes x (n - 1) t)
    (hn : 0 < n) :
    (Program.draw largest).Samples (K := K) x (uniform (List.range n)) (t + (t + t)) := by
  obtain ⟨n, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  have hsize : Ty.nat.size n ≤ t := h.size_le
  have draws : Run.Follows (K := K) (.draw n fun r => Ty.nat.write r (Ty.nat.size n))
      (uniform (List.range (n + 1))) (t + t) :=
    ⟨fun r hr => Nat.add_le_add hsize (Nat.le_trans (Ty.size_nat_mono hr) hsize),
      fun f => by simp only [Random.law, Ty.write, expect_bind, expect_pure]⟩
  exact Run.Yields.before h draws

end Program

end Bayesicl
