"""What people say about a place without naming it: that they have found it, or have not."""

import re
from typing import Literal

from msggen.english.lexicon import HESITATIONS

Intent = Literal["place", "found", "again", "other"]

_FOUND = re.compile(
    r"""(?: (?:i\ )?(?:have\ |ve\ )?(?:got|found|see|get|have|spotted|can\ see|understand)
            (?:\ (?:it|that|this|them|that\ one|the\ (?:place|spot|mistake|error|problem)))?
      | (?:i\ )?(?:am|m)\ (?:there|on\ it) | there\ it\ is | here\ it\ is | i\ see\ what\ you\ mean
      | (?:that\ )?makes\ sense | (?:that|it)\ (?:is|s)\ (?:it|clear|right) | (?:that|this)\ one
      | ok | okay | k | yes | yeah | yep | yup | aha | right | sure | done | gotcha | understood
      | thanks | thank\ you | cheers | great | good | cool | fine | alright | all\ right | perfect
      | of\ course | there | here | fixed(?:\ it)? | now | clear )""",
    re.VERBOSE,
)
_AGAIN = re.compile(
    r"""(?: where(?:\ (?:is|s|was)(?:\ (?:it|that|this))?)?(?:\ exactly)? | whereabouts
      | what(?:\ (?:was|is|s)\ that)? | wat | huh | eh | sorry | pardon(?:\ me)? | excuse\ me
      | which(?:\ (?:one|line|word|place|part|bit))?(?:\ (?:is\ it|is\ that))?
      | (?:what|where|which(?:\ \w+)?)\ (?:do|did)\ you\ (?:mean|say)
      | what\ (?:line|word)
      | (?:can\ you\ |could\ you\ )?(?:say|repeat|show|tell|explain|rephrase|try)
        (?:\ (?:it|that|me))*(?:\ (?:again|where|differently|another\ way|in\ other\ words))*
      | again | come\ again | one\ more\ time | once\ more
      | in\ other\ words | help | no\ idea )""",
    re.VERBOSE,
)
_TROUBLE = re.compile(
    r"""\b(?: (?:can\ t|cant|cannot|can\ not|don\ t|dont|do\ not|didn\ t|did\ not|couldn\ t|not
                |unable\ to|haven\ t|havent)\ (?:really\ |quite\ |even\ )?
              (?:see|seeing|find|finding|understand|get|follow|following|know|catch|hear|tell|spot
                |locate|sure|found|seen)
        | (?:i\ m|i\ am|im)\ (?:\w+\ )?(?:lost|confused) | no\ idea | see\ (?:no|nothing)
        | nothing\ (?:is\ )?(?:highlighted|marked|there) | what\ (?:highlight|arrow)
        | where\ (?:is|s)\ the\ (?:highlight|arrow|mark) | which\ one\ do\ you )\b""",
    re.VERBOSE,
)
_ASIDES = HESITATIONS - {"eh"} | {
    "oh",
    "ah",
    "ahh",
    "ohh",
    "well",
    "so",
    "please",
    "but",
    "and",
    "hey",
    "wait",
}
_OTHER = re.compile(r"no|nope|nah|not\ really|never\ mind|hello|hi|bye|goodbye|why|how|maybe|stop")


def _words(text: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", text.casefold()) if word not in _ASIDES)


def _is_made_of(words: str, *patterns: re.Pattern[str]) -> bool:
    """Whether the words are nothing but a few of the patterns' phrases, one after another."""
    split = words.split()
    stops = {0}
    for start in range(min(len(split), 20)):
        if start in stops:
            ends = range(start + 1, min(start + 9, len(split) + 1))
            phrases = {end: " ".join(split[start:end]) for end in ends}
            stops |= {end for end in ends if any(p.fullmatch(phrases[end]) for p in patterns)}
    return len(split) in stops


def intent_of(text: str) -> Intent | None:
    """ "found", "again" or "other" for a reply that names no place, and None for any other."""
    words = _words(text)
    if _TROUBLE.search(words):
        return "again"
    if not words:
        plain = text.strip()
        if re.search(r"[^\w\s?!.,]", plain):
            return None  # It may be a piece of code.
        return "again" if "?" in plain else "found" if re.match(r"(?i)[ao]h\b", plain) else "other"
    if re.search(r"""['"`‘“]\w+['"`’”]""", text) or not _is_made_of(words, _FOUND, _AGAIN, _OTHER):
        return None
    if _is_made_of(words, _FOUND):
        # "This one?" asks about a place that the words do not give.
        return "other" if text.rstrip().endswith("?") else "found"
    if _is_made_of(words.removeprefix("sorry "), _FOUND) and words != "sorry":
        return "found"
    return "other" if _is_made_of(words, _FOUND, _OTHER) else "again"


def is_small_talk(text: str) -> bool:
    """Whether a text is only words such as "no" and "sorry?", none of them quoted."""
    return (
        bool(re.search(r"\w", text))
        and intent_of(text) is not None
        and not _TROUBLE.search(_words(text))
    )
