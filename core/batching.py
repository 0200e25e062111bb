"""Work in portions, so that memory does not follow its size."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def runs_of_size(items: Iterable[T], size_of: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Runs of items, each ending with the one that brings it to `size`.

    >>> list(runs_of_size(["ab", "c", "def", "g"], len, 3))
    [['ab', 'c'], ['def'], ['g']]
    """
    run: list[T] = []
    reached = 0
    for item in items:
        run.append(item)
        reached += size_of(item)
        if reached >= size:
            yield run
            run, reached = [], 0
    if run:
        yield run


def in_order(futures: Iterable["Future[T]"], ahead: int) -> Iterator[T]:
    """The results of lazily submitted tasks, of which few are under way at a time."""
    pending: deque[Future[T]] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
