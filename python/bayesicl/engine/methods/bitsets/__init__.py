"""Few bits: a set of descriptions is one Python integer, with a binary digit for each of them."""
