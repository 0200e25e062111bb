"""What JSON Lines, tables and Python's strings share: each record is a page, titled or not."""

from dataclasses import dataclass

from suchlike.core.report import Report
from suchlike.loaders.readers.documents.plain import read_plain
from suchlike.loaders.readers.pages import Page
from suchlike.loaders.readers.pieces import check_size, tidy_name


@dataclass(frozen=True)
class Records:
    """The records of one file, or of one Python object."""

    label: str  # with a record's number, the name of a page that has no title
    path: str | None = None

    def page(self, number: int, title: str, text: str, place: str, report: Report) -> Page:
        title = tidy_name(title)
        check_size(title, text, place)
        page = read_plain(title or f"{self.label} {number}", text)
        page.path, page.untitled = self.path, not title
        if page.untitled:
            report.count(
                "Pages with no title were named by their number", f'"{page.title}" ({place})'
            )
        return page


def count_empty(place: str, report: Report) -> None:
    report.count("Records with neither title nor text were left out", place)
