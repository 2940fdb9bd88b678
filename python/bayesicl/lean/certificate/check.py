"""Reads a certificate from a file, and has Lean's kernel check it."""

from pathlib import Path

from bayesicl.errors import CheckFailed, InvalidInput, Refused
from bayesicl.files import scratch_folder
from bayesicl.lean.certificate.sizes import require_checkable
from bayesicl.lean.certificate.text import MODULE, Certificate, parse, render
from bayesicl.lean.project import Project
from bayesicl.progress import Progress

_MOST_CHARACTERS = 10_000_000


def check_certificate(path: Path, progress: Progress | None = None) -> Certificate:
    """Return what the file claims if Lean's kernel accepts it, and otherwise raise `CheckFailed`.

    Lean is given the certificate as we would write it, so nothing else in the file is ever run.
    """
    certificate = _read(path)
    require_checkable(
        certificate.bits,
        certificate.noise,
        [len(rule.reads) for rule in certificate.rules],
        len(certificate.context),
        len(certificate.answers),
    )
    project = Project.locate()
    project.build(MODULE, progress=progress)
    with scratch_folder() as folder:
        copy = folder / "Certificate.lean"
        copy.write_text(render(certificate), encoding="utf-8")
        try:
            project.lake("env", "lean", copy, stage="Checking the certificate", progress=progress)
        except CheckFailed as error:
            if "Tactic `decide`" not in str(error):
                raise
            raise CheckFailed(
                f"{path}: Lean's kernel rejects it: a value is wrong, or the posterior is undefined"
            ) from None
    return certificate


def _read(path: Path) -> Certificate:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_MOST_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise InvalidInput(f"{path}: a Lean file must be saved as UTF-8") from None
    try:
        if len(text) > _MOST_CHARACTERS:
            raise Refused(f"the file is past the limit of {_MOST_CHARACTERS:,} characters")
        return parse(text)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    except CheckFailed as error:
        raise CheckFailed(f"{path} is not a certificate: {error}") from None
