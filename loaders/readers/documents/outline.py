"""What a page's file says of itself, which must be known before any link is followed."""

from typing import NamedTuple


class Outline(NamedTuple):
    title: str = ""  # as it is declared
    heading: str = ""  # the one that opens the page
    aliases: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()  # where a site publishes it, whole or from its folder
    piped_links: tuple[tuple[str, str], ...] = ()  # both sides of each [[one|other]]
    window_title: str = ""  # of HTML, whose heading may be the whole site's
    # What tells a copy of an HTML page, or a translation. URLs are without their scheme.
    canonical: str = ""
    site_url: str = ""  # where the folder is published, if the canonical URL ends like its path
    language: str = ""  # if it links to versions in other languages
    digest: int | None = None  # of its content's text
