import time

import pytest
from corpus_files import spans_of
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.loaders.readers.wikis.wiki import Wiki
from suchlike.loaders.readers.wikis.wikitext import read_wikitext

WIKI = Wiki("https://it.wikipedia.org/wiki/Pagina", "it", {"categoria": 14, "aiuto": 12})


def read(wikitext, wiki=WIKI):
    page = read_wikitext("Title", wikitext, wiki)
    return page.text, [(link.target, page.text[link.start : link.end]) for link in page.links]


@pytest.mark.parametrize(
    ("wikitext", "text", "links"),
    [
        ("[[red_planet| the  red ]]one", "the red one", [("Red planet", "the red")]),
        ("[[bus]]es, [[bus]]<nowiki/>es", "buses, buses", [("Bus", "buses"), ("Bus", "bus")]),
        ("[[AT&amp;T#Past|it]] [[caf%C3%A9|b]]", "it b", [("AT&T", "it"), ("Café", "b")]),
        ("[[:mars]] [[#Past|here]] [[ß]]", "mars here ß", [("Mars", "mars"), ("ß", "ß")]),
        ("[[CSI: Miami]]", "CSI: Miami", [("CSI: Miami", "CSI: Miami")]),
        ("[[Mars|''the'' planet]]", "the planet", [("Mars", "the planet")]),
        ("[[Ma<!-- x -->rs]]", "Mars", [("Mars", "Mars")]),
        ("[[a|b [[c]] d]]", "b c d", [("C", "c")]),
        ("[[Immagine:a.jpg|thumb|On\n\n[[Mars]]]]A [[b]]", "A b", [("B", "b"), ("Mars", "")]),
        ("[[Unlisted:a.PNG|thumb|left]]A", "A", []),
        ("{{Box\n|a=[[Mars]]|b={{c|[[Sun|d]]}}}}A", "A", [("Mars", ""), ("Sun", "")]),
        ("A<ref name=a>[[Mars]]<!--[[b]]--></ref><ref name=a/>.", "A.", [("Mars", "")]),
        ("<gallery>\na.jpg|[[Mars]]\n</gallery>", "", [("Mars", "")]),
        ("A\n{|\n| [[Mars]]\n{|\n|x\n|}\ny\n|}\nB", "A\nB", [("Mars", "")]),
        ("{{top}}\n|-\n| [[Mars]] || 2\n{{end}}\nB", "B", [("Mars", "")]),
        ("<!--[[a]]--><math>[[b]]</math><pre>[[c]]</pre><nowiki>[[d]]</nowiki>", "[[d]]", []),
        ("[[fr:Mars]][[:fr:Mars|a]] [[wikt:b|b]] [[Aiuto:C|c]] [[user:D|d]]", "a b c d", []),
        ("[[Mars {{year}}|a]] {{b|[[{{c}}]]}}", "a …", []),
        ("[http://example.org a [[b]]] [http://example.org]", "a b", [("B", "b")]),
        ("__NOTOC__\n== A ==\n* b<br>c\n# <span>d</span> < e", "A\nb\nc\nd < e", []),
        ("L''''arpa''' e l'''Iliade''\n'''''x'''''", "L'arpa e l'Iliade x", []),
        ("Paris ({{IPA|x}}) is {{nowrap|a city}}.{{cn}}", "Paris (…) is a city.", []),
        ("{{As of|2020}}, <math>x</math> is 10<sup>3</sup>.", "…, … is 10^3.", []),
        ("Never\nrun it\n\nSo <s>A. B</s>\n* c", "Never run it\nSo ~~A.~~ ~~B~~\nc", []),
        ("Use <s>[[tea]]</s> {{code|ls}}.", "Use ~~tea~~ ls.", [("Tea", "tea")]),
        ("Run <source inline>a [[b]]</source> now\n{{Main|c}}", "Run a [[b]] now", []),
        (":''Not [[Mars]].''\nA {{cvt|5|to|9|km}} run", "A 5 to 9 km (…) run", [("Mars", "")]),
        ("{{lang|fr|[[Paris|la ville]]}}", "la ville", [("Paris", "la ville")]),
        ("{{open [[a]] <ref>[[b", "{{open a [[b", [("A", "a")]),
    ],
)
def test_text_and_links_are_those_a_reader_sees(wikitext, text, links):
    assert read(wikitext) == (text, links)


def test_code_lists_and_headings_are_told_from_prose():
    wikitext = "== Kinds ==\n* [[oak]]\n*<code>elm</code>\nSo:\n# ash\n<pre>plant()</pre>"
    page = read_wikitext("Trees", wikitext, WIKI)
    assert [spans_of(page, items) for items in page.enumerations] == [["oak", "elm"]]
    assert spans_of(page, page.headings + page.literal_spans) == ["Kinds", "elm"]
    assert page.other_text == "plant()"


SHOWN = [
    "w",
    "''w''",
    "[[a|w]]",
    "<code>w</code>",
    "{{nowrap|w}}",
    "[http://a.org w]",
    "w<ref>x</ref>",
]
UNREAD = ["{{frac|1|2}}", "<math>x</math>", "{{a|{{b}}}}", "<chem>H2O</chem>"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SHOWN + UNREAD), max_size=10))
def test_each_part_of_a_sentence_is_kept_or_marked_as_cut(parts):
    seen = ["w" if part in SHOWN else "…" for part in parts]
    assert read(" ".join(["It", *parts, "ends."]))[0] == " ".join(["It", *seen, "ends."])


def test_categories_are_neither_text_nor_links():
    wikitext = "[[categoria:pianeti_rossi|M]][[:Categoria:B|b]]{{a|[[Category:C]]}}"
    page = read_wikitext("Mars", wikitext, WIKI)
    assert (page.text, page.links, page.categories) == ("b…", [], ["Pianeti rossi", "C"])


def test_a_language_has_its_own_names_for_categories_and_disambiguation():
    page = read_wikitext("A", "[[Kategorija:B]]", Wiki(language="sr-Cyrl"))
    assert (page.text, page.categories) == ("", ["B"])
    assert read("[[Bild: A History]]", Wiki(language="en"))[1][0][0] == "Bild: A History"
    assert read_wikitext("A", "{{Пояснение}}", Wiki(language="bg")) is None


def test_a_sites_own_prefix_is_that_of_its_host():
    simple = Wiki("https://simple.wikipedia.org/wiki/Main_Page", "en")
    assert read("[[en:Mars]][[:en:Sun|a]] [[simple:Moon|b]]", simple) == ("a b", [("Moon", "b")])
    assert read("[[it:CSI: Miami|a]] [[:it:it:b|b]]")[1] == [("CSI: Miami", "a"), ("B", "b")]
    assert read("[[it:Categoria:A|a]] [[commons:File:b.jpg|b]]") == ("a b", [])


def test_links_to_subpages_and_parents_are_relative_except_on_wikipedia():
    wikitext = "[[/Leek/]] [[../Rice#a|b]] [[../]] [[../../X|c]] {{a|[[/Pea]]}}"
    page = read_wikitext("Food/Soup", wikitext, Wiki("https://en.wikibooks.org/wiki/A"))
    assert page.text == "Leek b Food c …"
    targets = [link.target for link in page.links]
    assert targets == ["Food/Soup/Leek", "Food/Rice", "Food", "Food/Soup/Pea"]
    assert read("[[/dev/null]]")[1] == [("/dev/null", "/dev/null")]


@pytest.mark.parametrize(
    ("language", "wikitext", "label"),
    [
        ("ro", "[[arti]]ști", "artiști"),
        ("kk", "[[қала]]ға", "қалаға"),
        ("he", "[[ספר]]ים", "ספרים"),
        ("hi", "[[देश]]ों।", "देशों"),
        ("ka", "[[ქალაქ]]ში", "ქალაქში"),
        ("zh-Hans", "[[苹果]]iPhone", "苹果"),
    ],
)
def test_a_trail_is_in_the_letters_of_the_language(language, wikitext, label):
    assert read(wikitext, Wiki(language=language))[1][0][1] == label


def test_first_letters_follow_the_wiki():
    assert read("[[iPod]]", Wiki(case_sensitive=frozenset([0])))[1] == [("iPod", "iPod")]
    assert read("[[izmir]]", Wiki(language="tr"))[1] == [("İzmir", "izmir")]
    assert read("[[It: Two]]", Wiki())[1] == [("It: Two", "It: Two")]


@pytest.mark.parametrize(
    ("mark", "left_out"),
    [
        ("__DISAMBIG__", True),
        ("{{Disambiguation|geo}}", True),
        ("{{ Place name disambiguation }}", True),
        ("{{Begriffsklärung}}", True),
        ("{{Doorverwijspagina}}", True),
        ("{{Пояснение|a|b}}", False),
        ("{{nota disambigua}}", False),
        ("{{Disambiguation needed}}", False),
        ("{{Italic disambiguation}}", False),
        ("<!-- {{disambig}} -->", False),
    ],
)
def test_only_disambiguation_pages_are_left_out(mark, left_out):
    assert (read_wikitext("Mars", f"Text {mark}", WIKI) is None) == left_out


@pytest.mark.parametrize(
    "unit", ["[[a|", "{{a|", "[http://a ", "[[a|[http://x y]]", "<ref>", "<b>", "=a", "\n{|", " ,"]
)
def test_hostile_markup_is_quick_and_spares_the_rest_of_the_page(unit):
    start = time.process_time()
    _, links = read(f"[[Sun]]\n={unit * 20_000}\n\n[[Mars]]")
    assert {("Sun", "Sun"), ("Mars", "Mars")} <= set(links)
    assert time.process_time() - start < 3


MARKUP = [
    *"[]{}|<>=*:;#!&'() \n_aé\t\x7f",
    *[
        "[[",
        "]]",
        "{{",
        "}}",
        "''",
        "'''",
        "\n{|",
        "\n|}",
        "\n|",
        "\n\n",
        "\n----",
        "[[a]]",
        "[[a|",
    ],
    *["<s>", "</code>", "\n*", "\n==a==\n"],
    *["[[/", "[[../", "/", "[[it:"],
    *["<ref>", "</ref>", "<!--", "-->", "<nowiki>", "</nowiki>", "<br>", "&#1;", "&#10;", "%01"],
    *["[[File:a|", "[[Category:", "http://a", "[//a ", "{{lang|a|", "__A__", "&amp;", "&#x41;"],
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(MARKUP), min_size=8).map("".join))
def test_any_markup_gives_storable_text_and_spans_within_it(wikitext):
    page = read_wikitext("A/B", wikitext, Wiki("https://it.wikibooks.org/wiki/A"))
    assert not set(page.text.encode()) & {0, 1, 2, 3, 4, 5, 6, 7, 14, 15, 16, 17, 127}
    assert all(link.target and 0 <= link.start <= link.end <= len(page.text) for link in page.links)
