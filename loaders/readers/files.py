"""Users' files as bytes and as lines, wherever they are and however they are compressed."""

import codecs
import hashlib
import io
import lzma
import shlex
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote, urlsplit

import webencodings
from xopen import xopen

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError
from suchlike.core.names import is_url
from suchlike.core.progress import SILENT, Progress

COMPRESSED_SUFFIXES = {".gz", ".bz2", ".xz", ".zst"}
CHUNK_BYTES = 2**20
SUSPICIOUS_RATIO = 20  # well below the limit, since a decompressor reads ahead
STANDARD_INPUT = "-"

# The archives that are not read, each with the command that unpacks it.
_UNPACKERS = {".7z": "7z x", ".rar": "unrar x", ".tar": "tar xf", ".tgz": "tar xf"}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError)


def origin_of(location: str) -> str:
    """What identifies a file from one load to the next. A URL's secrets are hidden.

    Nothing identifies a pipe, so its origin is empty.
    """
    if location == STANDARD_INPUT or _is_pipe(location):
        return ""
    if not is_url(location):
        return str(Path(location).expanduser().resolve())
    url = urlsplit(location)
    query = url.query and hashlib.sha256(url.query.encode()).hexdigest()[:12]
    return url._replace(netloc=url.netloc.rpartition("@")[2], query=query, fragment="").geturl()


def uncompressed(path: Path) -> Path:
    """The path without its compression suffix.

    >>> uncompressed(Path("types.nt.gz")).name
    'types.nt'
    """
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path


def local_path(
    location: str, folder: Path, progress: Progress, takes_archives: bool = False
) -> Path:
    """A path, a URL or "-" as a file or folder that can be read more than once.

    A download, the content of a pipe and the one file of a zip are put into `folder`. Any other
    archive is refused, unless the reader takes archives.
    """
    if is_url(location):
        path = _download(location, folder, progress)
    elif location == STANDARD_INPUT:
        path = _saved(sys.stdin.buffer, folder / "stdin")
    elif not (path := Path(location).expanduser()).exists():
        raise BadFileError(f"{location}: there is no such file or folder.")
    elif _is_pipe(location):
        with path.open("rb") as pipe:
            path = _saved(pipe, folder / path.name)
    if path.is_dir():
        return path
    is_zip = path.suffix.lower() == ".zip"
    # A pipe has no suffix. A workbook is a zip too, but of several files.
    may_be_zip = is_zip or (not path.suffix and zipfile.is_zipfile(path))
    if may_be_zip and (only := _only_file(path, folder / "unzipped")):
        return only
    if takes_archives:
        return path
    if is_zip:
        raise BadFileError(
            f"{path.name} is read only if it holds one file. Unpack it, and load what comes out."
        )
    if command := _UNPACKERS.get(uncompressed(path).suffix.lower()):
        raise BadFileError(
            f"{path.name} is an archive. Unpack it with `{command} {shlex.quote(path.name)}`, "
            "and load what comes out."
        )
    return path


@contextmanager
def local_file(location: str | Path) -> Iterator[Path]:
    """`local_path`, for a job that has no folder of its own."""
    with tempfile.TemporaryDirectory(prefix="suchlike-") as folder:
        yield local_path(str(location), Path(folder), SILENT)


def _is_pipe(location: str) -> bool:
    path = Path(location).expanduser()
    return location == "/dev/stdin" or (not is_url(location) and path.is_fifo())


def _saved(stream: IO[bytes], target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(stream, file, CHUNK_BYTES)
    return target


def _only_file(path: Path, folder: Path) -> Path | None:
    """Unpack a zip if it holds one file."""
    try:
        with zipfile.ZipFile(path) as archive:
            # macOS adds hidden files to what it zips.
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not PurePosixPath(member.filename).name.startswith(".")
            ]
            if len(members) != 1:
                return None
            check_expansion(path, members[0].file_size, path.stat().st_size)
            return Path(archive.extract(members[0], folder))
    except (*_DAMAGE, zipfile.BadZipFile, RuntimeError) as error:  # the last is a password
        cause = "it has a password" if "password" in str(error) else error
        raise BadFileError(f"{path.name} could not be unpacked: {cause}.") from None


def _download(url: str, folder: Path, progress: Progress) -> Path:
    import httpx  # slow to import, and few loads need it

    target = folder / (PurePosixPath(unquote(urlsplit(url).path)).name.strip(".") or "download")
    folder.mkdir(parents=True, exist_ok=True)
    failure = f"{origin_of(url)} could not be downloaded"
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=30) as response:
            if response.is_error:
                raise BadFileError(f"{failure}: the server answered {response.status_code}.")
            size = int(response.headers.get("content-length", 0)) or None
            with (
                target.open("wb") as file,
                progress.stage(f"Downloading {target.name}", size) as advance,
            ):
                for chunk in response.iter_bytes():
                    advance(file.write(chunk))
                    check_expansion(target, file.tell(), response.num_bytes_downloaded)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise BadFileError(f"{failure}: {error}.") from None
    return target


def check_expansion(path: Path, expanded: int, compressed: int) -> None:
    if expanded > max(limits.EXPANSION_ALLOWANCE_BYTES, limits.EXPANSION_RATIO * compressed):
        raise LimitError(
            f"{path.name} expands to more than {limits.EXPANSION_RATIO} times its size. "
            "If that is right, decompress it first."
        )


def read_chunks(path: Path, name: str | None = None) -> Iterator[bytes]:
    """A file's decompressed bytes. Messages call it `name`, if that is given."""
    name, measured = name or path.name, False
    for chunk, suspicious in _decompressed(path, name):
        if suspicious and not measured:
            # Decompressing alone is quick, so a bomb is refused before a reader toils through it.
            deque(_decompressed(path, name), maxlen=0)
            measured = True
        yield chunk


def _decompressed(path: Path, name: str) -> Iterator[tuple[bytes, bool]]:
    """Each chunk, and whether the file has so far expanded more than text does."""
    done = 0
    try:
        with path.open("rb") as file, xopen(file, "rb", threads=0) as stream:
            size = path.stat().st_size  # 0 for a pipe, which cannot be measured
            while chunk := stream.read(CHUNK_BYTES):
                done += len(chunk)
                if size:
                    check_expansion(path, done, size)
                yield chunk, bool(size) and done > SUSPICIOUS_RATIO * file.tell()
    except _DAMAGE as error:
        place = f" after {done:,} bytes of its content" if done else ""
        cause = getattr(error, "strerror", None) or error
        raise BadFileError(f"{name} could not be read{place}: {cause}.") from None


def find_encoding(name: str) -> webencodings.Encoding:
    """An encoding by its name on the web or in Python.

    >>> find_encoding("latin-1").name, find_encoding("cp932").name
    ('windows-1252', 'cp932')
    """
    if encoding := webencodings.lookup(name):
        return encoding
    try:
        "a".encode(name)  # fails for the codecs that are not for text, such as "hex"
    except (LookupError, ValueError):
        raise InvalidRequestError(f'"{name}" is not an encoding.', parameter="encoding") from None
    codec = codecs.lookup(name)
    return webencodings.lookup(codec.name) or webencodings.Encoding(codec.name, codec)


def read_text(path: Path, encoding: str = "utf-8", name: str | None = None) -> Iterator[str]:
    """A text file in chunks. A byte-order mark overrides `encoding`.

    Messages call the file `name`, such as its path within a folder, if that is given.
    """
    name, codec, line = name or path.name, find_encoding(encoding), 1
    try:
        for text in webencodings.iter_decode(read_chunks(path, name), codec, errors="strict")[0]:
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise BadFileError(
            f"{name}, line {line}: this is not {encoding} text. Save the file as UTF-8, "
            "or name its encoding, as in --encoding windows-1252."
        ) from None


def read_lines(path: Path, encoding: str = "utf-8", name: str | None = None) -> Iterator[str]:
    """The lines of `read_text`, each with its line end."""
    done, rest = 0, ""
    for text in read_text(path, encoding, name):
        *lines, rest = io.StringIO(rest + text, newline="").readlines()
        done += len(lines)
        yield from lines
        if len(rest) > limits.LINE_CHARACTERS:
            raise LimitError(
                f"{name or path.name}, line {done + 1}: "
                f"it is longer than {limits.LINE_CHARACTERS:,} characters."
            )
    if rest:
        yield rest
