"""What finding terms needs to know of a language: its small words, and its plurals."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from suchlike.core.english import ARTICLES, FUNCTION_WORDS, singular, word_set
from suchlike.loaders.features.corpus.noun_phrases import (
    COMMON_VERBS,
    is_participle_or_adverb,
)

# A text is in a language if its stop words are this share of the text, and so many of them occur.
KNOWN_SHARE, KNOWN_WORDS = 0.15, 6
# Whatever the language, a short word with this share of the text is a stop word.
STOP_SHARE, STOP_LETTERS, STOP_USES = 0.004, 3, 20

# The words for "and" and "or".
_CONJUNCTIONS = {
    "af": "en of", "ar": "و أو", "bg": "и или", "ca": "i o", "cs": "a nebo", "da": "og eller",
    "de": "und oder sowie", "el": "και ή", "en": "and or nor", "eo": "kaj aŭ", "es": "y e o u",
    "et": "ja või", "eu": "eta edo", "fa": "و یا", "fi": "ja tai sekä", "fr": "et ou",
    "ga": "agus nó", "gl": "e ou", "he": "או", "hi": "और या", "hr": "i ili", "hu": "és vagy",
    "id": "dan atau", "it": "e ed o", "la": "et aut vel", "lt": "ir ar", "lv": "un vai",
    "ms": "dan atau", "nl": "en of", "no": "og eller", "pl": "i oraz lub", "pt": "e ou",
    "ro": "și şi sau", "ru": "и или", "sk": "a alebo", "sl": "in ali", "sv": "och eller",
    "sw": "na au", "tl": "at o", "tr": "ve veya", "uk": "і й та або", "vi": "và hoặc",
}  # fmt: skip
_ARTICLES = {
    "ca": "el la els les l'", "de": "der die das den dem", "es": "el la los las",
    "fr": "le la les l'", "it": "il lo la i gli le l'", "nl": "de het", "pt": "o a os as",
}  # fmt: skip
_HEADS_FIRST = word_set("ar br ca es fa fr ga gl he id it la ms pt ro sw vi")
# The small words inside names, as in "Isle of Man" and "Rio de Janeiro".
_NAME_LINKS = word_set("of upon de da di do du del della dei degli des dos van von der la d' dell'")
_CONTRACTIONS = ("n't", "'re", "'ve", "'ll", "'d", "'m")
_ENGLISH_STOP_WORDS = FUNCTION_WORDS | COMMON_VERBS | word_set("et e.g i.e")


@dataclass(frozen=True)
class Language:
    """Its words are given and taken in small letters."""

    is_stop_word: Callable[[str], bool]
    is_no_noun: Callable[[str], bool]  # true only of words that are written small
    base_form: Callable[[str], str]  # of a noun
    lemma: Callable[[str], str]  # the base form of any word, verbs too
    conjunctions: frozenset[str]
    articles: frozenset[str]
    name_links: frozenset[str] = _NAME_LINKS
    before_verbs: frozenset[str] = frozenset()  # the word after one of these starts no phrase
    capitalises_nouns: bool = False
    heads_come_first: bool = False  # "morbo celiaco", where English has "coeliac disease"


def language_of(counts: Mapping[str, int]) -> Language:
    """Tell the language of a text from its word counts. Files seldom declare it."""
    total = sum(counts.values())

    def share(words: frozenset[str] | set[str]) -> float:
        return sum(counts.get(word, 0) for word in words) / max(total, 1)

    if share(FUNCTION_WORDS) > 1.5 * KNOWN_SHARE:
        return ENGLISH
    import stopwordsiso

    code = max(sorted(stopwordsiso.langs()), key=lambda code: share(_listed(code)))
    if code == "en":
        return ENGLISH
    if share(_listed(code)) < KNOWN_SHARE or len(_listed(code) & counts.keys()) < KNOWN_WORDS:
        code = ""
    least = max(STOP_SHARE * total, STOP_USES)
    common = {word for word in counts if counts[word] >= least and len(word) <= STOP_LETTERS}
    stop_words = common | _listed(code)
    if not code and share(FUNCTION_WORDS) >= share(common):  # terse, as tickets and tables are
        return ENGLISH
    conjunctions = word_set(_CONJUNCTIONS.get(code, ""))
    return Language(
        is_stop_word=lambda word: word in stop_words or word.endswith("'"),
        is_no_noun=lambda word: False,
        base_form=partial(_lemma, code),
        lemma=partial(_lemma, code),
        conjunctions=conjunctions,
        articles=word_set(_ARTICLES.get(code, "")) - conjunctions,
        capitalises_nouns=code == "de",
        heads_come_first=code in _HEADS_FIRST,
    )


def _listed(code: str) -> set[str]:
    import stopwordsiso

    # The library's English list has a thousand words more, and so would match any text.
    return set(FUNCTION_WORDS if code == "en" else stopwordsiso.stopwords(code))


def _lemma(code: str, word: str) -> str:
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = {"no": "nb", "hr": "hbs"}.get(code, code)
    if code not in SUPPORTED_LANGUAGES:
        return word
    # A longer one is seldom a singular: Italian "viole" is also a form of the verb "violare".
    return min(simplemma.lemmatize(word, code), word, key=len)


ENGLISH = Language(
    is_stop_word=lambda word: word in _ENGLISH_STOP_WORDS or word.endswith(_CONTRACTIONS),
    is_no_noun=is_participle_or_adverb,
    base_form=singular,
    lemma=partial(_lemma, "en"),
    conjunctions=word_set(_CONJUNCTIONS["en"]),
    articles=ARTICLES,
    before_verbs=word_set("we you they he she who can could may might must should will would"),
)
