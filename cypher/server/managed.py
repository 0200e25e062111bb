"""A private Neo4j server, downloaded and started on first use.

Every command asks for its address, so what only launching needs is imported when launching.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import SILENT, Progress
from suchlike.cypher.server import process
from suchlike.cypher.server.home import Home, State


@dataclass(frozen=True)
class Access:
    """How to reach a running server. `launched` is true for the one call that launched it."""

    uri: str
    username: str
    password: str = field(repr=False)
    browser_url: str
    pid: int
    launched: bool = False


class ManagedServer:
    """The server that lives in `home`: by default $SUCHLIKE_HOME or the user's data folder."""

    def __init__(self, home: Path | None = None) -> None:
        chosen = home or os.environ.get("SUCHLIKE_HOME") or _user_data_folder()
        self.home = Path(chosen).expanduser().resolve()
        self.files = Home(self.home)
        self.password_file = self.files.password_file

    def status(self) -> Access | None:
        """The running server, or None. Starts and downloads nothing."""
        with self._explained():
            state = self.files.state()
            if state.pid is None or not process.serves(state.pid, self.files):
                return None
            return self._access(state, state.pid)

    def last_change(self) -> int:
        """A number that changes when the server starts or stops. Much quicker than `status`."""
        try:
            return self.files.state_file.stat().st_mtime_ns
        except OSError:
            return 0

    def start(self, progress: Progress = SILENT) -> Access:
        """The server, once it has answered a query. It keeps running after this program ends."""
        if access := self.status():
            return access
        with self._locked(progress):
            return self.status() or self._start(progress)

    def stop(self) -> bool:
        """Shut the server down, and say whether it was running."""
        with self._explained():
            if not self.files.folder.is_dir() and process.find(self.files) is None:
                return False
        with self._locked(SILENT):
            return process.stop(self.files)

    def backup(self, target: Path, progress: Progress = SILENT) -> None:
        """Write the whole database to a new file. A running server is down meanwhile."""
        from suchlike.cypher.server import backup
        from suchlike.cypher.server.java import Java

        with self._locked(progress), backup.new_file(target) as file:
            if not self.files.has_database():
                raise UnavailableError(f"There is no database in {self.home} to back up.")
            java = Java(self.files, progress)
            with self._state_kept(progress), progress.stage("Backing up"):
                backup.dump(self.files, java, file)

    def restore(self, source: Path, progress: Progress = SILENT) -> Path | None:
        """Replace the whole database by a backup. If that fails, the present one stays.

        Returns where the replaced database is kept, if there was one.
        """
        from suchlike.cypher.server import backup
        from suchlike.cypher.server.java import Java

        with self._locked(progress):
            sealed = backup.verify(source)
            java = Java(self.files, progress)
            with (
                progress.stage("Restoring"),
                backup.unpacked(self.files, java, source, sealed=sealed) as data,
                self._state_kept(progress),
            ):
                kept = backup.keep_present(self.files, java)
                backup.swap_in(self.files, java, data)
            return kept

    def renew_system_database(self, damaged: Access | None, progress: Progress = SILENT) -> None:
        """Restart without Neo4j's record of users and procedures, which is moved to `backups`."""
        from suchlike.cypher.server.backup import set_system_database_aside

        with self._locked(progress):
            if self.status() != damaged:
                return  # another command has done it meanwhile
            label = f"Repairing the procedures (Neo4j's old user list goes to {self.files.backups})"
            with self._state_kept(progress), progress.stage(label):
                set_system_database_aside(self.files)

    @contextmanager
    def _state_kept(self, progress: Progress) -> Iterator[None]:
        """Leave the server running or stopped, as it was found."""
        running = process.find(self.files) is not None
        try:
            yield
        finally:
            if not running:
                process.stop(self.files)
            elif not self.status():
                self._start(progress)

    def _start(self, progress: Progress) -> Access:
        from suchlike.cypher.server.launch import bring_up

        launched = bring_up(self.files, progress)
        if access := self.status():
            return replace(access, launched=launched)
        raise UnavailableError(f"Neo4j stopped just after starting. Its log is {self.files.log}.")

    def _access(self, state: State, pid: int) -> Access:
        browser_url = f"http://localhost:{state.http_port}/browser/"
        return Access(state.uri, self.files.username, self.files.password(), browser_url, pid)

    @contextmanager
    def _locked(self, progress: Progress) -> Iterator[None]:
        from filelock import FileLock, Timeout

        with self._explained():
            self.files.create()
            lock = FileLock(self.files.lock)
            try:
                lock.acquire(timeout=1)
            except Timeout:
                with progress.stage("Waiting for another command that is managing Neo4j"):
                    lock.acquire()
            try:
                yield
            finally:
                lock.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(
                f"The managed Neo4j cannot use {error.filename or self.home}: "
                f"{error.strerror or error}. Fix that, or choose other folders with "
                "SUCHLIKE_HOME and SUCHLIKE_CACHE."
            ) from error


def _user_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("suchlike", appauthor=False)
