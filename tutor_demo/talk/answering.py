"""Giving the answer to a question in a session: asking which place is meant, and pointing."""

from functools import partial

from msggen import PlaceError, Request, Span
from tutor_demo.dialogs.forms import Menu
from tutor_demo.locales import Sentence, tr
from tutor_demo.pointing.findings import place_of
from tutor_demo.session.tutor import Tutor
from tutor_demo.tracing.telling import NOT_TRACED

# Translators: try each example, to be sure that the tutor understands it.
EXAMPLE_QUESTIONS = Sentence(
    'You can ask, for example: "what does mod mean?", "what does line 7 do?" or, after a run, '
    '"how many times did the loop run?"'
)


def answer_question(
    session: Tutor, asked: Request, sentence: str, chosen: Span | None = None
) -> None:
    from tutor_demo.questions.answers import ABOUT_THE_RUN, Oracle  # for a quicker start

    numbers = "line_numbers" in session.channels
    oracle = Oracle(session.draft.program, session.folder, session.last_trace, numbers=numbers)
    answer = oracle.answer(asked, sentence, chosen)
    if isinstance(answer, list):
        session.choose_place(answer, partial(answer_question, session, asked, sentence))
        return
    advice = _advice(session, asked, oracle.lacks(asked))
    run, failure = session.last_run, ""
    if run and run.finding and run.exit_code is not None and asked.intent in ABOUT_THE_RUN:
        failed = tr("Your program did not finish.")
        failure = f"{failed} {place_of(run.finding, session.channels)} {run.finding.explanation}"
    text = "\n".join(filter(None, [failure, answer and answer.text, advice]))
    if answer and answer.place:
        is_new = all(answer.place.line != each.line for each in asked.places)
        session.point_out(answer.place, text, timed=is_new)
        session.places.remember(answer.place)
    elif text:
        session.dialog = Menu(tr("My answer"), text)
    elif asked.intent == "ask_what" and isinstance(asked.error, PlaceError):
        raise asked.error  # such as that there is no line 99
    else:
        session.dialog = Menu(tr("I do not know the answer"), EXAMPLE_QUESTIONS())


def _advice(session: Tutor, asked: Request, lack: str | None) -> str:
    """How the student can come by a fuller answer."""
    if asked.intent == "ask_if":
        trying = Sentence("{run} with that input or change, and then {step} to see each value.")
        return " ".join([tr("I know only what a run has shown."), session.tip(trying)])
    if lack == "tree":
        return session.tip(Sentence("{check} first: I cannot follow this program as it is."))
    if lack == "run" and session.last_run:
        return NOT_TRACED()
    if lack == "run":
        return session.tip(Sentence("{run} and ask again. Then I can tell what really happens."))
    return ""
