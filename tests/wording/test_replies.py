import pytest

from msggen import Agent, Program, Reply, UsageError

PROGRAM = Program("""\
begin
  a := 1; b := 2; c := 3;
  writeln('No, sorry');
  total := a + b  { not yet }
end.
""")
FIRST, SECOND, THIRD = (PROGRAM.at(2, column) for column in (9, 17, 25))


def answer(text, target=SECOND, **settings):
    agent = Agent(channels=["line_numbers", "highlight"])
    return agent.interpret(agent.say("Take out {}.", target), text, **settings)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("got it", "found"),
        ("OK, I see it now.", "found"),
        ("where?", "again"),
        ("sorry?", "again"),
        ("I can't see it", "again"),
        ("no", "other"),
        ("not yet, thanks", "other"),
        ("what is the capital of France", "other"),
        ("", "other"),
        ("word " * 5000, "other"),
    ],
    ids=lambda value: value[:20],
)
def test_talk_has_an_intent_and_no_place(text, intent):
    assert answer(text) == Reply(intent)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("you mean the second semicolon?", SECOND),
        ("the first one?", FIRST),
        ("no, the one after that", THIRD),
        ("the semicolon after b := 2", SECOND),
        ("the highlighted semicolon", SECOND),
        ("the semicolon on line 3", PROGRAM.at(3, 23)),
        ("do you mean total", PROGRAM.find("total")),
    ],
)
def test_a_place_is_read_near_the_message_s_own(text, place):
    reply = answer(text)
    assert (reply.intent, reply.span, reply.is_target) == ("place", place, place == SECOND)


def test_a_vague_answer_gets_its_candidates_with_the_nearest_first():
    reply = answer("the semicolon?", THIRD)
    assert (reply.span, reply.candidates) == (None, (THIRD, SECOND, FIRST))


def test_a_place_that_is_not_there_is_not_looked_for_on_another_line():
    assert answer("the fourth semicolon") == Reply("place")


def test_an_answer_is_read_in_the_edited_program():
    edited = Program("{ new }\n" + PROGRAM.text)
    reply = answer("the second semicolon", program=edited)
    assert reply == Reply("place", edited.at(3, 17), is_target=True)


def test_interpreting_changes_nothing():
    agent = Agent()
    message, costs = agent.say("Take out {}.", SECOND), agent.costs
    assert agent.interpret(message.id, "where?").intent == "again"
    assert agent.costs == costs
    agent.observe(message, seconds=2)  # It is still open.


def test_an_answer_that_is_not_text_is_refused():
    with pytest.raises(UsageError, match="str"):
        answer(None)


@pytest.mark.parametrize("name", ["mark", "name"])
def test_the_targets_own_name_is_the_target_even_if_it_is_a_noun(name):
    program = Program(f"begin\n  writeln(total / {name}, n)\nend.")
    assert answer(f"{name}?", program.find(name)).is_target


def test_not_having_found_it_asks_for_it_again():
    assert answer("I haven't found it").intent == "again"


LIMITS = Program(
    "def f(a, b):\n    if a != b:\n        return -1\n    if len(a) != 1:\n        return -1\n"
    "    cut = len(a) // 2\n    return cut\n",
    "python",
)


def reply_to(text, *targets):
    agent = Agent(channels=["line_numbers"])
    return agent.interpret(agent.say("{} " * len(targets), *targets), text)


@pytest.mark.parametrize("text", ["found it on line 4", "I see it on line 4", "ok got it, line 4"])
def test_success_on_another_line_is_not_confirmed(text):
    reply = reply_to(text, LIMITS.at(2, 10))
    assert (reply.intent, reply.is_target) == ("place", False)
    assert (reply.span or reply.candidates[0]).line == 4


def test_success_on_the_right_line_is_confirmed():
    assert reply_to("found it on line 2", LIMITS.at(2, 10)).is_target


def test_no_answer_that_cites_another_line_is_ever_confirmed():
    for token in LIMITS.tokens:
        other = token.line % 7 + 1
        for text in (f"found it on line {other}", f"yes, the {token.text} on line {other}"):
            reply = reply_to(text, token)
            assert not reply.is_target and reply.intent != "found", (token, text)


@pytest.mark.parametrize("text", ["the next one", "the one below", "further down"])
def test_an_answer_may_move_on_to_another_like_it(text):
    reply = reply_to(text, LIMITS.at(3, 9))
    assert (reply.span or reply.candidates[0]) == LIMITS.at(5, 9)


def test_the_other_one_is_another_like_it():
    reply = reply_to("the other one", LIMITS.at(3, 9))
    assert {place.line for place in reply.candidates[:2]} == {5, 7}


@pytest.mark.parametrize(
    ("text", "slot"),
    [("the first one", 0), ("the second one", 1), ("the last one?", 1), ("got it", None)],
)
def test_an_answer_tells_which_target_it_is_about(text, slot):
    assert reply_to(text, LIMITS.at(2, 10), LIMITS.at(6, 5)).slot == slot


@pytest.mark.parametrize(
    "text",
    ["there are loads of them, which one", "sorry, I scrolled past it", "no idea where that is"],
)
def test_there_are_many_ways_not_to_find_it(text):
    assert reply_to(text, LIMITS.at(2, 10)).intent == "again"


@pytest.mark.parametrize("text", ["it's not the semicolon after 2", "no, not the one after b := 2"])
def test_a_place_that_is_denied_is_not_confirmed(text):
    assert not answer(text).is_target


@pytest.mark.parametrize("text", ["the first total?", "you mean the first total?"])
def test_a_count_after_talk_starts_on_the_target_s_line(text):
    program = Program("program Mean;\nvar total: real;\nbegin\n  total := total + 1\nend.")
    agent = Agent(channels=["line_numbers"])
    assert agent.interpret(agent.say("{}", program.at(4, 12)), text).span == program.at(4, 3)


def test_plain_words_that_fit_one_place_on_the_targets_line_confirm_it():
    program = Program("begin\n  a := 1;\n  b := 2; c := 3;\nend.")
    agent = Agent(channels=["line_numbers"])
    message = agent.say("Take out {}.", program.at(3, 17))
    assert agent.interpret(message, "oh, the one at the end of the line").is_target
