"""The one way to Neo4j: it runs the `.cypher` files, and turns the driver's errors into ours."""

import logging
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import ServiceUnavailable, SessionExpired

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.cypher.bookmarks import RecentBookmarks
from suchlike.cypher.deadline import within
from suchlike.cypher.failures import plain_errors
from suchlike.cypher.interrupts import deferring_interrupts

Rows = list[dict[str, Any]]
Page = list[neo4j.Record]
Run = Callable[..., Rows]
Outcome = TypeVar("Outcome")

FOLDER = Path(__file__).parent
ALL_ROWS = -1

# Without a handler, Python prints the driver's warning about each write that it repeats.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class _Text(str):
    """The text of a query, in place of the name of its file."""


@cache
def statement(name: str) -> str:
    """The text of a query file, such as "read/head"."""
    if isinstance(name, _Text):
        return str(name)
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def with_name(query: str, placeholder: str, name: str) -> str:
    """A query file in which a user's label or relationship type replaces `:placeholder`.

    Cypher takes no parameter there before Neo4j 5.26, and scans all nodes for one in that version.

    >>> with_name("user/labelled", "Label", "a`b").splitlines()[1]
    'MATCH (node:`a``b`)'
    """
    # Neo4j reads \u0060 as a backtick, even between backticks.
    if not name or "\\u" in name or not name.isprintable():
        raise InvalidRequestError(f"{name!r} cannot be used as a name in Cypher.")
    return _Text(statement(query).replace(f":{placeholder}", f":`{name.replace('`', '``')}`"))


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
        self._bookmarks = RecentBookmarks()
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

        def attempts() -> Rows:
            try:
                return attempt()
            except (ServiceUnavailable, SessionExpired) as error:
                if isinstance(error.__cause__, TimeoutError):
                    raise
                return attempt()  # a pooled connection may have outlived a restart of Neo4j

        self._follow_server()
        with plain_errors(self.place):
            return within(seconds, attempts)

    def only_reads(self, text: str) -> bool:
        """Whether a query's text would change nothing. It is planned, but not run."""
        self._follow_server()
        with (
            deferring_interrupts(),
            plain_errors(self.place),
            self._session(neo4j.READ_ACCESS) as session,
            session.begin_transaction() as transaction,
        ):
            return transaction.run(f"EXPLAIN {text}").consume().query_type == "r"

    def pages(self, text: str, page_rows: int, /, **parameters: Any) -> Iterator[Page]:
        """Run a query's text with read access and no time limit, and yield its rows in pages."""

        def fetch() -> Generator[Page]:
            with (
                plain_errors(self.place),
                self._session(neo4j.READ_ACCESS, page_rows=page_rows) as session,
                session.begin_transaction() as transaction,
            ):
                records = iter(transaction.run(text, parameters))
                while page := list(islice(records, page_rows)):
                    yield page

        self._follow_server()
        with closing(fetch()) as fetched:
            while True:
                with deferring_interrupts():
                    page = next(fetched, None)
                if page is None:
                    return
                yield page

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

        self._follow_server()
        with (
            deferring_interrupts(),
            plain_errors(self.place),
            self._session(neo4j.WRITE_ACCESS, database) as session,
        ):
            return session.execute_write(attempt)

    def _follow_server(self) -> None:
        """Called before each query, for a server whose address can change."""

    def _session(
        self, access: str, database: str | None = None, page_rows: int = ALL_ROWS
    ) -> neo4j.Session:
        process = os.getpid()
        if process not in self._drivers:
            self._drivers.setdefault(process, self._open_driver())
        return self._drivers[process].session(
            database=database or self.database,
            default_access_mode=access,
            bookmark_manager=self._bookmarks,
            notifications_min_severity="OFF",
            fetch_size=page_rows,
        )


def _rows(result: neo4j.Result) -> Rows:
    columns = result.keys()
    return [dict(zip(columns, record, strict=True)) for record in result]
