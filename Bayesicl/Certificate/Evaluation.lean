import Bayesicl.Spec.Locality

/-!
# The posterior, in a form that the kernel evaluates quickly

The kernel takes microseconds for a step of reduction, but does bitwise arithmetic on a number of
any length in one step. So a set of descriptions is a *mask*, a number whose bit $w$ says whether
$w$ belongs to it, and all $2^N$ descriptions meet each example at once.

Nothing here has to be trusted: `Certificate.sound` turns a passed check into a statement about
`Spec` alone.
-/

namespace Bayesicl.Certificate

variable {N : Nat}

/-- The bits that an input reads, and its truth table as a number. -/
abbrev Input (N : Nat) := List (Fin N) × Nat

/-- The input's rule: row $k$ of the table is the binary digit $k$ of the number. -/
def Input.rule (x : Input N) : Rule N := ⟨x.1, (List.range (2 ^ x.1.length)).map x.2.testBit⟩

/-- The mask of all $2^N$ descriptions. -/
def everything (N : Nat) : Nat := 2 ^ 2 ^ N - 1

/-- The mask of the descriptions of length $n$ whose bit $i$ is set. -/
def column (i : Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => if i = n then everything n <<< 2 ^ n else column i n ||| column i n <<< 2 ^ n

/-- The bits of `high` where `choice` is set, and those of `low` elsewhere. -/
def choose (choice low high : Nat) : Nat := low ^^^ (choice &&& (low ^^^ high))

/-- The descriptions that select a 1 in `table`, given the reads from last to first. Matching on
the table makes it a numeral, so the kernel's cache evaluates equal parts of it only once. -/
def lookUp : List (Fin N) → Nat → Nat
  | _, 0 => 0
  | [], table + 1 => cond ((table + 1).testBit 0) (everything N) 0
  | i :: earlier, table + 1 =>
    choose (column i N) (lookUp earlier ((table + 1) % 2 ^ 2 ^ earlier.length))
      (lookUp earlier ((table + 1) >>> 2 ^ earlier.length))

/-- The mask of the descriptions that give the input the label 1. -/
def positives (x : Input N) : Nat := lookUp x.1.reverse x.2

/-- Adds 1 to the counters of the descriptions in `carry`. Mask $k$ of the list holds the binary
digit $k$ of every counter. -/
def increment (carry : Nat) : List Nat → List Nat
  | [] => if carry = 0 then [] else [carry]
  | digit :: higher => (digit ^^^ carry) :: increment (digit &&& carry) higher

/-- The binary digits of every description's error count. -/
def errorDigits : Context (Input N) → List Nat
  | [] => []
  | (x, y) :: S => increment (positives x ^^^ cond y (everything N) 0) (errorDigits S)

/-- The descriptions in `mask` whose counter is $j$. -/
def withCount (mask j : Nat) : List Nat → Nat
  | [] => if j = 0 then mask else 0
  | digit :: higher =>
    withCount (if j % 2 = 1 then mask &&& digit else mask ^^^ (mask &&& digit)) (j / 2) higher

/-- The number with `teeth` ones, `gap` places apart. -/
def comb (gap teeth : Nat) : Nat := 2 ^ (gap * teeth) / (2 ^ gap - 1)

/-- How many descriptions a mask holds. The bits under a comb are digits in base $2^{N+2}$, and a
number is congruent to the sum of its digits. -/
def size (N mask : Nat) : Nat :=
  if mask = 0 then 0 else
    ((List.range (N + 2)).map fun shift =>
      (mask >>> shift &&& comb (N + 2) (2 ^ N / (N + 2) + 1)) % (2 ^ (N + 2) - 1)).sum

/-- The sum of the weights $\omega_S(w)$ over a mask. -/
def mass (η : Rat) (S : Context (Input N)) (mask : Nat) : Rat :=
  ∑ j ∈ List.range (S.length + 1),
    (size N (withCount (everything N) j (errorDigits S) &&& mask) : Rat) * noiseOdds η ^ j

/-- Whether $Z_S > 0$, and each row holds a query $x$, $p_S(x)$, $\hat p_S(x)$ and the Bayes
answer. -/
def check (η : Rat) (S : Context (Input N)) (answers : List (Input N × Rat × Rat × Bool)) :
    Bool :=
  0 < mass η S (everything N) && answers.all fun (x, p, pHat, y) =>
    mass η S (positives x) / mass η S (everything N) = p && η + (1 - 2 * η) * p = pHat &&
      decide (1 / 2 ≤ p) = y

end Bayesicl.Certificate
