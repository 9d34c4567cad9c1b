"""A study's result in sentences, for the person who took part and for a teacher."""

from collections.abc import Iterator

from msggen import Interval, StudyReport, StudyResult, plural

_VERDICTS = {
    "faster": "The adaptive messages were faster.",
    "slower": "The adaptive messages were slower.",
    "unclear": "There was no clear difference between the adaptive and the fixed messages.",
    "too few": "There are too few answers to tell whether adapting helps.",
}


def own_result(result: StudyResult) -> str:
    sentences = list(_sentences(result))
    if result.gain is None:
        sentences.append('Take the study again, and then run "msggen-tutor study --report".')
    return "\n".join(sentences)


def class_report(report: StudyReport) -> Iterator[str]:
    """The lines of a report on everyone in a store."""
    yield f"The store holds the answers of {plural(len(report.by_user), 'user')}."
    yield from _sentences(report.pooled)
    if others := report.gain_for_others:
        yield f"For other people like these, the gain is {_with_interval(others)}."
    if len(report.by_user) > 1:
        yield ""
        yield "Each user's gain. By chance alone, about one interval in 20 misses the truth."
        for user, result in report.by_user.items():
            gain = _with_interval(result.gain) if result.gain else "too few to tell"
            yield f"  {user}: {plural(result.pairs, 'pair')}, {gain}"


def _sentences(result: StudyResult) -> Iterator[str]:
    yield _VERDICTS[result.verdict]
    pairs = f"{plural(result.pairs, 'pair')} of places"
    if result.gain is None:
        yield f"The answers so far make {pairs}."
        return
    yield f"The gain from adapting was {_with_interval(result.gain)}."
    yield (
        f"Over {pairs}, a place took {result.adaptive_seconds:.2f} s with an adaptive message and "
        f"{result.fixed_seconds:.2f} s with a fixed one."
    )
    if result.adaptive_missed or result.fixed_missed:
        yield (
            f"Places not found at once count as a long time: {result.adaptive_missed:,} adaptive "
            f"and {result.fixed_missed:,} fixed."
        )
    if result.unpaired:
        yield f"Left out for lack of a partner: {plural(result.unpaired, 'answer')}."


def _with_interval(gain: Interval) -> str:
    return f"{gain.seconds:+.2f} s a place (95% interval: {gain.low:+.2f} to {gain.high:+.2f})"
