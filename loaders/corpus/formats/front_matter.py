"""The settings at the top of a Markdown note, in YAML or TOML."""

import re
import tomllib
from typing import Any, NamedTuple

import yaml

from suchlike.core import limits
from suchlike.loaders.corpus.formats.pieces import tidy_names

_BLOCK = re.compile(
    r"\s*+(?:---[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?P<toml>(?:.*\n)*?)\+\+\+)"
    r"[ \t]*(?:\n|\Z)"
)
_SETTING = re.compile(r"^(?=[^\s#-])", re.M)
_KEY = re.compile(r"^[\w \"'-]+[:=]", re.M)
_USED_KEYS = re.compile("title|alias(es)?|tags?|categor(y|ies)|permalink|url|slug")
_HASH_TAG = re.compile(r"(?<=[\s\[,])#(?=\w)")
_LONGEST = 2**16  # PyYAML is slow, and worse than linear on nested brackets


class FrontMatter(NamedTuple):
    title: str = ""
    aliases: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()  # where a site publishes the note
    source: str = ""
    end: int = 0  # where the body starts


def read_front_matter(note: str) -> FrontMatter:
    r"""What can be read of a note's front matter, even if some of it is broken.

    >>> read_front_matter("---\ntitle: 007\ntags: [no, 2024-01-02]\n---\n")[:3]
    ('007', (), ('no', '2024-01-02'))
    """
    block = _BLOCK.match(note)
    source = block and (block["yaml"] or block["toml"] or "")
    if not block or source is None or (source.strip() and not _KEY.search(source)):
        return FrontMatter()  # prose between two rules
    read = _toml if block["toml"] else _yaml
    settings = {str(key).lower(): value for key, value in read(source[:_LONGEST]).items()}

    def names(*keys: str, separator: str = ",") -> list[str]:
        found: list[str] = []
        for key in keys:
            value = settings.get(key, [])
            found += re.split(separator, value) if isinstance(value, str) else _texts(value)
        return tidy_names(found)

    # Hugo's aliases are old addresses; Obsidian's are names.
    aliases = names("aliases", "alias")
    moved = [alias for alias in aliases if alias.startswith(("/", "../"))]
    # Jekyll and Obsidian split a line of tags at spaces.
    line = settings.get("tags")
    tags = names("tags", "tag", separator="," if isinstance(line, str) and "," in line else " ")
    categories = (name.strip("#[]") for name in tags + names("categories", "category"))
    return FrontMatter(
        title="".join(tidy_names(_texts(settings.get("title")))[:1]),
        aliases=tuple(alias for alias in aliases if alias not in moved),
        categories=tuple(tidy_names(categories)),
        addresses=tuple(moved + names("permalink", "url", "slug")),
        source=source,
        end=block.end(),
    )


def _texts(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    texts = [str(item) for item in items if not isinstance(item, list | dict | None)]
    return [text for text in texts if text not in ("null", "~")]


def _toml(source: str) -> dict[str, Any]:
    try:
        settings = tomllib.loads(source, parse_float=str)
    except (ValueError, RecursionError):
        return {}
    taxonomies = settings.get("taxonomies")  # where Zola keeps tags
    return settings | taxonomies if isinstance(taxonomies, dict) else settings


def _yaml(source: str) -> dict[str, Any]:
    """Each setting is read on its own, so that a broken one costs no other."""
    settings: dict[str, Any] = {}
    for setting in _SETTING.split(source):
        key, _, typed = setting.partition(":")
        key = key.strip(" \"'").lower()
        if _USED_KEYS.fullmatch(key):
            # To YAML, the "#film" that people type as a tag is a comment.
            settings[key] = _yaml_value(_HASH_TAG.sub("", typed) if "tag" in key else typed)
    return settings


def _yaml_value(typed: str) -> Any:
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
    found = value.get("value") if isinstance(value, dict) else fallback
    return "" if found in ("null", "~") else found
