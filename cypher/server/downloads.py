"""Files of a known checksum: downloaded once into a cache, and checked before every use."""

import hashlib
import os
import ssl
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import Progress

if TYPE_CHECKING:
    import httpx

THREADS = 8
ATTEMPTS = 3
SILENCE_SECONDS = 30


@dataclass(frozen=True)
class Download:
    name: str
    url: Callable[[], str]  # called only to download, since finding a repository is slow
    size: int
    sha256: str
    otherwise: str  # what the user can do if it cannot be downloaded

    def is_at(self, path: Path) -> bool:
        return path.is_file() and checksum(path) == self.sha256


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cache_folder(name: str) -> Path:
    """A folder of the cache, which all homes share."""
    cache = os.environ.get("SUCHLIKE_CACHE") or user_cache_path("suchlike", appauthor=False)
    return Path(cache).expanduser().resolve() / name


def cached(files: Sequence[Download], folder: Path, title: str, progress: Progress) -> list[Path]:
    """The path of each file, after downloading those that are missing or damaged."""
    # Different files can share a name.
    paths = {file: folder / f"{file.sha256[:8]}-{file.name}" for file in files}
    if missing := {file: path for file, path in paths.items() if not file.is_at(path)}:
        folder.mkdir(parents=True, exist_ok=True)
        _download_all(missing, folder, title, progress)
    return list(paths.values())


def _download_all(
    paths: dict[Download, Path], folder: Path, title: str, progress: Progress
) -> None:
    import httpx

    size = sum(file.size for file in paths)
    with (
        progress.stage(f"Downloading {title} ({size / 1e6:.0f} MB, once)", size) as advance,
        FileLock(folder / "download.lock"),
        httpx.Client(
            follow_redirects=True, timeout=SILENCE_SECONDS, verify=ssl.create_default_context()
        ) as client,
        # Unlike an executor's, these threads do not hold up Ctrl-C while a transfer stalls.
        ThreadPool(THREADS) as pool,
    ):

        def download(file: Download) -> int:
            _download(client, file, paths[file])
            return file.size

        for finished in pool.imap_unordered(download, sorted(paths, key=lambda file: -file.size)):
            advance(finished)


def _download(client: "httpx.Client", file: Download, path: Path) -> None:
    import httpx

    if file.is_at(path):  # Another command fetched it while this one waited for the lock.
        return
    partial = path.with_suffix(".part")
    for _ in range(ATTEMPTS):
        try:
            _transfer(client, file, partial)
        except httpx.HTTPStatusError as error:
            # The error's own text holds the address, which may hold a mirror's password.
            cause = f"the server answered with status {error.response.status_code}"
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error).rstrip(".") or type(error).__name__
        else:
            if file.is_at(partial):
                partial.replace(path)
                return
            cause = "its SHA-256 checksum is not the expected one"
    partial.unlink(missing_ok=True)
    raise UnavailableError(
        f"Could not download {file.name}: {cause}. Check the connection and run the command "
        f"again, or {file.otherwise}."
    )


def _transfer(client: "httpx.Client", file: Download, target: Path) -> None:
    with client.stream("GET", file.url()) as response, target.open("wb") as output:
        for chunk in response.raise_for_status().iter_bytes():
            output.write(chunk)
            if output.tell() > file.size:
                return
