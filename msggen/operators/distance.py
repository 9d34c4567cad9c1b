"""How far a reader's eye has to travel to a mark or to a numbered line."""

from math import log

from msggen.operators.moves import Scene


def log_distance(scene: Scene, offset: int) -> float:
    """ln(1 + lines) from where the person is looking to the offset.

    They look at the cursor, or with none at the top of the screen, or else at the first line.
    """
    start = scene.cursor or scene.visible or (0, 0)
    return log(1 + abs(scene.index.line_of(offset) - scene.index.line_of(start[0])))
