"""Loading a corpus again whenever its files change."""

import gc
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from threading import Event

import watchfiles

from suchlike.core.errors import BadFileError, InvalidRequestError, SuchlikeError, UnavailableError
from suchlike.loaders.fingerprints import corpus_files, listing_digest
from suchlike.loaders.readers.documents.memo import Memo
from suchlike.results import Loaded

QUIET_MILLISECONDS = 100  # without a save, after which a burst of saves is over
LONGEST_BURST_MILLISECONDS = 1_000
RETRY_MILLISECONDS = 1_000


def watch_corpus(
    load: Callable[[], Loaded], paths: Sequence[Path], exclude: Sequence[str], stop: Event | None
) -> Iterator[Loaded | SuchlikeError]:
    """Call `load` now and after each change, and yield its summary or its error.

    The first load raises its error. After a later one, the graph stays as it was.
    """
    for path in paths:
        if not (path.is_dir() or path.is_file()):
            raise InvalidRequestError(
                f"Only files and folders on this disk can be watched, and {path.name} is neither.",
                parameter="paths",
            )
    memo = Memo()

    def reload() -> Loaded:
        with memo.during_load():
            summary = load()
        gc.collect()  # a load leaves few cycles but large ones, so Python would wait for hours
        return summary

    loaded = listing_digest(corpus_files(paths, exclude))
    yield reload()
    may_be_behind = True  # a file may have been saved before the watching began
    for changes in _changes(paths, stop):
        if not (changes or may_be_behind):
            continue
        may_be_behind = False
        try:
            # Most changes are to files that are no pages, such as an editor's own.
            if (listing := listing_digest(corpus_files(paths, exclude))) != loaded:
                yield reload()
                loaded = listing
        except SuchlikeError as error:
            # A bad file has to be saved again, but a database may come back by itself.
            may_be_behind = isinstance(error, UnavailableError)
            yield error
        except OSError as error:
            yield BadFileError(f"{error.filename} could not be read: {error.strerror}.")


def _changes(paths: Sequence[Path], stop: Event | None) -> Iterator[object]:
    """Yield each burst of changes, and an empty one now and then."""
    # An editor saves by replacing a file, so it is the file's folder that has to be watched.
    return watchfiles.watch(
        *{path if path.is_dir() else path.parent for path in paths},
        recursive=any(path.is_dir() for path in paths),
        watch_filter=None,
        step=QUIET_MILLISECONDS,
        debounce=LONGEST_BURST_MILLISECONDS,
        rust_timeout=RETRY_MILLISECONDS,
        yield_on_timeout=True,
        stop_event=stop,
        ignore_permission_denied=True,
    )
