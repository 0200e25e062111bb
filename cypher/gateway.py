"""The one way to Neo4j: it runs the `.cypher` files, and turns the driver's errors into ours."""

import os
import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import (
    AuthError,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from suchlike.core import limits
from suchlike.core.errors import QueryTimeoutError, UnavailableError

Rows = list[dict[str, Any]]
Run = Callable[..., Rows]
Outcome = TypeVar("Outcome")

FOLDER = Path(__file__).parent
INCLUDE = re.compile(r"^(?P<indent> *)// include: (?P<name>\S+) *$", re.MULTILINE)


@cache
def statement(name: str) -> str:
    """The text of a query file, such as "read/head".

    A line that is only `// include: folder/name` is replaced by that file's text.
    """
    text = (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    return INCLUDE.sub(
        lambda line: textwrap.indent(statement(line["name"]).rstrip(), line["indent"]), text
    )


class Gateway:
    """One database. `open_driver` is called on first use, and again in a forked process."""

    def __init__(
        self,
        open_driver: Callable[[], neo4j.Driver],
        database: str | None = None,
        *,
        place: str = "Neo4j",
        owns_driver: bool = True,
    ) -> None:
        self._open_driver = open_driver
        self._drivers: dict[int, neo4j.Driver] = {}
        self._owns_driver = owns_driver
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self.database = database
        self.place = place

    def close(self) -> None:
        driver = self._drivers.pop(os.getpid(), None)
        if driver and self._owns_driver:
            driver.close()

    def read(self, query: str, /, seconds: float = limits.QUERY_SECONDS, **parameters: Any) -> Rows:
        """Run a query that needs only read access."""
        timed = neo4j.Query(statement(query), timeout=seconds)

        def attempt() -> Rows:
            with self._session(neo4j.READ_ACCESS) as session:
                return _rows(session.run(timed, parameters))

        with self._plain_errors():
            try:
                return attempt()
            except (ServiceUnavailable, SessionExpired) as error:
                if isinstance(error.__cause__, TimeoutError):
                    raise
                return attempt()  # a pooled connection may have outlived a restart of Neo4j

    def write(self, query: str, /, **parameters: Any) -> Rows:
        return self.transaction(lambda run: run(query, **parameters))

    def transaction(self, work: Callable[[Run], Outcome], database: str | None = None) -> Outcome:
        """Run queries as one write, which the driver repeats after a deadlock."""

        # The limit also frees the locks of a process that is stopped in mid-write.
        @neo4j.unit_of_work(timeout=limits.WRITE_SECONDS)
        def attempt(transaction: neo4j.ManagedTransaction) -> Outcome:
            return work(
                lambda query, /, **parameters: _rows(transaction.run(statement(query), parameters))
            )

        with self._plain_errors(), self._session(neo4j.WRITE_ACCESS, database) as session:
            return session.execute_write(attempt)

    def _session(self, access: str, database: str | None = None) -> neo4j.Session:
        process = os.getpid()
        if process not in self._drivers:
            self._drivers.setdefault(process, self._open_driver())
        return self._drivers[process].session(
            database=database or self.database,
            default_access_mode=access,
            bookmark_manager=self._bookmarks,  # in a cluster, a read follows our own writes
            notifications_min_severity="OFF",
            fetch_size=-1,
        )

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except AuthError:
            raise UnavailableError(
                f"{self.place} refused the user name or password. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        except Neo4jError as error:
            if "TransactionTimedOut" in (error.code or ""):
                raise QueryTimeoutError(f"{self.place} did not answer in time.") from error
            cause = (error.message or str(error)).strip().partition("\n")[0]
            raise UnavailableError(f"{self.place} could not answer: {cause}") from error
        except (ServiceUnavailable, SessionExpired, OSError) as error:
            raise UnavailableError(
                f"{self.place} cannot be reached. Is it running?", unreachable=True
            ) from error
        except DriverError as error:
            raise UnavailableError(f"{self.place} cannot be used: {error}") from error


def _rows(result: neo4j.Result) -> Rows:
    columns = result.keys()
    return [dict(zip(columns, record, strict=True)) for record in result]
