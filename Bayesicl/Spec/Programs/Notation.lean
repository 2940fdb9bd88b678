import Bayesicl.Spec.Programs.Language

/-!
# Notation for programs

`program% (a, b) => a + b` stands for a term of `Program`, with each name replaced by its `Var`.
The notation adds nothing to the language, and need not be trusted: the theorems are about the
terms that it writes.
-/

namespace Bayesicl.Notation
open Lean

/-- The text of a program. Names, `_` and tuples of these also serve as patterns. -/
declare_syntax_cat code
/-- A part of a list comprehension. -/
declare_syntax_cat qualifier

/-- A variable, `true` or `false`. -/ syntax:max ident : code
/-- An unnamed part of a pattern. -/ syntax:max "_" : code
/-- A number. -/ syntax:max num : code
/-- A tuple, or plain brackets. -/ syntax:max "(" code,+ ")" : code
/-- A primitive, `draw` or a program, applied. -/ syntax:max ident noWs "(" code,+ ")" : code
/-- A program that is built around another, applied. -/
syntax:max ident noWs "[" term "]" noWs "(" code,+ ")" : code
/-- A list. -/ syntax:max "[" code,* "]" : code
/-- A list comprehension. -/ syntax:max "[" code " | " qualifier,+ "]" : code
/-- For each entry of a list. -/ syntax code " ← " code : qualifier
/-- Only where a test holds. -/ syntax code : qualifier
/-- Multiplication. -/ syntax:70 code:70 " * " code:71 : code
/-- Addition. -/ syntax:65 code:65 " + " code:66 : code
/-- Subtraction. -/ syntax:65 code:65 " - " code:66 : code
/-- Two lists joined. -/ syntax:65 code:65 " ++ " code:66 : code
/-- Comparison. -/ syntax:50 code:51 " ≤ " code:51 : code
/-- Equality. -/ syntax:50 code:51 " = " code:51 : code
/-- Membership. -/ syntax:50 code:51 " ∈ " code:51 : code
/-- Negation. -/ syntax:40 "¬" code:40 : code
/-- Conjunction. -/ syntax:35 code:36 " ∧ " code:35 : code
/-- A branch. -/ syntax:10 "if " code " then " code " else " code : code
/-- A named value. -/ syntax:10 "let " code:max " := " code "; " code : code
/-- A loop over a list, with a state. -/
syntax:10 "for " code:max " ← " code " from " code:max " := " code " do " code : code

/-- The `Var` of a name within a pattern, if it is there. -/
def locate (name : Name) : (fuel : Nat) → TSyntax `code → MacroM (Option Term)
  | 0, _ => Macro.throwError "the pattern is nested too deeply"
  | fuel + 1, pattern => do
    match pattern with
    | `(code| $x:ident) => if x.getId == name then `(Var.here) else return none
    | `(code| ($only)) => locate name fuel only
    | `(code| ($first, $rest,*)) =>
      if let some v ← locate name fuel first then return ← `(Var.left $v)
      (← locate name fuel (← `(code| ($rest,*)))).mapM fun v => `(Var.right $v)
    | _ => return none

/-- `program% pattern => code` is the program that runs `code` on an input matched by `pattern`. -/
syntax "program% " code:max " => " code : term

macro_rules
  | `(program% $s => $x:ident) => do
    match x.getId.eraseMacroScopes, ← locate x.getId 100 s with
    | _, some v => `(Program.var $v)
    | `true, _ => `(Program.flag true)
    | `false, _ => `(Program.flag false)
    | name, _ => Macro.throwErrorAt x s!"unknown variable {name}"
  | `(program% $_ => $n:num) => `(Program.number $n)
  | `(program% $s => ($a)) => `(program% $s => $a)
  | `(program% $s => ($a, $rest,*)) =>
    `(Program.pair (program% $s => $a) (program% $s => ($rest,*)))
  | `(program% $s => $f:ident($inputs,*)) => do
    let input ← `(program% $s => ($inputs,*))
    let name := f.getId.eraseMacroScopes
    if name == `draw then `(Program.draw $input)
    else if ← Macro.hasDecl (``Prim ++ name) then `(Program.prim $input $(mkIdent (``Prim ++ name)))
    else `(Program.call $input $f)
  | `(program% $s => $f:ident[$g]($inputs,*)) =>
    `(Program.call (program% $s => ($inputs,*)) ($f $g))
  | `(program% $_ => []) => `(Program.nil)
  | `(program% $s => [$a]) => `(program% $s => cons($a, []))
  | `(program% $s => [$a, $rest,*]) => `(program% $s => cons($a, [$rest,*]))
  | `(program% $s => [$a | $x:code ← $l]) =>
    `(Program.map (program% $s => $l) (program% ($x, $s) => $a))
  | `(program% $s => [$a | $x:code ← $l, $rest,*]) =>
    `(program% $s => flatten([[$a | $rest,*] | $x:code ← $l]))
  | `(program% $s => [$a | $test:code]) => `(program% $s => if $test then [$a] else [])
  | `(program% $s => $a * $b) => `(program% $s => mul($a, $b))
  | `(program% $s => $a + $b) => `(program% $s => add($a, $b))
  | `(program% $s => $a - $b) => `(program% $s => sub($a, $b))
  | `(program% $s => $a ++ $b) => `(program% $s => append($a, $b))
  | `(program% $s => $a ≤ $b) => `(program% $s => le($a, $b))
  | `(program% $s => $a = $b) => `(program% $s => equal($a, $b))
  | `(program% $s => $a ∈ $l) => `(program% $s => any([entry = $a | entry ← $l]))
  | `(program% $s => ¬$a) => `(program% $s => if $a then false else true)
  | `(program% $s => $a ∧ $b) => `(program% $s => if $a then $b else false)
  | `(program% $s => if $test then $yes else $no) =>
    `(Program.branch (program% $s => $test) (program% $s => $yes) (program% $s => $no))
  | `(program% $s => let $x := $a; $body) =>
    `(Program.bind (program% $s => $a) (program% ($x, $s) => $body))
  | `(program% $s => for $x ← $l from $state := $start do $body) =>
    `(Program.loop (program% $s => $l) (program% $s => $start)
      (program% (($state, $x), $s) => $body))

end Bayesicl.Notation
