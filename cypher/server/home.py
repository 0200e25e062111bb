"""The files of one managed server."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class State:
    """The ports last chosen, and the process once it has answered a query."""

    bolt_port: int = 0
    http_port: int = 0
    pid: int | None = None

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt_port}"


class Home:
    """Where each file lies. Everything is inside `neo4j`, which only its owner can enter."""

    username = "neo4j"

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / "neo4j"
        self.data = self.folder / "data"
        self.conf = self.folder / "conf"
        self.plugins = self.folder / "plugins"
        self.log = self.folder / "console.log"
        self.warming_log = self.folder / "warming.log"
        self.java_options = self.folder / "java.args"
        self.class_list = self.folder / "loaded-classes"
        self.lock = self.folder / "lock"
        self.password_file = self.folder / "password"
        self.state_file = self.folder / "state.json"
        self.backups = self.folder / "backups"
        self.services = self.folder / "services"
        self.installed_procedures = self.data / "installed-procedures"
        # Each of these exists only until the server has answered from the new `data`.
        self.first_start_mark = self.folder / "first-start"
        self.previous_data = self.folder / "data-before-restore"

    def create(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self.folder.chmod(0o700)

    def has_database(self) -> bool:
        started = self.data.exists() and not self.first_start_mark.exists()
        return started or self.previous_data.exists()

    def password(self) -> str:
        return self.password_file.read_text("utf-8").strip()

    def state(self) -> State:
        try:
            return State(**json.loads(self.state_file.read_bytes()))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return State()

    def save(self, state: State) -> None:
        write_private(self.state_file, json.dumps(asdict(state)))


def write_private(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Write a file that only its owner can read, and that is never seen half written."""
    partial = path.with_name(f"{path.name}.part")
    descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    with os.fdopen(descriptor, "w", encoding=encoding) as file:
        file.write(text)
        file.flush()
        os.fsync(descriptor)
    partial.replace(path)
