"""Names that MediaWiki sites know, but that a dump's header does not list. All in lower case."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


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
} | dict.fromkeys(
    _words(
        "afbeelding bild bilde billede grafika imagem imagen imatge immagine kuva kép obrázok "
        "resim изображение зображення 画像 图像 圖像 文件 檔案 그림"
    ),
    6,
)

WIKIMEDIA_HOSTS = tuple(
    f".{site}.org"
    for site in _words(
        "wikipedia wiktionary wikibooks wikinews wikiquote wikisource wikiversity wikivoyage "
        "wikimedia wikidata mediawiki"
    )
)
WIKIMEDIA_NAMESPACES = {"wp": 4, "wt": 5, "分类": 14, "分類": 14}

DOTTED_I_LANGUAGES = _words("az kaa kk tr")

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
    aimai anlam_ayrımı apartigilo begriffsklärung dab desambiguação desambiguació desambiguación
    dezambiguizare disamb disambig disambigua disambiguation dp dpintro egyért flertydig förgrening
    geodis gren hndis homonymie homonymes letter-numbercombdisambig mathdab numberdis peker
    pekerside
    rozcestník rozlišovacia_stránka täsmennyssivu ujednoznacznienie αποσαφήνιση вишезначна_одредница
    многозначность неоднозначность неоднозначність пояснение פירושונים توضيح ابهام‌زدایی 曖昧さ回避
    消歧义 消歧義 동음이의 trang_định_hướng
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
} | dict.fromkeys(_words("abbr nihongo nobr nowrap sc small smallcaps"), slice(0, 1))
SIGN_TEMPLATES = {
    "'": "&#39;",
    "'s": "&#39;s",
    "mdash": "—",
    "nbsp": " ",
    "ndash": "–",
    "snd": " – ",
    "spaced ndash": " – ",
}
