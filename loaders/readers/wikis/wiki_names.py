"""Names that MediaWiki sites know, but that a dump's header does not list. All in lower case."""

import re

from suchlike.loaders.readers.pieces import CUT


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


def _by_language(text: str) -> dict[str, frozenset[str]]:
    """From entries such as "bg nl: one two", parted by semicolons."""
    entries = (entry.split(":") for entry in text.split(";"))
    return {code: _words(names) for codes, names in entries for code in codes.split()}


CANONICAL_NAMESPACES = {
    "media": -2,
    "special": -1,
    "talk": 1,
    "user": 2,
    "user talk": 3,
    "project": 4,
    "project talk": 5,
    "file": 6,
    "image": 6,
    "file talk": 7,
    "image talk": 7,
    "mediawiki": 8,
    "mediawiki talk": 9,
    "template": 10,
    "template talk": 11,
    "help": 12,
    "help talk": 13,
    "category": 14,
    "category talk": 15,
}

# Where a language has several names for categories, a header gives only one.
CATEGORY_NAMES = _by_language(
    """
    ab ba bxr crh cu kbd mdf mhr mrj rue tyv uk: категория; ru: к; tt: törkem категория;
    ce: тоба кадегар; sh sr: kategorija категорија; kaa kk: sanat санат سانات; xal: янз әәшл;
    ace bjn diq gag kl sq: kategori; ksh li pdc pfl: kategorie; nds: categorie kategorie;
    ext lad nah tet: categoría categoria kategoría; lij lmo mwl nap: categoria; srn: categorie;
    mg wo: catégorie; szl: kategoria; sgs: kategorija; uz: kategoriya; tl: kaurian; ga: rang;
    kw: class; as es gu it: cat; tr: kat; hr: ct kt; he: קט; yi: קאַטעגאָריע; glk mzn: رده;
    ckb: پ; ku: پۆل; hi: श्र; gom: श्रेणी; ml: വിഭാഗം വി വ; gan lzh nan yue zh: 分类 分類 cat
    """
)

WIKIMEDIA_HOSTS = tuple(
    f".{site}.org"
    for site in _words(
        "wikipedia wiktionary wikibooks wikinews wikiquote wikisource wikiversity wikivoyage "
        "wikimedia wikidata mediawiki"
    )
)
WIKIMEDIA_NAMESPACES = {"wp": 4, "wt": 5}

DOTTED_I_LANGUAGES = _words("az kaa kk tr")
LANGUAGES_WITHOUT_TRAILS = _words("gan hsn wuu zh")

LANGUAGES = _words(
    """
    aa ab ace ady af ak als alt am ami an ang anp ar arc ary arz as ast atj av avk awa ay az azb
    ba ban bar bat-smg bcl be be-tarask be-x-old bg bh bi bjn blk bm bn bo bpy br bs bug bxr ca
    cbk-zam cdo ce ceb ch cho chr chy ckb co cr crh cs csb cu cv cy da dag de din diq dsb dty dv dz
    ee el eml en eo es et eu ext fa fat ff fi fiu-vro fj fo fon fr frp frr fur fy ga gag gan gcr gd
    gl glk gn gom gor got gu guc gur guw gv ha hak haw he hi hif ho hr hsb ht hu hy hyw hz ia id ie
    ig ii ik ilo inh io is it iu ja jam jbo jv ka kaa kab kbd kbp kcg kg ki kj kk kl km kn ko koi
    kr krc ks ksh ku kv kw ky la lad lb lbe lez lfn lg li lij lld lmo ln lo lrc lt ltg lv lzh mad
    mai map-bms mdf mg mh mhr mi min mk ml mn mni mnw mo mr mrj ms mt mus mwl my myv mzn na nah nan
    nap nb nds nds-nl ne new ng nia nl nn no nov nqo nrm nso nv ny oc olo om or os pa pag pam pap
    pcd pcm pdc pfl pi pih pl pms pnb pnt ps pt pwn qu rm rmy rn ro roa-rup roa-tara ru rue rw sa
    sah sat sc scn sco sd se sg sh shi shn si simple sk skr sl sm smn sn so sq sr srn ss st stq su
    sv sw szl szy ta tay tcy te tet tg th ti tk tl tly tn to tpi tr trv ts tt tum tw ty tyv udm ug
    uk ur uz ve vec vep vi vls vo wa war wo wuu xal xh xmf yi yo yue za zea zgh zh zh-classical
    zh-min-nan zh-yue zu
    ann bbc bdr bew btm dga dk dtp gpe iba igl kge knc kus mos nr rsk syl tdd tig zh-cn zh-tw
    """
)

OTHER_SITES = _words(
    """
    arxiv b bugzilla c commons d doi foundation google gutenberg hdl imdbname imdbtitle incubator
    iso639-3 m meta metawikimedia mw n oeis oldwikisource phab q rfc s species v voy w wikia
    wikibooks wikidata wikimedia wikinews wikipedia wikiquote wikisource wikispecies wikiversity
    wikivoyage wikt wiktionary wmf
    """
)

_DISAMBIGUATION_TEMPLATES = _words(
    """
    aðgreining aimai anlam_ayrım anlam_ayrımı apartigilo argipen begriffsklärig begriffsklärung dab
    daugiareikšmis dəqiqləşdirmə desambiguação desambiguació desambiguación dezambiguizare disamb
    disambig disambig-cleanup disambigua disambiguasi disambiguation discretiva dixebra
    doorverwijspagina dpintro dubbelsinnig egyért fleirtyding flertydig förgrening geodis
    gwahaniaethu hndis hndis-cleanup homónimos homonymie hospitaldis kthjellim
    letter-numbercombdisambig mathdab nuorodinis numberdis nyahkekaburan omonimia pekerside
    razdvojba razločitev roaddis rozcestník rozlišovacia_stránka schooldis täsmennyssivu
    ujednoznacznienie αποσαφήνιση айрық вишезначна_одредница многозначность неадназначнасць
    неадназначнасьць неоднозначность неоднозначність երկիմաստ მრავალმნიშვნელოვანი פירושונים
    ابهام‌زدایی แก้กำกวม 曖昧さ回避 消歧义 消歧義 消除歧义 消除歧義 搞清楚 동음이의 trang_định_hướng
    """
)
# Elsewhere these are ordinary words, which a template in an article may have as its name.
LOCAL_DISAMBIGUATION = _by_language(
    """
    ar arz: توضيح; bg: пояснение; mk: појаснување; bs: čvor; nb no: peker; sv: gren; nl zea: dp;
    nds: dv
    """
)
# "Italic disambiguation" and "Nota disambigua" are on articles, so a name must match whole.
DISAMBIGUATION = re.compile(
    r"(?:template:)?(?:{}|(?!italic )[\w -]+ disambiguation|disambiguation cleanup)".format(
        "|".join(sorted(_DISAMBIGUATION_TEMPLATES))
    )
)

# Templates that are words of a sentence, with the unnamed parameters that they show.
WORD_TEMPLATES = {
    "convert": slice(0, 2),
    "cvt": slice(0, 2),
    "lang": slice(1, 2),
    "transl": slice(-1, None),
} | dict.fromkeys(
    _words("abbr code mono nihongo nobr nowrap sc small smallcaps strikethrough"), slice(0, 1)
)
# What those show around the words. A measure is followed by its conversion.
TEMPLATE_FORMS = (
    dict.fromkeys(_words("convert cvt nihongo"), f"{{}} ({CUT})")
    | dict.fromkeys(_words("code mono"), "<code>{}</code>")
    | {"strikethrough": "<s>{}</s>"}
)
# Templates that add no words to a sentence: marks for notes, anchors, boxes and settings.
WORDLESS_TEMPLATE = re.compile(
    r"(?:sfn|efn|refn|harvnb|infobox|taxobox|use |pp-|defaultsort:|displaytitle:).*|.* needed|"
    r"r|rp|ref|note|cn|fact|clarify|dubious|who|when|which|by whom|dead link|anchor|clear|-|"
    r"short description|italic title|good article|featured article|#tag:ref"
)
SIGN_TEMPLATES = {
    "'": "&#39;",
    "'s": "&#39;s",
    "mdash": "—",
    "nbsp": " ",
    "ndash": "–",
    "snd": " – ",
    "spaced ndash": " – ",
}
