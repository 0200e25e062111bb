"""One MediaWiki site's rules for titles: its namespaces, letter case and prefixes."""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum, auto
from html.entities import html5
from urllib.parse import quote, unquote, urlsplit

from suchlike.loaders.readers.wikis import wiki_names

ARTICLES, FILES, CATEGORIES = 0, 6, 14
TITLE_BYTES = 255

_ENTITY = re.compile(r"&(#\d{1,8}|#[xX][\da-fA-F]{1,8}|\w{1,32});")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = str.maketrans("_\u180e", "  ")
_ILLEGAL = re.compile(r"[\x00-\x1f\x7f<>\[\]{}|\ufffd]")
_ALREADY_NORMAL = re.compile(r"[A-Z0-9](?: ?+[a-zA-Z0-9(),.'-]++)*+")  # as most targets are
_MEDIA_SUFFIX = re.compile(
    r"\.(?:jpe?g|png|gif|svg|tiff?|webp|xcf|og[agv]|opus|flac|wav|midi?|mp3|mpe?g|webm|djvu|pdf|stl)$",
    re.I,
)
_STEPS_UP = re.compile(r"(?:\.\./)*+")
_ARTICLE_PATH = re.compile(r".*?[?&]title=|.*?//.*?/(?:wiki|index\.php)/|.*//.*/")


class LinkKind(Enum):
    """What a link points at, which decides what the page shows."""

    ARTICLE = auto()
    CATEGORY = auto()  # puts the page in it, and shows nothing
    UNSHOWN = auto()  # an image, or the page in another language
    ELSEWHERE = auto()  # shows its label, but leads to no other article


def decode_entities(text: str) -> str:
    """Unlike a browser, MediaWiki wants the semicolon.

    >>> decode_entities("R&amp;D &copy 2&#48;")
    'R&D &copy 20'
    """
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    whole = entity[0]
    character = html.unescape(whole) if whole[1] == "#" else html5.get(whole[1:], whole)
    return character.replace("\n", " ")  # as a browser shows it


@dataclass
class Wiki:
    """What a dump's header says."""

    base: str = ""  # the main page's URL
    language: str | None = None
    namespaces: dict[str, int] = field(default_factory=dict)  # by name in lower case
    case_sensitive: frozenset[int] = frozenset()
    # The namespaces that are read beside the articles, each with the prefix of its titles.
    also_read: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        path = _ARTICLE_PATH.match(self.base)
        self._article_path = path[0] if path else ""
        host = urlsplit(self.base).hostname or ""
        self._wikimedia = host.endswith(wiki_names.WIKIMEDIA_HOSTS)
        shortcuts = wiki_names.WIKIMEDIA_NAMESPACES if self._wikimedia else {}
        self.base_language = (self.language or "").partition("-")[0].lower()
        aliases = dict.fromkeys(wiki_names.CATEGORY_NAMES.get(self.base_language, ()), CATEGORIES)
        self.namespaces = wiki_names.CANONICAL_NAMESPACES | shortcuts | aliases | self.namespaces
        # The host tells a site's own prefix: the language of simple.wikipedia.org is also "en".
        own = re.escape(host.partition(".")[0]) if self._wikimedia else "(?!)"
        self._own_prefix = re.compile(f"^(?:: ?)?(?:{own} ?: ?)++", re.I)
        self._subpages = not host.endswith((".wikipedia.org", ".wiktionary.org"))

    @property
    def name(self) -> str:
        """The host, and the path where one host can have several wikis.

        >>> Wiki("https://en.wikipedia.org/wiki/Main_Page").name
        'en.wikipedia.org'
        >>> Wiki("http://example.org/team/index.php?title=Home").name
        'example.org-team'
        """
        url = urlsplit(self._article_path or self.base)
        folders = [part for part in url.path.split("/") if part not in {"w", "wiki", "index.php"}]
        return "-".join(filter(None, [url.hostname, *folders]))

    def url_of(self, title: str) -> str | None:
        if not self._article_path:
            return None
        return self._article_path + quote(title.replace(" ", "_"), safe=";@$!*(),/:")

    def namespace_of(self, title: str) -> int:
        prefix, colon, _ = title.partition(":")
        return self.namespaces.get(prefix.lower(), ARTICLES) if colon else ARTICLES

    def absolute(self, target: str, page: str) -> str:
        """A link's target, without the short forms for the subpages and parents of `page`.

        >>> Wiki().absolute("/Soup/", "Food"), Wiki().absolute("../Rice", "Food/Soup")
        ('Food/Soup', 'Food/Rice')
        """
        if not (self._subpages and target.lstrip().startswith(("/", "../"))):
            return target
        path = target.partition("#")[0].strip()
        rest = _STEPS_UP.sub("", path, count=1)
        folders, steps = page.split("/"), (len(path) - len(rest)) // len("../")
        if steps >= len(folders):
            return ""
        return "/".join([*folders[: len(folders) - steps], rest.strip("/ ")]).rstrip("/")

    def resolve(self, target: str) -> tuple[LinkKind, str]:
        """What the part of a link before its bar points at, and the title without a prefix.

        >>> Wiki().resolve("caf%C3%A9_au  lait#History")[1]
        'Café au lait'
        """
        if len(target) <= TITLE_BYTES and _ALREADY_NORMAL.fullmatch(target):
            return LinkKind.ARTICLE, target
        title = decode_entities(unquote(target) if "%" in target else target).partition("#")[0]
        if _ILLEGAL.search(title):
            return LinkKind.ELSEWHERE, ""
        if not title.isascii():
            title = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", title))
        title = " ".join(title.translate(_SPACES).split())
        if ":" in title:
            return self._resolve_prefixed(title)
        return self._titled(LinkKind.ARTICLE, title, ARTICLES)

    def _resolve_prefixed(self, title: str) -> tuple[LinkKind, str]:
        title = self._own_prefix.sub(":", title)
        inline = title.startswith(":")
        title = title.removeprefix(":").lstrip()
        prefix, colon, rest = (part.strip() for part in title.partition(":"))
        if not colon:
            return self._titled(LinkKind.ARTICLE, title, ARTICLES)
        namespace = self.namespaces.get(prefix.lower())
        if namespace == CATEGORIES and not inline:
            return self._titled(LinkKind.CATEGORY, rest, CATEGORIES)
        if namespace == FILES and not inline:
            return LinkKind.UNSHOWN, ""
        if namespace in self.also_read:
            kind, name = self._titled(LinkKind.ARTICLE, rest, namespace)
            return kind, name and f"{self.also_read[namespace]}:{name}"
        if namespace is not None or not prefix:
            return LinkKind.ELSEWHERE, ""
        # On other sites, whose prefixes are unknown, "It: Chapter Two" can be an article.
        code = prefix.lower() if self._wikimedia else prefix
        if code in wiki_names.OTHER_SITES or rest.startswith("//"):
            return LinkKind.ELSEWHERE, ""
        # A header lists no aliases of namespaces, but a file's name gives it away.
        if code in wiki_names.LANGUAGES or _MEDIA_SUFFIX.search(rest):
            return LinkKind.ELSEWHERE if inline else LinkKind.UNSHOWN, ""
        return self._titled(LinkKind.ARTICLE, title, ARTICLES)

    def _titled(self, kind: LinkKind, title: str, namespace: int) -> tuple[LinkKind, str]:
        if not title or len(title.encode()) > TITLE_BYTES:
            return LinkKind.ELSEWHERE, ""
        if namespace in self.case_sensitive:
            return kind, title
        dotted = title[0] == "i" and self.base_language in wiki_names.DOTTED_I_LANGUAGES
        first = "İ" if dotted else title[0].title()
        return kind, first + title[1:] if len(first) == 1 else title
