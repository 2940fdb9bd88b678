"""Finds the statements on which the steps rest: results, definitions, and whatever those cite."""

import re

from bayesicl.paper.latex.blocks import Block, Blocks
from bayesicl.paper.latex.passages import Kind, Passage, Statement
from bayesicl.paper.latex.proofs import restated_label
from bayesicl.paper.latex.titles import labels_of

FACTS = ("fact:vs", "fact:vscnf", "fact:profile", "fact:expmech")
"""The labels of the facts that the appendix cites and does not prove."""

_OF_A_DEFINITION = re.compile(r"(?i)(def|defn|dfn|defin\w+|ass|asm|assum\w*)[:._-]")


def read_statements(blocks: Blocks, named: dict[str, Kind], cited: list[str]) -> list[Statement]:
    """Find the statements to watch, in the paper's order.

    They are those whose labels are in `named` or `cited`, every definition, and whatever one of
    these refers to, directly or not.
    """
    found: dict[Statement, int] = {}
    taken: set[Block] = set()
    pending = list(cited)

    def add(label: str | None, kind: Kind, owners: list[Block]) -> None:
        statement = _statement(blocks, label, kind, owners)
        found[statement] = owners[0].begin
        taken.update(owners)
        pending.extend(labels_of(statement.passage.tokens))

    def is_new(block: Block) -> bool:
        return taken.isdisjoint([block, *block.around])

    every_block = blocks.beginning_at.values()
    for label, kind in named.items():
        if owners := blocks.owners(label, in_any=True):
            restatements = [
                block
                for block in every_block
                if block.role == "statement"
                and label not in block.labels
                and label == restated_label(blocks, block, named)
            ]
            add(label, kind, owners + restatements)
    labels = filter(_OF_A_DEFINITION.match, blocks.labels)
    labelled = {block for label in labels for block in blocks.owners(label, in_any=True)}
    for block in filter(is_new, every_block):
        if block.role == "definition" or block in labelled:
            own = (label for label in block.labels if not blocks.is_of_a_part(label))
            add(next(own, None), "definition", [block])
    for label in pending:
        if owners := list(filter(is_new, blocks.owners(label))):
            add(owners[0].labels[0], "cited", owners)
    return sorted(found, key=found.__getitem__)


def _statement(blocks: Blocks, label: str | None, kind: Kind, owners: list[Block]) -> Statement:
    tokens, passage, first = blocks.tokens, Passage(), owners[0]
    for block in owners:
        inside = tokens[block.begin : block.after]
        passage.tokens += inside
        # Where a macro makes the environment, its arguments are written after its \end.
        positions = [token.position for token in inside]
        passage.positions += range(min(positions), max(positions) + 1)
    body = tokens[first.start : first.end] if first.role else tokens[first.begin : first.after]
    return Statement(label, kind, tokens[first.begin], passage, first.heading, first.title, body)
