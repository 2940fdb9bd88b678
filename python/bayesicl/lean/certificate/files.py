"""Writes a certificate, and has Lean check one."""

import json
import re
from pathlib import Path

from bayesicl.errors import BayesiclError, CheckFailed, InvalidInput, Refused
from bayesicl.files import check_output, scratch_folder, write_output
from bayesicl.lean.certificate.sizes import require_checkable
from bayesicl.lean.certificate.text import MODULE, SIGNATURE, Answer, Certificate, parse, render
from bayesicl.lean.project import Project
from bayesicl.limits import Limits
from bayesicl.progress import Progress
from bayesicl.sources.problems import Prediction, Problem, tabulated

_MOST_CHARACTERS = 10_000_000


def write_certificate(problem: Problem, path: Path, options: Limits = None) -> list[Prediction]:
    """The predictions, once they stand in a certificate at `path`. This needs no Lean.

    Raises `Refused`, before any work, if the check would be past its limit, or if `path` holds
    anything but an unedited certificate.
    """
    names = [*dict.fromkeys([*(x for x, _ in problem.context), *problem.queries])]
    widths = [len(problem.rules[x].reads) for x in names]
    require_checkable(
        problem.bits, problem.noise, widths, len(problem.context), len(problem.queries)
    )
    signature = SIGNATURE if _is_plain_rendering(path) else None
    check_output(path, signature)
    predictions = problem.predictions(options)
    number = {x: i for i, x in enumerate(names)}
    certificate = Certificate(
        problem.bits,
        problem.noise,
        tuple(tabulated(problem.rules[x]) for x in names),
        tuple((number[x], y) for x, y in problem.context),
        tuple(Answer(number[x], p, p_hat, bool(y)) for x, p, p_hat, y in predictions),
    )
    write_output(path, render(certificate, names), "lean", signature)
    return predictions


def check_certificate(path: Path, progress: Progress | None = None) -> Certificate:
    """What the file claims, once Lean's kernel has accepted it. Otherwise raises `CheckFailed`.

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
    if len(text) > _MOST_CHARACTERS:
        raise Refused(f"{path}: the file is past the limit of {_MOST_CHARACTERS:,} characters")
    try:
        return parse(text)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    except CheckFailed as error:
        raise CheckFailed(f"{path} is not a certificate: {error}") from None


def _is_plain_rendering(path: Path) -> bool:
    """Whether the file is a certificate with no seal and nothing added, as 0.1.0 wrote them."""
    try:
        if not path.is_file():
            return False
        certificate, text = _read(path), path.read_text(encoding="utf-8")
        names = [json.loads(name) for name in re.findall('^-- (".*)', text, re.MULTILINE)]
    except (BayesiclError, OSError, ValueError):
        return False
    return len(names) == len(certificate.rules) and text == render(certificate, names)
