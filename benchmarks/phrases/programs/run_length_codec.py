"""Squeeze repeated letters, so that aaabb becomes 3a2b."""
import sys


def encode(text):
    if not text:
        return ""
    pieces = []
    previous = text[0]
    count = 1
    for letter in text[1:]:
        if letter == previous:
            count += 1
        else:
            pieces.append(f"{count}{previous}")
            previous = letter
            count = 1
    # the last run is still waiting to be saved
    pieces.append(f"{count}{previous}")
    return "".join(pieces)


def decode(packed):
    result = ""
    digits = ""
    for symbol in packed:
        if symbol.isdigit():
            digits += symbol  # a count can have several digits
        else:
            result += symbol * int(digits)
            digits = ""
    return result


word = input("Type a word: ").strip()
if not word.isalpha():
    print("Letters only, please")
    sys.exit(1)
short = encode(word)
print("Packed:", short)
print("Saved", len(word) - len(short), "characters")
assert decode(short) == word
