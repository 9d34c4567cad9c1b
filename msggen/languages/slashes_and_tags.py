"""JavaScript's tokens in context: whether a slash divides, and what is the text of JSX."""

import re
from bisect import bisect_left

from msggen.languages.treesitter import Draft

REGULAR_EXPRESSION = r"/(?:[^/\\\[\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.){0,1000}+\])++/[a-z]*+"
_REGULAR_EXPRESSION = re.compile(REGULAR_EXPRESSION)
_SLASH_OR_TAG = re.compile(r"/(?![/*])|<(?=[A-Za-z_$>])(?<!\w<)")
_BEFORE_AN_OPERAND = frozenset(
    """await case default delete do else in instanceof new of return throw typeof void
    yield""".split()  # noqa: SIM905
)
_OPERAND_END = re.compile(r"""[\w$)\]"'`]\Z|./\Z|\+\+\Z|--\Z""")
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
    if (last := next(earlier, None)) is None:
        return True
    if texts[last] == "!":  # In TypeScript it may also follow an operand.
        return draft.ends[last] == draft.start(token) and not _OPERAND_END.search(
            draft.text[draft.start(last) - 1 : draft.start(last)]
        )
    if texts[last] == ")":
        head = next(earlier, last)
        return texts[head] in ("if", "while", "for", "await", "with") and texts[head - 1] != "."
    if texts[last] in _BEFORE_AN_OPERAND:
        return texts[last - 1] not in (".", "?.")
    return not _OPERAND_END.search(texts[last][-2:])


def _read_slash(draft: Draft, token: int) -> None:
    start = draft.start(token)
    is_slash = draft.texts[token] in ("/", "/=", "/>") and draft.texts[token - 1 : token + 1] != [
        "}",
        "/>",
    ]
    if is_slash and _starts_operand(draft, token):
        match = _REGULAR_EXPRESSION.match(draft.text, start, start + 10_000)
        draft.recut(token, match.end() if match else draft.ends[token])


def _read_element(draft: Draft, at: int, closed_tags: set[str]) -> int:
    """Give the token after the element, or the one at which it turns out to be broken or none.

    The stack has "{" for code, "<name" for a tag that is being read, and ">name" for its content.
    """
    texts, stack = draft.texts, list[str]()
    while at < len(texts):
        text, place = texts[at], stack[-1][0] if stack else ">"
        if text == "{":
            stack.append(text)
        elif place == "{":
            if text == "}":
                stack.pop()
            elif text[0] in "</":
                if text in ("</", "/>"):
                    break
                if text != "<":
                    _read_slash(draft, at)
                elif _starts_operand(draft, at):
                    stack.append(f"<{_tag_name(draft, at)}")
        elif place == ">":
            if closing := _CLOSING_TAG.match(draft.text, draft.start(at)):
                if not stack or stack.pop() != f">{closing[1]}":
                    break
                if "-" in closing[1]:
                    draft.recut(at + 1, closing.end(1))
                at = bisect_left(draft.ends, closing.end())
                draft.recut(at, closing.end())
            else:
                stack.append(f"<{_tag_name(draft, at)}")
        elif text == "/>":
            stack.pop()
        elif text[0] == ">":
            if (tag := stack.pop()[1:]) not in closed_tags:
                break  # It is a type, as in `<T>(x: T) => x`.
            stack.append(f">{tag}")
            draft.recut(at, draft.start(at) + 1)
        elif text[0] in "\"'":
            if match := _ATTRIBUTE_STRING.match(draft.text, draft.start(at)):
                draft.recut(at, match.end())
                draft.closed.add(texts[at])
        elif text == "-" and (name := _DASHED.match(draft.text, draft.start(at - 1))):
            draft.recut(at := at - 1, name.end())
        elif text in ("<", "</", ",", ";", "(", ")", "}"):
            break
        at += 1
        if not stack:
            break
        if stack[-1][0] == ">":
            if not (content := _TEXT.match(draft.text, draft.ends[at - 1])):
                break
            at = _read_text(draft, at, content)
    return at


def _tag_name(draft: Draft, token: int) -> str:
    return next(_TAG_NAME.finditer(draft.text, draft.ends[token]))[0]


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
