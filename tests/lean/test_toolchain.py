"""Which toolchain is chosen, on a PATH that holds nothing but mock programs."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bayesicl.errors import Refused
from bayesicl.lean.toolchain import INSTALL_ELAN, find_lake

TOOLCHAIN = "leanprover/lean4:v4.33.1"
FIND_LAKE = f"from bayesicl.lean.toolchain import find_lake; print(find_lake({TOOLCHAIN!r}))"


class Machine:
    """A home folder, a cache and a PATH. Each mock program records how it was called."""

    def __init__(self, home):
        self.home = home
        self.log = home / "calls"
        self.log.touch()
        self.pinned = self.lake("4.33.1", "pinned")
        self.elan_lake = home / "toolchains" / "lake"

    def program(self, name, script, folder="bin"):
        path = self.home / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f'#!/bin/sh\nPATH={os.defpath}\necho "${{0##*/}} $*" >> "$HOME/calls"\n{script}\n'
        )
        path.chmod(0o755)
        return path

    def lake(self, version, folder="bin"):
        return self.program("lake", f"echo 'Lake version 5.0.0 (Lean version {version})'", folder)

    def elan(self, *, has=False, can_get=False, folder="bin"):
        self.elan_lake.parent.mkdir()
        if has:
            shutil.copy(self.pinned, self.elan_lake)
        get = f"cp '{self.pinned}' '{self.elan_lake}'" if can_get else "exit 1"
        script = f"""case "$1 $2" in
            "toolchain list") echo {TOOLCHAIN}-rc1; test -e '{self.elan_lake}' && echo {TOOLCHAIN};;
            "toolchain install") {get};;
            "which lake") test "$ELAN_TOOLCHAIN" = {TOOLCHAIN} && echo '{self.elan_lake}';;
        esac; exit 0"""
        return self.program("elan", script, folder)

    def conda(self, name="micromamba", then="", has="4.33.1"):
        lake = self.lake(has, "channel")
        script = f"""case "$*" in *lean4={has}) ;; *) exit 1;; esac
            while [ "$1" != --prefix ]; do shift; done
            echo Downloading; mkdir -p "$2/bin"; cp '{lake}' "$2/bin"; {then}"""
        self.program(name, script)

    def installs(self):
        return [c for c in self.log.read_text().splitlines() if " create " in c or " install " in c]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("ELAN_HOME", raising=False)
    return Machine(tmp_path)


def start_run():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", FIND_LAKE], text=True, **pipes)


@pytest.mark.parametrize("folder", ["bin", ".elan/bin"])
def test_elan_comes_first_where_it_has_the_toolchain(machine, folder):
    machine.elan(has=True, folder=folder)
    machine.lake("4.33.1")
    machine.conda()
    assert find_lake(TOOLCHAIN) == machine.elan_lake
    assert machine.installs() == []


def test_elan_fetches_the_toolchain_before_conda_is_asked(machine):
    machine.elan(can_get=True)
    machine.conda()
    assert find_lake(TOOLCHAIN) == machine.elan_lake
    assert machine.installs() == [f"elan toolchain install {TOOLCHAIN}"]


def test_conda_steps_in_where_elan_fails_and_neither_is_asked_twice(machine):
    machine.elan()
    machine.conda()
    assert find_lake(TOOLCHAIN) == find_lake(TOOLCHAIN)
    assert [call.split()[0] for call in machine.installs()] == ["elan", "micromamba"]


def test_the_lake_that_is_only_a_name_for_elan_is_never_run(machine):
    (machine.home / "bin/lake").symlink_to(machine.elan(can_get=True))
    find_lake(TOOLCHAIN)
    assert "lake --version" not in machine.log.read_text()


def test_the_pinned_lake_on_path_is_used_even_behind_another_version(machine, monkeypatch):
    machine.lake("4.33.1-rc1")
    machine.conda()
    monkeypatch.setenv("PATH", f"{machine.home / 'bin'}{os.pathsep}{machine.pinned.parent}")
    assert find_lake(TOOLCHAIN) == machine.pinned


@pytest.mark.parametrize("conda", ["micromamba", "mamba", "conda"])
def test_conda_installs_into_the_cache_after_saying_how_large_it_is(machine, conda):
    machine.lake("4.32.0")
    machine.conda(conda)
    output, messages = start_run().communicate()
    assert Path(output.strip()).is_relative_to(machine.home / "cache" / "bayesicl")
    assert messages.index("GB") < messages.index("Downloading")
    [call] = machine.installs()
    assert call.endswith("--override-channels --channel conda-forge lean4=4.33.1")


def test_the_flawed_version_serves_where_no_other_can_be_had_and_is_installed_once(machine):
    machine.elan()
    machine.conda(has="4.33.0")
    assert "lean-4.33.0" in find_lake(TOOLCHAIN).parts
    assert find_lake(TOOLCHAIN).is_file()
    assert [call[-6:] for call in machine.installs()] == ["4.33.1", "4.33.1", "4.33.0"]


@pytest.mark.parametrize("can_get", [True, False])
def test_the_flawed_version_on_path_gives_way_to_what_elan_can_get(machine, can_get):
    flawed = machine.lake("4.33.0")
    machine.elan(can_get=can_get)
    assert find_lake(TOOLCHAIN) == (machine.elan_lake if can_get else flawed)


def test_with_no_installer_the_command_that_installs_elan_is_given(machine):
    with pytest.raises(Refused) as refusal:
        find_lake(TOOLCHAIN)
    assert str(refusal.value).splitlines()[-1].strip() == INSTALL_ELAN


def test_a_failed_install_is_refused_and_removed(machine):
    machine.conda(then="exit 1")
    with pytest.raises(Refused, match="could not be installed with micromamba"):
        find_lake(TOOLCHAIN)
    assert list(machine.home.glob("cache/**/lake")) == []


def test_an_install_that_was_killed_is_not_taken_for_finished(machine):
    machine.conda(then='touch "$2/unfinished"; kill -KILL $PPID')
    killed = start_run()
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    machine.conda()
    assert find_lake(TOOLCHAIN).is_file()
    assert len(machine.installs()) == 2
    assert list(machine.home.glob("cache/**/unfinished")) == []


def test_two_runs_at_once_install_once(machine):
    machine.conda(then='until [ -e "$HOME/go" ]; do sleep 0.05; done')
    try:
        first = start_run()
        assert "Installing" in first.stderr.readline()
        second = start_run()
        assert "Waiting for another run" in second.stderr.readline()
    finally:
        (machine.home / "go").touch()
    assert first.communicate()[0] == second.communicate()[0] != ""
    assert len(machine.installs()) == 1
