"""What is a link, a tag or a title in each program that people write Markdown for."""

import pytest
from corpus_files import links_of, read, read_folder, targets_of, write


def titled(title, more="", body=""):
    return f"---\ntitle: {title}\n{more}\n---\n{body}"


def test_a_first_heading_is_the_title_and_the_files_name_still_finds_the_note(tmp_path):
    notes = {
        "b.md": "<!-- x -->\n[![badge](a.svg)](https://a.org)\n\n# Beta *page* {#top}\n",
        "c.md": "Gamma\n=====\n",
        "d.md": "Words first.\n\n# Sources",
        "e.md": titled("Declared", body="# Heading"),
        "f.md": "# Overview",
        "g.md": "# Overview\n[[b]] [[beta page]]",
    }
    pages = read(tmp_path, notes)
    assert list(pages) == ["Beta page", "Gamma", "d", "Declared", "f", "g"]
    assert (pages["Beta page"].aliases, pages["Beta page"].lookup_names) == ([], ["b"])
    assert targets_of(pages["g"]) == ["Beta page", "Beta page"]


def test_in_obsidian_a_notes_name_is_its_title_unless_it_is_a_number(tmp_path):
    notes = {".obsidian/app.json": "", "Mars.md": "# Red one\n{{date}}", "202401.md": "# Clay"}
    pages = read(tmp_path, notes)
    assert list(pages) == ["Clay", "Mars"]
    assert (pages["Mars"].lookup_names, pages["Mars"].text) == (["Red one"], "Red one\n{{date}}")


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("#🔥hot #मिट्टी #👩‍🎨, #y1984 #1984 a#b", ["🔥hot", "मिट्टी", "👩‍🎨", "y1984"]),
        ("#status/🟢 #status/🔴", ["status/🟢", "status/🔴"]),
        (
            "#tool/firing/gas. #陶芸。 #[[two words]]",
            ["tool/firing/gas", "tool/firing", "tool", "陶芸", "two words"],
        ),
    ],
)
def test_a_tag_is_whole_and_lies_under_its_parents(tmp_path, text, tags):
    assert read(tmp_path, {"a.md": f"So {text}"})["a"].categories == tags


def test_a_file_of_any_kind_is_an_attachment_but_a_name_with_a_dot_is_not(tmp_path):
    notes = {"a.md": "See [[plan.dwg]] [[lost.docx]] [[Vue.js]] ![[b.png|200]]", "x/plan.dwg": ""}
    page = read(tmp_path, notes)["a"]
    assert (targets_of(page), page.text) == (["Vue.js"], "See plan.dwg lost.docx Vue.js …")


def test_dashes_in_a_files_name_stand_for_spaces(tmp_path):
    pages = read(tmp_path, {"Studio.md": "[[Bisque firing]]", "Bisque-firing.md": ""})
    assert targets_of(pages["Studio"]) == ["Bisque-firing"]


def test_labels_come_first_only_in_a_folder_whose_links_fit_that_order(tmp_path):
    notes = {"a.md": "[[the first firing|clay.bisque]]", "clay.bisque.md": titled("Bisque")}
    pages, summary = read_folder(tmp_path, notes)
    assert links_of(pages["a"]) == [("Bisque", "the first firing")]
    assert "[[label|page]]" in summary
    pages = read(tmp_path, {"b.md": "[[a|one]] [[Bisque|two]]"})
    assert targets_of(pages["a"]) == ["the first firing"]


def test_hugo(tmp_path):
    body = (
        '[a]({{% relref path="kiln" %}}) [b](/old/) [c](/tools/wheels/) [d](/gone/) #fff [[x]]\n'
        "{{< code-toggle >}}\n[[menus.main]]\n{{< /code-toggle >}}\n5%% or 6%%"
    )
    notes = {
        "hugo.toml": "",
        "public/index.html": "",
        "content/_index.md": f'+++\ntitle = "Home"\ntags = "two words"\n[[cascade]]\n+++\n{body}',
        "content/tools/kiln/index.md": titled("Kiln", "aliases: [/old/, older]"),
        "content/tools/w/index.md": titled("Wheel", "slug: wheels"),
        "content/soon.md": titled("Soon", "draft: true"),
    }
    pages, summary = read_folder(tmp_path, notes)
    assert list(pages) == ["Home", "Kiln", "Wheel"]
    assert targets_of(pages["Home"]) == ["Kiln", "Kiln", "Wheel"]
    assert (pages["Home"].categories, pages["Kiln"].aliases) == (["two words"], [])
    assert pages["Home"].text == "a b c d #fff [[x]]\n5%% or 6%%"
    assert "lead to no page were left out: 1, such as /gone/ in content/_index" in summary
    assert "Drafts, which Hugo does not publish, were left out: 1, such as content/soon" in summary


def test_a_shortcode_holds_no_wiki_link_even_in_a_folder_without_settings(tmp_path):
    shortcodes = "{{< code-toggle >}}\n[[a.b]]\n{{< /code-toggle >}}{{< x >}}\n[[c.d]]\n{{< /x >}}"
    assert read(tmp_path, {"a.md": shortcodes})["a"].links == []


def test_jekyll(tmp_path):
    body = (
        "[a](/craft/tools/2021/03/04/kiln.html) "
        "[b]({{ site.baseurl }}{% post_url 2021-03-05-glaze %})"
        " [c]({{ '/guides/1-clay/' | relative_url }}) {% comment %}[d](/){% endcomment %}"
        "{% highlight ruby %}\n[[e]]\n{% endhighlight %}"
    )
    notes = {
        "_posts/2021-03-04-kiln.md": titled("Kiln", "categories: craft tools\ntag: very hot"),
        "_posts/2021-03-05-glaze.md": "",
        "_guides/1-clay.md": titled("Clay"),
        "_layouts/post.html": "",
        "shop/_posts/2021-03-06-sale.md": "",
        "index.html": titled("Studio", body=body),
    }
    pages = read(tmp_path, notes)
    assert set(pages) == {"Kiln", "glaze", "Clay", "Studio", "sale"}
    assert targets_of(pages["Studio"]) == ["Kiln", "glaze", "Clay"]
    assert pages["Kiln"].categories == ["very hot", "craft", "tools"]
    assert pages["sale"].categories == ["shop"]


def test_mkdocs(tmp_path):
    body = (
        '!!! warning "Heat"\n\n    Mind [it](Kiln.md).\n\n    ??? note\n        [Deep](Kiln.md)\n\n'
        '=== "Finish"\n\n    Brush on [a coat](Glaze.md){ .md-button }.\n\n        [no](Kiln.md)\n'
    )
    write(tmp_path, {"mkdocs.yml": ""})
    page = read(tmp_path / "docs", {"Studio.md": body + "#no", "Kiln.md": "", "Glaze.md": ""})[
        "Studio"
    ]
    assert targets_of(page) == ["Kiln", "Kiln", "Glaze"]
    assert (page.text, page.categories) == (
        "Heat\nMind it.\nDeep\nFinish\nBrush on a coat.\n#no",
        [],
    )


def test_docusaurus(tmp_path):
    body = (
        "[a](@site/docs/kiln.md) [b](/docs/glaze) [c](./throwing) [d](/docs/clay) [e](/docs/hi)\n\n"
        '<Tabs values={[{a: 1}]}>\n\n    <Link to="/docs/kiln">f</Link>\n\n</Tabs>'
    )
    notes = {
        "docs/studio.mdx": titled("Studio", "tags:\n  - label: Rooms\n    permalink: /r", body),
        "docs/kiln.md": titled("Kiln"),
        "docs/02-glaze.md": titled("Glaze"),
        "docs/w.md": titled("Wheel", "id: throwing"),
        "docs/03-clay/clay.md": titled("Clay"),
        "docs/x/y.md": titled("Hello", "slug: /hi"),
    }
    for folder in (tmp_path, tmp_path / "docs"):
        write(tmp_path, notes)
        page = read(folder, {})["Studio"]
        assert targets_of(page) == ["Kiln", "Glaze", "Wheel", "Clay", "Hello", "Kiln"]
        assert page.categories == ["Rooms"]


@pytest.mark.parametrize("settings", [{}, {"logseq/config.edn": "", "logseq/bak/pages/a.md": ""}])
def test_logseq(tmp_path, settings):
    notes = {
        "pages/Studio.md": "## Use\n\t- [[tools/Kiln]], [[Enamel]], [the disc]([[Pot wheel]])\n"
        "\t- {{embed [[May 2nd, 2021]]}}",
        "pages/Glaze.md": "alias:: Enamel\ntags:: finish\n\n- Coats a pot.",
        "pages/tools___Kiln.md": "- Fires clay.",
        "pages/Pot wheel.md": "- Round.",
        "journals/2021_05_02.md": "- Rain.",
    }
    pages = read(tmp_path, notes | settings)
    assert targets_of(pages.pop("Studio")) == ["tools/Kiln", "Glaze", "Pot wheel", "May 2nd, 2021"]
    assert set(pages) == {"tools/Kiln", "Glaze", "Pot wheel", "May 2nd, 2021"}
    assert (pages["Glaze"].categories, pages["Glaze"].text) == (["finish"], "Coats a pot.")


def test_a_site_within_a_folder_of_notes_does_not_change_how_the_notes_are_read(tmp_path):
    notes = {"a.md": "#clay [[New]]", "b.md": "", "blog/_config.yml": "", "blog/c.md": ""}
    page = read(tmp_path, notes)["a"]
    assert (page.categories, targets_of(page)) == (["clay"], ["New"])
