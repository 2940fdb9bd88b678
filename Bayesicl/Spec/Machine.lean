import Bayesicl.Spec.Complete
import Bayesicl.Spec.Formula

/-!
# Stack machines, and the counting theorem

`fact:vs`, and the profile at each fixed locality, are derived from one published theorem, about
counting the solutions of a formula on a deterministic machine with stacks. It is stated here and
used as a hypothesis. We have not built its proof. `docs/algorithms.md` compares the two statements.
-/

namespace Bayesicl

/-- What a machine does in one step: a bounded number of operations, and then a jump or a halt.
The parameters are how many stacks, symbols, labels and states there are. -/
inductive Block (stacks symbols labels states : Nat) where
  /-- Pushes a symbol that depends on the state. -/
  | push (stack : Fin stacks) (symbol : Fin states → Fin symbols)
      (rest : Block stacks symbols labels states)
  /-- Changes the state by the top of a stack, which is `none` if the stack is empty. -/
  | peek (stack : Fin stacks) (next : Fin states → Option (Fin symbols) → Fin states)
      (rest : Block stacks symbols labels states)
  /-- The same, and removes the top if there is one. -/
  | pop (stack : Fin stacks) (next : Fin states → Option (Fin symbols) → Fin states)
      (rest : Block stacks symbols labels states)
  /-- Changes the state. -/
  | change (next : Fin states → Fin states) (rest : Block stacks symbols labels states)
  /-- Goes on with one of two blocks, by a test of the state. -/
  | branch (test : Fin states → Bool) (yes no : Block stacks symbols labels states)
  /-- Ends the step, and names the block of the next one. -/
  | jump (label : Fin states → Fin labels)
  /-- Ends the step and the run. -/
  | halt

/-- A machine between two steps. -/
structure Snapshot (stacks symbols labels states : Nat) where
  /-- The label of the next block, or `none` once the machine has halted. -/
  label : Option (Fin labels)
  /-- The state. -/
  state : Fin states
  /-- What each stack holds, with its top first. -/
  contents : Fin stacks → List (Fin symbols)

/-- Where a block leads, from a state `q` and the contents `s` of the stacks. -/
def Block.run {stacks symbols labels states : Nat} (q : Fin states)
    (s : Fin stacks → List (Fin symbols)) :
    Block stacks symbols labels states → Snapshot stacks symbols labels states
  | push k symbol rest => rest.run q fun i => if i = k then symbol q :: s i else s i
  | peek k next rest => rest.run (next q (s k).head?) s
  | pop k next rest => rest.run (next q (s k).head?) fun i => if i = k then (s i).tail else s i
  | change next rest => rest.run (next q) s
  | branch test yes no => if test q then yes.run q s else no.run q s
  | jump label => ⟨some (label q), q, s⟩
  | halt => ⟨none, q, s⟩

/-- A deterministic machine with finitely many stacks, symbols, labelled blocks and states. -/
structure Machine where
  /-- How many there are of each. -/
  (stacks symbols labels states : Nat)
  /-- The program. -/
  block : Fin labels → Block stacks symbols labels states
  /-- The label of the first block. -/
  firstLabel : Fin labels
  /-- The state at the start. -/
  firstState : Fin states
  /-- The stacks of the input and of the output, which may be the same. -/
  (input output : Fin stacks)
  /-- The symbol for a bit of the input. -/
  write : Bool → Fin symbols
  /-- The bit for a symbol of the output. -/
  read : Fin symbols → Bool

/-- The machine after some steps. It starts with the word on its input stack, first bit on top,
and with the other stacks empty. Once it has halted, nothing changes. -/
def Machine.after (M : Machine) (word : List Bool) :
    (steps : Nat) → Snapshot M.stacks M.symbols M.labels M.states
  | 0 => ⟨some M.firstLabel, M.firstState, fun i => if i = M.input then word.map M.write else []⟩
  | steps + 1 =>
    let last := M.after word steps
    match last.label with
    | some label => (M.block label).run last.state last.contents
    | none => last

/-- On this word, the machine halts within `steps` steps with the answer on its output stack, first
bit on top. Nothing is asked of its last state, nor of its other stacks. -/
def Machine.Outputs (M : Machine) (word answer : List Bool) (steps : Nat) : Prop :=
  (M.after word steps).label = none ∧ ((M.after word steps).contents M.output).map M.read = answer

/-- The lowest `width` bits of a number, lowest first. -/
def lowBits (width number : Nat) : List Bool := (List.range width).map number.testBit

/-- A $k$-CNF on $n$ variables as a word: $1^k 0 1^n 0$, and then $k$ numbers for each clause, of
$\lfloor \log 2n \rfloor + 1$ bits each. They are $2i + 1$ for the literal $\neg x_i$, $2i + 2$ for
$x_i$, and 0 past the end of the clause. -/
def formulaWord (k n : Nat) (Γ : Formula) : List Bool :=
  List.replicate k true ++ [false] ++ List.replicate n true ++ [false] ++
    Γ.flatMap fun clause => (List.range k).flatMap fun place =>
      lowBits ((2 * n).log2 + 1) ((clause.map fun (i, b) => 2 * i + 1 + b.toNat).getD place 0)

/-- `thm:counting`: the counting theorem. One machine and one constant $C$ serve every $k$-CNF in
normal form: $k \ge 1$, $n \ge 4$ variables that all occur, and $M \ge 2$ clauses of which none is
repeated. The machine writes the number of solutions in $n + 1$ bits, within
$2^{C \min\{kM / \sqrt{\log M},\ k^2 n \log\log n / \sqrt{\log n}\}}$ steps. -/
def CountingTheorem (K : Type) [OrderedField K] [Logarithm K] : Prop :=
  ∃ (machine : Machine) (C : Nat), ∀ (k n : Nat) (Γ : Formula), IsNormalForm k n Γ →
    let byClauses : K := k * Γ.length / sqrt (log2 (Γ.length : K))
    let byVariables : K := (k : K) ^ 2 * n * log2 (log2 (n : K)) / sqrt (log2 (n : K))
    ∃ steps : Nat, (steps : K) ≤ exp2 (C * min byClauses byVariables) ∧
      machine.Outputs (formulaWord k n Γ) (lowBits (n + 1) (modelCount n Γ)) steps

end Bayesicl
