"""Meaning as evidence, with the real sentence model."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from graphs import names

import suchlike
from suchlike.evidence import kernels
from suchlike.index.vectors import unit_length
from suchlike.loaders.features.meaning import smoothing, stage
from suchlike.loaders.features.meaning.model import (
    DEFAULT_MODEL,
    PASSAGE_TOKENS,
    SentenceModel,
    open_model,
)

# Tickets on one subject have no word in common.
TICKETS = {
    "P1": "My parcel has not arrived yet.",
    "P2": "Still waiting for the delivery of that package.",
    "P3": "When will the shipment get here?",
    "L1": "I forgot my password.",
    "L2": "Cannot sign in, the login keeps failing.",
    "L3": "Locked out of the account, credentials rejected.",
    "R1": "Please give me the money back.",
    "R2": "How do I request a refund?",
    "R3": "We would like to be reimbursed.",
    "E1": "",
}


def load_tickets(kb, tickets=TICKETS, **options):
    rows = [{"id": key, "body": body} for key, body in tickets.items()]
    return kb.load_table(rows, "id", text="body", source="tickets", **options)


def note_on_meaning(loaded):
    (note,) = (it for it in loaded.notes if it.startswith(("Meaning", "The model")))
    return note


@pytest.fixture(scope="module")
def tickets(new_graph):
    kb = new_graph()
    assert note_on_meaning(load_tickets(kb)).startswith("Meaning was used")
    return kb


def test_short_texts_that_share_no_word_are_related_and_complete_a_set(tickets):
    assert set(names(tickets.related("P1", limit=2))) == {"P2", "P3"}
    assert tickets.suggest(["R1", "R2"])[0].name == "R3"
    assert "P2" not in names(tickets.related("P1", ignore="meaning"))
    assert "E1" not in names(tickets.related("P1", limit=100))


def test_the_reason_quotes_both_texts_and_adds_up(tickets):
    why = tickets.why("L1", "L2")
    (piece,) = (it for it in why.evidence if it.kind == "meaning")
    assert TICKETS["L1"] in piece.summary and piece.sentences[0].text == TICKETS["L2"]
    assert sum(it.score for it in why.evidence) == pytest.approx(why.score)
    listed = {it.name: it.score for it in tickets.related("L1")}
    assert why.score == pytest.approx(listed["L2"], rel=1e-4)


def test_a_text_that_was_never_loaded_is_answered(tickets, run):
    assert {it[0] for it in names(tickets.related(text="postman never came", limit=2))} == {"P"}
    assert tickets.suggest(["R1"], text="I want a repayment")[0].name in ("R2", "R3")
    piped = run(
        "related", "--text=-", "--limit=1", "--graph", tickets.graph, input="wrong passcode"
    )
    assert {"L1", "L2", "L3"} & set(piped.stdout.split()), piped.stderr
    with pytest.raises(suchlike.InvalidRequestError, match="100000"):
        tickets.related(text="a" * 100_001)


def test_a_question_without_a_text_does_not_import_the_model(tickets, neo4j_environment):
    script = f"""import sys, suchlike
best = suchlike.connect(graph="{tickets.graph}").related("L1")[0]
print(best.name[0], "onnxruntime" in sys.modules)"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | neo4j_environment
    )
    assert printed.split() == [b"L", b"False"]


def test_a_long_text_is_read_to_its_end_and_its_closest_passage_is_quoted(kb):
    garden = " ".join(
        f"The roses in bed {number} flowered early this summer." for number in range(40)
    )
    long = f"{garden} Sadly the courier lost the box that we ordered."
    loaded = load_tickets(kb, TICKETS | {"G1": long}, meaning=True)
    assert any("read in parts: 1" in note for note in loaded.notes)
    (found,) = kb.suggest(
        text="Roses in bloom. The courier lost the box that we ordered.", within=["G1"]
    )
    (reason,) = (it for it in found.evidence if it.kind == "meaning")
    assert reason.sentence.endswith("that we ordered.") and reason.sentence in long
    assert len(reason.sentence) < len(long) / 2


def test_passages_lose_nothing_and_each_fits_the_model():
    model, chance = open_model(DEFAULT_MODEL), random.Random(0)
    pieces = ["kiln", " ", " ", ". It ", "\n", "窯", "?", "é", "[SEP]", "\u200b"]
    for _ in range(20):
        text = "".join(chance.choices(pieces, k=chance.randrange(900)))
        passages = model.passages(text)
        assert "".join("".join(passages).split()) == "".join(text.split())
        assert all(it in text and len(model._tokens([it])[0]) <= PASSAGE_TOKENS for it in passages)


def test_a_reload_encodes_only_what_changed_and_edits_hold(kb, tmp_path, new_graph):
    load_tickets(kb)
    kb.edit.hide("P3")
    kb.edit.merge("L3", "L2")
    loaded = load_tickets(kb, TICKETS | {"P4": "The courier is late."})
    assert "Passages that were new, and had to be encoded: 1." in loaded.notes
    related = kb.related("P1", limit=100)
    assert set(names(related)[:2]) == {"P2", "P4"} and not {"P3", "L3"} & set(names(related))
    copy = new_graph()
    copy.load_rdf(next(it for it in kb.export(tmp_path / "out") if it.suffix == ".nt"))
    assert names(copy.related(text="postman never came")) == names(
        kb.related(text="postman never came")
    )


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (TICKETS, {"meaning": False}, "--no-meaning"),
        (dict.fromkeys("ab", "The kiln is hot. " * 50), {}, "long"),
        (
            {
                "a": "Ich habe das Paket noch nicht bekommen, und es ist sehr spät.",
                "b": "Wir können uns nicht mit dem Passwort anmelden, das wir haben.",
            },
            {},
            "not in English",
        ),
    ],
)
def test_the_summary_says_why_meaning_was_not_used(kb, texts, options, cause):
    note = note_on_meaning(load_tickets(kb, texts, **options))
    assert note.startswith("Meaning was not used") and cause in note
    assert "meaning" not in kb.sources()[0].aspects


def test_short_notes_have_meaning_too(kb):
    kb.load_corpus([it for it in TICKETS.values() if it], source="note", terms=False)
    assert set(names(kb.related("note 4", limit=2))) == {"note 5", "note 6"}


def test_without_the_model_a_load_goes_by_words_unless_meaning_is_asked_for(kb, run, tmp_path):
    file = tmp_path / "t.csv"
    file.write_text("id,body\na,The card is late\nb,The card is lost\nc,No fee was paid\n")
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    load = ["load", "table", file, "--name=id", "--text=body", "--graph", kb.graph]
    refused = run(*load, "--meaning", env=offline)
    assert refused.returncode == 1 and refused.stderr.endswith("Nothing was loaded.\n")
    assert kb.graph not in names(kb.graphs())
    assert "by their words alone" in run(*load, env=offline).stderr
    assert kb.related(text="a lost card")[0].name == "b"


def test_a_source_keeps_to_its_own_model(kb, tmp_path, monkeypatch):
    from huggingface_hub import hf_hub_download

    weights = Path(hf_hub_download(DEFAULT_MODEL, "onnx/model_quantized.onnx")).read_bytes()
    (tmp_path / "tokenizer.json").symlink_to(hf_hub_download(DEFAULT_MODEL, "tokenizer.json"))
    # A further field of the file's description makes it another model, by its digest.
    (tmp_path / "model.onnx").write_bytes(weights + b"\x32\x01a")
    monkeypatch.setenv("SUCHLIKE_MODEL", str(tmp_path))
    assert str(tmp_path) in note_on_meaning(load_tickets(kb))
    monkeypatch.delenv("SUCHLIKE_MODEL")
    assert kb.related(text="postman never came")[0].name[0] == "P"
    (tmp_path / "model.onnx").write_bytes(weights + b"\x32\x01b")
    open_model.cache_clear()
    with pytest.raises(suchlike.UnavailableError, match="missing or has changed"):
        kb.related(text="postman never came")
    assert not any("had to be encoded" in it for it in load_tickets(kb).notes)


def test_own_vectors_rank_by_their_cosine(kb):
    vectors = np.random.default_rng(0).normal(1, 1, size=(60, 24))
    frame = pd.DataFrame({"name": [f"row {at}" for at in range(60)], "v": list(vectors)})
    kb.load_table(frame, "name", vector="v", source="own")
    cosines = vectors @ vectors[0] / np.linalg.norm(vectors, axis=1) / np.linalg.norm(vectors[0])
    nearest = (-cosines).argsort()[1:11]
    related = kb.related("row 0")
    assert names(related) == [f"row {at}" for at in nearest]
    assert [it.score for it in related] == pytest.approx(cosines[nearest], abs=1e-3)


def test_own_vectors_come_from_a_neo4j_property(kb, cypher):
    label = kb.graph.replace("-", "")
    nodes = [["east", [1.0, 0.1]], ["north", [0.0, 1.0]], ["east too", [2.0, 0.0]]]
    cypher(f"UNWIND $nodes AS it CREATE (:{label} {{name: it[0], v: it[1]}})", nodes=nodes)
    try:
        kb.load_neo4j(label=label, vector="v")
    finally:
        cypher(f"MATCH (node:{label}) DELETE node")
    assert names(kb.related("east")) == ["east too", "north"]


@pytest.mark.parametrize(
    ("cell", "fault"), [("[1 2]", "has 2 numbers"), ("[1 NaN 2]", "NaN"), ("[1 b 2]", "not a list")]
)
def test_a_bad_vector_is_refused_with_its_row(kb, tmp_path, cell, fault):
    (tmp_path / "t.csv").write_text(f'name,v\na,"[1, 2, 3]"\nb,\nc,{cell}\n')
    with pytest.raises(suchlike.BadFileError, match=f"line 4.*{fault}"):
        kb.load_table(tmp_path / "t.csv", "name", vector="v")


def test_smoothing_in_cells_draws_each_cluster_together(monkeypatch):
    monkeypatch.setattr(smoothing, "CELL_TEXTS", 150)
    chance = np.random.default_rng(0)
    centres = np.repeat(unit_length(chance.normal(size=(10, 32))), 50, axis=0)
    noisy = unit_length(centres + 0.12 * chance.normal(size=centres.shape))
    before, after = ((it * centres).sum(axis=1).mean() for it in (noisy, smoothing.smoothed(noisy)))
    assert before < 0.85 and after > 0.93


def test_names_give_a_second_opinion_only_when_asked_to(kb):
    edges = [(name, "thing") for name in ("violin", "cello", "anchovy", "viola", "ballot")]
    kb.load_isa(edges, source="things")
    assert kb.suggest(["violin", "cello"])[0].name == "anchovy"  # a tie goes by name
    kb.load_isa(edges, source="things", meaning=True)
    best, second, _ = kb.suggest(["violin", "cello"])
    assert best.name == "viola" and best.confidence > second.confidence
    assert {it.kind for it in best.evidence} == {"concept", "name meaning"}
    assert sum(it.share for it in best.evidence) == pytest.approx(1)


def test_notes_are_not_close_by_their_template_or_their_dates(kb, tmp_path):
    (tmp_path / "Skiing.md").write_text("Fresh snow on the piste, and a long wait for the lift.")
    days = ["Deep powder on the slope.", *list(TICKETS.values())[:7]]
    for day, own in enumerate(days, 1):
        template = f"## Morning\n\nWhat matters today?\n\n## Events\n\n{own}\n\n## Evening\n"
        (tmp_path / f"2025-03-0{day}.md").write_text(template)
    assert note_on_meaning(kb.load_corpus(tmp_path)).startswith("Meaning was used")
    assert kb.related("2025-03-01")[0].name == "Skiing"


@pytest.mark.parametrize("dtype", [np.int8, np.int16])
def test_compiled_products_are_those_of_numpy(dtype, monkeypatch):
    monkeypatch.setattr(kernels, "COMPILED_NUMBERS", 0)
    chance = np.random.default_rng(0)
    matrix, vector = chance.integers(-127, 128, (101, 37), dtype), chance.random(37, np.float32)
    assert kernels.integer_products(matrix, vector) == pytest.approx(matrix @ vector, abs=1e-2)


def test_dask_workers_encode_the_same_vectors(new_graph, dask, monkeypatch):
    monkeypatch.setattr(stage, "PASSAGES_PER_TASK", 4)
    pages = [{"title": key, "text": body} for key, body in TICKETS.items()]
    here, there = new_graph(), new_graph()
    here.load_corpus(pages, source="tickets")
    encode, batches = SentenceModel.encode, []
    monkeypatch.setattr(
        SentenceModel, "encode", lambda *given: batches.append(given[1]) or encode(*given)
    )
    there.load_corpus(pages, source="tickets", scheduler=dask.scheduler_address)
    assert not any(len(it) > 1 for it in batches)  # opening the model encodes one probe
    expected, found = (it.related("P1", limit=2, by="meaning") for it in (here, there))
    assert set(names(found)) == {"P2", "P3"}
    assert [it.score for it in found] == pytest.approx([it.score for it in expected], abs=0.03)
