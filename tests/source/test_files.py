import pytest

from msggen import LimitError, Program, SourceError, likely_encodings

TEXT = "program Café;\r\nbegin\r\n  writeln('Voilà un élève très content');\r\nend."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp437"])
def test_every_position_is_kept_and_the_file_can_be_written_back(tmp_path, encoding):
    path = tmp_path / "saved.pas"
    path.write_bytes(TEXT.encode(encoding))
    program = Program.read(path)
    assert program.find("content").start == TEXT.index("content")
    assert program.text.encode(program.encoding) == path.read_bytes()


def test_an_accent_far_into_a_file_is_still_seen(tmp_path):
    path = tmp_path / "long.pas"
    path.write_text("x := 1;\n" * 40_000 + "{ é }", encoding="utf-8")
    assert Program.read(path).text.endswith("{ é }")


@pytest.mark.parametrize("text", ["end.\x1a", "{é}\x1a"])
def test_a_tiny_file_with_a_final_ctrl_z_is_text(tmp_path, text):
    path = tmp_path / "dos.pas"
    path.write_text(text, encoding="utf-8")
    assert Program.read(path).text == text


def test_a_bom_is_dropped_though_the_rest_is_not_utf_8(tmp_path):
    path = tmp_path / "mixed.pas"
    path.write_bytes(b"\xef\xbb\xbf" + TEXT.encode("cp1252"))
    assert Program.read(path).find("content").start == TEXT.index("content")


def test_an_ascii_file_can_take_an_accent_later(tmp_path):
    path = tmp_path / "plain.pas"
    path.write_bytes(b"begin end.")
    assert Program.read(path).encoding == "utf-8"


@pytest.mark.parametrize(
    "string", ["~{ab~}", "~{<:Ky2;S{#,NpJ)l6HK!#~}", "+AGE-", "\x1b$B12\x1b(B", "\x1b[1mé\x1b[0m"]
)
def test_ascii_is_never_taken_for_the_escapes_of_another_encoding(tmp_path, string):
    path = tmp_path / "plain.pas"
    path.write_text(f"writeln('{string}')", "utf-8")
    program = Program.read(path)
    assert (program.text, program.encoding) == (f"writeln('{string}')", "utf-8")


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "mac-roman"])
def test_the_true_code_page_of_a_short_file_is_among_the_likely_ones(encoding):
    data = "writeln('año')".encode(encoding)
    assert "writeln('año')" in [data.decode(name) for name in likely_encodings(data)[:9]]


def test_a_named_encoding_still_drops_the_bom(tmp_path):
    path = tmp_path / "bom.pas"
    path.write_bytes(b"\xef\xbb\xbfbegin")
    program = Program.read(path, "utf-8")
    assert (program.text, program.encoding) == ("begin", "utf-8-sig")


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (None, None, "No such file"),
        (b"", None, "empty"),
        (b"\xef\xbb\xbf\r\n", None, "empty"),
        (b"\x7fELF\x02\x01\x01" + bytes(200), None, "binary"),
        (bytes(range(1, 256)) * 8, None, "binary"),
        (b"caf\xe9", "utf-8", "not utf-8"),
        (b"begin", "klingon", "not a text encoding"),
        (b"begin", "hex", "not a text encoding"),
    ],
)
def test_a_file_that_is_no_program_names_the_cause(tmp_path, data, encoding, cause):
    path = tmp_path / "bad.pas"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(SourceError, match=cause):
        Program.read(path, encoding)


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "huge.pas"
    path.write_bytes(b" " * (16 * 2**20 + 1))
    with pytest.raises(LimitError, match="16 MB"):
        Program.read(path)
