"""JavaScript's tokens in context: whether a slash divides, and what is the text of JSX."""

import re
from bisect import bisect_left

from msggen.languages.treesitter import Draft

# A class gives up after 20 slashes, so that many open ones take linear time.
_IN_CLASS = r"(?:[^\]/\\\r\n]++|\\.)*+"
REGULAR_EXPRESSION = rf"/(?:[^/\\\[\r\n]|\\.|\[{_IN_CLASS}(?:/{_IN_CLASS}){{0,20}}+\])++/[a-z]*+"
_REGULAR_EXPRESSION = re.compile(REGULAR_EXPRESSION)
_SLASH_OR_TAG = re.compile(r"/(?![/*])|<(?=[A-Za-z_$>])(?<!\w<)")
_BEFORE_AN_OPERAND = frozenset(
    """await case default delete do else in instanceof new of return throw typeof void
    yield""".split()  # noqa: SIM905
)
_OPERAND_END = re.compile(r"""[\w$)\]"'`]\Z|./\Z|\+\+\Z|--\Z""")
_ENDS = {"{": "}", "<": "/>"}
_NEVER_IN = {"{": ("</", "/>"), "<": ("<", "</", ",", ";", "(", ")", "}"), ">": ()}
_TAG_NAME = re.compile(r"[\w$.:-]*+")
_CLOSING_TAG = re.compile(r"</([\w$.:-]*+)\s*+>")
_DASHED = re.compile(r"[\w$]++-[\w$-]*+")
_ATTRIBUTE_STRING = re.compile(r"""(["'])(?:(?!\1).){0,10000}+(?<![=({])\1(?=[\s/>])""", re.DOTALL)
# Text that runs into `>` or `}` is no JSX, or is broken.
_TEXT = re.compile(r"[^<>{}]*+(?=[<{])")


def read_slashes_and_tags(draft: Draft) -> None:
    closed_tags = set(_CLOSING_TAG.findall(draft.text))
    done = 0
    for token, _ in draft.starting_with(_SLASH_OR_TAG):
        if token < done:
            continue
        if draft.texts[token] != "<":
            _read_slash(draft, token)
        elif _starts_operand(draft, token):
            done = _read_element(draft, token, closed_tags)


def _starts_operand(draft: Draft, token: int) -> bool:
    texts, earlier = draft.texts, draft.before(token)
    # A `!` may stand before an operand or, in TypeScript, after one.
    if (last := next((at for at in earlier if texts[at] != "!"), None)) is None:
        return True
    if texts[last] == ")":
        head = next(earlier, last)
        return texts[head] in ("if", "while", "for", "await", "with") and texts[head - 1] != "."
    if texts[last] in _BEFORE_AN_OPERAND:
        return texts[last - 1] not in (".", "?.")
    return not _OPERAND_END.search(texts[last][-2:])


def _read_slash(draft: Draft, token: int) -> None:
    text = draft.texts[token]
    may_open = text in ("/", "/=") or (text == "/>" and draft.texts[token - 1] != "}")
    if may_open and _starts_operand(draft, token):
        match = _REGULAR_EXPRESSION.match(draft.text, draft.start(token))
        draft.recut(token, match.end() if match else draft.ends[token])


def _read_element(draft: Draft, at: int, closed_tags: set[str]) -> int:
    """Give the token at which the element ends, or turns out to be broken or no element.

    The stack has "{" for code, "<name" for a tag that is being read, and ">name" for its content.
    """
    texts, stack = draft.texts, [_opened(draft, at)]
    while stack and (at := at + 1) < len(texts):
        if stack[-1][0] == ">":
            content = _TEXT.match(draft.text, draft.ends[at - 1])
            if not content or (at := _read_text(draft, at, content)) == len(texts):
                break
        text, place = texts[at], stack[-1][0]
        if text == "{":
            stack.append(text)
        elif text == _ENDS.get(place):
            stack.pop()
        elif text in _NEVER_IN[place]:
            break
        elif place == "{" and text[0] == "/":
            _read_slash(draft, at)
        elif text == "<" and (place == ">" or _starts_operand(draft, at)):
            stack.append(_opened(draft, at))
        elif place == ">":
            closing = _CLOSING_TAG.match(draft.text, draft.start(at))
            if not closing or stack.pop() != f">{closing[1]}":
                break
            _join_dashes(draft, at + 1)
            draft.recut(at := bisect_left(draft.ends, closing.end()), closing.end())
        elif place == "<" and text[0] == ">":
            if (tag := stack.pop()[1:]) not in closed_tags:
                break  # It is a type, as in `<T>(x: T) => x`.
            stack.append(f">{tag}")
            draft.recut(at, draft.start(at) + 1)
        elif place == "<" and text == "-":
            at -= _join_dashes(draft, at - 1)
        elif place == "<" and (string := _ATTRIBUTE_STRING.match(draft.text, draft.start(at))):
            draft.recut(at, string.end())
            draft.closed.add(texts[at])
    return at


def _opened(draft: Draft, token: int) -> str:
    return "<" + next(_TAG_NAME.finditer(draft.text, draft.ends[token]))[0]


def _join_dashes(draft: Draft, token: int) -> bool:
    """Make one token of a name such as `my-list`, and say whether it has grown."""
    end = draft.ends[token]
    if name := _DASHED.match(draft.text, draft.start(token)):
        draft.recut(token, name.end())
    return draft.ends[token] > end


def _read_text(draft: Draft, at: int, content: re.Match[str]) -> int:
    """Cut it into words and signs, so that no string or comment starts in it."""
    first = at
    while at < len(draft.texts) and (start := draft.start(at)) < content.end():
        if draft.texts[at][0] in "\"'`/" or draft.ends[at] > content.end():
            draft.recut(at, start + 1)
        at += 1
    if at > first:
        draft.prose.append(content.span())
    return at
