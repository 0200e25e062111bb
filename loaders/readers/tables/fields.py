"""The columns that a reader wants, and the titles by which it knows them."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from suchlike.loaders.readers.tables.table import Row, cell_text

_UNIT = re.compile(r"(?<=\w) *[(\[].*", re.DOTALL)


class Field(NamedTuple):
    name: str
    synonyms: tuple[str, ...] = ()
    # A count or a weight is not negative, and is 1 in a table that has no such column.
    kind: Literal["name", "count", "weight", "score"] = "name"
    may_be_empty: bool = False
    # The two ends of a pair have their titles in step: "from" goes with "to", and not with "b".
    is_paired: bool = False
    # Titles that mean something else in most tables. They are read only beside a column that has
    # its field's own name.
    loose_synonyms: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return self.kind in ("name", "score")

    @property
    def titles(self) -> tuple[str, ...]:
        return (self.name, *self.synonyms, *self.loose_synonyms)

    def title_in(self, text: str) -> str | None:
        """Return the title of this field that `text` spells, if any.

        >>> count = Field("count", ("frequency",), "count")
        >>> [count.title_in(it) for it in ("Frequencies", "Frequency (Hz)", "Count (n)")]
        ['frequency', None, 'count']
        """
        title = title_key(text)
        forms = (
            title,
            title.removesuffix("s"),
            re.sub("ies$", "y", title),
            title.removesuffix("es"),
        )
        found = next((form for form in forms if form in self.titles), None)
        # A unit shows that the numbers measure something.
        if self.kind != "name" and found not in ("count", "score") and _UNIT.search(text[:100]):
            return None
        return found


def title_key(text: str) -> str:
    """A column's title in the form in which it is compared.

    >>> title_key(" # Entity_Name: "), title_key("Count (n)"), title_key("entityA")
    ('entity', 'count', 'entitya')
    """
    words = re.findall(r"[^\W_]+", _UNIT.sub("", text[:100].casefold()))
    return re.sub(r"(?<=.)(?:name|label)$", "", "".join(words))


def titled_columns(row: Row, field: Field) -> dict[int, str]:
    """The columns in which a row has one of the field's titles, and which title."""
    titles = ((at, field.title_in(cell_text(cell))) for at, cell in enumerate(row) if cell)
    return {at: title for at, title in titles if title}


def fitting_columns(header: Row, fields: Sequence[Field]) -> dict[Field, list[int]]:
    """The columns that each field could be, by their titles."""
    titled = {field: titled_columns(header, field) for field in fields}
    has_own_name = any(field.name in titled[field].values() for field in fields if field.required)
    fitting = {}
    for field, titles in titled.items():
        if field.is_paired:
            (partner,) = (other for other in fields if other.is_paired and other != field)
            pairs = zip(field.titles, partner.titles, strict=True)
            usable = {own for own, theirs in pairs if theirs in titled[partner].values()}
        elif field.name in titles.values():
            usable = {field.name}
        else:
            usable = {*field.synonyms, *(field.loose_synonyms if has_own_name else ())}
        fitting[field] = [at for at, title in titles.items() if title in usable]
    return fitting
