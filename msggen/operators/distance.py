"""How far a reader's eye has to travel to a mark or to a numbered line."""

from math import log

from msggen.operators.moves import Loads, Scene

# Nobody sweeps or counts further than this: they scroll, search or give up. The caps also keep
# the length of a file from deciding which reference is said.
MOST_LINES_SWEPT = 40
MOST_LINES_COUNTED = 100


def mark_distance(scene: Scene, offset: int) -> Loads:
    """The lines from the cursor to a mark. With no cursor, the mean over the lines on show."""
    if offset not in scene.mark_distances:
        scene.mark_distances[offset] = _mark_distance(scene, scene.index.line_of(offset))
    return scene.mark_distances[offset]


def _mark_distance(scene: Scene, line: int) -> Loads:
    if scene.cursor:
        lines: float = abs(line - scene.index.line_of(scene.cursor[0]))
    else:
        first, last = _lines_on_show(scene)
        lines = (_sum_up_to(line - first) + _sum_up_to(last - line)) / (last - first + 1)
    return (("mark_distance", min(lines, MOST_LINES_SWEPT)),)


def line_distance(scene: Scene, offset: int) -> Loads:
    """The way to a numbered line, and the lines to count for someone who cannot use its number.

    The way starts at the cursor, or else at the nearest line of the screen, or else at the top.
    """
    line = scene.index.line_of(offset)
    if scene.cursor:
        start = scene.index.line_of(scene.cursor[0])
    elif scene.visible:
        first, last = _lines_on_show(scene)
        start = min(max(line, first), last)
    else:
        start = 0
    return (
        ("log_line_distance", log(1 + abs(line - start))),
        ("lines_above", min(line, MOST_LINES_COUNTED)),
    )


def _lines_on_show(scene: Scene) -> tuple[int, int]:
    start, end = scene.visible or scene.index.whole
    end = min(end, scene.index.content_end)
    return scene.index.line_of(start), scene.index.line_of(max(start, end - 1))


def _sum_up_to(count: int) -> float:
    return count * (count + 1) / 2
