import pytest

from tutor_demo.pointing.clock import Clock


@pytest.mark.parametrize("seconds_a_key", [0.08, 0.15, 0.3])
def test_a_typed_line_counts_for_its_thinking_at_any_pace_of_typing(seconds_a_key):
    now = [0.0]
    clock = Clock(lambda: now[0], lambda: 0.0)

    def typed(line, thinking):
        now[0] += thinking + seconds_a_key * len(line)
        clock.note(clock.effort_of_line(len(line)))

    for word in ["total", "i", "PassMark"]:
        clock.restart()
        typed(f"go 7 {word}", thinking=1.5)
        typed("confirm", thinking=0)
    assert clock.looking == pytest.approx(1.5)
