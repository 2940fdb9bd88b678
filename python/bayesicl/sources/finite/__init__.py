"""The user's own list of hypotheses as a source.

`tables` reads what the user gave, `labelling` checks that its labels agree, and `source` hands it
to the filter.
"""

from bayesicl.sources.finite.source import FiniteClass

__all__ = ["FiniteClass"]
