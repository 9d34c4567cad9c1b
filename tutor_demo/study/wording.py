"""A study's result in sentences, for the person who took part and for a teacher."""

from collections.abc import Iterator

from msggen import Interval, StudyReport, StudyResult
from tutor_demo.locales import Sentence, decimal, tr, tr_plural

_VERDICTS = {
    "faster": Sentence("The adaptive messages were faster."),
    "slower": Sentence("The adaptive messages were slower."),
    "unclear": Sentence(
        "There was no clear difference between the adaptive and the fixed messages."
    ),
    "too few": Sentence("There are too few answers to tell whether adapting helps."),
}


def own_result(result: StudyResult) -> str:
    sentences = list(_sentences(result))
    if result.gain is None:
        sentences.append(tr('Take the study again, and then run "msggen-tutor study --report".'))
    return "\n".join(sentences)


def class_report(report: StudyReport) -> Iterator[str]:
    """The lines of a report on everyone in a store."""
    yield tr_plural(
        "The store holds the answers of {count} user.",
        "The store holds the answers of {count} users.",
        len(report.by_user),
    )
    yield from _sentences(report.pooled)
    if others := report.gain_for_others:
        yield tr("For other people like these, the gain is {gain}.", gain=_with_interval(others))
    if len(report.by_user) > 1:
        yield ""
        yield tr("Each user's gain. By chance alone, about one interval in 20 misses the truth.")
        for user, result in report.by_user.items():
            pairs = tr_plural("{count} pair", "{count} pairs", result.pairs)
            gain = _with_interval(result.gain) if result.gain else tr("too few to tell")
            yield f"  {user}: {pairs}, {gain}"


def _sentences(result: StudyResult) -> Iterator[str]:
    yield _VERDICTS[result.verdict]()
    if result.gain is None:
        yield tr_plural(
            "The answers so far make {count} pair of places.",
            "The answers so far make {count} pairs of places.",
            result.pairs,
        )
        return
    yield tr("The gain from adapting was {gain}.", gain=_with_interval(result.gain))
    yield tr(
        "Over {pairs} pairs of places, a place took {adaptive} s with an adaptive message and "
        "{fixed} s with a fixed one.",
        pairs=result.pairs,
        adaptive=decimal(result.adaptive_seconds or 0, ".2f"),
        fixed=decimal(result.fixed_seconds or 0, ".2f"),
    )
    if result.adaptive_missed or result.fixed_missed:
        yield tr(
            "Places not found at once count as a long time: {adaptive} adaptive and {fixed} fixed.",
            adaptive=result.adaptive_missed,
            fixed=result.fixed_missed,
        )
    if result.unpaired:
        yield tr_plural(
            "Left out for lack of a partner: {count} answer.",
            "Left out for lack of a partner: {count} answers.",
            result.unpaired,
        )


def _with_interval(gain: Interval) -> str:
    seconds, low, high = (decimal(each, "+.2f") for each in (gain.seconds, gain.low, gain.high))
    return tr(
        "{seconds} s a place (95% interval: {low} to {high})", seconds=seconds, low=low, high=high
    )
