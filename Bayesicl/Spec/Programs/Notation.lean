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
declare_syntax_cat program
/-- A part of a list comprehension. -/
declare_syntax_cat program_qualifier

/-- A variable, `true` or `false`. -/ scoped syntax:max ident : program
/-- An unnamed part of a pattern. -/ scoped syntax:max "_" : program
/-- A number. -/ scoped syntax:max num : program
/-- A tuple, or plain brackets. -/ scoped syntax:max "(" program,+ ")" : program
/-- A primitive, `draw` or a program, applied. -/
scoped syntax:max ident noWs "(" program,+ ")" : program
/-- A program that is built around another, applied. -/
scoped syntax:max ident noWs "[" term "]" noWs "(" program,+ ")" : program
/-- A list. -/ scoped syntax:max "[" program,* "]" : program
/-- A list comprehension. -/ scoped syntax:max "[" program " | " program_qualifier,+ "]" : program
/-- For each entry of a list. -/ scoped syntax program " ← " program : program_qualifier
/-- Only where a test holds. -/ scoped syntax program : program_qualifier
/-- Multiplication. -/ scoped syntax:70 program:70 " * " program:71 : program
/-- Addition. -/ scoped syntax:65 program:65 " + " program:66 : program
/-- Subtraction. -/ scoped syntax:65 program:65 " - " program:66 : program
/-- Two lists joined. -/ scoped syntax:65 program:65 " ++ " program:66 : program
/-- Comparison. -/ scoped syntax:50 program:51 " ≤ " program:51 : program
/-- Equality. -/ scoped syntax:50 program:51 " = " program:51 : program
/-- Membership. -/ scoped syntax:50 program:51 " ∈ " program:51 : program
/-- Negation. -/ scoped syntax:40 "¬" program:40 : program
/-- Conjunction. -/ scoped syntax:35 program:36 " ∧ " program:35 : program
/-- A branch. -/ scoped syntax:10 "if " program " then " program " else " program : program
/-- A named value. -/ scoped syntax:10 "let " program:max " := " program "; " program : program
/-- A loop over a list, with a state. -/
scoped syntax:10
  "for " program:max " ← " program " from " program:max " := " program " do " program : program

/-- The `Var` of a name within a pattern, if it is there. -/
def locate (name : Name) : (fuel : Nat) → TSyntax `program → MacroM (Option Term)
  | 0, _ => Macro.throwError "the pattern is nested too deeply"
  | fuel + 1, pattern => do
    match pattern with
    | `(program| $x:ident) => if x.getId == name then `(Var.here) else return none
    | `(program| ($only)) => locate name fuel only
    | `(program| ($first, $rest,*)) =>
      if let some v ← locate name fuel first then return ← `(Var.left $v)
      (← locate name fuel (← `(program| ($rest,*)))).mapM fun v => `(Var.right $v)
    | _ => return none

/-- `program% pattern => code` is the program that runs `code` on an input matched by `pattern`. -/
scoped syntax "program% " program:max " => " program : term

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
  | `(program% $s => [$a | $x:program ← $l]) =>
    `(Program.map (program% $s => $l) (program% ($x, $s) => $a))
  | `(program% $s => [$a | $x:program ← $l, $rest,*]) =>
    `(program% $s => flatten([[$a | $rest,*] | $x:program ← $l]))
  | `(program% $s => [$a | $test:program]) => `(program% $s => if $test then [$a] else [])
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
