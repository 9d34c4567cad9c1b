import pytest

from msggen import Program
from tutor_demo.checker import check


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        ('begin writeln("Hi") end.', "Write 'Hi' here."),
        ("var a: integer; begin \u0430 := 1 end.", 'Replace "а" (U+0430)'),
        ("var s: string; n: integer; begin s := n end.", 'Convert the number with "str".'),
        ("var m: integer; begin m := 7 / 2; write(m:0:2) end.", 'Declare "m" as "real"'),
        ("var m: integer; begin m := 7 / 2; { write(m:0:2) } end.", 'Use "div"'),
    ],
)
def test_a_repair_can_be_followed_to_the_letter(text, repair):
    assert check(Program(text)).findings[0].repair.startswith(repair)
