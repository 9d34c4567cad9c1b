"""From what a recogniser writes to what was probably said."""

import re
from collections.abc import Iterator

from msggen import Request
from tutor_demo.speech.names import Names, sound_alike

NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w{3,5}ty)"
_AFTER_A_LINE = r"(?=$| (?:to|please|say|says|for me|through)\b)"
# Words that sound alike, each with the neighbours that tell which was meant.
_HOMOPHONES = {
    r"(?<=\d)-(?=\d)": " to ",
    r"(?<=\w)-(?=\w)": " ",
    rf"\b(?:lime|lying|lion|lane|lined|lyne|mine|wine)(?= {NUMBER}\b)": "line",
    r"^(?:i'm|on|how|arm)(?= (?:can you|could you|what's|what is|go to)\b)": "um",
    r"\bnaught\b": "nought",
    r"(?<=\w) \w+ spel(?:led|t)(?= \w)": "",
    r"\bonline\b": "on line",
    r"\b(?:readline|redline|reedline|red line|reed line)\b": "read line",
    r"\b(?:writeline|rightline|right line|rite line|ride line|wright line)\b": "write line",
    r"\b(?:right|write) (?:l n|ln|lin|len|learn|lan)\b": "write line",
    r"\b(?:red|read|reed) (?:l n|ln|lin|len|learn|lan)\b": "read line",
    r"^(?:red|reed|lead|weed|reid|we'd|breed)(?= (?:me|out|the|lines?)\b)": "read",
    rf"(?<!read )(?<!write )\bline (?:to|too){_AFTER_A_LINE}": "line 2",
    rf"(?<!read )(?<!write )\bline (?:for|fore){_AFTER_A_LINE}": "line 4",
    r"(?<=^read line )(?:to|too)$": "2",
    r"(?<=^read line )(?:for|fore)$": "4",
    r"(?<=\bline )won\b": "1",
    r"(?<=\bline )ate\b": "8",
    r"(?<= to )(?:to|too)$": "2",
    r"\b(?:(?<=change )|(?<=replace )|(?<=the )|(?<=word )|(?<=to )|(?<=with ))(?:right|rite)"
    r"(?=$| (?:to|on|in|with|into|statement|call)\b)": "write",
    r"\bsemi ?(?:colon|colin|cologne|coal on|column|colan|culin)\b": "semicolon",
    r"\b(?:colin|cologne)\b": "colon",
    r"\b(?:coma|karma|calmer)\b": "comma",
    r"\b(?:clothes|clothing)(?= (?:bracket|paren|square))": "closing",
    r"(?<=\bthan )sine\b|(?<=\bplus )sine\b|(?<=\bequals )sine\b": "sign",
    r"(?:^(?:at|and|had|ad|but|hold|foot|good)|\bat)"
    r"(?= an? (?:semi|comma|colon|full stop|closing|opening))": "add",
    r"^and do\b|^un do\b": "undo",
    r"^(?:wear|ware|were)$": "where",
    r"^(?:to|too)$": "2",
    r"^(?:watch|walks|lots|once|wants|what|was)(?= (?:wrong|the matter|on line)\b)": "what's",
    r"^write(?= (?:i|i've|got|that one)\b)": "right",
    r"\b(less|greater) then\b": r"\1 than",
    r"\b(?<=the )lesson(?= sign| on line)": "less than",
    r"^y$": "why",
    r"^safe\b": "save",
    r"^(?:fixed|fits|fixit)(?= it$|$)": "fix",
    r"^(?:go two|go too|goto)\b": "go to",
}
# In "line six, no, sorry, seven", the first number is taken back.
_SECOND_THOUGHT = re.compile(
    rf"\b(?:line {NUMBER}(?: (?:no|sorry|wait|i mean))+ (?=line )"
    rf"|{NUMBER}(?: (?:no|sorry|wait|i mean))+ (?={NUMBER}\b))"
)


def as_said(transcript: str) -> str:
    """Without the recogniser's punctuation and capitals, and with the likelier homophones."""
    text = re.sub(r"""[,;:!?"“”]|\.(?!\d)""", " ", transcript.lower().replace("’", "'"))
    text = " ".join(text.split())
    for heard, meant in _HOMOPHONES.items():
        text = re.sub(heard, meant, text)
    return _SECOND_THOUGHT.sub("", text)


def with_twin_of(change: Request, sentence: str, names: Names) -> str:
    """A misspelt name sounds right: "change pirce to price" is heard with "price" twice."""
    if not (twin := names.looking_like(change.text)):
        return sentence
    before, rest = sentence[: change.text_start].split(), sentence[change.text_start :]
    return " ".join([*(twin if sound_alike(word, change.text) else word for word in before), rest])


def with_names_by_sound(phrase: str, names: Names) -> Iterator[str]:
    """The phrase with one word changed to a name that sounds like it, in each possible way."""
    words = phrase.split()
    for at, word in enumerate(words):
        if name := names.sounding_like(word):
            yield " ".join([*words[:at], name, *words[at + 1 :]])
