"""The server's jars: downloaded once into a cache, and checked before every use."""

import hashlib
import os
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from multiprocessing.pool import ThreadPool
from pathlib import Path

import httpx
from filelock import FileLock
from platformdirs import user_cache_path

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import SILENT, Progress

THREADS = 8
ATTEMPTS = 3
SILENCE_SECONDS = 30


@dataclass(frozen=True)
class Jar:
    """One line of `jars.txt`."""

    coordinates: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(self.coordinates.split(":")[1:]) + ".jar"

    @property
    def location(self) -> str:
        """Where a Maven repository keeps it.

        >>> Jar("org.example:tool:1.0:all", 0, "").location
        'org/example/tool/1.0/tool-1.0-all.jar'
        """
        group, artifact, version, *_ = self.coordinates.split(":")
        return f"{group.replace('.', '/')}/{artifact}/{version}/{self.name}"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and checksum(path) == self.sha256


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def listed_jars() -> list[Jar]:
    """The jars of the server, in class path order."""
    lines = files("suchlike.cypher.server").joinpath("jars.txt").read_text("ascii").splitlines()
    return [Jar(name, int(size), sha256) for name, size, sha256 in map(str.split, lines)]


def fetch(jars: Sequence[Jar], progress: Progress = SILENT) -> list[Path]:
    """The path of each jar, after downloading those that are missing or damaged."""
    cache = os.environ.get("SUCHLIKE_CACHE") or user_cache_path("suchlike", appauthor=False)
    folder = Path(cache).expanduser().resolve() / "jars"
    # Jars of different groups can share a file name.
    paths = {jar: folder / f"{jar.sha256[:8]}-{jar.name}" for jar in jars}
    if missing := [jar for jar, path in paths.items() if not jar.is_at(path)]:
        folder.mkdir(parents=True, exist_ok=True)
        _download_all({jar: paths[jar] for jar in missing}, folder, progress)
    return list(paths.values())


def _download_all(paths: dict[Jar, Path], folder: Path, progress: Progress) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL

    size = sum(jar.size for jar in paths)
    repository = os.environ.get("SUCHLIKE_MAVEN_MIRROR") or MAVEN_CENTRAL_URL
    with (
        progress.stage(f"Downloading Neo4j ({size / 1e6:.0f} MB, once)", size) as advance,
        FileLock(folder / "download.lock"),
        httpx.Client(
            follow_redirects=True, timeout=SILENCE_SECONDS, verify=ssl.create_default_context()
        ) as client,
        # Unlike an executor's, these threads do not hold up Ctrl-C while a transfer stalls.
        ThreadPool(THREADS) as pool,
    ):

        def download(jar: Jar) -> int:
            _download(client, repository, jar, paths[jar])
            return jar.size

        for finished in pool.imap_unordered(download, sorted(paths, key=lambda jar: -jar.size)):
            advance(finished)


def _download(client: httpx.Client, repository: str, jar: Jar, path: Path) -> None:
    if jar.is_at(path):  # Another command fetched it while this one waited for the lock.
        return
    partial = path.with_suffix(".part")
    for _ in range(ATTEMPTS):
        try:
            _transfer(client, f"{repository.rstrip('/')}/{jar.location}", partial, jar.size)
        except httpx.HTTPStatusError as error:
            # The error's own text holds the address, which may hold a mirror's password.
            cause = f"the repository answered with status {error.response.status_code}"
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error).rstrip(".") or type(error).__name__
        else:
            if jar.is_at(partial):
                partial.replace(path)
                return
            cause = "its SHA-256 checksum is not the expected one"
    partial.unlink(missing_ok=True)
    raise UnavailableError(
        f"Could not download {jar.name}: {cause}. Check the connection and run the command "
        "again, or set SUCHLIKE_MAVEN_MIRROR to the address of a Maven repository."
    )


def _transfer(client: httpx.Client, url: str, target: Path, size: int) -> None:
    with client.stream("GET", url) as response, target.open("wb") as file:
        for chunk in response.raise_for_status().iter_bytes():
            file.write(chunk)
            if file.tell() > size:
                return
