"""Loads that are killed, stalled or raced. `benchmarks/faults.py` does the same at length."""

import os
import resource
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import pytest
from graphs import names, remains

import suchlike
from suchlike.core.progress import SILENT, Progress
from suchlike.core.workspace import temporary_workspace
from suchlike.cypher.connection import uri_gateway
from suchlike.cypher.interrupts import deferring_interrupts
from suchlike.store import lease

OLD = [("pear", "fruit"), ("plum", "fruit"), ("fig", "fruit")]
NEW = [("pear", "fruit"), ("lime", "fruit"), ("kiwi", "fruit")]
OLD_ANSWER, NEW_ANSWER = ["fig", "plum"], ["kiwi", "lime"]

# Stops its own process with a signal just before the write with a given query.
SELF_STOPPING_LOAD = f"""
import os, sys, suchlike
from suchlike.cypher import gateway
graph, query, signal = sys.argv[1:]
statement = gateway.statement
def stopping(name):
    if name == query:
        os.kill(os.getpid(), int(signal))
    return statement(name)
gateway.statement = stopping
suchlike.connect(graph=graph).load_isa({NEW}, source="food")
"""


class At(Progress):
    """Does something when a load reaches a stage."""

    def __init__(self, label, action):
        self.label, self.action = label, action

    @contextmanager
    def stage(self, label, total=None):
        if label.startswith(self.label):
            self.action()
        yield lambda amount: None


@pytest.mark.parametrize(
    ("query", "sent", "answer"),
    [
        ("write/entities", signal.SIGKILL, OLD_ANSWER),
        ("write/switch", signal.SIGKILL, OLD_ANSWER),
        ("write/delete_entities", signal.SIGKILL, NEW_ANSWER),
        ("write/delete_blocks", signal.SIGKILL, NEW_ANSWER),
        ("write/isa", signal.SIGINT, OLD_ANSWER),
    ],
)
def test_a_stopped_load_leaves_one_whole_version_and_the_next_clears_up(
    kb, driver, cypher, neo4j_environment, tmp_path, monkeypatch, query, sent, answer
):
    kb.load_isa(OLD, source="food")
    stopped = subprocess.run(
        [sys.executable, "-c", SELF_STOPPING_LOAD, kb.graph, query, str(int(sent))],
        env=os.environ | neo4j_environment | {"TMPDIR": str(tmp_path)},
        capture_output=True,
    )
    assert stopped.returncode == -sent, stopped.stderr.decode()
    assert names(suchlike.connect(driver, graph=kb.graph).suggest("pear")) == answer
    assert remains(cypher, kb.graph)

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    kb.load_isa([("oak", "tree")], source="trees")
    assert names(kb.suggest("pear")) == answer
    assert remains(cypher, kb.graph) == {}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "exchange",
    [
        lambda gateway: gateway.write("read/ping"),
        lambda gateway: gateway.only_reads("RETURN 1"),
        lambda gateway: list(gateway.pages("UNWIND range(1, 5) AS n RETURN n", 2)),
    ],
    ids=["write", "plan", "pages"],
)
def test_ctrl_c_in_mid_message_is_an_interrupt_and_the_connection_goes_on(
    neo4j_environment, neo4j_auth, monkeypatch, exchange
):
    receive = socket.socket.recv_into

    def receive_and_interrupt(*arguments):
        received = receive(*arguments)
        if next(reads) == moment:
            signal.raise_signal(signal.SIGINT)
        return received

    with closing(uri_gateway(neo4j_environment["NEO4J_URI"], neo4j_auth, None)) as gateway:
        exchange(gateway)
        for moment in range(4):  # noqa: B007
            reads = count()
            with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
                patch.setattr(socket.socket, "recv_into", receive_and_interrupt)
                exchange(gateway)
            assert gateway.read("read/ping") == [{"answer": 1}]


def test_a_second_ctrl_c_does_not_wait():
    presses = []
    with pytest.raises(KeyboardInterrupt), deferring_interrupts():
        for press in 1, 2, 3:
            presses.append(press)
            signal.raise_signal(signal.SIGINT)
    assert presses == [1, 2]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_second_load_waits_for_the_first(kb, driver, cypher):
    waiting = threading.Event()
    second = suchlike.connect(driver, graph=kb.graph, progress=At("Waiting", waiting.set))
    with ThreadPoolExecutor() as pool:
        started = []

        def start_second():
            started.append(pool.submit(second.load_isa, NEW, source="b"))
            assert waiting.wait(60)

        first = suchlike.connect(driver, graph=kb.graph, progress=At("Writing rel", start_second))
        first.load_isa(OLD, source="a")
        started[0].result()
    assert names(kb.suggest("pear")) == sorted(OLD_ANSWER + NEW_ANSWER)
    assert remains(cypher, kb.graph) == {}


@pytest.mark.parametrize("stage", ["Writing entities", "Writing relationships"])
def test_a_load_that_was_only_slow_never_goes_live(kb, driver, cypher, monkeypatch, stage):
    def take_over():
        with monkeypatch.context() as patch:
            patch.setattr(lease, "SILENCE_OF_THE_DEAD_SECONDS", -1)
            kb.load_isa(NEW, source="food")

    slow = suchlike.connect(driver, graph=kb.graph, progress=At(stage, take_over))
    with pytest.raises(suchlike.LoadConflictError, match="took over"):
        slow.load_isa(OLD, source="food")
    assert names(kb.suggest("pear")) == NEW_ANSWER
    assert remains(cypher, kb.graph) == {}


def test_readers_see_the_old_graph_or_the_new(kb, driver):
    kb.load_isa(OLD, source="food")
    done = threading.Event()

    def keep_asking():
        reader = suchlike.connect(driver, graph=kb.graph, cache_mb=0, progress=SILENT)
        seen = set()
        while not done.is_set():
            seen.add(tuple(names(reader.suggest("pear"))))
            time.sleep(0.002)
        return seen

    with ThreadPoolExecutor() as pool:
        seen = pool.submit(keep_asking)
        try:
            for rows in NEW, OLD, NEW:
                kb.load_isa(rows, source="food")
        finally:
            done.set()
    assert seen.result() == {tuple(OLD_ANSWER), tuple(NEW_ANSWER)}


def test_a_question_whose_version_is_swept_under_it_starts_again(kb, driver):
    kb.load_isa(OLD, source="food")
    reader, attempts = suchlike.connect(driver, graph=kb.graph), []

    def question(graph):
        attempts.append(graph.live.number)
        if len(attempts) == 1:
            kb.load_isa(NEW, source="food")
        return sorted(filter(None, graph.names(list(range(6)))))

    assert reader.database.read(kb.graph, question) == ["fruit", "kiwi", "lime", "pear"]
    assert attempts == [1, 2]


def test_another_process_load_is_seen_within_a_second(kb, run, tmp_path):
    kb.load_isa(OLD, source="food")
    (tmp_path / "food.csv").write_text("entity,concept\n" + "\n".join(map(",".join, NEW)))
    assert names(kb.suggest("pear")) == OLD_ANSWER
    run("load", "isa", tmp_path / "food.csv", "--source", "food", "--graph", kb.graph, check=True)
    time.sleep(1)
    assert names(kb.suggest("pear")) == NEW_ANSWER


def test_a_failed_write_to_the_spill_folder_is_one_clear_line(kb, run, cypher, tmp_path):
    kb.load_isa(OLD, source="food")
    file = tmp_path / "food.csv"
    file.write_text("entity,concept\n" + "".join(f"name {n},fruit\n" for n in range(3000)))
    failed = run(
        *("load", "isa", file, "--source", "food", "--graph", kb.graph),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
    )
    assert failed.returncode == 1
    assert "spill folder" in failed.stderr.splitlines()[-1]
    assert "Traceback" not in failed.stderr
    assert names(kb.suggest("pear")) == OLD_ANSWER
    kb.load_isa(NEW, source="food")
    assert remains(cypher, kb.graph) == {}


def test_ctrl_c_in_the_table_engine_is_a_keyboard_interrupt():
    with pytest.raises(KeyboardInterrupt), temporary_workspace() as work:
        threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
        work.db.execute("SELECT sum(hash(n)) FROM range(500_000_000) AS numbers(n)")


def test_what_a_failed_load_wrote_changes_no_path_and_no_procedure(kb, monkeypatch):
    kb.load_isa(OLD, source="food")

    def answers():
        return kb.why("pear", "plum"), kb.call("candidates", names=["pear"])

    def fail(*_):
        raise KeyboardInterrupt

    before = answers()
    monkeypatch.setattr("suchlike.store.next_version.Change.switch", fail)
    shared = [(name, f"kind {n}") for name in ("pear", "plum") for n in range(300)]
    with pytest.raises(KeyboardInterrupt):
        kb.load_isa(shared + [(f"berry {n}", "fruit") for n in range(50)], source="more")
    assert answers() == before


def test_a_load_stopped_in_mid_write_is_taken_over(kb, driver, cypher, monkeypatch):
    monkeypatch.setattr(lease, "SILENCE_OF_THE_DEAD_SECONDS", -1)
    locked, resumed = threading.Event(), threading.Event()

    def stall(run):
        run("write/hold", graph=kb.graph, writer=0, load=held.load)
        locked.set()
        resumed.wait(60)

    with lease.hold_graph(kb.gateway, kb.graph, SILENT) as held, ThreadPoolExecutor() as pool:
        with monkeypatch.context() as patch:
            patch.setattr("suchlike.core.limits.WRITE_SECONDS", 1)
            stalled = pool.submit(kb.gateway.transaction, stall)
            assert locked.wait(60)
        kb.load_isa(NEW, source="food")
        assert not stalled.done()
        resumed.set()
        assert isinstance(stalled.exception(), suchlike.UnavailableError)
    assert names(kb.suggest("pear")) == NEW_ANSWER
