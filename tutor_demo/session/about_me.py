"""What the agent has learned about a person, in words."""

from collections.abc import Collection, Mapping

from msggen import CHANNELS, FEATURES

_SKILLS = {
    "reading": "Reading the message",
    "counting": "Counting lines or words",
    "scanning": "Looking for a word",
    "numbers": "Using line numbers",
    "relating": "Going from a nearby place",
    "highlight": "Spotting a highlight",
    "arrow": "Spotting an arrow",
    "blink": "Spotting a blinking mark",
}
# A ratio this near to 1 is within the noise of a short session.
_NOTABLE = 1.15


def learned_about(costs: Mapping[str, float], channels: Collection[str]) -> str:
    """Ways of pointing that are switched off are left out."""
    unused = {name.removeprefix("line_") for name in CHANNELS if name not in channels}
    paces = {}
    for skill in [skill for skill in _SKILLS if skill not in unused]:
        features = [feature for feature in FEATURES if feature.skill == skill]
        paces[skill] = sum(costs[f.name] for f in features) / sum(f.cost for f in features)
    if all(abs(pace - 1) < 0.005 for pace in paces.values()):
        return (
            "Nothing yet. Each time you go to a place that I name, I see how long it took, "
            "and I learn which ways of pointing are quickest for you."
        )
    lines = [
        f"  {_SKILLS[skill] + ':':<27}{pace:4.1f} times as long ({_verdict(pace)})"
        for skill, pace in sorted(paces.items(), key=lambda item: item[1])
    ]
    return "\n".join(
        [
            "How long I expect you to take, beside my guess for a newcomer:",
            "",
            *lines,
            "",
            "I lean on the ways near the top. These are estimates, and they are rough until "
            "you have found a few dozen places.",
        ]
    )


def _verdict(pace: float) -> str:
    return "quicker" if pace < 1 / _NOTABLE else "slower" if pace > _NOTABLE else "about the same"
