"""`python -m bayesicl` is the `bayesicl` command."""

from bayesicl.cli import main

if __name__ == "__main__":
    main()
