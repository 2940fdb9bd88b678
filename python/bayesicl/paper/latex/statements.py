"""The statements on which the steps rest: results, definitions, and whatever those cite."""

import re
from collections.abc import Collection, Iterable

from bayesicl.paper.latex.blocks import Block, Blocks
from bayesicl.paper.latex.passages import Kind, Passage, Statement
from bayesicl.paper.latex.proofs import restates
from bayesicl.paper.latex.reader.tokens import Token
from bayesicl.paper.latex.titles import labels_of

# The facts that the appendix cites and does not prove.
FACTS = ("fact:vs", "fact:vscnf", "fact:profile", "fact:expmech")
_OF_A_DEFINITION = re.compile(r"(?i)(def|defn|dfn|defin\w+|ass|asm|assum\w*)[:._-]")


def read_statements(
    tokens: list[Token], blocks: Blocks, named: dict[str, Kind], cited: Iterable[str]
) -> list[Statement]:
    """The statements with the labels in `named`, every definition, and all that is cited.

    That is what the labels `cited` lead to, and what any of these statements refers to in turn.
    """
    found: list[tuple[str | None, Kind, list[Block]]] = []
    for label, kind in named.items():
        if owners := blocks.owners(label, in_any=True):
            found.append((label, kind, owners + _restatements(blocks, label, named)))
    taken = {block for _, _, owners in found for block in owners}

    def is_new(block: Block) -> bool:
        return taken.isdisjoint(block.ancestors())

    labels = filter(_OF_A_DEFINITION.match, blocks.labels)
    labelled = {block for label in labels for block in blocks.owners(label, in_any=True)}
    for block in blocks.beginning_at.values():
        if (block.role == "definition" or block in labelled) and is_new(block):
            own = [label for label in block.labels if not blocks.is_of_a_part(label)]
            found.append((next(iter(own), None), "definition", [block]))
            taken.add(block)
    pending = [*cited, *(c for block in taken for c in labels_of(tokens[block.begin : block.end]))]
    for label in pending:
        if owners := list(filter(is_new, blocks.owners(label))):
            found.append((owners[0].labels[0], "cited", owners))
            taken.update(owners)
            pending += [c for block in owners for c in labels_of(tokens[block.begin : block.end])]
    found.sort(key=lambda entry: entry[2][0].begin)
    return [_statement(tokens, *entry) for entry in found]


def _restatements(blocks: Blocks, label: str, labels: Collection[str]) -> list[Block]:
    return [
        block
        for block in blocks.beginning_at.values()
        if block.role == "statement"
        and label not in block.labels
        and label in (restates(block, labels), blocks.name_at(block.start)[0])
    ]


def _statement(
    tokens: list[Token], label: str | None, kind: Kind, owners: list[Block]
) -> Statement:
    whole = Passage()
    for block in owners:
        inside = tokens[block.begin : block.after]
        whole.tokens += inside
        # Where a macro makes the environment, its arguments are written after its \end.
        positions = [token.position for token in inside]
        whole.positions += range(min(positions), max(positions) + 1)
    first = owners[0]
    body = tokens[first.start : first.end] if first.role else tokens[first.begin : first.after]
    return Statement(label, kind, tokens[first.begin], whole, first.heading, first.title, body)
