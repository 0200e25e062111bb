"""The settings at the top of a Markdown note: YAML, TOML, JSON or Logseq's properties."""

import json
import re
import tomllib
from typing import Any, NamedTuple

import yaml

from suchlike.core import limits
from suchlike.loaders.readers.documents.generators import HUGO, JEKYLL, Generator
from suchlike.loaders.readers.pieces import tidy_names

_BLOCK = re.compile(
    r"\s*+(?:---[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?P<toml>(?:.*\n)*?)\+\+\+"
    r"|(?P<json>\{[ \t]*\n\s*+\"(?:.*\n)*?\})"
    r"|(?:- )?(?P<properties>[\w.-]++::(?: .*)?(?:\n *[\w.-]++::(?: .*)?)*+))"
    r"[ \t]*(?:\n|\Z)"
)
_SETTING = re.compile(r"^(?=[^\s#-])", re.M)
_KEY = re.compile(r"^[\w \"'-]+[:=]", re.M)
_DESCRIPTIONS = ("description", "summary", "subtitle", "keywords")
_ADDRESSES = ("permalink", "url", "slug", "id", "redirect_from")
_USED_KEYS = {"title", "alias", "aliases", "tag", "tags", "category", "categories"}
_USED_KEYS |= {"draft", "published", *_DESCRIPTIONS, *_ADDRESSES}
# Settings that say where and how a page is published, and nothing of its subject.
_NOT_ABOUT_PAGE = re.compile(
    r"layout|type|section|menus?|parent|nav.*|sidebar.*|template|cssclass.*|cascade|_?build|"
    r"taxonomies|.*password.*|.*token.*|.*secret.*"
)
_NOT_WORDS = re.compile(r".*/.*|true|false|null|[\W\d_TZ]*", re.I)  # addresses, switches, dates
_YAML_LINE = re.compile(r"^[ \t-]*+(?:[\w.\"'-]++:(?: |$))?(.*)", re.M)
_ONLY_WORDS = re.compile(r" ++(\w[\w ,.()/-]*+)\s*")
_HASH_TAG = re.compile(r"(?<=[\s\[,])#(?=[^\s#])")
_PROPERTY_VALUE = re.compile(r"#?\[\[(.+?)\]\]|#([^\s,]+)|([^,#\[\s][^,\[]*)")
_LONGEST = 2**16  # PyYAML is slow, and worse than linear on nested brackets


class FrontMatter(NamedTuple):
    title: str = ""
    aliases: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()  # where a site publishes the note
    description: str = ""
    is_draft: bool = False
    is_broken: bool = False  # so that none of it could be read
    linking: str = ""  # the part in which [[name]] is a link
    end: int = 0  # where the body starts


def read_front_matter(note: str, generator: Generator) -> FrontMatter:
    r"""What can be read of a note's front matter, even if some of it is broken.

    >>> read_front_matter("---\ntitle: 007\ntags: [no, 2024-01-02]\n---\n", JEKYLL)[:3]
    ('007', (), ('no', '2024-01-02'))
    """
    block = _BLOCK.match(note)
    if not block:
        return FrontMatter()
    syntax = block.lastgroup or ""
    source = block[syntax]
    if syntax == "yaml" and source.strip() and not _KEY.search(source):
        return FrontMatter()  # prose between two rules
    read = {"yaml": _yaml, "toml": _toml, "json": _json, "properties": _properties}[syntax]
    try:
        settings = {str(key).lower(): value for key, value in read(source[:_LONGEST]).items()}
    except (ValueError, RecursionError):
        return FrontMatter(is_broken=True, end=block.end())

    def values(*keys: str) -> list[str]:
        return [text for key in keys for text in _texts(settings.get(key))]

    # Hugo's aliases are old addresses; Obsidian's are names.
    aliases = _listed(settings.get("aliases")) + _listed(settings.get("alias"))
    moved = [name for name in aliases if generator == HUGO or name.startswith(("/", "../"))]
    return FrontMatter(
        title="".join(tidy_names(values("title"))[:1]),
        aliases=tuple(tidy_names(alias for alias in aliases if alias not in moved)),
        categories=tuple(tidy_names(name.strip("#[] ") for name in _tags(settings, generator))),
        addresses=tuple(tidy_names(moved + values(*_ADDRESSES))),
        description="\n".join([*values(*_DESCRIPTIONS), *_other_values(settings)]),
        is_draft=values("draft") in (["true"], ["True"])
        or values("published") in (["false"], ["False"]),
        linking=source if syntax in ("yaml", "properties") else "",
        end=block.end(),
    )


def _other_values(value: Any, depth: int = 0) -> list[str]:
    """What a site's own settings say of the page, such as an author or a function's signature."""
    if isinstance(value, dict):
        value = [
            item
            for key, item in value.items()
            if key not in _USED_KEYS and not _NOT_ABOUT_PAGE.fullmatch(key)
        ]
    if isinstance(value, list) and depth < limits.MARKUP_NESTING:
        return [text for item in value for text in _other_values(item, depth + 1)]
    return [value] if isinstance(value, str) and not _NOT_WORDS.fullmatch(value) else []


def _tags(settings: dict[str, Any], generator: Generator) -> list[str]:
    """Generators differ in the keys whose one line holds several names, parted by spaces."""
    spaced = {JEKYLL: ("tags", "categories"), HUGO: ()}.get(generator, ("tags", "tag"))
    keys = ("tags", "tag", "categories", "category")
    return [name for key in keys for name in _listed(settings.get(key), key in spaced)]


def _listed(value: Any, by_spaces: bool = False) -> list[str]:
    if not isinstance(value, str):
        return _texts(value)
    names = value.split() if by_spaces and "," not in value else value.split(",")
    return [name.strip() for name in names]


def _texts(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    # A tag of Docusaurus may be an object.
    items = [item.get("label") if isinstance(item, dict) else item for item in items]
    texts = [str(item) for item in items if not isinstance(item, list | dict | None)]
    return [text for text in texts if text not in ("null", "~")]


def _toml(source: str) -> dict[str, Any]:
    settings = tomllib.loads(source, parse_float=str)
    taxonomies = settings.get("taxonomies")  # where Zola keeps tags
    return settings | taxonomies if isinstance(taxonomies, dict) else settings


def _json(source: str) -> dict[str, Any]:
    return dict(json.loads(source, parse_float=str))


def _properties(source: str) -> dict[str, Any]:
    """Logseq's lines of `key:: value`. Names are parted by commas, or are links or tags."""
    settings: dict[str, Any] = {}
    for line in source.split("\n"):
        key, _, value = (part.strip() for part in line.partition("::"))
        is_list = key.lower() in ("alias", "aliases", "tags")
        settings[key] = list(map("".join, _PROPERTY_VALUE.findall(value))) if is_list else value
    return settings


def _yaml(source: str) -> dict[str, Any]:
    """Each setting is read on its own, so that a broken one costs no other."""
    settings: dict[str, Any] = {}
    for setting in _SETTING.split(source):
        key, _, typed = setting.partition(":")
        key = key.strip(" \"'").lower()
        if key in _USED_KEYS:
            # To YAML, the "#film" that people type as a tag is a comment.
            value = _yaml_value(_HASH_TAG.sub("", typed) if "tag" in key else typed)
            settings[key] = "" if value in ("null", "~") else value
        elif not key.startswith("#"):  # only its words are wanted, so it need not be parsed
            settings[key] = [value.strip(" '\"[]") for value in _YAML_LINE.findall(typed)]
    return settings


def _yaml_value(typed: str) -> Any:
    if words := _ONLY_WORDS.fullmatch(typed):
        return words[1].rstrip()
    # People type "title: Dune: Part Two", which YAML refuses.
    line = typed.strip()
    fallback = "" if "\n" in line else line.strip("[]")
    if typed.count("[") + typed.count("{") > limits.MARKUP_NESTING:
        return fallback
    try:
        # The base loader makes text of every value, and builds no objects.
        value = yaml.load("value:" + typed.expandtabs(), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return fallback
    return value.get("value") if isinstance(value, dict) else fallback
