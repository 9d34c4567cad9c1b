"""What the agent has learned about a person, in words."""

from collections.abc import Collection, Mapping

from msggen import CHANNELS, Pace

_SKILLS = {
    "reading": "Reading the message",
    "counting": "Counting lines or words",
    "scanning": "Looking for a word",
    "numbers": "Using line numbers",
    "relating": "Going from a nearby place",
    "travelling": "Finding a mark that is far away",
    "highlight": "Spotting a highlight",
    "arrow": "Spotting an arrow",
    "blink": "Spotting a blinking mark",
}
_HOW = (
    "Each time you go to a place that I name, I see how long it took, "
    "and I learn which ways of pointing are quickest for you."
)


def learned_about(paces: Mapping[str, Pace], channels: Collection[str]) -> str:
    """Lists only what the evidence supports. Ways of pointing that are off are left out."""
    unused = {name.removeprefix("line_") for name in CHANNELS if name not in channels}
    shown = {skill: paces[skill] for skill in _SKILLS if skill in paces and skill not in unused}
    if all(abs(pace.ratio - 1) < 0.005 for pace in shown.values()):
        return f"Nothing yet. {_HOW}"
    lines = [
        f"  {_SKILLS[skill] + ':':<33}{pace.verdict} (about {pace.ratio:.1f} times as long)"
        for skill, pace in sorted(shown.items(), key=lambda item: item[1].ratio)
        if pace.verdict
    ]
    if not lines:
        return f"So far I have seen no clear difference between you and most people. {_HOW}"
    return "\n".join(
        [
            "Compared with most people, your times show this:",
            "",
            *lines,
            "",
            "I choose the ways of pointing that are quickest for you. "
            "In the other ways, I have seen no clear difference so far.",
        ]
    )
