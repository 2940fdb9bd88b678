import Bayesicl.Spec.Programs.Predictors

/-!
# Sampling by counting

Draw a rank once, and find the description of that rank bit by bit, the highest bit first. Bits are
fixed by rewriting the tables, so a counter is only asked about contexts with the same $\kappa$, $N$
and $m$.
-/

namespace Bayesicl.Programs
open Ty Notation

/-- The context in which each table ignores the bits from position $p$ on, and takes them from the
number `high`. -/
def fixHighBits : Program (context ⨯ nat ⨯ nat) context := program% ((positions, S), p, high) =>
  (positions,
    [((reads,
      [get(table,
        binary([if p ≤ i then bit(high, i - p) else bit(row, k) | (i, k) ← indexed(reads)]), false)
        | row ← indices(table)]), y)
      | ((reads, table), y) ← S])

/-- The description at position `rank`, from 0, among those with $j$ errors in increasing order.
`count` gives their number in a context. Once the tables ignore a bit, `count` sees each description
twice, so the rank is doubled for each bit that is fixed. -/
def unrank (count : Program (context ⨯ nat) nat) : Program ((context ⨯ nat) ⨯ nat) nat :=
  program% (((positions, S), j), rank) =>
    let (w, _) := for k ← positions from (high, r) := (0, rank) do
      let withZero := count(fixHighBits((positions, S), length(positions) - (k + 1), 2 * high), j);
      if withZero ≤ 2 * r then (2 * high + 1, 2 * r - withZero) else (2 * high, 2 * r);
    w

/-- A uniform description with $j$ errors. -/
def drawByRank (count : Program (context ⨯ nat) nat) : Program (context ⨯ nat) nat :=
  program% input => unrank[count](input, draw(count(input) - 1))

/-- How many descriptions make no error. It ignores $j$, and takes it only to suit `drawByRank`. -/
def countAtZero (counter : Program context nat) : Program (context ⨯ nat) nat :=
  program% (S, _) => counter(S)

/-- How many descriptions make $j$ errors. -/
def countAtLevel (profiler : Program context (list nat)) : Program (context ⨯ nat) nat :=
  program% (S, j) => get(profiler(S), j, 0)

/-- A sampler of version spaces, from a counter of them. -/
def versionSampler (counter : Program context nat) : Program context nat :=
  program% S => drawByRank[countAtZero counter](S, 0)

/-- A sampler of the descriptions with $j$ errors, from a program for the profile. -/
def levelSampler (profiler : Program context (list nat)) : Program (context ⨯ nat) nat :=
  drawByRank (countAtLevel profiler)

end Bayesicl.Programs
