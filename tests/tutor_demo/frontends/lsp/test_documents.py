"""An editor's text keeps what the checker needs to know of its file."""

import pytest

from tutor_demo.checker import check

documents = pytest.importorskip("tutor_demo.frontends.lsp.documents")


@pytest.mark.parametrize("comment", ["", "{ déjà fermé, hélas }"])
@pytest.mark.parametrize(("name", "codes"), [("shapes", []), ("other", ["unknown_unit"])])
def test_a_unit_is_compared_with_the_name_of_its_file(tmp_path, comment, name, codes):
    path, text = tmp_path / f"{name}.pas", f"unit shapes; {comment} interface implementation end."
    path.write_text(text, "cp1252")
    program = documents.Document(path.as_uri(), 1, text).program()
    assert [finding.code for finding in check(program).findings] == codes
