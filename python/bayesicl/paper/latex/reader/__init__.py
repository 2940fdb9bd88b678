"""From the files of a paper to one list of tokens, with as little of TeX as that takes."""
