"""Which program a folder of pages was written for, as told by the files that it keeps there."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from fnmatch import translate


@dataclass(frozen=True)
class Generator:
    name: str
    settings: str  # globs for the files of which it keeps one at the top of a project
    not_pages: str = ""  # globs for what lies beside that file: templates, output, backups
    builds_site: bool = True  # so its Markdown has no wiki links or #tags, but has drafts

    def is_in(self, names: Collection[str]) -> bool:
        return bool(_matches(names, self.settings))


OBSIDIAN = Generator("Obsidian", ".obsidian", builds_site=False)
LOGSEQ = Generator("Logseq", "logseq", "logseq", builds_site=False)
FOAM = Generator("Foam or Dendron", ".foam dendron.yml", builds_site=False)
HUGO = Generator(
    "Hugo",
    "hugo.toml hugo.yaml hugo.yml hugo.json .hugo_build.lock archetypes",
    "archetypes assets layouts public resources static themes _vendor",
)
JEKYLL = Generator("Jekyll", "_config.yml _config.yaml _config.toml _posts", "_drafts vendor")
MKDOCS = Generator("MkDocs", "mkdocs.yml mkdocs.yaml", "site overrides")
DOCUSAURUS = Generator("Docusaurus", "docusaurus.config.* _category_.*", "build static")
SPHINX = Generator("Sphinx", "conf.py", "_build _static _templates")
SPHINX_OUTPUT = Generator(
    "Sphinx",
    "searchindex.js objects.inv .buildinfo",
    "_downloads _images _modules _sources _static genindex* *-modindex* search search.html",
)
UNKNOWN = Generator("", "", builds_site=False)

# A vault that a generator publishes is still a vault, so the order matters.
GENERATORS = (OBSIDIAN, LOGSEQ, FOAM, HUGO, JEKYLL, MKDOCS, DOCUSAURUS, SPHINX, SPHINX_OUTPUT)

_NEVER_PAGES = (
    "node_modules _includes _layouts _site 404.html robots.txt llms*.txt requirements*.txt "
    "*.excalidraw.md"
)


def by_layout(paths: Collection[str]) -> Generator:
    """For a folder of pages that has been parted from its generator's settings."""
    if "_index.md" in paths:
        return HUGO
    folders = {path.rpartition("/")[0] for path in paths}
    return LOGSEQ if folders == {"pages", "journals"} else UNKNOWN


def not_pages(names: Collection[str], generators: Collection[Generator]) -> set[str]:
    """Return the `names` in a folder that are the generators' own files, and no pages.

    >>> sorted(not_pages(["docs", "site", "robots.txt"], [MKDOCS]))
    ['robots.txt', 'site']
    """
    return _matches(names, " ".join([_NEVER_PAGES, *(it.not_pages for it in generators)]))


def _matches(names: Collection[str], globs: str) -> set[str]:
    return set(filter(re.compile("|".join(map(translate, globs.split()))).match, names))
