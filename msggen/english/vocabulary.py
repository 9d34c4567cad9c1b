"""Words that both directions share."""

from functools import lru_cache

LAST_SPELT_OUT = 99
# After "procedure", these go on with the phrase, so a routine of such a name is quoted.
LINK_WORDS = frozenset(
    """of in on at by inside within after before from to through with containing that which
    starting beginning called named marked just right immediately col column""".split()  # noqa: SIM905
)


@lru_cache(maxsize=1024)
def ordinal(number: int) -> str:
    """ "third", "twenty-first", "120th" """
    from num2words import num2words

    return str(num2words(number, to="ordinal" if number <= LAST_SPELT_OUT else "ordinal_num"))
