from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engram_graph.domain.passages import Alias, Passage
from engram_graph.language.reader import Reader
from engram_graph.settings import Settings


@pytest.fixture(scope="module")
def reader():
    return Reader(Settings().embedding_model)


def entities(reader, text, **structure):
    (reading,) = reader.read([Passage(text, **structure)])
    return {mention.name: mention.about for mention in reading.mentions}


@pytest.mark.parametrize(
    "name",
    ["openLedgerTx", "invoice-api", "ERR_DISK_7", "src/jobs/run.py", "v4.1.0", "node-3", "C++"],
)
def test_engineering_names_are_entities(reader, name):
    assert name in entities(reader, f"Yesterday we looked at {name}, and it was fine.")


def test_quantities_and_ordinary_hyphens_are_not_entities(reader):
    assert entities(reader, "It is well-known that we cap it at 100k, or 2.5 in 30s.") == {}


def test_a_passage_is_about_its_title_subject_and_speaker(reader):
    titled = entities(reader, "It pages Ines Duarte.", title="Lighthouse (alerting)")
    assert titled == {"Lighthouse (alerting)": True, "Lighthouse": True, "Ines Duarte": False}
    assert entities(reader, "invoice-api writes to Postgres.") == {
        "invoice-api": True,
        "Postgres": False,
    }
    assert entities(reader, "Ines: I moved to Porto.") == {"Ines": True, "Porto": False}


def test_only_the_code_in_a_heading_is_a_name(reader):
    text = "## Mitigation\n\nask Ines\n\n## Known Limits of PodEvictor\n\nnone"
    assert set(entities(reader, text)) == {"Ines", "PodEvictor"}


def test_a_style_of_address_does_not_hide_a_name(reader):
    assert "Ines Duarte" in entities(reader, "We met Vice President Ines Duarte.")


def test_declared_names_are_kept(reader):
    found = entities(reader, "it broke", subjects=("the queue",), names=("ops",))
    assert found == {"the queue": True, "ops": False}


def test_a_latin_name_is_found_in_unspaced_text(reader):
    assert entities(reader, "先重启invoice-api服务，再看日志。") == {"invoice-api": False}


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        ("Drain the Dead Letter Queue (DLQ) first.", [Alias("DLQ", "Dead Letter Queue")]),
        ("The invoice-api, also known as Abacus, is slow.", [Alias("Abacus", "invoice-api")]),
        ("We host it in Frankfurt (EU).", []),
    ],
)
def test_stated_aliases_are_read(reader, text, aliases):
    assert reader.read([Passage(text)])[0].aliases == aliases


def test_a_reading_depends_on_neither_its_batch_nor_other_threads(reader):
    passages = [Passage(f"worker-{n} reports to Ines. " + "It is idle. " * n) for n in range(20)]
    passages.append(Passage(""))
    alone = [reader.read([passage])[0] for passage in passages]
    with ThreadPoolExecutor(3) as pool:
        for together in pool.map(reader.read, [passages] * 3):
            for one, other in zip(alone, together, strict=True):
                assert one.mentions == other.mentions
                assert np.array_equal(one.embedding, other.embedding)


def test_vectors_have_unit_length_and_follow_meaning(reader):
    vectors = reader.embedder.embed(["the disk is full", "no storage space left", "a red tulip"])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
