"""Few fitting descriptions, or simple wide rules: sets of descriptions as OxiDD's diagrams."""
