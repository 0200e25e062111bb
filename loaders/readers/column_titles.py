"""What the title of a column, or the key of a node's property, says of its values."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from suchlike.core import limits

# Best first. Beside a person's name, "title" is a job or a form of address.
NAME_TITLES = (
    *(("name",), ("displayname",), ("fullname",)),
    *(("firstname", "lastname"), ("givenname", "familyname"), ("forename", "surname")),
    *(("title",), ("label",), ("preflabel",)),
)
# Best first.
QUANTITY_TITLES = (
    *("quantity", "qty", "count", "times", "units", "plays", "playcount", "views", "clicks"),
    *("weight", "rating", "stars", "score"),
)
# What follows the name of a table in the title of its key, as in "order_no". Best first.
KEY_ENDINGS = ("id", "key", "uuid", "code", "no", "nr", "num", "number")
# A guessed name, such as "shipName", is used only if this share of its values are different.
DISTINCT_NAMES_SHARE = 0.5

_IDENTIFIER = re.compile(r"(?i:(?:^|[\W_])id)$|[a-z]I[dD]$")
_SECRET = re.compile(r"(?i)passw|pwd|secret$|token$|api_?key")


class NameTitles(NamedTuple):
    titles: tuple[str, ...]  # whose values, joined by a space, are the name
    is_guess: bool


@lru_cache(maxsize=2**14)
def plain_title(title: str) -> str:
    """A title without its letter case, its separators or a namespace.

    >>> plain_title("Customer ID"), plain_title("rdfs__label")
    ('customerid', 'label')
    """
    return re.sub(r"^\w+__|[\W_]", "", title.casefold())


def title_words(title: str) -> list[str]:
    """
    >>> title_words("SupportRepID"), title_words("ship_to 2")
    (['support', 'rep', 'id'], ['ship', 'to', '2'])
    """
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z\d])(?=[A-Z])", " ", title).casefold())


def names_keys(title: str) -> bool:
    """Whether a title is like "InvoiceNo" or "customer_id"."""
    return any(word in KEY_ENDINGS for word in title_words(title)[-1:])


def without_key_ending(title: str) -> str:
    """What a column of keys refers to, in words.

    >>> [without_key_ending(it) for it in ("customer_id", "ReportsTo", "InvoiceNo", "id")]
    ['customer', 'reports to', 'invoice', '']
    """
    return " ".join(title_words(title)[: -1 if names_keys(title) else None])


@lru_cache(maxsize=1024)
def name_titles(titles: tuple[str, ...], kinds: tuple[str, ...]) -> list[NameTitles]:
    """The titles that could name a row, best first. `kinds` are its table's name or its labels.

    >>> [it.titles for it in name_titles(("title", "last_name", "first_name"), ())]
    [('first_name', 'last_name'), ('title',), ('first_name',), ('last_name',)]
    >>> name_titles(("brandName", "productName"), ("Product",))[0]
    NameTitles(titles=('productName',), is_guess=False)
    """
    by_plain = {plain_title(title): title for title in sorted(titles)}
    own = [(plain_title(kind) + ending,) for ending in ("name", "title") for kind in kinds]
    certain = [
        NameTitles(tuple(by_plain[it] for it in parts), False)
        for parts in (*NAME_TITLES, *own)
        if all(it in by_plain for it in parts)
    ]
    return certain + [
        NameTitles((title,), True)
        for ending in ("name", "title")
        for plain, title in by_plain.items()
        if plain.endswith(ending) and plain != ending and (plain,) not in own
    ]


def name_from_id(kind: str, id: str) -> str:
    """What a row with no name is called.

    >>> name_from_id("Order", "12"), name_from_id("Customer", "ALFKI")
    ('Order 12', 'ALFKI')
    """
    is_number = id.partition("/")[0].isdecimal()  # or starts a composite key
    return (f"{kind} {id}" if is_number else id)[: limits.NAME_CHARACTERS]


def quantity_titles(titles: Iterable[str]) -> list[str]:
    """The titles that say how much of a fact there is, best first.

    >>> quantity_titles(["price", "Rating", "QTY"])
    ['QTY', 'Rating']
    """
    titles = sorted(titles)
    return [title for plain in QUANTITY_TITLES for title in titles if plain_title(title) == plain]


def is_identifier(title: str) -> bool:
    """
    >>> [is_identifier(it) for it in ("id", "order_id", "orderID", "paid")]
    [True, True, True, False]
    """
    return bool(_IDENTIFIER.search(title))


def is_secret(title: str) -> bool:
    return bool(_SECRET.search(title))
