import Bayesicl.Oracle.Chains
import Bayesicl.Oracle.DependentInputs
import Bayesicl.Oracle.Facts

/-!
# The oracle

An executable that answers each line of JSON on its input with one line, `{"value": …}` or
`{"error": …}`, until the input ends. The cross-check compares Python with it.
-/

namespace Bayesicl.Oracle

open Lean (Json)

/-- Every definition that can be asked for, by name. -/
def handlers : List (String × Handler) := List.flatten [
  posteriorHandlers,
  episodeHandlers,
  onlineHandlers,
  countingHandlers,
  predictorHandlers,
  reductionHandlers,
  factHandlers,
  priorHandlers,
  dependentHandlers,
  logLossHandlers,
  chainHandlers,
  anyDistributionHandlers,
  logarithmHandlers]

/-- The value that one line asks for. -/
def evaluate (line : String) : Except String Json := do
  let request ← Json.parse line
  let name ← argument String request "name"
  let some handle := handlers.lookup name | throw s!"no definition is called {name}"
  handle request

/-- The answer to one line. -/
def answer (line : String) : Json :=
  match evaluate line with
  | .ok value => .mkObj [("value", value)]
  | .error problem => .mkObj [("error", problem)]

end Bayesicl.Oracle

/-- Answers requests until the input ends. -/
def main : IO Unit := do
  let input ← IO.getStdin
  let output ← IO.getStdout
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    output.putStrLn (Bayesicl.Oracle.answer line).compress
    output.flush
