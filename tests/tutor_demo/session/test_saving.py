"""Work is never lost."""

import codecs
import errno
import os

import pytest

from msggen import SourceError
from tutor_demo.editor.files import SourceFile

TEXT = "begin\n  writeln('Où est le café ? Déjà fermé, hélas.')\nend."
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_file_keeps_its_encoding_and_line_ends(editor, mark, codec, line_end):
    tutor = editor(mark + TEXT.replace("\n", line_end).encode(codec))
    tutor.type("{ é }\r\x13")
    expected = f"{{ é }}\n{TEXT}".replace("\n", line_end)
    assert tutor.path.read_bytes() == mark + expected.encode(codec)


def program_saying(words, encoding):
    return f"program p;\r\nbegin\r\n  writeln('{words}');\r\nend.\r\n".encode(encoding)


def choose_reading(tutor, words):
    [option] = [option for option in tutor.session.dialog.options if f"'{words}'" in option.label]
    assert f"'{words}'" in tutor.words
    tutor.type(f"{option.key}\r")


@pytest.mark.parametrize(
    ("encoding", "words", "typed"),
    [
        ("cp1252", "año", "niño"),
        ("cp1252", "élève", "€"),
        ("cp850", "año", "niño"),
        ("cp437", "╔═══╗", "║"),
        ("cp1251", "да", "нет"),
        ("cp866", "сумма", "нет"),
    ],
)
def test_a_new_accent_in_an_old_code_page_asks_once_how_the_file_reads(
    editor, encoding, words, typed
):
    before = program_saying(words, encoding)
    tutor = editor(before)
    tutor.type(f"{{{typed}}}\x13")
    assert tutor.path.read_bytes() == before
    choose_reading(tutor, words)
    assert tutor.path.read_bytes() == f"{{{typed}}}".encode(encoding) + before
    assert f"'{words}'" in tutor.words
    tutor.type(f"{{{typed}}}\x13")
    assert tutor.path.read_bytes() == f"{{{typed}}}".encode(encoding) * 2 + before


def test_the_confirmed_encoding_is_remembered(editor, tmp_path):
    store = str(tmp_path / "store.db")
    tutor = editor(program_saying("año", "cp850"), store=store)
    tutor.type("{ñ}\x13")
    choose_reading(tutor, "año")
    later = editor(store=store)
    later.type("{é}\x13")
    assert later.path.read_bytes() == "{é}{ñ}".encode("cp850") + program_saying("año", "cp850")
    editor(store=store, encoding="cp1252")
    assert "'a¤o'" in editor(store=store).words


def test_the_first_reading_offered_can_hold_what_was_typed(editor):
    tutor = editor(program_saying("año", "cp1252"))
    tutor.type("{ñ}\x13\r")
    assert tutor.path.read_bytes() == b"{\xf1}" + program_saying("año", "cp1252")


def test_a_change_to_utf_8_converts_the_confirmed_reading(editor):
    tutor = editor(program_saying("año", "cp1252"))
    tutor.press("down", "down", "end")
    tutor.type("{世}\x13")
    choose_reading(tutor, "año")
    tutor.type("u")
    assert "writeln('año');{世}" in tutor.path.read_text("utf-8")


def test_accents_that_were_deleted_and_saved_can_be_brought_back(editor):
    tutor = editor(b"'a\xf1o'")
    tutor.press("c-a", "delete", "c-s", "c-z", "c-s")
    assert tutor.path.read_bytes() == b"'a\xf1o'"


def test_an_encoding_that_is_not_offered_can_be_named(editor):
    tutor = editor(program_saying("año", "cp1252"))
    tutor.type("{ñ}\x13nmorse\r")
    assert "morse" in tutor.words
    tutor.type("\r\x13nlatin-1\r")
    assert tutor.path.read_bytes() == b"{\xf1}" + program_saying("año", "cp1252")


@pytest.mark.parametrize(
    ("before", "encoding"),
    [
        (program_saying("año", "cp437"), None),
        (codecs.BOM_UTF8 + program_saying("año", "cp1252"), None),
        (b"{ \x87\x90 has a second code }\n", "cp932"),
    ],
)
def test_untouched_bytes_are_saved_as_they_were_with_no_question(editor, before, encoding):
    tutor = editor(before, encoding=encoding)
    tutor.press("c-end")
    tutor.type("{ more }\x13")
    assert tutor.path.read_bytes() == before + b"{ more }"


def test_editing_beside_an_accent_or_indenting_it_rests_on_no_guess(editor):
    tutor = editor(b"writeln('a\xf1o')\nwriteln('ni\xf1o')")
    tutor.press("end", "left", "left")
    tutor.type("s")
    tutor.press("c-a", "tab", "c-s")
    assert tutor.path.read_bytes() == b"  writeln('a\xf1os')\n  writeln('ni\xf1o')"


def test_a_rescued_copy_keeps_the_bytes_of_a_guessed_encoding(editor):
    tutor = editor(program_saying("año", "cp437"))
    tutor.type(" ")
    tutor.session.close()
    assert tutor.path.with_suffix(".rescued.pas").read_bytes() == b" " + tutor.path.read_bytes()


@posix
def test_copies_of_a_private_file_are_private(editor, tmp_path):
    (tmp_path / "hello.pas").touch(0o600)
    tutor = editor()
    tutor.type("x")
    tutor.session.close()
    tutor.path.write_text("hers")
    tutor.type(f"\x13a{tmp_path / 'copy.pas'}\r")
    for name in ("hello.rescued.pas", "copy.pas"):
        assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


def test_mixed_line_ends_stay_mixed(editor):
    tutor = editor(b"a\r\nb\nc\rd\x1a")
    tutor.press("down", "end", "enter", "down", "end", "enter", "c-s")
    assert tutor.path.read_bytes() == b"a\r\nb\n\nc\r\rd\x1a"


@pytest.mark.parametrize("content", [None, b"", b"\r\n", codecs.BOM_UTF8])
def test_a_new_or_empty_file_can_be_written(editor, content):
    tutor = editor(content)
    tutor.press("c-end")
    tutor.type("begin end.\x13")
    assert tutor.path.read_bytes() == (content or b"") + b"begin end."


def test_a_binary_file_or_a_folder_is_refused(tmp_path):
    (tmp_path / "a.o").write_bytes(b"\x7fELF\x02\x01\x01" + bytes(60))
    for path in (tmp_path / "a.o", tmp_path):
        with pytest.raises(SourceError):
            SourceFile.open(path)


@posix
def test_permissions_and_symbolic_links_are_kept(editor, tmp_path):
    real = tmp_path / "real.pas"
    real.write_text("end.")
    real.chmod(0o640)
    (tmp_path / "hello.pas").symlink_to(real)
    tutor = editor()
    tutor.type("begin \x13")
    assert tutor.path.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("begin end.", 0o640)


@posix
def test_a_hard_link_gets_the_new_text(editor, tmp_path):
    tutor = editor("a longer text")
    (tmp_path / "hand-in.pas").hardlink_to(tutor.path)
    tutor.rewrite("new")
    tutor.press("c-s")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new", "new"]


@posix
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_shared_file_keeps_its_owner_and_group(editor, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    if os.geteuid():
        pytest.skip("only root can make someone else's file")
    tutor = editor("old")
    os.chown(tutor.path, 60001, 60003)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    tutor.type("x\x13")
    status = tutor.path.stat()
    assert (tutor.path.read_text(), status.st_uid, status.st_gid) == ("xold", 60001, 60003)


def test_a_character_that_the_encoding_cannot_hold_asks_first(editor):
    tutor = editor(TEXT.encode("cp1252"), encoding="cp1252")
    tutor.type("{ 世 }\x13")
    assert "cannot hold" in tutor.words
    assert tutor.path.read_bytes() == TEXT.encode("cp1252")
    tutor.type("u")
    assert tutor.path.read_text("utf-8") == "{ 世 }" + TEXT


def test_a_file_changed_on_disk_asks_first(editor):
    tutor = editor("mine")
    tutor.path.write_text("hers")
    tutor.type("x\x13")
    assert "changed on the disk" in tutor.words
    assert tutor.path.read_text() == "hers"
    tutor.type("r")
    assert tutor.path.read_text() == "xmine"


def test_saving_under_a_name_that_is_taken_asks_first(editor, tmp_path):
    tutor = editor("mine")
    tutor.path.write_text("hers")
    (tmp_path / "taken.pas").write_text("his")
    tutor.type(f"x\x13a{tmp_path / 'taken.pas'}\r")
    assert (tmp_path / "taken.pas").read_text() == "his"
    tutor.type(f"a{tmp_path / 'free.pas'}\r")
    assert (tmp_path / "free.pas").read_text() == "xmine"
    assert "free.pas" in tutor.rows[0]


def test_a_failed_save_leaves_the_old_file_and_does_not_quit(editor, monkeypatch, tmp_path):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    tutor = editor("old")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        tutor.type("x\x11s")
    assert "No space left" in tutor.words
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    tutor.type("t")
    assert tutor.ended
    assert tutor.path.read_text() == "xold"


def test_a_read_only_file_is_not_replaced(editor):
    tutor = editor("old")
    tutor.path.chmod(0o444)
    tutor.type("x\x13")
    assert "read-only" in tutor.words
    assert tutor.path.read_text() == "old"


@pytest.mark.parametrize("key", ["c-q", "c-c"])
@pytest.mark.parametrize(
    ("reply", "ended", "text"),
    [("\r", True, "xold"), ("d", True, "old"), ("k", False, "old"), ("\x03", False, "old")],
)
def test_quitting_unsaved_asks_first(editor, key, reply, ended, text):
    tutor = editor("old")
    tutor.type("x")
    tutor.press(key)
    assert not tutor.ended
    tutor.type(reply)
    assert (tutor.ended, tutor.path.read_text()) == (ended, text)


def test_a_session_that_is_cut_off_leaves_a_copy_and_overwrites_nothing(editor, tmp_path):
    (tmp_path / "hello.rescued.pas").write_text("earlier")
    tutor = editor("old")
    tutor.type("x")
    assert "hello.rescued1.pas" in tutor.session.close()
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["earlier", "old", "xold"]
