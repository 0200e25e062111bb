"""Finding, detaching and ending the server's process."""

import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from suchlike.cypher.server.home import Home

ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
STOP_SECONDS = 120

# Windows has no SIGTERM; Java shuts down cleanly on a Ctrl-C sent to its own hidden console.
_PRESS_CTRL_C = (
    "import ctypes, sys; k = ctypes.windll.kernel32; k.FreeConsole(); "
    "k.AttachConsole(int(sys.argv[1])) and k.SetConsoleCtrlHandler(None, True) "
    "and k.GenerateConsoleCtrlEvent(0, 0)"
)

# A Popen warns if it is dropped while its process runs.
_children: list[subprocess.Popen[bytes]] = []


def server_arguments(home: Home) -> list[str]:
    return [ENTRY_POINT, f"--home-dir={home.folder}", f"--config-dir={home.conf}", "--console-mode"]


def serves(pid: int, home: Home) -> bool:
    """Whether the process is this home's server: a pid alone may have been reused."""
    try:
        *_, entry_point, home_option, _, _ = psutil.Process(pid).cmdline()
        # One folder has many spellings where letter case is ignored.
        folder = Path(home_option.removeprefix("--home-dir="))
        return entry_point == ENTRY_POINT and (
            folder == home.folder or folder.samefile(home.folder)
        )
    except (psutil.Error, ValueError, OSError):
        return False


def find(home: Home) -> int | None:
    """The server's pid, even if the command that launched it died before recording it."""
    return next((pid for pid in psutil.pids() if serves(pid, home)), None)


def is_alive(pid: int) -> bool:
    """Linux shows a zombie as soon as the main thread is gone, while others hold the ports."""
    try:
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def detach(command: list[str], environment: dict[str, str], log: Path) -> int:
    """Launch a process that outlives this one, its Ctrl-C and its terminal."""
    with log.open("wb") as output:
        child = subprocess.Popen(
            command,
            cwd=log.parent,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    _children[:] = [*(other for other in _children if other.poll() is None), child]
    return child.pid


def stop(home: Home) -> bool:
    """End the home's server, and say whether there was one."""
    pid = find(home)
    if pid is not None:
        try:
            # Other commands now wait for the lock instead of taking a dying address.
            home.save(replace(home.state(), pid=None))
        finally:
            _end(pid)
    elif (last := home.state().pid) is not None:
        with suppress(psutil.NoSuchProcess):
            if (killed := psutil.Process(last)).status() == psutil.STATUS_ZOMBIE:
                _exits(killed, STOP_SECONDS)
    return pid is not None


def _end(pid: int) -> None:
    """Ask for a clean shutdown. Killing is the last resort: Neo4j then recovers from its log."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(pid)
        if sys.platform == "win32":
            subprocess.run([sys.executable, "-c", _PRESS_CTRL_C, str(pid)], check=False)
        else:
            server.terminate()
        if not _exits(server, STOP_SECONDS):
            server.kill()
            _exits(server, STOP_SECONDS)


def _exits(server: psutil.Process, seconds: int) -> bool:
    # `wait` alone takes a zombie for alive until its parent, another command, collects it.
    for _ in range(seconds * 10):
        with suppress(psutil.TimeoutExpired):
            server.wait(0.1)
        if not is_alive(server.pid):
            return True
    return False
