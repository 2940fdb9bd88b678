import Bayesicl.Spec.Programs.Interfaces
import Bayesicl.Spec.Programs.Notation

/-!
# The programs of `thm:bayesalg`

Each predictor is built around a counter or a sampler, which is a program too. A probability is
returned as a numerator and a denominator.
-/

namespace Bayesicl.Programs
open Ty Notation

variable {α : Ty}

/-- $2^n$, for a list of length $n$. -/
def twoToLength : Program (list α) nat := program% l => binary([false | _ ← l] ++ [true])

/-- $0, \dots, n-1$, for a list of length $n$. -/
def indices : Program (list α) (list nat) := program% l => [i | (_, i) ← indexed(l)]

/-- $h_w(x)$, from the rule of $x$. -/
def label : Program (rule ⨯ nat) bool := program% ((reads, table), w) =>
  get(table, binary([bit(w, i) | i ← reads]), false)

/-- The context $S^+$. -/
def extend : Program question context := program% ((positions, S), x) =>
  (positions, S ++ [(x, true)])

/-- The results of a counter on $S^+$ and on $S$. With a counter of version spaces, this is the
fraction $p_S(x)$ at $\eta = 0$. -/
def countBoth (counter : Program context α) : Program question (α ⨯ α) := program% (S, x) =>
  (counter(extend(S, x)), counter(S))

/-- Whether a fraction is at least $1/2$. -/
def atLeastHalf : Program (nat ⨯ nat) bool := program% (numerator, denominator) =>
  denominator ≤ 2 * numerator

/-- The Bayes predictor, from a program for $p_S(x)$. -/
def bayesFrom (mean : Program α (nat ⨯ nat)) : Program α bool := program% input =>
  atLeastHalf(mean(input))

/-- The Gibbs predictor without noise, from a sampler of the version space. -/
def noiselessGibbs (sampler : Program context nat) : Program question bool := program% (S, x) =>
  label(x, sampler(S))

/-- The counts $a_j$, from the profiles $c^+$ and $c$: $a_j = c^+_j - b_{j-1}$ and
$b_j = c_j - a_j$. -/
def recoverPositives : Program (list nat ⨯ list nat) (list nat) := program% profiles =>
  let levels := zip(profiles);
  [here - (for (cPlus, c) ← take(levels, j) from b := 0 do c - (cPlus - b))
    | ((here, _), j) ← indexed(levels)]

/-- The integers $c_j a^j (b-a)^{m-j}$, from $c_0, \dots, c_m$ and $\eta = a/b$. -/
def levelWeights : Program (list nat ⨯ nat ⨯ nat) (list nat) := program% (counts, a, b) =>
  [c * product([a | _ ← take(counts, j)]) * product([b - a | _ ← drop(counts, j + 1)])
    | (c, j) ← indexed(counts)]

/-- The fraction $p_S(x)$, from the profiles $c^+$ and $c$ and the noise rate. -/
def profileQuotient : Program ((list nat ⨯ list nat) ⨯ nat ⨯ nat) (nat ⨯ nat) :=
  program% ((cPlus, c), noise) =>
    (sum(levelWeights(recoverPositives(cPlus, c), noise)), sum(levelWeights(c, noise)))

/-- The fraction $p_S(x)$ with noise, from a program for the profile. -/
def noisyMean (profiler : Program context (list nat)) : Program noisyQuestion (nat ⨯ nat) :=
  program% (asked, noise) => profileQuotient(countBoth[profiler](asked), noise)

/-- The index of the weight in which $r$ falls, when the weights are laid end to end. -/
def locateLevel : Program (list nat ⨯ nat) nat := program% (weights, r) =>
  length([j | j ← indices(weights), sum(take(weights, j + 1)) ≤ r])

/-- An index, drawn with probability proportional to its weight. -/
def drawLevel : Program (list nat) nat := program% weights =>
  locateLevel(weights, draw(sum(weights) - 1))

/-- A draw from $\pi_S$ with noise: a level $j$ with weight $c_j \mu^j$, then a uniform member. -/
def drawPosterior (profiler : Program context (list nat)) (sampler : Program (context ⨯ nat) nat) :
    Program (context ⨯ nat ⨯ nat) nat := program% (S, noise) =>
  sampler(S, drawLevel(levelWeights(profiler(S), noise)))

/-- The Gibbs predictor with noise, from a program that draws from $\pi_S$. -/
def noisyGibbs (sampler : Program (context ⨯ nat ⨯ nat) nat) : Program noisyQuestion bool :=
  program% ((S, x), noise) => label(x, sampler(S, noise))

/-- The Gibbs answer up to an error of $2^{-k}$, from $k$ fair bits and a program for $p_S(x)$.
The precision $k$ is given as a list of that length. -/
def fairBitGibbs (mean : Program α (nat ⨯ nat)) : Program (α ⨯ list bool) bool :=
  program% (input, precision) =>
    let (numerator, denominator) := mean(input);
    let scale := twoToLength(precision);
    draw(scale - 1) * denominator + 1 ≤ numerator * scale

end Bayesicl.Programs
