"""Finds the pinned Lean toolchain, or installs it."""

import logging
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from bayesicl.errors import Refused

INSTALL_ELAN = "curl -sSf https://elan.lean-lang.org/elan-init.sh | sh -s -- -y"
CONDA_PROGRAMS = ("micromamba", "mamba", "conda")
FLAWED_VERSION = "4.33.0"
"""The Lean to use if the pinned one cannot be had. Its kernel accepts some proofs of `False`."""

# A warning reaches standard error even where the caller has set up no logging.
log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """Return the folder for toolchains and builds. Deleting it loses nothing but time.

    >>> cache_folder().is_absolute()
    True
    """
    return user_cache_path("bayesicl").absolute()


@contextmanager
def locked(lock_file: Path, activity: str) -> Iterator[None]:
    """Hold a lock, which ends with the process. Warn first if another run has to be waited for."""
    lock = FileLock(lock_file)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        log.warning("Waiting for another run that is %s.", activity)
        held = lock.acquire()
    with held:
        yield


def find_lake(toolchain: str) -> Path:
    """Return the `lake` of `toolchain`, such as "leanprover/lean4:v4.33.1", installed if need be.

    Where that cannot be had, it is the `lake` of `FLAWED_VERSION`. Raises Refused if neither can.
    """
    elan = _find_elan()
    # Our cache holds the flawed version only if an earlier run could get no other.
    lake = _present(toolchain, elan) or _from_cache(FLAWED_VERSION) or _install(toolchain, elan)
    return lake.absolute()


def _version(toolchain: str) -> str:
    return toolchain.rpartition(":v")[2]


def _present(toolchain: str, elan: Path | None) -> Path | None:
    version = _version(toolchain)
    return (
        (elan and _from_elan(elan, toolchain)) or _from_path(version, elan) or _from_cache(version)
    )


def _output(*command: str | Path, **variables: str) -> str:
    """Return what a command prints, or nothing if it fails."""
    try:
        done = subprocess.run(
            command, env=os.environ | variables, capture_output=True, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.strip()


def _lake_in(folder: Path) -> Path:
    return folder / f"lake{sysconfig.get_config_var('EXE')}"


def _is_lake(program: Path, version: str) -> bool:
    return f"(Lean version {version})" in _output(program, "--version")


def _find_elan() -> Path | None:
    # Right after its installer has run, elan is not yet on this shell's PATH.
    home = Path(os.environ.get("ELAN_HOME", Path.home() / ".elan"))
    found = shutil.which("elan") or shutil.which("elan", path=home / "bin")
    return Path(found) if found else None


def _from_elan(elan: Path, toolchain: str) -> Path | None:
    # `elan which` alone would start a download without a word.
    if toolchain not in _output(elan, "toolchain", "list").split():
        return None
    lake = _output(elan, "which", "lake", ELAN_TOOLCHAIN=toolchain)
    return Path(lake) if lake else None


def _from_path(version: str, elan: Path | None) -> Path | None:
    for folder in os.get_exec_path():
        lake = _lake_in(Path(folder))
        # elan's own `lake` may download some other toolchain when asked for its version.
        if lake.is_file() and not (elan and lake.samefile(elan)) and _is_lake(lake, version):
            return lake
    return None


def _ready_link(version: str) -> Path:
    return cache_folder() / f"lean-{version}" / "ready"


def _from_cache(version: str) -> Path | None:
    lake = _lake_in(_ready_link(version).resolve() / "bin")
    return lake if _is_lake(lake, version) else None


def _install(toolchain: str, elan: Path | None) -> Path:
    version = _version(toolchain)
    condas = [found for name in CONDA_PROGRAMS if (found := shutil.which(name))]
    with locked(cache_folder() / "lean.lock", "installing Lean"):
        lake = (
            _present(toolchain, elan)  # The run that we waited for may have installed it.
            or (elan and _install_with_elan(elan, toolchain))
            or _present(toolchain.replace(version, FLAWED_VERSION), elan)
        )
        for wanted, conda in product((version, FLAWED_VERSION), condas):
            lake = lake or _install_with_conda(conda, wanted)
    if not lake and not elan and not condas:
        raise Refused(
            f"Lean {version} is needed, and there is no elan, micromamba, mamba or conda to "
            f"install it with. Install elan, then try again:\n  {INSTALL_ELAN}"
        )
    if not lake:
        tried = ", ".join(Path(program).name for program in (elan, *condas) if program)
        advice = "micromamba" if elan else f"elan:\n  {INSTALL_ELAN}"
        raise Refused(
            f"Lean {version} could not be installed with {tried}; the reason is printed above. "
            f"Check the network and the free disk space, or install {advice}"
        )
    return lake


def _run_installer(*command: str | Path) -> bool:
    log.warning("  %s", shlex.join(map(str, command)))
    # Standard output is kept for results, such as the JSON of `verify --json`.
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.__stderr__)
    return done.returncode == 0


def _install_with_elan(elan: Path, toolchain: str) -> Path | None:
    log.warning("Installing %s with elan. It takes about 3 GB of disk.", toolchain)
    _run_installer(elan, "toolchain", "install", toolchain)
    return _from_elan(elan, toolchain)


def _install_with_conda(conda: str, version: str) -> Path | None:
    """Install Lean from conda-forge into the cache, and return its `lake` if that worked.

    A conda prefix cannot be moved, so each attempt has a folder of its own, and a link marks the
    one that finished. An installer that outlives an interrupted run can then spoil nothing.
    """
    ready = _ready_link(version)
    shutil.rmtree(ready.parent, ignore_errors=True)
    prefix = ready.with_name(uuid.uuid4().hex[:8])
    log.warning(
        "Installing Lean %s from conda-forge into %s. "
        "It is a download of about 0.8 GB, and takes about 4 GB of disk.",
        version,
        ready.parent,
    )
    channel = ("--override-channels", "--channel", "conda-forge")
    installed = _run_installer(
        conda, "create", "--yes", "--quiet", "--prefix", prefix, *channel, f"lean4={version}"
    )
    if not (installed and _is_lake(_lake_in(prefix / "bin"), version)):
        log.warning("%s could not install Lean %s.", Path(conda).name, version)
        shutil.rmtree(prefix, ignore_errors=True)
        return None
    ready.symlink_to(prefix.name)
    return _from_cache(version)
