"""The errors of msggen and of the system that a student often meets, in the student's locale."""

import errno

from msggen import Error
from tutor_demo.locales import Sentence, tr

UNKNOWN_ENCODING = Sentence("{encoding} is not a text encoding. Try utf-8 or cp1252.")
_BY_CODE = {
    "too_large": Sentence("{path} is larger than 16 MB, the limit for a program."),
    "unknown_encoding": UNKNOWN_ENCODING,
    "wrong_encoding": Sentence("{path} is not {encoding} text: name its encoding."),
    "binary_file": Sentence("{path} is a binary file, not text."),
    "empty_file": Sentence("{path} is empty."),
    "no_such_line": Sentence("Line {line} is out of range: the program has lines 1 to {last}."),
    "store_busy": Sentence(
        "{store} is busy: another program is using it. "
        "Nothing was changed, so it is safe to try again."
    ),
    "store_folder_missing": Sentence("Cannot make {store}: its folder does not exist."),
    "not_a_store": Sentence("{store} is not a msggen store. It is left as it was."),
}
_BY_NUMBER: dict[int | None, Sentence] = {
    # Translators: this and the next few follow a colon, as in "Cannot read a.pas: ...".
    errno.ENOENT: Sentence("No such file or directory"),
    errno.EACCES: Sentence("Permission denied"),
    errno.EISDIR: Sentence("Is a directory"),
    errno.ENOSPC: Sentence("No space left on device"),
    errno.EROFS: Sentence("Read-only file system"),
}


def explained(error: Error) -> str:
    """A rarer error keeps its own words."""
    if error.code == "unreadable_file":
        return cannot_read(error.details["path"], reason_for(error.details["cause"]))
    sentence = _BY_CODE.get(error.code or "")
    return sentence(**error.details) if sentence else str(error)


def cannot_read(path: object, reason: str) -> str:
    return tr("Cannot read {path}: {reason}.", path=path, reason=reason)


def reason_for(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    sentence = _BY_NUMBER.get(error.errno)
    return sentence() if sentence else error.strerror or str(error)
