"""Asks each question, and prints the scores."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from cocite.v1.gateway_pb2 import AskResponse
from cocite.v1.synthesis_pb2 import OUTCOME_NO_ANSWER, VERDICT_SUPPORTED
from cocite_cli.batches import Row, run_rows
from cocite_cli.evaluation import scores
from cocite_cli.evaluation.scores import Expected, Observed
from cocite_cli.output import Failure, count
from cocite_cli.session import Session
from cocite_cli.views.screen import Screen
from cocite_text.english.kinds import Kind, description_in, kind_of_question


@dataclass(frozen=True)
class _Trial:
    response: AskResponse
    seconds: float
    scores: dict[str, float | None]
    kind: str


def evaluate(session: Session, rows: Sequence[Row], *, k: int, language: str, terms: str, details: bool) -> None:
    client = session.connect()

    def attempt(expected: Expected) -> _Trial:
        history: list[AskResponse] = []
        for earlier in expected.earlier:
            history.append(client.ask(earlier, k=k, language=language, filter=terms, history=history))
        started = time.perf_counter()
        response = client.ask(expected.question, k=k, language=language, filter=terms, history=history)
        seconds = time.perf_counter() - started
        answered = response.outcome != OUTCOME_NO_ANSWER
        quotes: dict[str, str] = {}
        for citation in response.citations:
            quotes[citation.label] = f"{quotes.get(citation.label, '')} {citation.quote}".strip()
        cited = scores.cited_sentences(response.answer, quotes) if answered else []
        # A label that stands for no quote supports nothing, and neither does an answer without labels.
        checks = client.check_all((sentence, evidence) for sentence, evidence in cited if evidence)
        supported = [check.verdict == VERDICT_SUPPORTED for check in checks]
        supported += [False] * (max(len(cited), answered) - len(checks))
        chunks = client.search(expected.question, k=k, filter=terms).chunks if expected.documents else []
        observed = Observed(answered, response.answer, response.values, supported, [c.document_id for c in chunks])
        return _Trial(response, seconds, scores.score(expected, observed), expected.kind)

    # One at a time, or questions would lengthen each other's latency.
    trials = []
    for row, trial in run_rows(rows, _expected, attempt, at_once=1, prints_results=details):
        trials.append(trial)
        if details:
            _show_trial(session, row, trial)
    _show_summary(session, trials)


def _expected(row: Row) -> Expected:
    answers = row.texts("answers", "answer")
    if answers is None:
        raise Failure(f'{row.place}: "answers" is missing; give [] for a question that should get no answer')
    question = row.text("question")
    if not question.strip():
        raise Failure(f'{row.place}: "question" is empty')
    right, earlier = [answer for answer in answers if answer], row.texts("after") or ()
    [kind, *_] = row.texts("kind") or [_kind_of(question, is_answerable=bool(right), is_follow_up=bool(earlier))]
    return Expected(question, right, row.texts("points") or (), row.texts("documents") or (), earlier, kind)


def _kind_of(question: str, *, is_answerable: bool, is_follow_up: bool) -> str:
    if not is_answerable or is_follow_up:
        return "follow-up" if is_answerable else "unanswerable"
    kind = kind_of_question(question)
    return "two steps" if kind is Kind.FACT and description_in(question) else kind.value


def _show_trial(session: Session, row: Row, trial: _Trial) -> None:
    if session.as_json:
        said = {"answer": trial.response.answer, "values": list(trial.response.values)}
        session.emit({"id": row.id, **said, **trial.scores, "seconds": trial.seconds})
        return
    screen = Screen()
    screen.line((f"{row.id} ", "dim"), (row.text("question"), "bold"))
    screen.line(trial.response.answer, indent=2)
    known = (f"{name.replace('_', ' ')} {value:.2f}" for name, value in trial.scores.items() if value is not None)
    screen.line((", ".join(known), "dim"), indent=2)
    screen.gap()


def _means(trials: Sequence[_Trial]) -> dict[str, float | None]:
    summary = scores.summarize([trial.scores for trial in trials])
    return {"questions": len(trials), **{name: mean for name, (mean, _) in summary.items()}}


def _show_summary(session: Session, trials: Sequence[_Trial]) -> None:
    summary = scores.summarize([trial.scores for trial in trials])
    median, slow = (scores.percentile([trial.seconds for trial in trials], share) for share in (0.5, 0.95))
    kinds = {kind: _means([each for each in trials if each.kind == kind]) for kind in sorted({t.kind for t in trials})}
    if session.as_json:
        session.emit({**_means(trials), "median_seconds": median, "p95_seconds": slow, "kinds": kinds})
        return
    screen = Screen()
    screen.table(
        {
            "measure": name.replace("_", " "),
            "score": (f"{mean:.3f}", "bold"),
            "questions": str(basis),
            "detail": (scores.MEASURES[name], "dim"),
        }
        for name, (mean, basis) in summary.items()
        if mean is not None
    )
    screen.gap()
    if len(kinds) > 1:
        screen.table(
            {
                "kind": kind,
                **{name.replace("_", " "): "" if mean is None else f"{mean:.3g}" for name, mean in means.items()},
            }
            for kind, means in kinds.items()
        )
        screen.gap()
    screen.line(f"{count(len(trials), 'question')}; half took at most {median:.2f} s, and 95% at most {slow:.2f} s.")
