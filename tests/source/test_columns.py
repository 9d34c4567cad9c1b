import pytest

from msggen import PlaceError, Program, UsageError

LINE = "\t'ö日😀e\u0301'\tx"


@pytest.mark.parametrize(
    ("unit", "column"), [("characters", 10), ("bytes", 17), ("utf-16", 11), ("cells", 25)]
)
def test_each_unit_finds_the_token_after_tabs_and_wide_characters(unit, column):
    program = Program(f"begin\r\n{LINE}\r\nend")
    assert program.at(2, column, unit=unit).text == "x"
    assert program.at(2, column + 1, 0, unit).start == program.line(2).end
    with pytest.raises(PlaceError, match=f"has columns 1 to {column + 1}"):
        program.at(2, column + 2, 0, unit)


@pytest.mark.parametrize(
    ("encoding", "first_line", "second_line"),
    [("utf-8", 11, 11), ("utf-8-sig", 14, 11), ("cp1252", 9, 9), ("utf-16", 19, 17)],
)
def test_bytes_are_those_of_the_file_as_saved(tmp_path, encoding, first_line, second_line):
    (tmp_path / "a.pas").write_bytes("'Größe' x,y\r\n'Größe' z,y".encode(encoding))
    program = Program.read(tmp_path / "a.pas", encoding)
    assert program.at(1, first_line, unit="bytes").text == "x"
    assert program.at(2, second_line, unit="bytes").text == "z"


def test_a_length_counts_the_same_unit_and_may_cross_lines():
    program = Program("aöb\r\nöc")
    assert program.at(1, 2, 3, "bytes").text == "öb"
    assert program.at(1, 3, 1, "bytes").text == "ö"
    assert program.at(1, 4, 5, "bytes").text == "b\r\nö"
    with pytest.raises(PlaceError, match="6 bytes follow 1:4"):
        program.at(1, 4, 7, "bytes")


def test_an_unknown_unit_is_refused():
    with pytest.raises(UsageError, match="characters, bytes, utf-16, cells"):
        Program("a").at(1, 1, unit="inches")
