import Bayesicl.Spec.Machine
import Bayesicl.Spec.Programs.Predictors

/-!
# A stack machine as a program

Each machine is translated into one program, which holds the machine's finite functions as tables.
Symbol $a$ is stored as $a + 1$, and so is label $a$. That leaves 0 for the top of an empty stack,
and for the label of a machine that has halted.
-/

namespace Bayesicl.Programs
open Ty Notation

variable {Γ α : Ty} {stacks symbols labels states : Nat}

/-- The stacks, each with its top first. -/
abbrev contents : Ty := list (list nat)

/-- A label, a state and the stacks. -/
abbrev snapshot : Ty := nat ⨯ nat ⨯ contents

/-- The list of these programs' results. -/
def listOf : List (Program Γ α) → Program Γ (list α)
  | [] => .nil
  | first :: rest => .prim (.pair first (listOf rest)) .cons

/-- A function of finitely many arguments, looked up in its table. -/
def lookup {n : Nat} (f : Fin n → Nat) : Program nat nat :=
  .prim (.pair (listOf (List.ofFn fun i => .number (f i))) (program% i => (i, 0))) .get

/-- A function of a state and of the top of a stack, looked up in its table. -/
def lookupTop (next : Fin states → Option (Fin symbols) → Fin states) :
    Program (nat ⨯ list nat) nat :=
  let row q := .number (next q none) :: List.ofFn fun a => .number (next q (some a))
  .bind (listOf (List.ofFn fun q => listOf (row q)))
    (program% (table, q, stack) => get(get(table, q, []), get(stack, 0, 0), 0))

/-- Stack $k$. -/
def stackAt (k : Nat) : Program contents (list nat) :=
  .bind (.number k) (program% (k, s) => get(s, k, []))

/-- The stacks, with new contents for stack $k$. -/
def replaceStack (k : Nat) : Program (contents ⨯ list nat) contents :=
  .bind (.number k) (program% (k, s, new) => [if i = k then new else old | (old, i) ← indexed(s)])

/-- Runs one block of the machine, from a state and the stacks. -/
def runBlock : Block stacks symbols labels states → Program (nat ⨯ contents) snapshot
  | .push k symbol rest => program% (q, s) =>
    runBlock[rest](q, replaceStack[k](s, cons(lookup[fun q => symbol q + 1](q), stackAt[k](s))))
  | .peek k next rest => program% (q, s) => runBlock[rest](lookupTop[next](q, stackAt[k](s)), s)
  | .pop k next rest => program% (q, s) =>
    runBlock[rest](lookupTop[next](q, stackAt[k](s)), replaceStack[k](s, drop(stackAt[k](s), 1)))
  | .change next rest => program% (q, s) => runBlock[rest](lookup[fun q => next q](q), s)
  | .branch test yes no => program% (q, s) =>
    if lookup[fun q => (test q).toNat](q) = 1 then runBlock[yes](q, s) else runBlock[no](q, s)
  | .jump label => program% (q, s) => (lookup[fun q => label q + 1](q), q, s)
  | .halt => program% (q, s) => (0, q, s)

/-- Runs one step of the machine if its current label is in the list, and otherwise changes
nothing. -/
def runLabels (M : Machine) : List (Fin M.labels) → Program snapshot snapshot
  | [] => program% now => now
  | label :: others =>
    .branch (.prim (.pair (program% (here, _) => here) (.number (label + 1))) .equal)
      (program% (_, rest) => runBlock[M.block label](rest))
      (runLabels M others)

/-- Runs one step of the machine for each entry of the list `fuel`, of which only the length
matters. -/
def runSteps (M : Machine) : Program (snapshot ⨯ list bool) snapshot :=
  let step := runLabels M (List.finRange M.labels)
  program% (start, fuel) => for _ ← fuel from now := start do step(now)

/-- The machine at its start on a word. -/
def startMachine (M : Machine) : Program (list bool) snapshot :=
  let word := .map (program% word => word)
    (.branch (program% (b, _) => b) (.number (M.write true + 1)) (.number (M.write false + 1)))
  .pair (.number (M.firstLabel + 1)) (.pair (.number M.firstState)
    (listOf (List.ofFn fun i => if i = M.input then word else .nil)))

/-- The bits on the output stack. -/
def readOutput (M : Machine) : Program snapshot (list bool) := program% (_, _, s) =>
  [lookup[fun a => (M.read a).toNat](a - 1) = 1 | a ← stackAt[M.output](s)]

/-- The output of a machine on a word, if it halts in fewer than $2^r$ steps, where $r$ is the
length of `rounds`. The rounds run $1, 2, 4, \dots$ steps, and do nothing once the machine has
halted. -/
def simulate (M : Machine) : Program (list bool ⨯ list bool) (list bool) :=
  program% (word, rounds) =>
    let (last, _) :=
      for _ ← rounds from ((label, rest), fuel) := (startMachine[M](word), [true]) do
        if label = 0 then ((label, rest), fuel)
        else (runSteps[M]((label, rest), fuel), fuel ++ fuel);
    readOutput[M](last)

/-- The positions $0, \dots, \lfloor \log n \rfloor$ of the bits of $n$, for a list of length
$n \ge 1$. -/
def bitPlaces : Program (list α) (list nat) := program% l =>
  [i | i ← indices(l), twoToLength(take(l, i)) ≤ length(l)]

/-- A longest clause. -/
def widestClause : Program (list (list (nat ⨯ bool))) (list (nat ⨯ bool)) := program% clauses =>
  for clause ← clauses from widest := [] do
    if length(widest) ≤ length(clause) then clause else widest

/-- The word of a formula, where $k$ is the length of the given clause. -/
def writeFormula : Program (formula ⨯ list (nat ⨯ bool)) (list bool) :=
  program% ((positions, clauses), widest) =>
    let places := bitPlaces(positions ++ positions);
    [true | _ ← widest] ++ [false] ++ [true | _ ← positions] ++ [false] ++
      [bit(get([2 * i + 1 + binary([b]) | (i, b) ← clause], j, 0), place)
        | clause ← clauses, j ← indices(widest), place ← places]

/-- A counter of formulas, from a machine that counts within $2^{CkM}$ steps. The word of a formula
has more than $kM$ bits, so a list of $C + 1$ copies of it gives `simulate` enough rounds. -/
def countByMachine (M : Machine) (C : Nat) : Program formula nat :=
  let copies : Program (list bool) (list (list bool)) := listOf (.replicate (C + 1) (.var .here))
  program% (positions, clauses) =>
    let word := writeFormula((positions, clauses), widestClause(clauses));
    binary(simulate[M](word, flatten(copies(word))))

end Bayesicl.Programs
