import Bayesicl.Spec.OrderedField

/-!
# Logarithms, entropy and divergence

The natural logarithm is given by two laws, which determine it on the positive reals. Entropy and
divergence are in bits.
-/

namespace Bayesicl

/-- A natural logarithm. Nothing is said of its values at `x ≤ 0`. -/
class Logarithm (K : Type) [OrderedField K] where
  /-- The natural logarithm. -/
  ln : K → K
  /-- It turns products into sums. -/
  ln_mul : ∀ {x y : K}, 0 < x → 0 < y → ln (x * y) = ln x + ln y
  /-- It lies below its tangent at 1. -/
  ln_le : ∀ {x : K}, 0 < x → ln x ≤ x - 1

export Logarithm (ln ln_mul ln_le)

variable {K : Type} [OrderedField K] [Logarithm K]

/-- The logarithm to base 2. -/
def log2 (x : K) : K := ln x / ln 2

/-- The binary entropy $H(p)$. A term $0 \log 0$ is 0, being a product with 0. -/
def binaryEntropy (p : K) : K := -(p * log2 p) - (1 - p) * log2 (1 - p)

/-- The divergence $\mathrm{KL}(\mathrm{Bern}(q) \| \mathrm{Bern}(p))$, for $0 < p < 1$ or $p = q$. -/
def binaryKL (q p : K) : K := q * log2 (q / p) + (1 - q) * log2 ((1 - q) / (1 - p))

end Bayesicl
