"""Whether real code can be typed back from its spoken words.

    python -m benchmarks tutor.spoken_code LIST [LOCALE]

LIST is a file with the path of one Pascal program on each line. Lines with comments are left out.
"""

import sys
from pathlib import Path

from msggen import Code, Program
from tutor_demo.locales import current_locale, set_locale
from tutor_demo.speech.dictation import dictated
from tutor_demo.speech.names import Names


def tokens(text):
    return [t.text if t.kind == "string" else t.text.lower() for t in Program(text).tokens]


def lines_of_code(program):
    comments = [token for token in program.tokens if token.kind == "comment"]
    commented = {c.line + more for c in comments for more in range(c.text.count("\n") + 1)}
    lines = enumerate(program.text.split("\n"), 1)
    return [line.strip() for number, line in lines if line.strip() and number not in commented]


def main():
    set_locale(sys.argv[2] if sys.argv[2:] else "en")
    total = same = 0
    for path in Path(sys.argv[1]).read_text("utf-8").splitlines():
        program = Program.read(path)
        names = Names(program)
        for line in lines_of_code(program):
            # The ear does not hear capitals.
            words = Code(line, locale=current_locale()).words
            typed_back = dictated(" ".join(words).lower(), names)
            total += 1
            if tokens(typed_back) == tokens(line):
                same += 1
            else:
                print(f"{line!r}\n{typed_back!r}")
    print(f"{same:,} of {total:,} lines came back as the same tokens.")


if __name__ == "__main__":
    main()
