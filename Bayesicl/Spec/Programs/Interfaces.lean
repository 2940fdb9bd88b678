import Bayesicl.Spec.Counting
import Bayesicl.Spec.Formula
import Bayesicl.Spec.Programs.Language
import Bayesicl.Spec.Sampling

/-!
# Inputs, and what counters and samplers must do

A time `T` is a bound on what the interpreter charges, so a program cannot declare its own time. One
program serves every $\kappa$, $N$ and $m$.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α β : Ty}

/-- The program gives the result `y` on the input `x`, with no draw, at a cost of at most `t`. -/
def Program.Computes (P : Program α β) (x : α.Value) (y : β.Value) (t : Nat) : Prop :=
  ∃ cost ≤ t, P.run x = .done (y, cost)

/-- The program gives the number `p`, as a numerator and a positive denominator. -/
def Program.ComputesFraction (P : Program α (.nat ⨯ .nat)) (x : α.Value) (p : K) (t : Nat) : Prop :=
  ∃ numerator denominator : Nat, P.Computes x (numerator, denominator) t ∧
    0 < denominator ∧ (numerator : K) / denominator = p

/-- The result of the program has the law `d`, and it costs at most `t` whatever is drawn. -/
def Program.Samples (P : Program α β) (x : α.Value) (d : Dist K β.Value) (t : Nat) : Prop :=
  (P.run x).Always (fun (_, cost) => cost ≤ t) ∧
    ∀ f, 𝔼[(y, _) ← (P.run x).law K; f y] = expect d f

/-- The program draws just $k$ fair bits, and costs at most `t` whatever they are. The law of its
answer is within statistical distance $\nu$ of `d`. -/
def Program.SamplesWithin (P : Program α .bool) (x : α.Value) (d : Dist K Bool) (ν : K)
    (k t : Nat) : Prop :=
  (P.run x).DrawsOnlyBits k ∧ (P.run x).Always (fun (_, cost) => cost ≤ t) ∧
    WithinDistance (do pure (← (P.run x).law K).1) d ν

/-- A context $S$ of a $\kappa$-local class on $N$ bits. -/
structure LocalContext where
  /-- The most bits that an input reads. -/
  κ : Nat
  /-- The length of a description. -/
  N : Nat
  /-- The inputs. -/
  X : Type
  /-- The rule of each input. -/
  rule : X → Rule N
  /-- The class is $\kappa$-local. -/
  isLocal : ∀ x, (rule x).IsLocal κ
  /-- The examples. -/
  S : Context X

/-- The class that the rules of the context define. -/
abbrev LocalContext.h (c : LocalContext) : Class c.N c.X := localClass c.rule

/-- The number of examples. -/
abbrev LocalContext.m (c : LocalContext) : Nat := c.S.length

/-- A rule is given as the positions that it reads, and its table. -/
abbrev Ty.rule : Ty := list nat ⨯ list bool

/-- A context is given as the positions $0, \dots, N-1$, and each example's rule and label. -/
abbrev Ty.context : Ty := list nat ⨯ list (rule ⨯ bool)

/-- A question is a context and the rule of the query. -/
abbrev Ty.question : Ty := context ⨯ rule

/-- A noisy question also has the $a$ and $b$ of $\eta = a/b$. -/
abbrev Ty.noisyQuestion : Ty := question ⨯ nat ⨯ nat

/-- A formula is given as the variables $0, \dots, N-1$, and the clauses. -/
abbrev Ty.formula : Ty := list nat ⨯ list (list (nat ⨯ bool))

/-- A rule as a value of the language. -/
def Rule.encode {N : Nat} (r : Rule N) : Ty.rule.Value := (r.reads.map Fin.val, r.table)

/-- A context as a value of the language. -/
def LocalContext.encode (c : LocalContext) : Ty.context.Value :=
  (List.range c.N, c.S.map fun (x, y) => ((c.rule x).encode, y))

/-- A context and a query as a value of the language. -/
def LocalContext.ask (c : LocalContext) (x : c.X) : Ty.question.Value :=
  (c.encode, (c.rule x).encode)

/-- A time bound, as a function of $\kappa$, $N$ and $m$. -/
abbrev Time := (κ N m : Nat) → Nat

/-- The program finds $|\mathrm{VS}(S)|$ in time `T`. -/
def IsVersionCounter (counter : Program .context .nat) (T : Time) : Prop :=
  ∀ c : LocalContext, counter.Computes c.encode (versionSpace c.h c.S).length (T c.κ c.N c.m)

/-- The program lists the coefficients $c_0, \dots, c_m$ of $E_S$ in time `T`. -/
def IsProfiler (profiler : Program .context (.list .nat)) (T : Time) : Prop :=
  ∀ c : LocalContext,
    profiler.Computes c.encode ((List.range (c.m + 1)).map (profile c.h c.S)) (T c.κ c.N c.m)

variable (K)

/-- The program draws a uniform member of $\mathrm{VS}(S)$, if there is one, in time `T`. Bit $i$
of the number that it returns is $w_i$. -/
def IsVersionSampler (sampler : Program .context .nat) (T : Time) : Prop :=
  ∀ c : LocalContext, versionSpace c.h c.S ≠ [] →
    sampler.Samples (K := K) c.encode (uniform ((versionSpace c.h c.S).map BitVec.toNat))
      (T c.κ c.N c.m)

/-- The program draws a uniform description with $j$ errors, if there is one, in time `T`. -/
def IsLevelSampler (sampler : Program (.context ⨯ .nat) .nat) (T : Time) : Prop :=
  ∀ (c : LocalContext) (j : Nat), 0 < profile c.h c.S j →
    sampler.Samples (K := K) (c.encode, j)
      (uniform (((descriptions c.N).filter fun w => errors c.h c.S w = j).map BitVec.toNat))
      (T c.κ c.N c.m)

/-- The program counts the solutions of each $\kappa$-CNF in normal form, with $N$ variables and
$M$ clauses, in time `T N M`. Nothing is asked of it on any other input. -/
def IsModelCounter (counter : Program .formula .nat) (κ : Nat) (T : (N M : Nat) → Nat) : Prop :=
  ∀ N Γ, IsNormalForm κ N Γ → counter.Computes (List.range N, Γ) (modelCount N Γ) (T N Γ.length)

/-- More variables or more clauses never take less time. -/
def IsNondecreasing (T : (N M : Nat) → Nat) : Prop :=
  ∀ N M N' M', N ≤ N' → M ≤ M' → T N M ≤ T N' M'

end Bayesicl
