"""The exact methods. Each turns a `Job` into a `Plan`, and all give the same answer."""
