"""Units and include files that lie beside a program."""

import pytest

from msggen import Program
from tutor_demo.checker import Report, check

TWICE = "function Twice(n: integer): integer;\nbegin\n  Twice := 2 * n\nend; // no line end"
MAIN = "program Demo;\n{$i twice.inc}\nbegin\n  writeln(Twice(2))\nend."


@pytest.mark.parametrize("directive", ["{$i twice.inc}", "{$INCLUDE 'Twice.inc'}", "{$I twice}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_included_file_declares_its_names(tmp_path, directive, encoding):
    (tmp_path / "twice.inc").write_text(TWICE, encoding)
    assert check(Program(MAIN.replace("{$i twice.inc}", directive)), tmp_path) == Report()


def test_a_mistake_is_placed_and_mended_in_its_own_file(tmp_path):
    (tmp_path / "twice.inc").write_text(TWICE.replace(":=", "="))
    included, own = check(Program(MAIN.replace("writeln", "writln")), tmp_path).findings
    assert (included.file.name, included.span.line) == ("twice.inc", 3)
    assert included.fix.apply().rstrip() == TWICE
    assert (own.file, own.span.line, own.fix.apply()) == (None, 4, MAIN)


def test_a_program_keeps_its_encoding_when_it_includes_a_file(tmp_path):
    (tmp_path / "c.inc").write_text("var c: char;")
    (tmp_path / "a.pas").write_text("{$i c.inc} begin c := 'é'; write(c) end.", "latin-1")
    assert check(Program.read(tmp_path / "a.pas", "latin-1"), tmp_path) == Report()


@pytest.mark.parametrize("name", ["absent.inc", "../twice.inc", "{folder}/twice.inc"])
def test_nothing_outside_the_folder_is_included(tmp_path, name):
    (tmp_path / "twice.inc").write_text(TWICE)
    (tmp_path / "inner").mkdir()
    text = MAIN.replace("twice.inc", name.format(folder=tmp_path))
    assert check(Program(text), tmp_path / "inner").declined


@pytest.mark.parametrize(
    ("name", "codes"), [("shapes_old.pas", ["unknown_unit"]), ("SHAPES.PP", []), (None, [])]
)
def test_a_unit_has_the_name_of_its_file(name, codes):
    unit = Program("unit Shapes; interface implementation end.", name=name)
    assert [finding.code for finding in check(unit).findings] == codes
