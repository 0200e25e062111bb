"""Every question through every interface, on rare names and on hubs."""

import http.client
import json
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from statistics import median
from typing import Any, NamedTuple, get_args
from urllib.parse import urlencode

from benchmarks.measuring import Cost, Row, percentile, times
from benchmarks.setting import Setting
from suchlike.ranking.models import MODELS
from suchlike.scoring.measures import MeasureName

ASKED = 100
HUBS = 10  # of the names asked about, these are the best connected, and the rest random

NAMES = """
MATCH (entity:SuchlikeEntity {{graph: $graph}}) WHERE EXISTS {{ (entity)-[:{}]->() }}
RETURN entity.name ORDER BY COUNT {{ (entity)-[:{}]-() }} DESC, entity.name
"""


class Case(NamedTuple):
    label: str
    graph: str
    question: str
    inputs: list[dict[str, Any]]  # by their names in a URL


def cases(setting: Setting) -> list[Case]:
    chance, sets, wiki = random.Random(0), setting.taxonomy, setting.wiki

    def pick(graph: str, needed: str, counted: str) -> tuple[list[str], list[str]]:
        rows = setting.driver.execute_query(NAMES.format(needed, counted), graph=graph).records
        names = [row[0] for row in rows]
        return names[:HUBS] + chance.sample(names[HUBS:], ASKED - HUBS), names

    (things, ranked), (pages, _) = pick(sets, "IS_A", "IS_A"), pick(wiki, "RELATED", "MENTIONS")
    threes = [*map(list, combinations(things[:5], 3)), *chance.sample(setting.examples, ASKED - 10)]
    threes = [[*three, things[20]][:3] for three in threes]
    hundreds = [chance.sample(ranked[:5000], 100) for _ in range(20)]
    pairs = [*combinations(pages[:4], 2), *(chance.sample(pages, 2) for _ in range(ASKED - 6))]
    pairs = [{"a": a, "b": b} for a, b in pairs]
    starts = [name[: chance.randint(1, 6)] for name in things]
    typos = [name[:2] + "q" + name[3:] for name in things]

    def each(parameter: str, values: list, **rest: Any) -> list[dict[str, Any]]:
        return [{parameter: value, **rest} for value in values]

    return [
        Case("suggest, 1 example", sets, "suggest", each("example", things)),
        Case("suggest, 100 examples", sets, "suggest", each("example", hundreds)),
        *(
            Case(f"suggest, {it}", sets, "suggest", each("example", threes, model=it))
            for it in MODELS
        ),
        *(Case(it, sets, it, each("example", threes)) for it in ("concepts", "odd", "expand")),
        Case("search, prefix", sets, "search", each("q", starts)),
        Case("search, misspelt", sets, "search", each("q", typos)),
        Case("entity", wiki, "entity", each("name", pages)),
        *(
            Case(f"related, {it}", wiki, "related", each("entity", pages, measure=it))
            for it in get_args(MeasureName)
        ),
        Case("related, of a type", wiki, "related", each("entity", pages, type="Country")),
        Case(
            "related, 3 entities",
            wiki,
            "related",
            each("entity", [[*p.values(), pages[50]] for p in pairs]),
        ),
        Case("related, 100 entities", wiki, "related", each("entity", [pages] * 20)),
        Case("why", wiki, "why", pairs),
    ]


def http_asker(url: str) -> Callable[[Case, dict[str, Any]], None]:
    connection = http.client.HTTPConnection(url.removeprefix("http://"))

    def ask(case: Case, arguments: dict[str, Any]) -> None:
        query = urlencode(arguments | {"graph": case.graph}, doseq=True)
        connection.request("GET", f"/api/v1/{case.question}?{query}")
        response = connection.getresponse()
        body = json.load(response)
        if response.status != 200:
            raise RuntimeError(f"{case.label}: {body}")

    return ask


def questions(setting: Setting) -> Iterator[Row]:
    """Medians through Python, and the 95th percentile through HTTP beside that of `RETURN 1`."""
    from suchlike.knowledge_base import QUESTIONS

    all_cases = cases(setting)
    with setting.connect("default") as kb, setting.driver.session() as session:
        for case in all_cases * 2:  # warms the JVM
            for arguments in case.inputs:
                kb.using(case.graph).ask(QUESTIONS[case.question], arguments)
        with setting.service() as url:
            for case in all_cases * 2:  # on new connections, to reach every worker
                times(partial(http_asker(url), case), case.inputs[-5:])
            time.sleep(5)  # while the cache fills
            ask = http_asker(url)
            for case in all_cases:
                graph, question = kb.using(case.graph), QUESTIONS[case.question]
                python = times(lambda it, g=graph, q=question: g.ask(q, it), case.inputs)
                bare = times(lambda _: session.run("RETURN 1").consume(), range(300))
                slow = percentile(times(partial(ask, case), case.inputs), 0.95)
                floor = percentile(bare, 0.95)
                yield Row(
                    f"{case.label}, HTTP p95",
                    Cost(slow),
                    remark=f"= {slow / floor:.0f} times RETURN 1 ({1000 * floor:.2f} ms); "
                    f"Python median {1000 * median(python):.2f} ms",
                )
            yield _crowd(url, [c for c in all_cases if c.label in CROWD])


CROWD = {"suggest, default", "search, prefix", "related, default", "why"}


def _crowd(url: str, mixed: list[Case], clients: int = 32) -> Row:
    def client(seed: int) -> list[float]:
        ask, chance = http_asker(url), random.Random(seed)
        chosen = [(case, chance.choice(case.inputs)) for case in chance.choices(mixed, k=100)]
        return times(lambda it: ask(*it), chosen)

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        taken = [one for own in pool.map(client, range(clients)) for one in own]
    rate = len(taken) / (time.perf_counter() - start)
    return Row(
        f"{clients} clients, HTTP p95", Cost(percentile(taken, 0.95)), remark=f"{rate:.0f} a second"
    )


def procedures(setting: Setting) -> Iterator[Row]:
    inputs = {case.label: case for case in cases(setting)}
    calls = {
        "candidates($graph, $example)": inputs["concepts"],
        "concepts($graph, $example)": inputs["concepts"],
        "related($graph, $entity)": inputs["related, default"],
        "paths($graph, $a, $b)": inputs["why"],
    }
    with setting.driver.session() as session:
        for call, case in calls.items():
            query, graph = f"CALL custom.suchlike.{call}", case.graph
            taken = times(
                lambda it, q=query, g=graph: session.run(q, it, graph=g).values(), case.inputs * 2
            )
            taken = taken[len(case.inputs) :]
            remark = f"p95 {1000 * percentile(taken, 0.95):.1f} ms"
            yield Row(f"procedure {call.partition('(')[0]}", Cost(median(taken)), remark=remark)


def commands(setting: Setting) -> Iterator[Row]:
    sets, wiki = setting.taxonomy, setting.wiki
    sheet = setting.folder / f"sheet-{time.time_ns()}.csv"
    columns = [["", *(examples * 2)[:2]] for examples in setting.examples[::8]]
    sheet.write_text("".join(",".join(row) + "\n" for row in list(zip(*columns, strict=True))[1:]))
    for graph, *arguments in [
        (sets, "suggest", "china", "india", "brazil", "--model", "rem+fg+ba"),
        (sets, "concepts", "china", "india", "brazil"),
        (sets, "odd", "apple", "pear", "hammer"),
        (sets, "search", "brazli"),
        (wiki, "related", "United States"),
        (wiki, "related", "United States", "--type", "Person"),
        (wiki, "why", "United States", "France"),
        (sets, "fill", sheet, "--no-header"),
        (sets, "eval", "lists", setting.queries),
    ]:
        shown = " ".join(it.name if hasattr(it, "name") else it for it in arguments)
        yield Row(f"command {shown}", setting.run(graph, *arguments))
