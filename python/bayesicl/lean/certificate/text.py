"""A certificate as Lean source, and back again.

A Lean file can run programs, assume what it likes and redefine any name. So a file counts as a
certificate only if, comments and spacing aside, it is what `render` makes of the data in it.
"""

import io
import itertools
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bayesicl import spec
from bayesicl.arguments import truth_table
from bayesicl.errors import CheckFailed, Refused
from bayesicl.exact import format_fraction, parse_fraction

MODULE = "Bayesicl.Certificate.Sound"

_TEMPLATE = """\
-- A certificate written by `bayesicl predict`.
-- To check it: bayesicl verify --certificate FILE
import {module}

open Bayesicl

set_option maxRecDepth 100000
set_option maxHeartbeats 0

-- An input is the bits that it reads and its truth table, whose row k is the binary digit k
-- counted from the right.
abbrev X := List (Fin {bits}) × Nat

def h : Class {bits} X :=
  localClass fun (reads, table) => ⟨reads, (List.range (2 ^ reads.length)).map table.testBit⟩

{rules}

def η : Rat := {noise}

def S : Context X := {context}

-- Each row holds a query x, then p_S(x), the predictive probability, and the Bayes answer.
def answers : List (X × Rat × Rat × Bool) := {answers}

theorem certificate :
    0 < totalWeight h η S ∧
    ∀ x p pHat y, (x, p, pHat, y) ∈ answers →
      posteriorMean h η S x = p ∧ predictive h η S x = pHat ∧ bayes h η S x = y :=
  Certificate.sound (by decide +kernel)

/-- info: 'certificate' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms certificate
"""

_MOST_WORDS = 100_000
_LONGEST_NAME = 1000
_SMALL = "([0-9]{1,9})"
_NUMBER = "([0-9]{1,20000}(?:/[1-9][0-9]{0,20000})?)"
_LABEL = "(true|false)"
_ANSWER = rf"\(x{_SMALL},\({_NUMBER}:Rat\),\({_NUMBER}:Rat\),{_LABEL}\)"
_RULE = r":X:=\(\[([0-9,]*)\],0b([01]+)\)"


class Answer(NamedTuple):
    """What is claimed of one query, which is given by its position in the rules."""

    query: int
    p: Fraction
    p_hat: Fraction
    bayes: bool


@dataclass(frozen=True)
class Certificate:
    """All that a certificate says. An input is its position in `rules`."""

    bits: int
    noise: Fraction
    rules: tuple[spec.Rule, ...]
    context: tuple[tuple[int, bool], ...]
    answers: tuple[Answer, ...]


def render(certificate: Certificate, names: Sequence[str] = ()) -> str:
    """Return the Lean file. The inputs' names, if given, stand quoted in line comments."""
    rules = []
    for i, rule in enumerate(certificate.rules):
        if names:
            name = names[i][:_LONGEST_NAME]
            rules.append(f"-- {json.dumps(name, ensure_ascii=not name.isprintable())}")
        table = "".join("01"[y] for y in reversed(rule.table))
        rules.append(f"def x{i} : X := ({list(rule.reads)}, 0b{table})")
    return _TEMPLATE.format(
        module=MODULE,
        bits=certificate.bits,
        rules="\n".join(rules),
        noise=format_fraction(certificate.noise),
        context=_rows(f"(x{x}, {_label(y)})" for x, y in certificate.context),
        answers=_rows(
            f"(x{x}, {_rational(p)}, {_rational(p_hat)}, {_label(y)})"
            for x, p, p_hat, y in certificate.answers
        ),
    )


def _label(y: bool) -> str:
    return "true" if y else "false"


def _rational(value: Fraction) -> str:
    # Without the type, Lean takes time quadratic in the number of rows to infer it.
    return f"({format_fraction(value)} : Rat)"


def _rows(rows: Iterable[str]) -> str:
    return "[" + ",".join(f"\n  {row}" for row in rows) + "]"


def parse(text: str) -> Certificate:
    """Read the data of a certificate. Any other text raises `CheckFailed`, even if it is true."""
    words = _words(text)
    code = "".join(word for _, word in words)
    bits, noise = re.search(f"Class{_SMALL}", code), re.search(f"Rat:={_NUMBER}", code)
    if not bits or not noise:
        raise CheckFailed("it does not define a class and a noise rate as a certificate does")
    certificate = Certificate(
        int(bits[1]),
        _number(noise[1]),
        tuple(_rule(int(bits[1]), *parts) for parts in re.findall(_RULE, code)),
        tuple((int(x), y == "true") for x, y in re.findall(rf"\(x{_SMALL},{_LABEL}\)", code)),
        tuple(
            Answer(int(x), _number(p), _number(p_hat), y == "true")
            for x, p, p_hat, y in re.findall(_ANSWER, code)
        ),
    )
    expected = (word for _, word in _words(render(certificate)))
    for (line, word), wanted in itertools.zip_longest(words, expected, fillvalue=(0, "")):
        if word != wanted:
            where = f"line {line} has `{word[:40]}`, which" if line else "it ends early, which"
            raise CheckFailed(f"{where} is not what `bayesicl predict --certificate` writes")
    if not spec.is_noise_rate(certificate.noise):
        raise CheckFailed("its noise rate is not below 1/2")
    inputs = [row[0] for row in (*certificate.context, *certificate.answers)]
    if max(inputs, default=-1) >= len(certificate.rules):
        raise CheckFailed(f"it does not define the input x{max(inputs)}")
    return certificate


def _words(text: str) -> list[tuple[int, str]]:
    """List each word and sign outside the line comments, with the number of its line."""
    words = (
        (number, word[0])
        for number, line in enumerate(io.StringIO(text), start=1)
        for word in re.finditer(r"\w+|\S", re.split("(?<!/)--", line, maxsplit=1)[0])
    )
    found = list(itertools.islice(words, _MOST_WORDS + 1))
    if len(found) > _MOST_WORDS:
        raise Refused(f"the file is past the limit of {_MOST_WORDS:,} words and signs")
    return found


def _number(text: str) -> Fraction:
    if format_fraction(value := parse_fraction(text)) != text:
        raise CheckFailed(f"the number {text[:40]} is not in lowest terms")
    return value


def _rule(bits: int, positions: str, table: str) -> spec.Rule:
    reads = tuple(map(int, re.findall(_SMALL, positions)))
    rule = spec.Rule(reads, truth_table(table[::-1]))
    # Lean would read a position past the end modulo N.
    if any(i >= bits for i in reads) or not rule.is_local(bits):
        raise CheckFailed("an input has a bit out of range or repeated, or a table of a wrong size")
    return rule
