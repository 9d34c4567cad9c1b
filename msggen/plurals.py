"""A count with its noun, for messages."""


def plural(count: int, singular: str, several: str = "") -> str:
    """Give "1 line" or "2,000 lines". `several` is for a noun that does not just add an s."""
    noun = singular if count == 1 else several or f"{singular}s"
    return f"{count:,} {noun}"
