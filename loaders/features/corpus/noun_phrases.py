"""Telling nouns from the words around them, by closed word classes and endings."""

import re
from functools import lru_cache

from suchlike.core.english import FUNCTION_WORDS, singular, word_set

# Verbs and adjectives that follow a noun, and so end its phrase.
_FOLLOWERS = word_set("""
    known born found built made written set held sold grown spoken seen given taken drawn shown worn
    fought led run shot sung thought kept bred cast brought begun chosen driven eaten used based
    native endemic famous notable responsible capable able similar common present available due
    close akin active indigenous unique prior south north east west northeast northwest southeast
    southwest best better became become came come make include includes contain use tend began
    remain exist occur""")
COMMON_VERBS = word_set("""
    known born found built made written held sold grown spoken seen given taken drawn shown worn
    fought led sung thought kept brought begun chosen driven eaten used became become becomes came
    come comes make makes include includes including contain contains containing began remain
    remains exist exists occur occurs said says took gave went using""")
_ADJECTIVES = word_set("""
    large small big little great high low long short old new young early late major minor main first
    second third fourth fifth sixth seventh eighth ninth tenth last next only former latter same
    one two three four five six seven eight nine ten eleven twelve twenty dozen hundred thousand
    good bad fine rare common simple complex soft hard heavy dense wide broad deep tall thin thick
    dark bright strong weak rich poor hot cold warm dry wet free open full true false real pure key
    top chief prime modern ancient recent current popular regular familiar particular similar
    important prominent significant different independent dominant abundant eminent frequent
    certain specific various diverse distinct separate single multiple further smaller larger bigger
    higher lower greater lesser older newer earlier later primary secondary ordinary contemporary
    legendary red blue green yellow white black brown grey gray silvery shiny tiny huge vast giant
    northern southern eastern western sovereign ductile brittle inert volatile fertile extinct
    military occasional nearby foreign internal external""")
_ADJECTIVE = re.compile(
    r"""[^a-z].* | .*[\d'’].* | .{2,}(?:ous|ful|less|[^e]ed|ish|arily|[^pif]ly|ical|ional|ial|ural
    |[^t]able|ible|ive|ic|(?<!r)est|ual|tal|ular|ing)
    | .+-(?:like|born|known|made|based|old|\w+ed)""",
    re.VERBOSE,
)
_NOUNS = word_set("""
    family assembly monopoly anomaly capital hospital metal crystal material memorial official
    individual ritual manual intellectual chemical musical professional serial locomotive detective
    executive explosive archive relative representative sedative adhesive initiative olive republic
    critic music mystic epic fabric plastic antibiotic pandemic epidemic comic cleric clinic mosaic
    priest protest contest conquest pest test dish parish building painting king ring string spring
    thing wing drawing recording uprising dwelling pudding cable""")
_ALSO_OF_NOUNS = ("ic", "ive", "al", "ible")
_DESCRIBING = ("ed", "est", "ous", "ful", "less", "ly", "ing", "ble")
# Nouns that say nothing of what kind of thing something is.
VAGUE = word_set("""
    name term word title part member result example number one thing item way means kind type form
    sort variety class category group set series range collection combination mixture lot case use
    source cause subject object matter issue factor feature aspect area place field topic problem
    purpose reason effect change difference detail point time year day century period site location
    end side unit figure person people man woman son daughter child brother sister wife husband
    father mother home centre center seat basis study act state-of-the-art instance function quality
    property characteristic condition situation circumstance activity practice measure level other
    entity product work application concept idea consideration influence attribute version piece
    portion component division branch species subspecies genus order total amount host head
    mode destination staple constituent design process barrier good successor family body
    system event relative agent native alternative derivative
    equivalent exception determinant""")
_VAGUE_ALONE = word_set("product group unit figure site work process family body system event")


@lru_cache(maxsize=2**16)
def is_noun(word: str) -> bool:
    """Whether a word could be a common noun that heads a phrase.

    >>> [word for word in "large flightless bird living Swiss king".split() if is_noun(word)]
    ['bird', 'king']
    """
    if word in _NOUNS or (word.endswith("fish") and word.islower()):
        return True
    if word in _ADJECTIVES or is_boundary(word) or len(word) < 3:
        return False
    return word.replace("-", "").isalpha() and not _ADJECTIVE.fullmatch(word)


def may_be_head(word: str) -> bool:
    """Whether a word could be a noun where nothing else can: many adjectives are nouns too.

    >>> list(filter(may_be_head, "analgesic laxative antiviral famous largest".split()))
    ['analgesic', 'laxative', 'antiviral']
    """
    is_convertible = word.endswith(_ALSO_OF_NOUNS) and word.isalpha() and word.islower()
    return is_noun(word) or (is_convertible and word not in _ADJECTIVES and not is_boundary(word))


def is_boundary(word: str) -> bool:
    """Whether a word cannot be inside a simple noun phrase."""
    return word in FUNCTION_WORDS or word in _FOLLOWERS or not word[0].isalnum()


def follows_noun(word: str) -> bool:
    """Whether a word after a noun is a verb or an adverb, and no part of a compound."""
    return word.endswith(("ed", "ing", "ly")) and not is_noun(word) and word.islower()


def is_participle_or_adverb(word: str) -> bool:
    """Whether a word ends like a past participle or an adverb. One in "ing" may be a noun.

    >>> list(filter(is_participle_or_adverb, "quickly walked red family swimming".split()))
    ['quickly', 'walked']
    """
    return word.endswith(("ed", "ly")) and len(word) > 4 and not is_noun(word)


def concepts_of(phrase: list[str]) -> list[str]:
    """Return the classes that a noun phrase names: its head, alone and with a modifier.

    >>> concepts_of(["large", "chemical", "elements"]), concepts_of(["largest", "city"])
    (['element', 'chemical element'], ['city'])
    """
    if not phrase or not may_be_head(phrase[-1]):
        return []
    head = singular(phrase[-1])
    alone = [] if head in VAGUE else [head]
    if len(phrase) == 1 or not _classifies(phrase[-2]) or not (alone or head in _VAGUE_ALONE):
        return alone
    start = len(phrase) - 2
    while start and phrase[start][0].isupper() and phrase[start - 1].istitle():
        start -= 1
    return [*alone, " ".join([*phrase[start:-1], head])]


def _classifies(word: str) -> bool:
    lower = word.lower()
    if not word.isalpha() or lower in _ADJECTIVES or is_boundary(lower) or singular(word) != word:
        return False
    return word[0].isupper() or not word.endswith(_DESCRIBING)
