"""Predictions as theorems that Lean's kernel checks. docs/certificates.md describes them."""
