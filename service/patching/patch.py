"""The patch that adds a corpus's missing links. Its files are only read."""

import io
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from suchlike.core.report import Report
from suchlike.display import Shown
from suchlike.graph.snapshot import Snapshot
from suchlike.loaders.readers.documents.folders import Listing, list_pages
from suchlike.loaders.readers.documents.markup import Markup, markup_of, without_compression
from suchlike.patching.link_syntax import LinkWriter, find_words
from suchlike.patching.unified_diff import unified_diff
from suchlike.questions.links import links_by_source
from suchlike.results import MissingLink
from suchlike.results.answer import Tables
from suchlike.results.stale import stale_remarks

SAMPLED_FILES = 500  # whose links show the site's syntax
# Bytes that are no UTF-8 pass through unchanged.
AS_TEXT = {"encoding": "utf-8", "errors": "surrogateescape"}


@dataclass(repr=False)
class Patch(Shown):
    diff: str  # to be written as UTF-8 with the error handler "surrogateescape"
    links: int
    notes: list[str]

    def __bytes__(self) -> bytes:
        return self.diff.encode(**AS_TEXT)

    def heading(self) -> str:
        return f"The patch adds {self.links:,} link{'' if self.links == 1 else 's'}."

    def tables(self) -> Tables:
        return []

    def remarks(self) -> list[str]:
        return self.notes


def patch_for(graph: Snapshot, page: str | None, limit: int) -> Patch:
    report, diffs, added = Report(), [], 0
    found = links_by_source(graph, page, limit, report)
    for source in graph.live.sources:
        links, paths = found.get(source.name, []), list(map(Path, source.paths))
        if not links:
            continue
        if not (paths and all(path.exists() for path in paths)):
            report.count(
                "Links in pages that are not on this disk were left out", links[0].page, len(links)
            )
            continue
        listing = list_pages(paths, source.exclude, Report())
        writer, prefix = _writer(listing), _prefix(listing.root, report)
        for path, own in _by_file(links, listing, report).items():
            old = io.BytesIO(listing.files[path].read_bytes()).readlines()
            new = list(old)
            added += sum(_add_link(new, link, writer, report) for link in own)
            diffs.append(unified_diff(prefix + path, old, new))
    notes = report.lines() + stale_remarks(graph.staleness.now())
    return Patch(b"".join(diffs).decode(**AS_TEXT), added, notes)


def _writer(listing: Listing) -> LinkWriter:
    notes = [file for path, file in listing.files.items() if markup_of(path) is Markup.MARKDOWN]
    sample = notes[:: max(1, len(notes) // SAMPLED_FILES)]
    return LinkWriter(listing, (file.read_bytes().decode(**AS_TEXT) for file in sample))


def _prefix(root: Path, report: Report) -> str:
    """What leads from the folder in which the patch applies to `root`."""
    if root.is_relative_to(here := Path.cwd().resolve()):
        return "".join(f"{part}/" for part in root.relative_to(here).parts)
    report.say(f"Apply the patch in {root}.")
    return ""


def _by_file(
    links: list[MissingLink], listing: Listing, report: Report
) -> dict[str, list[MissingLink]]:
    by_file = defaultdict(list)
    for link in links:
        path = link.path or ""
        is_linkable = markup_of(path) in (Markup.MARKDOWN, Markup.HTML)
        is_plain_file = listing.files.get(path) == listing.root / without_compression(path)
        if is_linkable and is_plain_file and link.target_path in listing.files:
            by_file[path].append(link)
        else:
            report.count(
                "Links in files that a patch cannot add them to were left out", path or link.page
            )
    return dict(sorted(by_file.items()))


def _add_link(lines: list[bytes], link: MissingLink, writer: LinkWriter, report: Report) -> bool:
    """Change the link's line, and return whether its words could be found there."""
    at = (link.line or 0) - 1
    line = lines[at].decode(**AS_TEXT) if 0 <= at < len(lines) else ""
    if (span := find_words(line, link.text)) is None:
        report.count(
            "Links whose words are split by markup or by a line's end were left out",
            f'"{link.text}" in {link.path}:{link.line}',
        )
        return False
    start, stop = span
    if markup_of(link.path or "") is Markup.HTML:
        written = writer.in_html(link, line[start:stop])
    else:
        written = writer.in_markdown(link, line[start:stop], line)
    lines[at] = (line[:start] + written + line[stop:]).encode(**AS_TEXT)
    return True
