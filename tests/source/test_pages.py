"""Words and characters that are listed page by page are those of one whole list."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import Program
from msggen.source import pages
from msggen.source.characters import BLANKS, CHARACTER
from msggen.source.items import Items
from msggen.source.words import WORD

SCRAPS = [*"aB1_ \t\n.'ß😀\xa0", "e\u0301", "\r\n", "ss"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join))
def test_pages_answer_as_a_plain_list_does(text):
    characters = list(CHARACTER.finditer(text))
    whole_page = Program(text).index.words
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "PAGE_SIZE", 3)
        index = Program(text).index
        pairs = [
            (index.words, WORD.finditer(text)),
            (
                index.characters_in(index.whole, blank=True),
                (c for c in characters if c[0] in BLANKS),
            ),
            (
                index.characters_in(index.whole, blank=False),
                (c for c in characters if c[0].strip()),
            ),
        ]
    stretches = [(a, b) for b in range(len(text) + 1) for a in range(b + 1)]
    for paged, matches in pairs:
        plain = Items.of(match.span() for match in matches)
        assert (list(paged.starts), list(paged.ends)) == (list(plain.starts), list(plain.ends))
        assert [paged.window(*s) for s in stretches] == [plain.window(*s) for s in stretches]
        assert [paged.holders(*s) for s in stretches] == [plain.holders(*s) for s in stretches]
    for stretch in stretches:
        assert index.words.doubts_between(*stretch) == whole_page.doubts_between(*stretch)


@pytest.mark.parametrize(("language", "starts"), [("pascal", [0, 8, 15]), ("python", [15])])
def test_a_name_is_found_in_any_case_only_where_case_does_not_matter(language, starts):
    named = Program("STRASSE Straße strasse strasse2 östrasse", language).index.named("strasse")
    assert list(named.starts) == starts
