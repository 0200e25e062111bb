"""Taking the server from stopped, in whatever state it was left, to answering."""

import hashlib
import re
import secrets
import shutil
import socket
import time
from dataclasses import replace

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import Progress
from suchlike.cypher.server import process
from suchlike.cypher.server.home import Home, State, write_private
from suchlike.cypher.server.java import Java
from suchlike.cypher.server.settings import free_ports, write_settings

# Long enough to replay the log of a large load that was cut off.
START_SECONDS = 600
HASH_ROUNDS = 1024


def bring_up(home: Home, progress: Progress) -> bool:
    """Wait for the server, launching it if there is none; say whether it was launched."""
    pid = process.find(home)
    if pid is not None and home.state().bolt_port:
        with progress.stage("Waiting for Neo4j"):
            if _answers(home, pid):
                return False
    java = Java(home, progress)
    with progress.stage("Starting Neo4j"):
        settle(home)
        launch(home, java)
    return True


def settle(home: Home) -> None:
    """Stop the server, and drop the data of a first start or a restore that never answered."""
    process.stop(home)
    if home.first_start_mark.exists() or home.previous_data.exists():
        if home.data.exists():
            shutil.rmtree(home.data)
        if home.previous_data.exists():
            home.previous_data.rename(home.data)


def launch(home: Home, java: Java) -> None:
    ports = free_ports(home.state())
    write_settings(home, ports)
    if not home.data.exists():
        home.first_start_mark.touch()
        write_private(home.password_file, secrets.token_hex(16))
        set_initial_password(home)
    elif not home.password_file.exists():
        raise _password_error(home)
    home.save(ports)
    if not _answers(home, java.launch_server()):
        raise _start_error(home, cause(home.log.read_text("utf-8", "replace")))


def cause(output: str) -> str:
    """The deepest cause in a Java program's output, or else its last line.

    >>> cause("ERROR Failed\\nCaused by: java.io.IOException: No space left\\n\\tat a.B(B.java)")
    'No space left'
    """
    lines = [line for line in output.splitlines() if line[:1].strip() and "--verbose" not in line]
    causes = [line for line in lines if line.startswith("Caused by: ")]
    errors = [line for line in lines if re.search(r"ERROR|Error|Exception|Failed", line)]
    line = (causes or errors or lines or ["it printed nothing"])[-1]
    return re.sub(r"^(Caused by: )?([\w.$]+(Exception|Error): )*", "", line).rstrip(". ")


def set_initial_password(home: Home) -> None:
    """Give the next new system database the password that is in the password file.

    This is the file that `neo4j-admin dbms set-initial-password` writes, without a start of Java.
    """
    salt = secrets.token_bytes(32)
    digest = salt + home.password().encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    credentials = f"SHA-256,{digest.hex().upper()},{salt.hex().upper()},{HASH_ROUNDS}"
    (home.data / "dbms").mkdir(parents=True, exist_ok=True)
    write_private(home.data / "dbms" / "auth.ini", f"{home.username}:{credentials}:\n")


def _answers(home: Home, pid: int) -> bool:
    """Wait until the process answers a query, and record that; False if it exits first."""
    state = home.state()
    deadline = time.monotonic() + START_SECONDS
    online = False
    while process.is_alive(pid):
        try:
            # The first query is slow, so it runs while HTTP opens. The server exits if HTTP cannot.
            online = online or (_listens(state.bolt_port) and _is_online(home, state))
        except UnavailableError:
            process.stop(home)
            raise
        if online and _listens(state.http_port):
            _keep_data(home)
            home.save(replace(state, pid=pid))
            return True
        if time.monotonic() > deadline:
            raise _start_error(home, f"it is still starting after {START_SECONDS} seconds")
        time.sleep(0.05)
    return False


def _keep_data(home: Home) -> None:
    home.first_start_mark.unlink(missing_ok=True)
    if home.previous_data.exists():
        # Renamed first, so that a half-deleted copy is never put back.
        discarded = home.folder / "discarded"
        shutil.rmtree(discarded, ignore_errors=True)
        shutil.rmtree(home.previous_data.rename(discarded))


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _is_online(home: Home, state: State) -> bool:
    try:
        auth = home.username, home.password()
        with neo4j.GraphDatabase.driver(state.uri, auth=auth) as driver:
            try:
                with driver.session(database="neo4j") as session:
                    session.run("RETURN 1").consume()
            except AuthError:
                raise
            except (DriverError, Neo4jError):
                _raise_if_failed(home, driver)
                raise
    except (AuthError, FileNotFoundError):
        raise _password_error(home) from None
    except (DriverError, Neo4jError):
        return False
    return True


def _raise_if_failed(home: Home, driver: neo4j.Driver) -> None:
    """A database that cannot answer is either still starting or has given up."""
    with driver.session(database="system") as session:
        status = session.run("SHOW DEFAULT DATABASE").single(strict=True)
    if status["statusMessage"] and status["currentStatus"] != "online":
        log = (home.folder / "logs" / "debug.log").read_text("utf-8", "replace")
        raise _start_error(home, cause(log))


def _start_error(home: Home, reason: str) -> UnavailableError:
    return UnavailableError(
        f"Neo4j did not start: {reason}. Its logs are {home.log} and {home.folder / 'logs'}."
    )


def _password_error(home: Home) -> UnavailableError:
    return UnavailableError(
        f"{home.password_file} does not hold Neo4j's password. Write the password there; if it is "
        "lost, run `suchlike db backup FILE` and restore the file under a new SUCHLIKE_HOME."
    )
