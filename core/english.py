"""As much English grammar as plurals and isA statements take."""

import re
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PREPOSITIONS = word_set("""
    aboard about above across after against along alongside among amongst around as at before behind
    below beneath beside besides between beyond by despite during except for from in inside into
    like near of off on onto outside over per since than through throughout to toward towards under
    unlike until upon versus via with within without""")
ARTICLES = word_set("a an the")
FUNCTION_WORDS = (
    PREPOSITIONS
    | ARTICLES
    | word_set("""
    and or but nor so yet if that which who whom whose where when while whilst why how what because
    although though whether whereas is are was were be been being am has have had having do does did
    can could may might must shall should will would not no it its he his him she her they their
    them we our us you your this these those there here then also too often now once still already
    just even ever never always sometimes today some any all both each every either neither many
    much several few other others another such etc etc. more most less least very well rather
    together thus however therefore instead perhaps""")
)

SAME_IN_PLURAL = word_set("species subspecies series fish aircraft spacecraft sheep deer")

# simplemma gives a verb's base form too, so it is asked only about words that end like plurals.
_PLURAL_ENDING = re.compile(r"(?:..s|...[ai]|men|children|ae|[lm]ice|geese|feet|teeth|oxen)$")
# It has one base form for each word. For these, that is a verb's or a rare noun's.
_CORRECTIONS = {word: word for word in word_set("was has does opera cornea measles statistics")}
_CORRECTIONS |= dict(
    pair.split(":")
    for pair in word_set("""
    leaves:leaf lives:life wives:wife halves:half shelves:shelf calves:calf thieves:thief skies:sky
    lenses:lens fantasies:fantasy poles:pole people:person peoples:people""")
)
_SURE_ENDING = re.compile(r"(?<=ss|.x)es$|(?<=[ci]an)s$")
_LIKELY_ENDING = re.compile(r"(?<=..[^isu'’])s$|(?<=[A-Z]{2})s$")  # of a word that it lacks


@lru_cache(maxsize=2**16)
def singular(word: str) -> str:
    """Return a noun in the singular, in the letter case that it came in.

    >>> [singular(word) for word in ("Countries", "wolves", "stamen", "physics", "microservices")]
    ['Country', 'wolf', 'stamen', 'physics', 'microservice']
    """
    if "-" in word:
        modifiers, hyphen, head = word.rpartition("-")
        return modifiers + hyphen + singular(head)
    lower = word.lower()
    may_be_plural = lower in _CORRECTIONS or _PLURAL_ENDING.search(lower)
    if not may_be_plural or word.isupper() or not word.isascii():
        return word
    if _SURE_ENDING.search(word):
        return _SURE_ENDING.sub("", word)
    from simplemma import is_known, lemmatize  # its dictionary takes 0.2 s to load

    if not word.isalpha() or not is_known(lower, "en"):
        return _LIKELY_ENDING.sub("", re.sub("ies$", "y", word))
    single = _CORRECTIONS.get(lower) or lemmatize(lower, "en").lower()
    return "".join(
        old if old.lower() == new else new
        for old, new in zip(word.ljust(len(single)), single, strict=False)
    )


def is_plural(word: str) -> bool:
    return singular(word) != word or word.lower() in SAME_IN_PLURAL


def singular_phrase(phrase: str) -> str:
    """Return a phrase with its last word in the singular."""
    modifiers, space, head = phrase.rpartition(" ")
    return modifiers + space + singular(head)


def may_be_english(language: str | None) -> bool:
    return language is None or language.lower().partition("-")[0] in ("en", "simple")
