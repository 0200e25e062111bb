"""Partition functions on a Dask cluster, which need not share a disk with this process."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from suchlike.core.batching import in_order
from suchlike.core.errors import InvalidRequestError, UnavailableError
from suchlike.loaders.features.corpus.workers import (
    TASKS_AHEAD,
    Item,
    Result,
    Shared,
    Workers,
    call,
)

CONNECT_SECONDS = 10


class Cluster(Workers):
    """The workers of a scheduler. Dask runs again what a lost worker had."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InvalidRequestError(
                "A scheduler needs Dask. Install it with: pip install distributed.",
                parameter="scheduler",
            ) from None
        self._name = f"The Dask scheduler at {address}"
        self._quietly = distributed.utils.silence_logging_cmgr
        self._failures = (
            distributed.KilledWorker,
            distributed.client.ClosedClientError,
            distributed.comm.CommClosedError,
            CancelledError,
            ImportError,
        )
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (ValueError, TypeError):
            raise InvalidRequestError(
                f'"{address}" is not a scheduler\'s address, such as tcp://host:8786.',
                parameter="scheduler",
            ) from None
        except OSError:
            raise UnavailableError(
                f"{self._name} does not answer. Check the address, or start it: `dask scheduler`."
            ) from None
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self.close()
            raise UnavailableError(
                f"{self._name} has no workers. Start some with `dask worker {address}`."
            ) from None

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        try:
            # A task's result can be made again when its worker dies; scattered data cannot.
            sent = self._submit(partial(bytes, pickle.dumps(shared)))
            # Inside a partial, Dask does not search an item for tasks.
            futures = (self._submit(partial(call, function, item=item), sent) for item in items)
            yield from in_order(futures, TASKS_AHEAD * (sum(self._client.nthreads().values()) or 1))
        except self._failures as error:
            raise UnavailableError(
                f"{self._name} could not finish the work ({type(error).__name__}: {error}). "
                "Check that it still runs, and that its workers have this version of suchlike."
            ) from None

    def _submit(self, task: Callable[..., Any], *arguments: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(task, *arguments, pure=False)

    def close(self) -> None:
        # Dask logs a traceback when closing cuts short its search for a lost scheduler.
        with self._quietly(logging.CRITICAL):
            self._client.close()
