"""Jars from a Maven repository, and the list of those that make up the server."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from suchlike.core.progress import SILENT, Progress
from suchlike.cypher.server.downloads import Download, cache_folder, cached


@dataclass(frozen=True)
class Jar:
    """One line of `jars.txt`."""

    coordinates: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(self.coordinates.split(":")[1:]) + ".jar"

    @property
    def location(self) -> str:
        """Where a Maven repository keeps it.

        >>> Jar("org.example:tool:1.0:all", 0, "").location
        'org/example/tool/1.0/tool-1.0-all.jar'
        """
        group, artifact, version, *_ = self.coordinates.split(":")
        return f"{group.replace('.', '/')}/{artifact}/{version}/{self.name}"

    def download(self) -> Download:
        return Download(
            self.name,
            lambda: f"{_repository().rstrip('/')}/{self.location}",
            self.size,
            self.sha256,
            otherwise="set SUCHLIKE_MAVEN_MIRROR to the address of a Maven repository",
        )


def _repository() -> str:
    from jgo.constants import MAVEN_CENTRAL_URL

    return os.environ.get("SUCHLIKE_MAVEN_MIRROR") or str(MAVEN_CENTRAL_URL)


def listed_jars() -> list[Jar]:
    """The jars of the server, in class path order."""
    lines = files("suchlike.cypher.server").joinpath("jars.txt").read_text("ascii").splitlines()
    return [Jar(name, int(size), sha256) for name, size, sha256 in map(str.split, lines)]


def fetch(jars: Sequence[Jar], progress: Progress = SILENT) -> list[Path]:
    """The path of each of the server's jars, downloaded if need be."""
    return cached([jar.download() for jar in jars], cache_folder("jars"), "Neo4j", progress)
