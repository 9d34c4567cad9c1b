"""An answer to a message whose places may be in several files. Each file is read alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msggen.errors import UsageError
from msggen.operators.terms.kinds import One
from msggen.operators.terms.picking import Nth
from msggen.operators.vocabulary import Vocabulary
from msggen.source.program import Program, Span
from msggen.wording.files.names import files_named, rest_of
from msggen.wording.locale import Locale
from msggen.wording.ranking.words import words_of
from msggen.wording.reader import MAX_PHRASE, Reader
from msggen.wording.replies import Reply, Said, bare, find_near, read_reply, reply_to


def read_in_files(
    text: str,
    said: Sequence[Said],
    now: Mapping[str | None, Program],
    locale: Locale,
    vocabulary: Vocabulary,
) -> Reply:
    """`now` has each file's present text, under the name that it had in the message."""
    if not isinstance(text, str):
        raise UsageError(f"The answer is a str, not {type(text).__name__}.")
    homes = [now[reference.span.program.name] for reference in said]
    targets = [home.follow(each.span) for home, each in zip(homes, said, strict=True)]
    for slot, (reference, target) in enumerate(zip(said, targets, strict=True)):
        if target and bare(reference.phrase) == bare(text):
            return Reply("place", target, is_target=True, slot=slot)
    if len(text) > MAX_PHRASE:
        return Reply("other")

    def read(program: Program) -> Reply:
        slots = [slot for slot, home in enumerate(homes) if home is program]
        reply = read_reply(rest, [said[slot] for slot in slots], program, locale, vocabulary)
        if reply.intent == "place" and not said:
            return Reply("other")
        return replace(reply, slot=None if reply.slot is None else slots[reply.slot])

    pointed_at = [p for p in now.values() if any(p is home for home in homes)]
    names = files_named(text, list(now.values()), locale) if said else []
    rest = rest_of(text, names, locale)
    denied = [p.name for named in names if named.is_denied for p in named.programs]
    meant = {p.name: p for named in names if not named.is_denied for p in named.programs}
    files = list(meant.values()) or [p for p in pointed_at if p.name not in denied]
    is_elsewhere = any(not (named.programs or named.is_denied) for named in names)
    if (
        text.strip()
        and not names
        and len(files) > 1
        and (counted := _counted(text, targets, locale))
    ):
        return counted
    if len(files) > 1 and rest.strip():
        files = _with_the_words(rest, files, locale)
    replies = [read(program) for program in files or pointed_at or [Program("")]]
    is_only_a_name = bool(names) and not any(map(str.isalnum, rest))
    if (is_elsewhere or (names and not files)) and (is_only_a_name or replies[0].intent != "again"):
        return Reply("other" if replies[0].intent == "other" and not is_only_a_name else "place")
    is_astray = bool(meant) and not any(program is home for program in files for home in homes)
    if is_only_a_name or (is_astray and replies[0].intent == "found"):
        inside = {at: t for at, t in enumerate(targets) if t and any(homes[at] is p for p in files)}
        only = next(iter(inside)) if len(inside) == 1 else None
        return Reply("place", candidates=tuple(inside.values()), slot=only)
    return replies[0] if len(replies) == 1 else _merged(replies, targets)


def _with_the_words(text: str, files: Sequence[Program], locale: Locale) -> list[Program]:
    """Those that explain the most words, since the reader passes over a name that a file lacks."""
    lattices = (Reader(program, locale).lattice(text) for program in files)
    unknown = [sum(word.sort == "unknown" for word in words_of(each)) for each in lattices]
    return [program for program, count in zip(files, unknown, strict=True) if count == min(unknown)]


def _merged(replies: Sequence[Reply], targets: Sequence[Span | None]) -> Reply:
    """A target that the words fit is what they mean. Any other place is sure only if alone."""
    placed = [reply for reply in replies if reply.span or reply.candidates]
    best = [reply for reply in placed if reply.is_target] or placed
    if len(best) <= 1:
        return best[0] if best else Reply(replies[0].intent)
    places = [span for reply in best for span in ([reply.span] if reply.span else reply.candidates)]
    return Reply("place", candidates=tuple(sorted(places, key=lambda span: span not in targets)))


def _counted(text: str, targets: Sequence[Span | None], locale: Locale) -> Reply | None:
    """ "The second one" counts the targets, so it is read where stand-ins for them are together."""
    stand_ins = Program(" ".join(f"q{slot}" for slot in range(len(targets))), "text").tokens
    reader = Reader(stand_ins[0].program, locale, (), stand_ins)
    finding = find_near(reader, text, "answer")
    length = len(finding.phrase.words) if finding.phrase else 0
    endings = [piece.term for piece in finding.pieces if piece.stop == length]
    counts = [term for term in endings if isinstance(term, Nth) and not term.names_an_area()]
    if finding.cited_lines or not counts or One() not in endings:
        return None
    reply = reply_to(reader, text, stand_ins)
    if reply.slot is None or not (target := targets[reply.slot]):
        return None
    return replace(reply, span=reply.span and target, candidates=(target,) * bool(reply.candidates))
