"""Vigenere cipher, for the week 5 workshop.

Each letter is shifted by the matching letter of a repeating key.
Anything that is not a letter passes through unchanged.
"""
import sys
from collections import Counter
from itertools import cycle

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ENGLISH_IC = 0.066


def shift(text, key, direction=1):
    """Encrypt, or decrypt when direction is -1.

    >>> shift("attack", "LEMON")
    'LXFOPV'
    >>> shift("LXFOPV", "LEMON", -1)
    'ATTACK'
    """
    if not key.isalpha():
        raise ValueError("key must be letters only")
    stream = cycle(key.upper())
    out = []
    for ch in text.upper():
        if ch in ALPHABET:
            offset = ALPHABET.index(next(stream)) * direction
            out.append(ALPHABET[(ALPHABET.index(ch) + offset) % 26])
        else:
            out.append(ch)
    return "".join(out)


def coincidence(column):
    """Chance that two letters drawn at random are the same."""
    n = len(column)
    if n < 2:
        return 0.0
    counts = Counter(column)
    return sum(c * (c - 1) for c in counts.values()) / (n * (n - 1))


def guess_period(cipher, longest=12):
    letters = [ch for ch in cipher if ch in ALPHABET]
    best, best_gap = 1, float("inf")
    for period in range(1, longest + 1):
        scores = [coincidence(letters[i::period]) for i in range(period)]
        gap = abs(sum(scores) / period - ENGLISH_IC)
        if gap < best_gap:  # ties go to the shorter key
            best, best_gap = period, gap
    return best


if __name__ == "__main__":
    try:
        with open(sys.argv[1], encoding="utf-8") as source:
            secret = shift(source.read(), sys.argv[2])
    except IndexError:
        print("usage: vigenere FILE KEY", file=sys.stderr)
        sys.exit(2)
    print(secret)
    print("likely key length:", guess_period(secret))
