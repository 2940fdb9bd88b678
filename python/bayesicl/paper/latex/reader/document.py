"""A whole paper as one list of tokens: files joined, macros expanded, hidden text dropped."""

from collections import defaultdict
from dataclasses import dataclass, field

from bayesicl.paper.latex.reader.environments import Roles
from bayesicl.paper.latex.reader.folder import Folder
from bayesicl.paper.latex.reader.macros import Macro
from bayesicl.paper.latex.reader.tokens import Token
from bayesicl.paper.latex.reader.transcript import Transcript


@dataclass
class Document:
    """The expanded `tokens`. Their positions index the text as written, and the other tables."""

    folder: Folder
    tokens: list[Token] = field(default_factory=list)
    transcript: Transcript = field(default_factory=Transcript)
    roles: Roles = field(default_factory=Roles)
    # The definition in force of each macro that is called, or may be.
    calls: dict[int, dict[str, Macro]] = field(default_factory=lambda: defaultdict(dict))
    # Around each step and environment: the tests that we could not decide, and the environments.
    doubts: dict[int, list[str]] = field(default_factory=dict)
    surroundings: dict[int, list[str]] = field(default_factory=dict)
    # What may hold text and was not read, and the hidden text that holds a step.
    unfollowed: list[str] = field(default_factory=list)
    unfollowed_at: set[int] = field(default_factory=set)
    hidden: list[str] = field(default_factory=list)
    # Where each expanded call is written. One that leaves no token is silent.
    calls_made: list[range] = field(default_factory=list)
    flags: frozenset[str] = frozenset()
    has_preamble: bool = False
