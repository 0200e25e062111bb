"""MediaWiki XML dumps, cut between pages without being parsed."""

import bz2
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.core.report import Report
from suchlike.loaders.readers import pieces
from suchlike.loaders.readers.files import CHUNK_BYTES, check_expansion, read_lines, uncompressed
from suchlike.loaders.readers.pages import Corpus, Page, Piece
from suchlike.loaders.readers.wikis.dump_pages import Dump, read_header

# A bzip2 stream's signature and its first block's: too long to occur by chance.
_STREAM_START = re.compile(rb"BZh[1-9]1AY&SY")
_TIMESTAMP = re.compile(r"timestamp>([^<]*)")
_BZIP2_RATIO = 4
# Two revisions are held at a time, and escaping makes their text longer.
_PAGE_XML_CHARACTERS = 4 * limits.PAGE_CHARACTERS


def open_dumps(paths: Sequence[Path], encoding: str, namespaces: Sequence[str]) -> Corpus:
    wikis = [_open(path, encoding, namespaces)[0].wiki for path in paths]
    for path, wiki in zip(paths, wikis, strict=True):
        if wiki.name != wikis[0].name:
            raise BadFileError(
                f"{paths[0].name} and {path.name} are dumps of different wikis "
                f"({wikis[0].name} and {wiki.name}). Load each on its own."
            )
    return Corpus(
        wikis[0].name or uncompressed(paths[0]).stem,
        chain.from_iterable(_open(path, encoding, namespaces)[1] for path in paths),
        wikis[0].language,
        exact_titles=True,
    )


def _open(path: Path, encoding: str, namespaces: Sequence[str]) -> tuple[Dump, Iterator[Piece]]:
    if header := _header_stream(path):
        dump, _ = read_header(path.name, header[0], namespaces)
        return dump, _stream_pieces(dump, path, header[1])
    texts = map("".join, pieces.in_batches(read_lines(path, encoding), len))
    head = next(texts, "")
    dump, start = read_header(path.name, head, namespaces)
    return dump, _text_pieces(dump, chain([head[start:]], texts), head.count("\n", 0, start) + 1)


def _text_pieces(dump: Dump, texts: Iterator[str], line: int) -> Iterator[Piece]:
    page_end, rest = f"</{dump.prefix}page>", ""
    for text in texts:
        whole, end, rest = (rest + text).rpartition(page_end)
        if end:
            yield partial(dump.pages, whole + end, False, line)
            line += whole.count("\n")
        else:
            line += rest.count("\n")
            rest = _without_old_revisions(rest, dump.prefix)
            line -= rest.count("\n")
            if len(rest) > _PAGE_XML_CHARACTERS:
                raise pieces.page_too_long(f"{dump.file}, line {line}")
    yield partial(dump.pages, rest, True, line)


def _without_old_revisions(xml: str, prefix: str) -> str:
    """The start of a page with only its latest revision so far: a history can take gigabytes."""
    opener = f"<{prefix}revision>"
    head, *revisions = xml.split(opener)
    if len(revisions) < 3:
        return xml
    unfinished = revisions.pop()
    latest = max(reversed(revisions), key=lambda revision: _TIMESTAMP.findall(revision)[:1])
    return opener.join([head, latest, unfinished])


def _header_stream(path: Path) -> tuple[str, int] | None:
    """The header and its compressed size, if the file is a multistream dump.

    Those keep the header in a stream of its own, and whole pages in each of the others. Parallel
    compressors also write many streams, but cut them anywhere.
    """
    if path.suffix.lower() != ".bz2":
        return None
    with suppress(OSError, UnicodeDecodeError), path.open("rb") as file:  # read_lines reports them
        data, stream = file.read(pieces.PIECE_BYTES * _BZIP2_RATIO), bz2.BZ2Decompressor()
        header = stream.decompress(data, CHUNK_BYTES // 16)
        if (
            stream.eof
            and header.rstrip().endswith(b"</siteinfo>")
            and _STREAM_START.search(stream.unused_data, 1)
        ):
            return header.decode(), len(data) - len(stream.unused_data)
    return None


def _stream_pieces(dump: Dump, path: Path, offset: int) -> Iterator[Piece]:
    held = bytearray()
    with path.open("rb") as file:
        file.seek(offset)
        while chunk := file.read(pieces.PIECE_BYTES // _BZIP2_RATIO):
            searched = max(len(held), 1)
            held += chunk
            starts = [found.start() for found in _STREAM_START.finditer(held, searched)]
            if starts:
                yield partial(_stream_pages, dump, bytes(held[: starts[-1]]), False, offset)
                offset += starts[-1]
                del held[: starts[-1]]
    yield partial(_stream_pages, dump, bytes(held), True, offset)


def _stream_pages(dump: Dump, streams: bytes, last: bool, offset: int) -> Iterator[Page | Report]:
    xml = bytearray()
    try:
        # Not bz2.open, which takes a damaged stream after the first for padding and stops there.
        rest = streams
        while rest.strip(b"\0"):
            stream = bz2.BZ2Decompressor()
            while not stream.eof:
                if stream.needs_input and not rest:
                    raise EOFError("it is cut short")
                xml += stream.decompress(rest, CHUNK_BYTES)
                rest = stream.unused_data
                check_expansion(Path(dump.file), len(xml), len(streams))
        text = xml.decode()
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise BadFileError(
            f"{dump.file} could not be read after byte {offset:,}: {error}. Download it again."
        ) from None
    return dump.pages(text, last, 1, f" of the streams from byte {offset:,}")
