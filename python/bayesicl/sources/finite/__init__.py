"""The user's own list of hypotheses as a source.

`tables` reads what the user gave, `posteriors` weighs the hypotheses, and `source` joins the two.
"""

from bayesicl.sources.finite.source import FiniteClass

__all__ = ["FiniteClass"]
