/-!
# Rational enclosures of logarithms

Logarithms, entropy and divergence to any number of bits, in integer arithmetic. Each enclosure is
proved to contain the real value (`Oracle/Enclosure/LogarithmSound.lean`), so nobody has to check the
method.
-/

namespace Bayesicl

/-- Two rationals, between which a real number lies. -/
structure Enclosure where
  /-- At most the number. -/
  lower : Rat
  /-- At least the number. -/
  upper : Rat

/-- The numbers within $2^{-\mathrm{precision}}$ of `centre`. -/
def Enclosure.around (precision : Nat) (centre : Rat) : Enclosure :=
  ⟨centre - 1 / 2 ^ precision, centre + 1 / 2 ^ precision⟩

/-- About $2^k \log_2 n$, from below: the length of $n^{2^k}$, keeping only the leading bits before
each squaring. -/
def scaledLog2 (kept : Nat) : (k n : Nat) → Nat
  | 0, n => n.log2
  | k + 1, n =>
    let dropped := n.log2 - kept
    let leading := n >>> dropped
    dropped <<< (k + 1) + scaledLog2 kept k (leading * leading)

/-- $\log_2 x$ to within $2^{-\mathrm{precision}}$, for $x > 0$. -/
def approxLog2 (precision : Nat) (x : Rat) : Rat :=
  let scaled (n : Nat) : Rat := scaledLog2 (precision + 3) (precision + 1) n
  (scaled x.num.natAbs - scaled x.den) / 2 ^ (precision + 1)

/-- $\ln x$ to within $2^{-\mathrm{precision}}$, for $x > 0$. The divisor approximates $1 / \ln 2$
by the slope of $\log_2$ at 1, and the more closely the larger $|\log_2 x|$ can be. -/
def approxLn (precision : Nat) (x : Rat) : Rat :=
  let bits := precision + (x.num.natAbs.log2 + x.den.log2 + 1).log2 + 5
  approxLog2 bits x / (approxLog2 (bits + bits) (1 + 1 / 2 ^ bits) * 2 ^ bits)

/-- Encloses $\ln x$, for $x > 0$. -/
def encloseLn (precision : Nat) (x : Rat) : Enclosure := .around precision (approxLn precision x)

/-- Encloses $\log_2 x$, for $x > 0$. -/
def encloseLog2 (precision : Nat) (x : Rat) : Enclosure :=
  .around precision (approxLog2 precision x)

/-- Encloses $H(p)$, for $0 \le p \le 1$. -/
def encloseBinaryEntropy (precision : Nat) (p : Rat) : Enclosure :=
  .around precision (-(p * approxLog2 precision p) - (1 - p) * approxLog2 precision (1 - p))

/-- Encloses $\mathrm{KL}(\mathrm{Bern}(q) \| \mathrm{Bern}(p))$, for $0 \le q \le 1$ and
$0 < p < 1$. -/
def encloseBinaryKL (precision : Nat) (q p : Rat) : Enclosure :=
  .around precision
    (q * approxLog2 precision (q / p) + (1 - q) * approxLog2 precision ((1 - q) / (1 - p)))

end Bayesicl
