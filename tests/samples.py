"""Programs and random texts that several suites point into."""

from pathlib import Path

from hypothesis import strategies as st

from msggen import CHANNELS, Program


def corpus_program(name):
    """The corpus has cases on these programs, for the wordings that the tests promise."""
    return (Path(__file__).parents[1] / "benchmarks/phrases/programs" / name).read_text("utf-8")


HELLO = "program hw;\nbegin\n  writeln('Hello, wolrd');\nend.\n"

SORT = corpus_program("manual_sort.pas")

_PIECES = [
    *"begin end end. if then else while do repeat until case of procedure function".split(),  # noqa: SIM905
    *"; ; , ( ) [ ] ' '' \" { } (* *) // := = : . .. <> + - ! ? & #13 1 10 3.14 $FF".split(),  # noqa: SIM905
    *"x x i I total Swap don't in on the a line second _ é e\u0301 \u0301 漢 İ ß".split(),  # noqa: SIM905
    *["👩\u200d👩\u200d👧", "\x1b", "\u202e", "\u200d", "\ufeff", "\t", "\f", "\r", "\r\n"],
    *[" "] * 20,
    *["\n"] * 8,
]
texts = st.lists(st.sampled_from(_PIECES), max_size=40).map("".join) | st.text(max_size=30)
channel_sets = st.sets(st.sampled_from(CHANNELS))


@st.composite
def spans(draw, program=None):
    program = program or Program(draw(texts))
    if program.tokens and draw(st.booleans()):
        return draw(st.sampled_from(program.tokens))
    start = draw(st.integers(0, len(program.text)))
    return program.span(start, draw(st.integers(start, len(program.text))))
