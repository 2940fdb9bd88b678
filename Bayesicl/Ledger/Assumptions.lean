import Bayesicl.Ledger.Claims

/-!
# What a statement assumes

A hypothesis is no axiom, so the audit cannot see it. A statement is conditional if it

* reaches a cited fact, through any number of definitions;
* has two of the conditions that make up a cited fact as hypotheses, such as "the program counts in
  time T" and "T is subexponential";
* has a hypothesis that names a claim which is not part of the paper's `setting`;
* has a hypothesis that constrains none of its variables, and so is a theorem taken on trust; or
* has its own conclusion as a hypothesis.

A statement that concludes "there are programs for which this cited fact holds" derives that fact,
and does not assume it.
-/

namespace Bayesicl.Ledger
open Lean Meta

variable (catalogue : Catalogue)

/-- The labels of the cited facts that `names` reach. -/
def factsReached (env : Environment) (names : Array Name) : Array String :=
  let reached := Id.run (reach names (pure <| ingredients env ·))
  (catalogue.citedFacts.filter (reached.contains ·.name)).map (·.label) |>.toArray

/-- Calls `visit` with each variable and hypothesis that a claim introduces, and with what it
concludes from it. Goes on inside conjunctions, existentials and our own definitions. -/
partial def forPremises (claim : Expr) (visit : Expr → Expr → MetaM Unit) : MetaM Unit := do
  forallTelescope (← whnfCore claim) fun premises conclusion => do
    for premise in premises do visit (← inferType premise) conclusion
    let env ← getEnv
    let conclusion ← whnfCore conclusion
    let .const head levels := conclusion.getAppFn | return
    let arguments := conclusion.getAppArgs
    if head == ``And || head == ``Or then
      arguments.forM (forPremises · visit)
    else if head == ``Exists then
      lambdaTelescope arguments[1]! fun _ body => forPremises body visit
    else if isDefinedByUs env head && (factLabel? catalogue head).isNone then
      if isStructure env head then
        let constructor := mkAppN (.const (getStructureCtor env head).name levels) arguments
        forallTelescope (← inferType constructor) fun fields _ =>
          fields.forM fun field => do forPremises (← inferType field) visit
      -- Unfolding a predicate on a program's run must not start to evaluate the program.
      else if let some body ← withReducible (unfoldDefinition? conclusion true) then
        forPremises body visit

/-- Whether a constant is a predicate, or a type whose values carry proofs. -/
def makesClaim (info : ConstantInfo) : MetaM Bool := do
  if ← forallTelescopeReducing info.type fun _ sort => pure sort.isProp then return true
  let .inductInfo type := info | return false
  type.ctors.anyM fun constructor => do
    forallTelescope (← getConstInfo constructor).type fun fields _ => fields.anyM isProof

/-- The claims named in a premise that are neither in the setting nor cited facts. A wrapper
around a cited fact is opened, and so is a type of data. -/
def unlistedClaims (premise : Expr) : MetaM (Array Name) := do
  let env ← getEnv
  let isListed name := catalogue.setting.contains name || (factLabel? catalogue name).isSome
  let isUnlisted name := do
    return !isListed name && (← makesClaim (← getConstInfo name))
      && (factsReached catalogue env #[name]).isEmpty
  let reached ← reach (ourConstants env premise) fun name => do
    let info ← getConstInfo name
    let opens := info.isCtor || (← isTypeFormerType info.type)
    return if opens && !isListed name && !(← isUnlisted name) then ingredients env name else #[]
  reached.filterM isUnlisted

/-- Whether a hypothesis speaks of a variable other than a type or an instance. -/
def constrainsVariable (hypothesis : Expr) : MetaM Bool :=
  (collectFVars {} hypothesis).fvarIds.anyM fun id => do
    let type ← id.getType
    return !type.isSort && (← isClass? type).isNone

/-- The label of a cited fact that `proposition` is, if its arguments are distinct variables. -/
def factNamed (proposition : Expr) : Option String := do
  let arguments := proposition.getAppArgs.toList
  guard (arguments.all (·.isFVar) && arguments.eraseDups == arguments)
  factLabel? catalogue (← proposition.getAppFn.constName?)

/-- The label of the cited fact that `conclusion` is, with nothing but `∃` before it. -/
partial def factConcluded (conclusion : Expr) : MetaM (Option String) := do
  let_expr Exists _ body := conclusion | return factNamed catalogue conclusion
  lambdaTelescope body fun _ rest => factConcluded rest

/-- What stands between a statement and its conclusion. -/
structure Premises where
  /-- Every hypothesis, as Lean prints it. -/
  hypotheses : Array String := #[]
  /-- The cited facts by their labels, then whatever else is taken on trust. -/
  assumes : Array String := #[]
  /-- The cited fact that the statement concludes for every field, from other cited facts alone. -/
  derives : Option String := none

/-- The cited facts that a statement reaches, other than the one that it derives. -/
def factsOf (statement : Expr) : MetaM Premises := forallTelescope statement fun given claim => do
  let env ← getEnv
  let types ← given.mapM (inferType ·)
  let facts := types.filter (factNamed catalogue · |>.isSome)
  let isGeneral ← (given.zip types).allM fun (premise, type) => do
    return facts.contains type || (← isClass? type).any catalogue.setting.contains
      || facts.any (·.getAppArgs.contains premise)
  let derives := (← factConcluded catalogue claim).filter fun _ => isGeneral
  let read := if derives.isSome then types else #[statement]
  return { assumes := factsReached catalogue env (read.flatMap (ourConstants env)), derives }

/-- The labels of the cited facts of which at least two parts are among these conditions. Each part
may belong to the setting, while together they say what nobody has proved. -/
def factsSpeltOut (env : Environment) (conditions : Array Name) : List String :=
  catalogue.citedFacts.filterMap fun { name, label, .. } => do
    let parts := conjuncts (← (← env.find? name).value?).getLambdaBody
    guard (2 ≤ parts.countP (·.getAppFn.constName?.any conditions.contains))
    return label

/-- The hypotheses of a statement, and what it assumes. -/
def premisesOf (statement : Expr) : MetaM Premises := do
  let env ← getEnv
  let found ← IO.mkRef (← factsOf catalogue statement)
  let conditions ← IO.mkRef #[]
  let add (list : Array String) text := if list.contains text then list else list.push text
  forPremises catalogue statement fun premise conclusion => do
    conditions.modify (· ++ ourConstants env premise)
    let mut trusted := (← unlistedClaims catalogue premise).map toString
    if (← isProp premise) && (← isClass? premise).all (!catalogue.setting.contains ·) then
      let text := (← ppExpr premise).pretty (width := 10000)
      found.modify fun p => { p with hypotheses := add p.hypotheses text }
      let isNamed := !trusted.isEmpty ||
        !(factsReached catalogue env (ourConstants env premise)).isEmpty
      if !isNamed && (premise == conclusion || !(← constrainsVariable premise)) then
        trusted := #[text]
    found.modify fun p => { p with assumes := trusted.foldl add p.assumes }
  let speltOut := factsSpeltOut catalogue env (← conditions.get)
  return { ← found.get with assumes := speltOut.foldl add (← found.get).assumes }

end Bayesicl.Ledger
