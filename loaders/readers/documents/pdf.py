"""A PDF as HTML, through PDFium: its paragraphs and lists, with each page on a line of its own."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, pairwise
from typing import Any, NamedTuple

from suchlike.core import limits
from suchlike.core.report import Report
from suchlike.core.words import folded_words
from suchlike.loaders.readers.documents.unreadable import (
    DAMAGED,
    ENCRYPTED,
    WITHOUT_TEXT,
    UnreadableError,
)
from suchlike.loaders.readers.pieces import join_broken_words, page_too_long, storable

MARGIN = 0.17  # of a page's height, at its top and its bottom, in which a running header may stand
MARGIN_LINES = 3  # at each end
RUNNING_PAGES = 0.1  # the share of the pages that have a running line at its height, at least
NUMBERS_IN_HEADER = 10
FULL_LINE = 0.75  # of the usual length of a page's long lines
NARROWEST_COLUMN = 32  # characters

_LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")  # PDFium gives U+FFFE for a hyphen that ends a line
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_BULLET = re.compile(r"(?:[•◦▪■●○‣\ue000-\uf8ff] ?|(?:[-–*]|\(?\d{1,2}[.)]) )(?=\S)")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\w{1,4}$")
_NUMBER = re.compile(r"\d{1,6}")
_ROMAN = re.compile(r"\b[ivxl]+\b")


class _Line(NamedTuple):
    page: int  # from 1
    text: str
    height: int | None  # above the foot of its page in points, if it is in a margin


def pdf_to_html(data: bytes, path: str, report: Report) -> str:
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(data)) as document:
            title = storable(document.get_metadata_value("Title"))
            lines, scans, size = list[_Line](), list[int](), 0
            for number, page in enumerate(document, 1):
                with closing(page):
                    lines += (own := _lines(page, number))
                    if not own and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                        scans.append(number)
                if (size := size + sum(len(line.text) for line in own)) > limits.PAGE_CHARACTERS:
                    raise page_too_long(path)
    except (pdfium.PdfiumError, UnicodeError) as error:
        locked = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        is_encrypted = getattr(error, "err_code", None) in locked
        raise UnreadableError(ENCRYPTED if is_encrypted else DAMAGED) from None
    lines = [it for it in _without_running_lines(lines) if not _CONTENTS_ENTRY.search(it.text)]
    if not any(letter.isalpha() for line in lines for letter in line.text):
        raise UnreadableError(WITHOUT_TEXT)
    for number in scans:
        report.count("Pages of a PDF that are only pictures were left out", f"{path}, p. {number}")
    head = f"<title>{html.escape(' '.join(title.split()))}</title>" * _is_shown(title, lines)
    return f"{head}<main>{''.join(_blocks(lines))}</main>"


def _lines(page: Any, number: int) -> list[_Line]:
    import pypdfium2 as pdfium

    texts, heights, text_page = [], [], page.get_textpage()
    for line in _LINE.finditer(text_page.get_text_range()):
        if text := _CONTROL.sub(" ", storable(line[0].replace("\ufffe", "-"))).strip():
            first = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text_page, line.start())
            texts.append(text)
            heights.append(round(text_page.get_charbox(max(first, 0), loose=True)[1]))
    _, bottom, _, top = page.get_bbox()
    levels, margin = sorted(set(heights)), MARGIN * (top - bottom)
    outer = {it for it in levels[:MARGIN_LINES] if it < bottom + margin}
    outer |= {it for it in levels[-MARGIN_LINES:] if it > top - margin}
    return [
        _Line(number, text, height if height in outer else None)
        for text, height in zip(texts, heights, strict=True)
    ]


def _without_running_lines(lines: list[_Line]) -> list[_Line]:
    """Leave out headers, footers and page numbers.

    Such a line stands in a margin, and another page has it at the same height. If few lines at
    that height repeat, it is chance. If most do, all are running: a short chapter has its header
    only once.
    """
    patterns = {line: _patterns(line) for line in lines if line.height is not None}
    repeats = Counter(pattern for own in patterns.values() for pattern in own)
    repeated = {line for line, own in patterns.items() if any(repeats[it] > 1 for it in own)}
    at_height, repeated_at = (Counter(line.height for line in it) for it in (patterns, repeated))

    def is_running(line: _Line) -> bool:
        count, total = repeated_at[line.height], at_height[line.height]
        is_usual = count > max(total / 3, RUNNING_PAGES * lines[-1].page)
        return is_usual if line in repeated else count > max(2, 2 * total / 3)

    return [line for line in lines if not is_running(line)]


def _patterns(line: _Line) -> set[tuple[object, ...]]:
    """Return what a running line has in common with its repeats on other pages.

    That is its text, or its text but for one number that rises with the page. The rows of a table
    of figures differ in more than that.
    """
    patterns: set[tuple[object, ...]] = {(line.height, _ROMAN.sub("", line.text))}
    for number in islice(_NUMBER.finditer(line.text), NUMBERS_IN_HEADER):
        before, after = line.text[: number.start()], line.text[number.end() :]
        patterns.add((line.height, before, int(number[0]) - line.page, after))
    return patterns


def _is_shown(title: str, lines: list[_Line]) -> bool:
    """Whether the first page has the declared title, which is often a template's or a file's."""
    first_page = " ".join(line.text for line in lines if line.page == lines[0].page)
    words, shown = (b" ".join([b"", *folded_words(it), b""]) for it in (title, first_page))
    return bool(words.strip()) and words in shown


def _blocks(lines: list[_Line]) -> Iterator[str]:
    """The lines as paragraphs and items. A line break stands for each turn of a page."""
    widths = _usual_widths(lines)
    mended = join_broken_words("\n".join(line.text for line in lines)).split("\n")
    closing_tag = ""
    for (previous, line), text in zip(pairwise([_Line(1, "", None), *lines]), mended, strict=True):
        yield "\n" * (line.page - previous.page)
        runs_on = bool(previous.text) and _runs_on(previous.text, line.text, widths[previous.page])
        bullet = _BULLET.match(text)
        # A number may also end a sentence that runs on from the line above.
        if runs_on and text[:1].isdigit() and closing_tag == "</p>" and previous.text[-1].isalpha():
            bullet = None
        if runs_on and not bullet:
            yield " "
        elif bullet:
            yield "</li><li>" if closing_tag == "</ul>" else f"{closing_tag}<ul><li>"
            closing_tag, text = "</ul>", text[bullet.end() :]
        else:
            yield f"{closing_tag}<p>"
            closing_tag = "</p>"
        yield html.escape(text, quote=False)
    yield closing_tag


def _usual_widths(lines: list[_Line]) -> dict[int, int]:
    """Return the length in characters of each page's long lines."""
    lengths: dict[int, list[int]] = {}
    for line in lines:
        lengths.setdefault(line.page, []).append(len(line.text))
    return {
        page: max(sorted(own)[4 * len(own) // 5], NARROWEST_COLUMN) for page, own in lengths.items()
    }


def _runs_on(line: str, following: str, width: int) -> bool:
    """Whether a line ends only because its column does."""
    if line.endswith(("-", ",")):
        return True
    return len(line) >= width * (FULL_LINE / 2 if following[0].islower() else FULL_LINE)
