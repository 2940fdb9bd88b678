"""Ends a command and every process that it started, as soon as it is told to stop.

Python handles a signal only between two steps of its own, and one product of long numbers can take
minutes. So the work is done in a child, which leads a new process group. The parent does nothing
but wait, and can always end that group and remove the files that it had not finished.
"""

import os
import shutil
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

_GRACE_SECONDS = 0.5
_RESTORE_TERMINAL = b"\r\x1b[2K\x1b[?25h"  # Erases the progress bar, and shows the cursor again.


def split() -> Callable[[Path], object]:
    """Fork. The child returns, to do the work; the parent waits, and exits with its status.

    The child calls the returned function with each temporary path that it makes.
    """
    if sys.platform == "win32":
        return lambda draft: None
    # A signal that is ignored, as under nohup, stays so.
    asked = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP}
    awaited = {s for s in asked if signal.getsignal(s) != signal.SIG_IGN} | {signal.SIGCHLD}
    signal.signal(signal.SIGCHLD, lambda *_: None)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    (drafts, tell), parent = os.pipe(), os.getpid()
    if worker := os.fork():
        os.close(tell)
        with suppress(OSError):  # Both set the group, since either may run first.
            os.setpgid(worker, worker)
        _supervise(worker, awaited, drafts)
    os.setpgid(0, 0)
    # Imported only now, since a stop before the fork would not be quiet.
    from bayesicl.interruptible import end_with_parent

    end_with_parent(parent, whole_group=True)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # The terminal takes this group for a job in the background, and would otherwise stop it.
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return lambda draft: os.write(tell, os.fsencode(draft) + b"\0")


def _supervise(worker: int, awaited: set[signal.Signals], drafts: int) -> NoReturn:
    status = None
    while status is None:
        received = signal.sigwait(awaited)
        if received == signal.SIGTSTP:
            _send(worker, signal.SIGSTOP)
            os.kill(os.getpid(), signal.SIGSTOP)
            _send(worker, signal.SIGCONT)
        elif received != signal.SIGCHLD:
            status = -received
        elif (ended := os.waitpid(worker, os.WNOHANG))[0]:
            status = os.waitstatus_to_exitcode(ended[1])
    if status < 0:
        _end_group(worker)
        _remove(drafts)
        with suppress(OSError):
            if os.isatty(2):
                os.write(2, _RESTORE_TERMINAL)
            if -status not in awaited:
                cause = f"the work was ended by signal {-status} ({signal.strsignal(-status)})"
                os.write(2, f"error: {cause}; the machine may be out of memory\n".encode())
    os._exit(status if status >= 0 else 128 - status)


def _end_group(leader: int) -> None:
    """SIGTERM comes first, which leaves joblib's tracker time to free the workers' semaphores."""
    deadline = time.monotonic() + _GRACE_SECONDS
    _send(leader, signal.SIGTERM)
    while _send(leader, 0) and time.monotonic() < deadline:
        with suppress(ChildProcessError):
            os.waitpid(leader, os.WNOHANG)
        time.sleep(0.01)
    _send(leader, signal.SIGKILL)
    with suppress(ChildProcessError):
        os.waitpid(leader, 0)


def _send(group: int, number: int) -> bool:
    try:
        os.killpg(group, number)
    except OSError:
        return False
    return True


def _remove(drafts: int) -> None:
    os.set_blocking(drafts, False)
    with os.fdopen(drafts, "rb") as pipe:
        names = (pipe.read() or b"").split(b"\0")[:-1]
    for name in names:
        draft = Path(os.fsdecode(name))
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()
