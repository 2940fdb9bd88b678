-- A certificate written by `bayesicl predict`.
-- To check it: bayesicl verify --certificate FILE
import Bayesicl.Certificate.Sound

open Bayesicl

set_option maxRecDepth 100000
set_option maxHeartbeats 0

-- An input is the bits that it reads and its truth table, whose row k is the binary digit k
-- counted from the right.
abbrev X := List (Fin 3) × Nat

def h : Class 3 X :=
  localClass fun (reads, table) => ⟨reads, (List.range (2 ^ reads.length)).map table.testBit⟩

-- "a"
def x0 : X := ([0, 1], 0b1110)
-- "b"
def x1 : X := ([2, 0], 0b0010)
-- "never η"
def x2 : X := ([], 0b1)

def η : Rat := 1/10

def S : Context X := [
  (x0, true),
  (x1, false),
  (x2, true),
  (x0, false)]

-- Each row holds a query x, then p_S(x), the predictive probability, and the Bayes answer.
def answers : List (X × Rat × Rat × Bool) := [
  (x1, (1/28 : Rat), (9/70 : Rat), false),
  (x2, (1 : Rat), (9/10 : Rat), true)]

theorem certificate :
    0 < totalWeight h η S ∧
    ∀ x p pHat y, (x, p, pHat, y) ∈ answers →
      posteriorMean h η S x = p ∧ predictive h η S x = pHat ∧ bayes h η S x = y :=
  Certificate.sound (by decide +kernel)

/-- info: 'certificate' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms certificate
