"""Programs and random texts that several suites point into."""

from hypothesis import strategies as st

from msggen import CHANNELS, Program

HELLO = "program hw;\nbegin\n  writeln('Hello, wolrd');\nend.\n"

SORT = """\
program Sort;
var
  data: array[1..10] of integer;
  i, total: integer;

procedure Swap(var a, b: integer);
var
  kept: integer;
begin
  kept := a; a := b; b := kept
end;

function Larger(a, b: integer): integer;
begin
  if a > b then
    Larger := a;
  else
    Larger := b
end;

begin
  { add them up; don't stop }
  for i := 1 to 10 do
  begin
    total := total + data[i] * i;
    writeln(total, ' so far; go on', Larger(i, 3))
  end
end.
"""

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
