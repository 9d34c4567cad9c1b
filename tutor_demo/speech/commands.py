"""Which of the tutor's commands a sentence asks for.

A sentence counts only if it has a command's cue, and all its other words are ones that people use
to a tutor. So "run it again" is a command, and "I went for a run" is not.
"""

import re
from typing import NamedTuple

_POLITE_OPENING = re.compile(
    r"""(?: (?: please | ok | okay | alright | all\ right | now | so | well | oh | ah | um | uh | er
            | erm | hmm | hey | hi | tutor | computer | yes | yeah | yep | sure | oops | whoops
            | actually | wait | hang\ on | sorry | and | then | just | maybe | kindly | quickly
            | go\ ahead(?:\ and)? | go\ on(?:\ and)? | (?:can|could|would|will)\ (?:you|we|i)
            | (?:shall|should)\ we | let'?s | let\ us | (?:would|do)\ you\ mind | why\ don't\ you
            | i(?:\ want|\ need|\ would\ like|'d\ like)(?:\ you)?\ to | i\ wanna | you\ can
            | (?:we|you)\ (?:need\ to|should) | i\ think | i\ give\ up | never\ mind(?=,?\ )
              | no(?=,?\ \w+\ )
            | (?:thanks|great|good|cool|fine|right)(?=,?\ (?!line|paren|bracket|after
              |before)) ),?\ )*""",
    re.VERBOSE | re.IGNORECASE,
)
_POLITE_CLOSING = re.compile(
    r"(?:,? (?:please|for me|thanks|thank you|now|instead|will you|would you))*$", re.IGNORECASE
)
_CONTRACTIONS = {
    r"\b(?:can't|cant|cannot)\b": "can not",
    r"\bwon't\b": "will not",
    r"\blet's\b": "let us",
    r"\b(what|where|that)s\b": r"\1 is",
    r"n't\b|(?<=\bdo)nt\b": " not",
    r"'s\b": " is",
    r"'m\b": " am",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'d\b": " would",
    r"'ll\b": " will",
}
_COMMON_WORDS = """
    a about actually again ah aha all already alright also am an and another any anything anyway
    anywhere are as at be been bit but by can code could did do does doing done even exactly
    far file first for from get give go going good got great had has have hello here hey hmm how i
    if in is it just kind know let like little look looking looks make maybe me mean means meant
    more much my need next no not nothing now of oh ok okay on once one oops other our out over
    pascal please program programme quick quickly quite really right say see should show so some
    something sorry still sure tell than thank thanks that the then there these thing things think
    this those to too try tutor uh um up us wait want was way we well were what whether which whole
    will with would take time where why before anymore everything seems seem happening
    went mess though here kindly yeah yep yes yet you your
    bug bugs error errors fault issue issues mistake mistakes problem problems wrong
"""
_FAULT = r"(?:bugs?|errors?|faults?|issues?|mistakes?|problems?|typos?)"
_IT = r"(?:it|that|this|(?:the|my|this|that)\ \w+)"


class _Wording(NamedTuple):
    command: str
    cue: str
    more_words: str = ""
    """Words that may stand in the sentence, besides the common ones and those of the cue."""


# The first that fits wins. A cue with ^ must open the sentence, once any politeness is taken off.
_WORDINGS = (
    _Wording("redo", r"\b(?:redo|re\ do)\b", "change edit last"),
    _Wording(
        "undo",
        rf"""\b(?: undo | revert | reverse | roll\ (?:{_IT}\ )?back | scratch\ that
          | (?:take|put|change|switch|turn|set)\ (?:{_IT}\ )?(?:\w+\ )?back | restore
          | cancel\ (?:that|the|my)\ (?:last\ )?(?:change|edit)
          | go\ back\ (?:a|one)\ (?:step|change) | back\ to\ (?:how|what|the\ way) )\b
          | ^go\ back$""",
        "last previous before earlier made never mind fix repair action recent most",
    ),
    _Wording(
        "help",
        r"""^help(?:\ me)?(?:\ out)?$ | \b(?:need|want|get|some|show(?:\ me)?(?:\ the)?|open
              (?:\ the)?)
              \ help(?:\ menu|\ page|\ screen)?$ | ^help\ (?:menu|page|screen)
          | \b(?:commands?|instructions) \b | \bwhat\ (?:\w+\ )*(?:can|could|should|do)\ i
              \ (?:say|ask)
          | \bwhat\ (?:\w+\ )*(?:can\ you|can\ i|you\ can|i\ can)\ (?:do|say|ask|understand)\b
          | \bhow\ (?:do\ i|to|can\ i)\ (?:use|talk\ to|work)\ (?:you|this|the)
          | \bhow\ (?:does\ this|do\ you)\ (?:\w+\ )?work | \b(?:are|me)\ (?:my|the)\ options
          | \ballowed\ to\ say | \bwhat\ do\ you\ understand""",
        "list voice available possible remind read choices spoken",
    ),
    _Wording("where_am_i", r"\bwhere\ (?:am\ i|is\ (?:the|my)\ cursor)|\bline\ am\ i\ on"),
    _Wording("task", r"\b(?:task|exercise)\b", "read repeat"),
    _Wording("lessons", r"^(?:(?:show|list|open|choose)\ (?:\w+\ )*)?lessons?$"),
    _Wording("options", r"^(?:(?:show|open|change)\ (?:\w+\ )*)?(?:options|settings)$"),
    _Wording("me", r"^about\ me$ | \b(?:learned|learnt|know)\ about\ me"),
    _Wording("quit", r"^(?:quit|exit|(?:leave|close)\ the\ (?:tutor|editor))\b"),
    _Wording("stop", r"^(?:stop(?:\ talking)?|(?:be\ )?quiet|cancel(?:\ that)?|never\ mind)$"),
    _Wording("confirm", r"^(?:confirm|it\ is\ here|next(?:\ place)?)$"),
    _Wording(
        "hint",
        rf"""\b(?: hints? | clue | tip | explain(?!\ where) | explanation | elaborate | clarify
              | details?
            | nudge | stuck )\b
          | ^why(?:\ not|\ though)?$ | ^how\ (?:come|so) | ^how$
          | \bwhy\ (?:is|was|does|do|would|should|did|can|it|that|this)\ (?!.*\b(?:compil|work|run))
          | \b(?:me|understand|know|see|get|but)\ why\b(?!.*\b(?:compil|work|run))
          | \b(?:me|say|know)\ (?:a\ )?(?:bit\ |little\ )*more | \bmore\ info\w*
          | \bwhat\ (?:does|is)\ (?:\w+\ )+mean | \b(?:that|this|it|{_FAULT}|message)\ means
          | \bwhat\ do\ you\ mean\ by | \b(?:the\ reason|the\ rule)
          | \bhow\ (?:\w+\ )+(?:fix|mend|repair|correct|solve)\b | \bhelp\ me\ understand
          | \bwhat\ (?:should|do|must|am)\ i\ (?:\w+\ )*(?:do|change|put|write|type)\b(?!\ wrong)
          | \bwhat\ is\ (?:the\ (?:fix|repair|solution)|missing)
          | \bwhat\ is\ (?:wrong|the\ {_FAULT})\ (?:with\ that|there|about) | \bwhat\ makes
          | \bwhat\ should\ (?:it|that|there)\ be | \bwhat\ is\ the\ {_FAULT}\ with\ (?:it|that)
          | \bnot\ (?:understand|get)\ (?:the\ {_FAULT}|what\ is\ wrong)
          | \b(?:take|bring|lead|walk|talk)\ me\ (?:there|through|to\ (?:it|the\ {_FAULT}))
          | ^(?:go|jump|move)\ (?:there|to\ (?:it|the\ {_FAULT}))$""",
        "matter bad incorrect supposed needed simpler simply words further better happening "
        "complaining allowed help count semicolon into info information needs wants line",
    ),
    _Wording(
        "fix",
        r"""^(?:no\ )?(?:you\ |try\ (?:to\ |and\ )?|auto\ )?(?:fix|fixing|mend|repair|autofix
              |solve)\b
          | ^(?:correct|sort|patch|clean|handle|take\ care\ of|deal\ with)\ (?:it|that|this|the
              |my)\b
          | ^(?:make|do|apply|accept|use|put\ in)\ (?:the|that|your|this)\ (?:suggested\ )?
              (?:fix|repair|correction|change|suggestion)
          | ^(?:put|make|set)\ (?:it|that|this)\ right | ^(?:you\ )?do\ it
              (?:\ for\ me|\ yourself)""",
        "automatically ahead",
    ),
    _Wording(
        "run",
        r"""^(?:(?:try|time)\ (?:to\ |and\ )?|(?:compile|build)\ (?:it\ )?and\ |test\ |re\ )?
              (?:run|running|rerun|execute|executing|launch)\b(?!\ (?:a|the)\ check|\ out|\ over)
          | ^(?:start|test|try|play)\ (?:out\ )?(?:the|my|this)\ (?:program|programme|code)
          | ^(?:try|test)\ (?:it|this)\ out | ^(?:test|try)\ it$ | ^(?:compile|build)\b | ^start\ it
          | ^give\ (?:\w+\ )+a\ (?:test\ )?(?:run|go|try|spin|whirl)
          | \bsee\ (?:\w+\ )+(?:runs?|running) | ^(?:make|let)\ it\ run | ^fire\ it\ up
          | ^see\ (?:what\ (?:it|the\ program)\ (?:does|prints)|what\ happens|the\ output)""",
        "happens works prints output time when",
    ),
    _Wording(
        "save",
        r"""^(?:better\ |make\ sure\ (?:\w+\ )+)?(?:save|saving|saved|store)\b(?!\ (?:me|you|some))
          | ^(?:write|keep)\ (?:\w+\ )+(?:disk|disc|changes|work)""",
        "progress everything current edits before forget lose written",
    ),
    _Wording(
        "found",
        rf"""^(?!not\b|where)(?:\w+\ )?(?:i\ )?(?:have\ |can\ |do\ )?(?:got|found|see|spotted
              |located)
              \ (?:it|that|the\ (?:spot|place|one|line|{_FAULT})|what\ you\ mean)\b
          | \bi\ (?:have\ |can\ )?(?:got|found|see|spotted)\ (?:it|where)\b | \b(?:there
              |here)\ it\ is
          | \bi\ am\ (?:there|on\ it|looking\ (?:right\ )?at\ it)""",
        "cool",
    ),
    _Wording(
        "again",
        r"""\b(?:where|whereabouts)\b(?!.*\bwrong\b|\ (?:are|were|did|have|do|will
              |would)\ (?:you|we)(?!\ (?:mean|say
              |point|pointing|talking|looking|want))|\ (?:is|was|are)\ (?:my|your|our))
          | \b(?:which|what)\ (?:line|one|word|place|part|bit|spot) | \b(?:repeat|rephrase|reword)
          | \b(?:say|tell|show|point|come|describe|put)\ (?:\w+\ )*
              (?:again|differently|(?:another|different|other|some\ other)\ way|more\ time)
          | \b(?:other|different)\ words | \bmore\ (?:specific|precise) | ^(?:one\ more\ time
              |again)$
          | \bnot\ (?:\w+\ )?(?:see|seeing|find|finding|spot|locate|catch|hear|follow|following)\b
          | \bi\ (?:am\ (?:\w+\ )*(?:lost|confused)|missed\ that|lost\ it) | ^pardon | ^once\ more$
          | \bwhat\ (?:was\ that|am\ i\ (?:\w+\ )*look|did\ you\ (?:just\ )?say)""",
        "explain location slowly slower clearly last number supposed idea said message understand",
    ),
    _Wording(
        "check",
        rf"""^(?:double\ |re\ |do\ a\ |run\ a\ )?(?:check|recheck|checking|review|scan|analy[sz]e)\b
              (?!\ (?:this|it|that)\ out|\ on|\ your|\ you)
          | \b(?:what|anything|something|else|where)\ (?:\w+\ )*(?:wrong|broken|the\ matter)\b
              (?!\ with\ (?:you|me|us))
          | ^(?!no\ |not\ |(?:that|it)\ is\ (?:\w+\ )?(?:a|my|your|no)\ |my\ |i\ (?:have
              |made)\ ).*\b{_FAULT}\b
          | \b(?:why|does|will|not|if|whether)\ (?:\w+\ )*(?:compile|compiling|work|working|run
              |running
              |build|failing|fail)\b
          | \bwhat\ is\ (?:going\ on|up|happening)\ (?:with|in)\ (?:my|the|this)
          | \b(?:did|has)\ (?:that|it|i)\ (?:fix|fixed|work|worked)\b | ^(?:have|take)\ (?:a
              |another)\ look
          | \bis\ (?:everything|it|that(?=.*\ now)|this|(?:my|the|this)\ (?:code|program
              |programme))\ (?:all\ )?
              (?:ok|okay|right|correct|fine|alright|good|fixed)
          | \b(?:does|how\ does|how\ is)\ (?:\w+\ )*(?:look|looking)\b
          | \blook\ (?:at|over|through)\ (?:my|the|this)\ (?:code|program|programme)
          | \b(?:mess|messed|miss|missed)\b | \bneeds?\ (?:fixing|to\ be\ fixed)""",
        "else find spot left remaining went gone made many list syntax help point happened figure",
    ),
)
_REFUSAL = re.compile(
    r"^(?:no )?(?:i )?(?:do not|never|not) (?!mind|see|get|know|under|follow|sure)"
)


def without_politeness(sentence: str) -> str:
    """ "Could you please run it for me" gives "run it"."""
    opening = _POLITE_OPENING.match(sentence)
    return _POLITE_CLOSING.sub("", sentence[opening.end() if opening else 0 :])


def command_in(sentence: str) -> str | None:
    """The name of the command that a sentence asks for, if any."""
    # "Do it for me" needs its ending, and "can you" has to go before "fix" opens the sentence.
    forms = [_plain_words(without_politeness(sentence.rstrip(" .?!"))), _plain_words(sentence)]
    if _REFUSAL.match(forms[0]):
        return None
    for wording in _WORDINGS:
        known = {*_COMMON_WORDS.split(), *wording.more_words.split(), *_words_of(wording.cue)}
        for form in forms:
            if re.search(wording.cue, form, re.VERBOSE) and known.issuperset(form.split()):
                return wording.command
    return None


def is_about_the_tutor(sentence: str) -> bool:
    """Whether it has only the words of small talk with a tutor. "I can't find my keys" has not."""
    replies = "understand understood gotcha huh pardon makes sense clear idea follow cool perfect"
    return {*_COMMON_WORDS.split(), *replies.split()}.issuperset(_plain_words(sentence).split())


def _plain_words(sentence: str) -> str:
    text = sentence.lower().replace("’", "'")
    for contraction, full in _CONTRACTIONS.items():
        text = re.sub(contraction, full, text)
    return " ".join(re.findall(r"\w+", text))


def _words_of(cue: str) -> set[str]:
    """The words that a pattern spells out, with and without an optional last letter."""
    words = re.findall(r"[a-z]+\??", re.sub(r"\\[a-z]", " ", cue))
    return {word.rstrip("?") for word in words} | {w[:-2] for w in words if w.endswith("?")}
