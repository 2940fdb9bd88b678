"""The reading aid: one page of HTML, generated from the ledger and the library."""
