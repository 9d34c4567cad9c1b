"""A replay as one page, which needs no server."""

import json
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq
from typing import Any

from msggen.analysis.replaying.frames import Frame
from msggen.analysis.replaying.view import listed_candidates, moved_costs, outcome_of, title_of
from msggen.output.html import static_text
from msggen.output.message import mark_to_dict, span_to_dict
from msggen.source import Program

_LISTED_CANDIDATES = 8


class _Texts:
    """Each text once, as an edit of the file's last one: a session may save a file very often."""

    def __init__(self) -> None:
        self._count = 0
        self._last: dict[str | None, tuple[int, str]] = {}

    def stored(self, program: Program) -> int | dict[str, Any]:
        """The number of a text that the page has already, or else how to make the next one."""
        base, text = self._last.get(program.name, (None, ""))
        if base is not None and text == program.text:
            return base
        old, new = text.split("\n"), program.text.split("\n")
        head = _alike_at_start(old, new)
        tail = _alike_at_start(old[head:][::-1], new[head:][::-1])
        self._last[program.name] = self._count, program.text
        self._count += 1
        return {"base": base, "head": head, "tail": tail, "lines": new[head : len(new) - tail]}


def _alike_at_start(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def page_of(frames: Iterable[Frame]) -> Iterator[bytes]:
    """The page in pieces, a turn at a time, since a log may be larger than memory."""
    page = static_text("replay.html")
    for name in ("msggen.css", "msggen-message.js", "replay.js"):
        # The element's opening comment quotes a script's tag, which would end this one.
        page = page.replace(f"/* {name} */", static_text(name).replace("</script", r"<\/script"))
    opening, closing = page.split("<!-- turns -->")
    yield opening.encode()
    texts = _Texts()
    for frame in frames:
        data = json.dumps(_turn(frame, texts), separators=(",", ":")).replace("<", r"\u003c")
        yield f'<script type="application/json">{data}</script>\n'.encode()
    yield closing.encode()


def _turn(frame: Frame, texts: _Texts) -> dict[str, Any]:
    turn, before, after = frame.turn, frame.costs_before or {}, frame.costs or {}
    programs = {target.program.name or "": target.program for target in frame.targets}
    slots = [
        {
            "target": span_to_dict(target),
            "count": len(slot.candidates),
            "ways": [
                [way.phrase, round(way.probability, 5), round(way.cost, 3), way is slot.chosen]
                for way in listed_candidates(slot, _LISTED_CANDIDATES)
            ],
        }
        for target, slot in zip(frame.targets, turn.slots, strict=True)
    ]
    return {
        "user": turn.user,
        "learner": turn.learner,
        "title": title_of(turn),
        "message": {"text": turn.text, "marks": list(map(mark_to_dict, frame.marks))},
        "programs": [[name, texts.stored(program)] for name, program in programs.items()],
        "slots": slots,
        "outcome": outcome_of(turn),
        "costs": [
            [name, float(f"{before[name]:.4g}"), float(f"{after[name]:.4g}")]
            for name in moved_costs(before, after)
        ],
    }
