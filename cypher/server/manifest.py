"""Prints `jars.txt`, for maintainers. `docs/database.md` has the command."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import jgo
from jgo.maven import Artifact

from suchlike.cypher.server.downloads import THREADS, checksum

WITH_DEPENDENCIES = ["org.neo4j:neo4j:5.26.30", "org.neo4j.procedure:apoc-core:5.26.19"]
SELF_CONTAINED = [
    ("org.neo4j.client", "neo4j-browser", "5.24.0", ""),
    ("org.neo4j.procedure", "apoc-extended", "5.26.0", "extended"),
]


def artifacts() -> Iterator[Artifact]:
    """One version of each library: Neo4j's own, where APOC asks for another."""
    chosen: dict[tuple[str, str, str], Artifact] = {}
    for endpoint in WITH_DEPENDENCIES:
        for artifact in jgo.resolve(endpoint):
            chosen.setdefault(
                (artifact.groupId, artifact.artifactId, artifact.classifier), artifact
            )
    yield from chosen.values()
    context = next(iter(chosen.values())).context
    for group, name, version, classifier in SELF_CONTAINED:
        yield context.project(group, name).at_version(version).artifact(classifier)


def line(artifact: Artifact) -> str:
    path = artifact.resolve()
    parts = artifact.groupId, artifact.artifactId, artifact.version, artifact.classifier
    return f"{':'.join(filter(None, parts))} {path.stat().st_size} {checksum(path)}"


if __name__ == "__main__":
    with ThreadPoolExecutor(THREADS) as pool:
        print(*pool.map(line, artifacts()), sep="\n")
