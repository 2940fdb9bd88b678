import Bayesicl.Spec.Programs.Predictors

/-!
# Counters and samplers by enumeration

These programs show that each kind of counter and sampler in `Interfaces.lean` exists. They try all
$2^N$ descriptions, so they are correct and slow.
-/

namespace Bayesicl.Programs
open Ty Notation

/-- A list of length $2^n$, for a list of length $n$. -/
def doublings : Program (list nat) (list bool) := program% positions =>
  for _ ← positions from l := [true] do l ++ l

/-- The numbers below $2^N$, from the $N$ positions. -/
def allDescriptions : Program (list nat) (list nat) := program% positions =>
  indices(doublings(positions))

/-- Those of the candidates that make $j$ errors. -/
def withErrors : Program (list nat ⨯ list (rule ⨯ bool) ⨯ nat) (list nat) :=
  program% (candidates, S, j) =>
    [w | w ← candidates, length([y | (x, y) ← S, ¬label(x, w) = y]) = j]

/-- How many of the candidates make $0, 1, \dots, m$ errors. -/
def countLevels : Program (list nat ⨯ list (rule ⨯ bool)) (list nat) :=
  program% (candidates, S) =>
    [length(withErrors(candidates, S, j)) | j ← indices([true] ++ [true | _ ← S])]

/-- How many of the candidates satisfy every clause. -/
def countSolutions : Program formula nat := program% (candidates, clauses) =>
  length([w | w ← candidates, ¬any([¬any([bit(w, i) = b | (i, b) ← clause]) | clause ← clauses])])

/-- The entry of a list at an index. -/
def entryAt : Program (list nat ⨯ nat) nat := program% (l, i) => get(l, i, 0)

/-- A uniform entry of a list. -/
def drawEntry : Program (list nat) nat := program% l => entryAt(l, draw(length(l) - 1))

/-- The descriptions with $j$ errors. -/
def listLevel : Program (context ⨯ nat) (list nat) := program% ((positions, S), j) =>
  withErrors(allDescriptions(positions), S, j)

/-- A counter of version spaces. -/
def enumerateVersions : Program context nat := program% S => length(listLevel(S, 0))

/-- A program for the profile. -/
def enumerateProfile : Program context (list nat) := program% (positions, S) =>
  countLevels(allDescriptions(positions), S)

/-- A sampler of the descriptions with $j$ errors. -/
def sampleLevel : Program (context ⨯ nat) nat := program% input => drawEntry(listLevel(input))

/-- A sampler of version spaces. -/
def sampleVersion : Program context nat := program% S => sampleLevel(S, 0)

/-- A counter of the solutions of a formula. -/
def enumerateModels : Program formula nat := program% (positions, clauses) =>
  countSolutions(allDescriptions(positions), clauses)

end Bayesicl.Programs
