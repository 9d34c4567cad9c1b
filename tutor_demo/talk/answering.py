"""Giving the answer to a question in a session: asking which place is meant, and pointing."""

from msggen import Request, Span
from tutor_demo.locales import Sentence, tr
from tutor_demo.session.dialogs import Menu
from tutor_demo.session.places import LIKELY
from tutor_demo.session.tutor import Tutor
from tutor_demo.tracing.telling import NOT_TRACED

DO_NOT_KNOW = Sentence("I do not know the answer to that.")
# Translators: try each example, to be sure that the tutor understands it.
EXAMPLE_QUESTIONS = Sentence(
    'You can ask, for example: "what does mod mean?", "what does line 7 do?" or, after a run, '
    '"how many times did the loop run?"'
)


def answer_question(session: Tutor, asked: Request, sentence: str) -> None:
    from tutor_demo.questions.answers import Oracle  # The tutor starts sooner without it.

    numbers = "line_numbers" in session.channels
    oracle = Oracle(session.draft.program, session.folder, session.last_trace, numbers=numbers)

    def give(place: Span | None) -> None:
        answer = oracle.answer(asked, sentence, place)
        hindrance = _hindrance(session, oracle.lacks(asked))
        if answer is None:
            session.dialog = Menu(DO_NOT_KNOW(), hindrance or EXAMPLE_QUESTIONS())
            return
        text = f"{answer.text}\n{hindrance}".strip()
        if answer.place:
            is_new = all(answer.place.line != each.line for each in asked.places)
            session.point_out(answer.place, text, timed=is_new)
            session.places.remember(place or answer.place)
        else:
            session.dialog = Menu(tr("My answer"), text)

    subjects = oracle.subjects(asked, sentence)
    if len(subjects) > 1 and asked.place_chance < LIKELY:
        session.choose_place(subjects, give)
    else:
        give(subjects[0] if subjects else None)


def _hindrance(session: Tutor, lack: str | None) -> str:
    if lack == "tree":
        return session.tip(Sentence("{check} first: I cannot follow this program as it is."))
    if lack == "run" and session.last_run:
        return NOT_TRACED()
    if lack == "run":
        return session.tip(Sentence("{run} and ask again. Then I can tell what really happens."))
    return ""
