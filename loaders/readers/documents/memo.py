"""What a process that loads one folder again and again keeps from each load for the next."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from suchlike.core.report import Report
from suchlike.loaders.readers.documents.site import Site

Result = TypeVar("Result")


class Memo:
    """Results by the digest of their inputs. One that a load did not use is forgotten."""

    def __init__(self) -> None:
        self.earlier: dict[bytes, bytes] = {}
        self.current: dict[bytes, bytes] = {}

    @contextmanager
    def during_load(self) -> Iterator[None]:
        token = _ACTIVE.set(self)
        try:
            yield
            self.earlier = self.current
        finally:
            self.current = {}
            _ACTIVE.reset(token)


_ACTIVE: ContextVar[Memo | None] = ContextVar("memo", default=None)


def memoised(
    compute: Callable[[Any, Report], Result],
    inputs: tuple[Any, ...],
    site: Site | None,
    report: Report,
) -> Result:
    """Return `compute(site, report)`, or its result in the last load if that still holds.

    It holds if `inputs` are the same, and the site still answers all that it was asked alike.
    """
    if (memo := _ACTIVE.get()) is None:
        return compute(site, report)
    key = hashlib.blake2b(pickle.dumps(inputs), digest_size=16).digest()
    # Results are kept pickled, as later stages may change them.
    stored = memo.earlier.get(key)
    if stored is None or not _answers_alike(site, (kept := pickle.loads(stored))[0]):
        recorder, own_report = _Recorder(site), Report()
        kept = recorder.answers, compute(recorder, own_report), own_report
        stored = pickle.dumps(kept)
    memo.current[key] = stored
    result: Result = kept[1]
    report.include(kept[2])
    return result


# The name of one of a site's attributes, its arguments if it is a method, and what it gave.
_Answer = tuple[str, tuple[Any, ...] | None, Any]


class _Recorder:
    """Stands in for a site, and notes each of its answers."""

    def __init__(self, site: Site | None) -> None:
        self._site = site
        self.answers: list[_Answer] = []

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._site, name)
        if not callable(found):
            self.answers.append((name, None, found))
            return found

        def call(*arguments: Any) -> Any:
            answer = found(*arguments)
            self.answers.append((name, arguments, answer))
            return answer

        return call


def _answers_alike(site: Site | None, answers: list[_Answer]) -> bool:
    def ask(name: str, arguments: tuple[Any, ...] | None) -> Any:
        if arguments is None:
            return getattr(site, name)
        return getattr(site, name)(
            *(Report() if isinstance(it, Report) else it for it in arguments)
        )

    return all(ask(name, arguments) == answer for name, arguments, answer in answers)
