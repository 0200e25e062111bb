"""Making a database ready for its first load."""

import re
import time

from suchlike.core.errors import UnavailableError
from suchlike.cypher.gateway import FOLDER, Gateway

OLDEST_SERVER = (5, 26)


def prepare(gateway: Gateway) -> None:
    version = gateway.read("read/version")[0]["version"]
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_SERVER:
        raise UnavailableError(
            f"{gateway.place} is version {version}. suchlike needs "
            f"{'.'.join(map(str, OLDEST_SERVER))} or later."
        )
    _create_indexes(gateway)


def _create_indexes(gateway: Gateway) -> None:
    files = {f"suchlike_{path.stem}": path.stem for path in (FOLDER / "indexes").glob("*.cypher")}
    for _ in range(600):
        missing = files.keys() - gateway.read("read/indexes")[0]["names"]
        if not missing:
            return
        for index in sorted(missing):
            # Two first loads may race to create the same index.
            try:
                gateway.write(f"indexes/{files[index]}")
            except UnavailableError as error:
                if "AlreadyExists" not in str(getattr(error.__cause__, "code", "")):
                    raise
        time.sleep(0.1)
    raise UnavailableError(f"Neo4j did not bring these indexes online: {', '.join(missing)}.")
