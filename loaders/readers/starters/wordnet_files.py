"""WordNet's nouns, read from `data.noun` and `index.noun` as its manual page wndb(5WN) has them."""

import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TypeVar

from suchlike.core import limits
from suchlike.core.errors import BadFileError, LimitError

DATA, INDEX = "data.noun", "index.noun"
HYPERNYM_POINTERS = ("@", "@i")
WHOLE_POINTERS = {"#p": "part of", "#m": "member of"}

Offset = str  # a synset's identifier: its place in `data.noun`
Entry = TypeVar("Entry")


class Synset(NamedTuple):
    """One meaning. Its first word is the usual one."""

    words: list[str]
    hypernyms: list[Offset]
    wholes: list[tuple[str, Offset]]  # such as ("part of", the synset of Asia)


class Senses(NamedTuple):
    """The synsets of one word, commonest first, and how many of them tagged texts attest."""

    synsets: list[Offset]
    attested: int


class Nouns(NamedTuple):
    synsets: dict[Offset, Synset]
    senses: dict[str, Senses]  # by the word in lower case


def read_nouns(path: Path) -> Nouns:
    """From a folder or an archive that holds the two files, or from the path of one of them."""
    try:
        files = _noun_files(path.parent if path.name in (DATA, INDEX) else path)
    except (OSError, EOFError, zlib.error, tarfile.TarError, zipfile.BadZipFile) as error:
        raise BadFileError(f"{path} could not be read: {error}.") from None
    if missing := [name for name in (DATA, INDEX) if name not in files]:
        raise BadFileError(
            f"{path} has no {' or '.join(missing)}. Give WordNet's `dict` folder, or a zip or tar "
            "archive of it."
        )
    nouns = Nouns(_entries(files[DATA], DATA, _synset), _entries(files[INDEX], INDEX, _senses))
    _check_references(nouns, path)
    return nouns


def _noun_files(path: Path) -> dict[str, bytes]:
    if path.is_dir():
        found = (it for name in (DATA, INDEX) for it in sorted(path.rglob(name))[:1])
        return {it.name: it.read_bytes() for it in found}
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return _wanted(archive.namelist(), archive.open)
    if tarfile.is_tarfile(path):
        with tarfile.open(path) as tar:
            return _wanted(tar.getnames(), tar.extractfile)
    return {}


def _wanted(members: Iterable[str], opened: Callable[[str], IO[bytes] | None]) -> dict[str, bytes]:
    files = {}
    for member in members:
        name = PurePosixPath(member).name
        if name in (DATA, INDEX) and (file := opened(member)):
            files[name] = file.read(limits.EXPANSION_ALLOWANCE_BYTES)
            if file.read(1):
                raise LimitError(f"{member} is over {limits.EXPANSION_ALLOWANCE_BYTES:,} bytes.")
    return files


def _entries(
    content: bytes, name: str, parse: Callable[[list[str]], tuple[str, Entry]]
) -> dict[str, Entry]:
    entries = {}
    for number, line in enumerate(content.splitlines(), 1):
        try:
            text = line.decode("utf-8-sig")
            if text[:1].strip():  # the licence's lines are indented
                key, entry = parse(text.partition(" | ")[0].split())
                entries[key] = entry
        except (ValueError, IndexError):
            raise BadFileError(f"{name}, line {number}: it is not in WordNet's format.") from None
    return entries


def _synset(fields: list[str]) -> tuple[Offset, Synset]:
    offset, _, _, word_count, *rest = fields
    end_of_words = 2 * int(word_count, 16)  # each is followed by a number
    words = [word.replace("_", " ") for word in rest[:end_of_words:2]]
    pointer_count, *pointers = rest[end_of_words:]
    if not words or len(pointers) != 4 * int(pointer_count):
        raise ValueError
    targets = list(zip(pointers[::4], pointers[1::4], strict=True))
    hypernyms = [target for symbol, target in targets if symbol in HYPERNYM_POINTERS]
    wholes = [(WHOLE_POINTERS[it], target) for it, target in targets if it in WHOLE_POINTERS]
    return offset, Synset(words, hypernyms, wholes)


def _senses(fields: list[str]) -> tuple[str, Senses]:
    word, _, synset_count, pointer_count, *rest = fields
    _, attested, *synsets = rest[int(pointer_count) :]
    if not synsets or len(synsets) != int(synset_count):
        raise ValueError
    return word.replace("_", " "), Senses(synsets, int(attested))


def _check_references(nouns: Nouns, path: Path) -> None:
    referred = {offset for senses in nouns.senses.values() for offset in senses.synsets}
    if not referred or nouns.synsets.keys() - referred:
        raise BadFileError(f"{path}: {INDEX} is cut short, or of another version than {DATA}.")
    for synset in nouns.synsets.values():
        referred.update(synset.hypernyms, (offset for _, offset in synset.wholes))
    if referred - nouns.synsets.keys():
        raise BadFileError(f"{path}: {DATA} is cut short, or of another version than {INDEX}.")
