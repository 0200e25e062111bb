"""Users' files as bytes and as lines, wherever they are and however they are compressed."""

import hashlib
import io
import lzma
import zlib
from collections import deque
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

import webencodings
from xopen import xopen

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError
from suchlike.core.progress import Progress

COMPRESSED_SUFFIXES = {".gz", ".bz2", ".xz", ".zst"}
CHUNK_BYTES = 2**20
SUSPICIOUS_RATIO = 20  # well below the limit, since a decompressor reads ahead


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def origin_of(location: str) -> str:
    """What identifies a file from one load to the next. A URL's secrets are hidden."""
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


def local_path(location: str, folder: Path, progress: Progress) -> Path:
    """The file at a path, or at a URL once it has been downloaded into `folder`."""
    if is_url(location):
        return _download(location, folder, progress)
    path = Path(location).expanduser()
    if not path.exists():
        raise BadFileError(f"{location}: there is no such file or folder.")
    return path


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


def read_chunks(path: Path) -> Iterator[bytes]:
    """A file's decompressed bytes."""
    measured = False
    for chunk, suspicious in _decompressed(path):
        if suspicious and not measured:
            # Decompressing alone is quick, so a bomb is refused before a reader toils through it.
            deque(_decompressed(path), maxlen=0)
            measured = True
        yield chunk


def _decompressed(path: Path) -> Iterator[tuple[bytes, bool]]:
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
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        place = f" after {done:,} bytes of its content" if done else ""
        cause = getattr(error, "strerror", None) or error
        raise BadFileError(f"{path.name} could not be read{place}: {cause}.") from None


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """A text file's lines, each with its line end. A byte-order mark overrides `encoding`."""
    if webencodings.lookup(encoding) is None:
        raise InvalidRequestError(f'"{encoding}" is not an encoding.', parameter="encoding")
    done, rest = 0, ""
    try:
        for text in webencodings.iter_decode(read_chunks(path), encoding, errors="strict")[0]:
            *lines, rest = io.StringIO(rest + text, newline="").readlines()
            done += len(lines)
            yield from lines
            if len(rest) > limits.LINE_CHARACTERS:
                raise LimitError(
                    f"{path.name}, line {done + 1}: "
                    f"it is longer than {limits.LINE_CHARACTERS:,} characters."
                )
    except UnicodeDecodeError as error:
        line = done + rest.count("\n") + error.object.count(b"\n", 0, error.start) + 1
        raise BadFileError(
            f"{path.name}, line {line}: this is not {encoding} text. Save the file as UTF-8, "
            "or name its encoding, as in --encoding windows-1252."
        ) from None
    if rest:
        yield rest
