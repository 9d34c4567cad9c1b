"""In words alone a phrase leads the eye, and no learned cost can undo that."""

from itertools import islice

import pytest

from msggen import FEATURES, Agent, Program, references

SHAPES = Program(
    """\
import java.util.List;

import java.util.Map;

class Shapes {
    private int count;

    Shapes(int start) {
        count = start + 1;
    }

    /** Adds up the squares of the gaps. */
    double distance(double[] p1, double[] p2) {
        double sum = 0;
        for (int i = 0; i < p2.length; i++) {
            double gap = Math.max(p2[i], p1[i]);
            if (gap > 0) {
                sum += gap * gap;
            }
        }
        Map<String, Integer> seen = new HashMap<>();
        if (sum > 9) {
            seen = new TreeMap<>();
        }
        result = f(f(sum), f(seen));
        return result;
    }
}
""",
    "java",
)
NOTES = Program(
    "total = 0\n" * 20 + 'def mean(marks):\n    """Their sum over their count."""\n    return 1\n',
    "python",
)


def at(line, text, program=SHAPES):
    return program.at(line, program.line(line).text.rindex(text) + 1, len(text))


def said(target, **settings):
    return Agent(channels=[], learner="fixed", **settings).say("{}", target).text


@pytest.mark.parametrize(
    ("target", "phrase"),
    [
        (at(16, ","), "the comma in the declaration of 'gap' in method distance"),
        (at(23, "new"), "the 'new' in 'new TreeMap<>()' in method distance"),
        (at(15, "."), "the dot on the line with 'for' in method distance"),
        (at(3, "import"), "the 'import' in 'import java.util.Map'"),
        (at(9, "1"), "the number 1 in the constructor of class Shapes"),
        (at(12, "squares"), "the word 'squares' in the comment before method distance"),
        (at(20, "}"), "the closing brace at the end of the for loop in method distance"),
        (
            SHAPES.line(20),
            "the line with the closing brace at the end of the for loop in method distance",
        ),
        (SHAPES.line(25), "the line that starts with 'result =' in method distance"),
        (SHAPES.at(25, 36, 0), "the place just after 'f(f(sum), f(seen))' in method distance"),
        (at(22, "sum", NOTES), "the word 'sum' in the docstring of function mean"),
    ],
)
def test_a_phrase_leads_the_eye_to_the_region(target, phrase):
    assert said(target) == phrase


def test_a_program_that_is_all_in_view_needs_no_region():
    assert said(Program("def f(x):\n    return x + 7\n", "python").find("7")) == "the number 7"


def test_no_cost_brings_a_disliked_phrase_back():
    free = {feature.name: 0.001 for feature in FEATURES}
    assert said(at(16, ","), costs=free).endswith("in method distance")


def test_a_disliked_phrase_is_said_if_there_is_no_other_and_costs_no_more_for_it():
    program = Program("x = 1\n" * 15 + "y = 77\n" + "x = 1\n" * 15, "python")
    costs = {feature.name: feature.cost for feature in FEATURES}
    listed = list(islice(references(program.find("77"), channels=[]), 20))
    assert listed[0].phrase == "the number 77 on the line that starts with 'y ='"
    assert "awkward_step" not in listed[0].features
    assert [each.cost for each in listed] == pytest.approx(sorted(each.cost for each in listed))
    for each in listed:
        assert each.cost == pytest.approx(sum(costs[name] * n for name, n in each.features.items()))


def test_the_end_of_a_line_is_not_named_after_the_word_that_fills_it():
    listed = references(Program("if a\nthen").span(6, 9), channels=["line_numbers"])
    assert not [each for each in listed if "the end of 'then'" in each.phrase]


@pytest.mark.parametrize("channels", [(), ("line_numbers",)])
def test_a_line_is_no_range_and_no_range_starts_at_its_first_space(channels):
    line = SHAPES.line(9)
    said = [each.phrase for each in islice(references(line, channels=channels), 40)]
    assert said and not any("the text" in phrase for phrase in said)
    part = SHAPES.span(line.start, SHAPES.line(13).end)
    said = [each.phrase for each in islice(references(part, channels=channels), 10)]
    assert any("from the start of" in phrase for phrase in said)
    assert not any("space" in phrase for phrase in said)
