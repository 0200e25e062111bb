"""When two spellings are the same name."""

import unicodedata
from urllib.parse import unquote


def name_key(name: str) -> str:
    """The form in which names are compared. It is stored, so it is part of the format.

    >>> name_key(" United_States "), name_key("Straße"), name_key("__")
    ('united states', 'strasse', '__')
    """
    folded = unicodedata.normalize("NFC", unicodedata.normalize("NFC", name).casefold())
    return " ".join(folded.replace("_", " ").split()) or " ".join(folded.split())


def without_accents(key: str) -> str:
    """A key without the accents of Latin, Greek and Cyrillic letters.

    >>> without_accents("são tomé")
    'sao tome'
    """
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFD", key).translate(_ACCENTS)
    return unicodedata.normalize("NFC", letters) or key


# Marks of other scripts, such as Devanagari vowels, are letters in all but name.
# Letters with a stroke have no decomposition.
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđħı", "oldhi")


def url_key(url: str) -> str:
    """The form in which the addresses of pages are compared.

    >>> url_key("https://example.org/wiki/S%C3%A3o_Paulo")
    'example.org/wiki/são paulo'
    """
    return name_key(unquote(url.strip().partition("://")[2] or url))
