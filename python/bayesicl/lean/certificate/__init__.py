"""Predictions as theorems that Lean's kernel checks. docs/certificates.md describes them."""

from bayesicl.lean.certificate.files import check_certificate, write_certificate
from bayesicl.lean.certificate.sizes import require_checkable
from bayesicl.lean.certificate.text import Certificate

__all__ = ["Certificate", "check_certificate", "require_checkable", "write_certificate"]
