import Bayesicl.Spec.Programs.Reduction
import Bayesicl.Spec.Programs.Times

/-! # The steps of `cor:fromcount` -/

namespace Bayesicl.Claims.FromCount
open Programs

/-- For $S$ and for $S^+$, the version space has as many members as the formula $\Gamma$ of that
context has solutions. It is a $\kappa$-CNF on $N$ variables with at most $(m+1) 2^\kappa$ clauses,
and a program writes it down at a cost of at most $90 (N+m+3)^3 2^\kappa$. -/
def Step1 : Prop :=
  ∀ (c : LocalContext) (x : c.X),
    ∀ S ∈ [c.S, withPositive c.S x],
      let Γ := contextFormula c.rule S
      modelCount c.N Γ = (versionSpace c.h S).length ∧ IsCNF c.κ c.N Γ ∧
        Γ.length ≤ (c.m + 1) * 2 ^ c.κ ∧
        buildFormula.Computes (List.range c.N, S.map fun (x, y) => ((c.rule x).encode, y))
          (List.range c.N, Γ) (formulaTime c.κ c.N (c.m + 1))

/-- Let a program count the solutions of $\kappa$-CNFs in normal form, in a time $T(N, M)$ that
never falls as the variables $N$ or the clauses $M$ grow. Then without noise, and where $Z_S > 0$,
$p_S(x)$ costs at most $2\,T(N, (m+1) 2^\kappa) + 40000 (N+m+2)^4 2^\kappa$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] (c : LocalContext) (x : c.X) {counter : Program .formula .nat}
      {T : (N M : Nat) → Nat},
    IsModelCounter counter c.κ T → IsNondecreasing T → 0 < totalWeight c.h (0 : K) c.S →
    (countBoth (countVersions counter)).ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x)
      (fromCountTime T c.κ c.N c.m)

end Bayesicl.Claims.FromCount
