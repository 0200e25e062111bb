"""Whether a load gives its texts vectors, and how much those weigh beside words and links."""

from collections import Counter

from suchlike.core import limits
from suchlike.core.words import folded_words
from suchlike.core.workspace import Table
from suchlike.loaders.features.meaning.model import DEFAULT_MODEL, chosen_model
from suchlike.loaders.features.terms.languages import ENGLISH, language_of

WORDS_PER_LINK = 50  # a link says about as much of a text as so many words
SHORT_WORDS = 150
SAMPLED_TEXTS = 2_000
# SQL for how much a row of texts says by itself, in words.
EXTENT = rf"len(regexp_extract_all(text, '\S+')) + {WORDS_PER_LINK} * links"
TOO_MUCH_TEXT = f"there are more than {limits.MEANING_CHARACTERS:,} characters of text"


def objection_to(texts: Table) -> str | None:
    """Why vectors would not pay for a table (entity, text, links), or None if they would."""
    work = texts.work
    ((count, characters),) = work.rows(
        f"SELECT count(DISTINCT entity), sum(length(text)) FROM {texts}"
    )
    if characters > limits.MEANING_CHARACTERS:
        return TOO_MUCH_TEXT
    if count < 2:
        return "there is only one text"
    if work.value(f"SELECT sum({EXTENT}) FROM {texts}") / count > SHORT_WORDS:
        return "the texts are long or linked enough for their own words and links to say more"
    sample = work.rows(f"SELECT text FROM {texts} ORDER BY hash(text) LIMIT {SAMPLED_TEXTS}")
    words = Counter(word.decode() for (text,) in sample for word in folded_words(text))
    if chosen_model() == DEFAULT_MODEL and language_of(words) is not ENGLISH:
        return "the texts are not in English, and SUCHLIKE_MODEL names no model for their language"
    return None
