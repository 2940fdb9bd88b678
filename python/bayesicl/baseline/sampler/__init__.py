"""The sampler behind `bracket`. docs/bracket.md explains the method."""
