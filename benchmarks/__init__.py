"""Times the engine beside other exact counters. Run it with `make bench`."""
