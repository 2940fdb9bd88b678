import Bayesicl.Spec.Programs.Simulator

/-!
# The profile from a counter of version spaces

A circuit adds up the errors of a description. Its wires are further bits, from position $N$ on.
Gate $i$ is a rule that reads earlier positions, and its label is the value of wire $N + i$.
-/

namespace Bayesicl.Programs
open Ty Notation

/-- One gate for each example, which is 1 where the example is an error. -/
def errorGates : Program (list (rule ⨯ bool)) (list rule) := program% S =>
  [(reads, [¬entry = y | entry ← table]) | ((reads, table), y) ← S]

/-- The gates that add up the last $n$ wires, which start at `first`. `pairs` lists the numbers
below $\lceil n/2 \rceil$. Two wires of 0 pad the column and start the sum. Then a chain of full
adders takes in two wires each: first come all their sums, and then all their carries. -/
def columnGates : Program (nat ⨯ nat ⨯ list nat) (list rule) := program% (first, n, pairs) =>
  let inputs := [[first + 2 * i, first + 2 * i + 1, first + n + 1 + i] | i ← pairs];
  [([], [false]), ([], [false])] ++
    [(reads, [false, true, true, false, true, false, false, true]) | reads ← inputs] ++
    [(reads, [false, false, false, true, false, true, true, true]) | reads ← inputs]

/-- The numbers below $\lceil n/2 \rceil$, from those below $n$. -/
def lowerHalf : Program (list nat) (list nat) := program% column =>
  [i | i ← column, 2 * i + 1 ≤ length(column)]

/-- A circuit that is being built: its gates, its outputs, and the column of wires that is still to
be added up. The column is given as the position of its first wire, and the numbers below its
length. -/
abbrev partialCircuit : Ty := list rule ⨯ list nat ⨯ nat ⨯ list nat

/-- Adds up a column. Its last sum is the next output, and its carries are the next column. -/
def addColumn : Program partialCircuit partialCircuit := program% (gates, outputs, first, column) =>
  let pairs := lowerHalf(column);
  let lastSum := first + length(column) + 1 + length(pairs);
  (gates ++ columnGates(first, length(column), pairs), outputs ++ [lastSum], lastSum + 1, pairs)

/-- The gates of the circuit, and the wires that hold the bits of $e_S(w)$, lowest first. -/
def errorCircuit : Program context (list rule ⨯ list nat) := program% (positions, S) =>
  let (gates, outputs, _) :=
    for _ ← bitPlaces(S) from circuit := (errorGates(S), [], length(positions), indices(S)) do
      addColumn(circuit);
  (gates, outputs)

/-- The context which says that each wire has the value of its gate, and that the outputs
spell $j$. -/
def circuitContext : Program (list nat ⨯ (list rule ⨯ list nat) ⨯ nat) context :=
  program% (positions, (gates, outputs), j) =>
    (indices(positions ++ indices(gates)),
      [((reads ++ [length(positions) + i], table ++ [¬entry | entry ← table]), false)
          | ((reads, table), i) ← indexed(gates)] ++
        [(([wire], [false, true]), bit(j, place)) | (wire, place) ← indexed(outputs)])

/-- A context whose version space has one member for each description with $j$ errors. -/
def levelContext : Program (context ⨯ nat) context := program% ((positions, S), j) =>
  circuitContext(positions, errorCircuit(positions, S), j)

/-- The possible numbers of errors, $0, \dots, m$. -/
def levels : Program (list (rule ⨯ bool)) (list nat) := program% S =>
  indices([true] ++ [true | _ ← S])

/-- The profile of a context whose rules read no bit. Every description then makes the same number
of errors. -/
def constantProfile : Program context (list nat) := program% (positions, S) =>
  let e := length([y | (x, y) ← S, ¬label(x, 0) = y]);
  [if e = j then twoToLength(positions) else 0 | j ← levels(S)]

/-- Whether no rule reads a bit. -/
def readsNothing : Program context bool := program% (_, S) =>
  ¬any([1 ≤ length(reads) | ((reads, _), _) ← S])

/-- A program for the profile, from a counter of version spaces. -/
def profileByAdder (counter : Program context nat) : Program context (list nat) :=
  program% (positions, S) =>
    if readsNothing(positions, S) then constantProfile(positions, S)
    else [counter(levelContext((positions, S), j)) | j ← levels(S)]

end Bayesicl.Programs
