"""`ask_memory`: quotes the passages that answer a question, or says that none does."""

from engram_graph.domain.audiences import Viewer
from engram_graph.domain.principals import ANY_TOKEN
from engram_graph.features.core.call import Call, Services
from engram_graph.features.core.fields import Result
from engram_graph.features.core.operation import operation
from engram_graph.features.knowledge.passages import Source, read_passages
from engram_graph.features.knowledge.searching import Inquiry, Query
from engram_graph.features.knowledge.usage import note_question
from engram_graph.features.recall.search import search
from engram_graph.features.recall.weights import points
from engram_graph.language.answering import Answerer
from engram_graph.language.cross_encoder import RERANK_MODEL, CrossEncoder
from engram_graph.store.database import Row

_MEMORIES = 8
_PASSAGES = 10
_REFUSAL = (
    "The memories in view do not answer this. search_memory shows what is related, "
    "and capture_memory adds the answer once you have it."
)


class Ask(Inquiry):
    question: Query


class Citation(Source):
    number: int
    """Its mark in the answer."""
    quote: str
    """The passage, word for word."""
    highlight: str | None
    """The words in it that most likely answer, if the model is sure of any."""


class Answer(Result):
    answered: bool
    """False is a refusal."""
    answer: str
    """The quotes with their marks, or the words of the refusal."""
    citations: list[Citation]


@operation("knowledge", "POST /ask", "reads", access=ANY_TOKEN, everyday=True)
def ask_memory(call: Call, ask: Ask) -> Answer:
    """Get the passages that answer a question, with citations, or a refusal. Slower than recall."""
    passages = candidates(call, ask.viewer(call), ask.question)
    texts = [in_context(passage) for passage in passages]
    chosen = call.services.shared(_answerer).choose(ask.question, texts) if texts else []
    citations = [
        Citation(**row, number=number, quote=row["text"], highlight=span)
        for number, evidence in enumerate(chosen, start=1)
        for row in [passages[evidence.index]]
        for span in [evidence.span if evidence.span and evidence.span in row["text"] else None]
    ]
    note_question(call, "ask_memory", ask.question, answered=bool(citations), report=ask.report_gap)
    answer = "\n\n".join(map(_quoted, citations)) or _REFUSAL
    return Answer(answered=bool(citations), answer=answer, citations=citations)


def candidates(call: Call, viewer: Viewer, question: str) -> list[Row]:
    """Return the best passages. Unlike recall's hits, several may be of one article."""
    findings = search(call.services, viewer, question, limit=_MEMORIES)
    if not findings.hits:
        return []
    ranking, found = findings.ranking, {hit.memory_id for hit in findings.hits}
    ranked = (ranking.candidates[row] for row in (-points(ranking.signals)).argsort(kind="stable"))
    ids = [passage.id for passage in ranked if passage.memory_id in found][:_PASSAGES]
    return list(read_passages(call, viewer, ids).values())


def in_context(passage: Row) -> str:
    """Put the title and headings before the text, which often leaves its subject unsaid."""
    return f"{_place(passage['title'], passage['headings'])}\n{passage['text']}".strip()


def _quoted(citation: Citation) -> str:
    source = _place(citation.title, citation.headings) or citation.memory_id
    quote = "\n".join(f"> {line}" for line in citation.quote.strip().splitlines())
    return f"{quote}\n[{citation.number}] {source}"


def _place(title: str, headings: list[str]) -> str:
    return " > ".join(filter(None, (title, *headings)))


def _answerer(services: Services) -> Answerer:
    return Answerer(CrossEncoder(RERANK_MODEL))
