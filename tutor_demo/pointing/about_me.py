"""What the agent has learned about a person, in words."""

from collections.abc import Collection, Mapping

from msggen import CHANNELS, Pace
from tutor_demo.locales import Sentence, decimal, tr

_SKILLS = {
    "reading": Sentence("Reading the message"),
    "counting": Sentence("Counting lines or words"),
    "scanning": Sentence("Looking for a word"),
    "numbers": Sentence("Using line numbers"),
    "relating": Sentence("Going from a nearby place"),
    "travelling": Sentence("Finding a mark that is far away"),
    "highlight": Sentence("Spotting a highlight"),
    "arrow": Sentence("Spotting an arrow"),
    "blink": Sentence("Spotting a blinking mark"),
}
_VERDICTS = {
    "faster": Sentence("faster (about {ratio} times as long)"),
    "slower": Sentence("slower (about {ratio} times as long)"),
}
_HOW = Sentence(
    "Each time you go to a place that I name, I see how long it took, "
    "and I learn which ways of pointing are quickest for you."
)


def learned_about(paces: Mapping[str, Pace], channels: Collection[str]) -> str:
    """Lists only what the evidence supports. Ways of pointing that are off are left out."""
    unused = {name.removeprefix("line_") for name in CHANNELS if name not in channels}
    shown = {skill: paces[skill] for skill in _SKILLS if skill in paces and skill not in unused}
    if all(abs(pace.ratio - 1) < 0.005 for pace in shown.values()):
        return tr("Nothing yet.") + " " + _HOW()
    width = max(len(label()) for label in _SKILLS.values()) + 2
    lines = [
        f"  {_SKILLS[skill]() + ':':<{width}}"
        + _VERDICTS[pace.verdict](ratio=decimal(pace.ratio, ".1f"))
        for skill, pace in sorted(shown.items(), key=lambda item: item[1].ratio)
        if pace.verdict
    ]
    if not lines:
        return (
            tr("So far I have seen no clear difference between you and most people.") + " " + _HOW()
        )
    return "\n".join(
        [
            tr("Compared with most people, your times show this:"),
            "",
            *lines,
            "",
            tr(
                "I choose the ways of pointing that are quickest for you. "
                "In the other ways, I have seen no clear difference so far."
            ),
        ]
    )
