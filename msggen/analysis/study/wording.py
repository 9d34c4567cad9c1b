"""A study's result in sentences, from each locale's `study.toml`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msggen.analysis.intervals import Interval
from msggen.output.words import filled, own_words
from msggen.wording.locale import LocaleName

if TYPE_CHECKING:
    from msggen.analysis.study.results import StudyReport, StudyResult


class Wording:
    def __init__(self, locale: LocaleName) -> None:
        self._words = own_words(locale, "study.toml")["result"]

    def of_report(self, report: "StudyReport") -> Iterator[str]:
        yield self._counting("people", len(report.by_user) + len(report.set_aside))
        reasons = list(report.set_aside.values())
        fast, wrong = reasons.count("too fast"), reasons.count("mostly wrong")
        yield self._say("set_aside", fast=fast, wrong=wrong)
        yield from self.of_result(report.pooled)
        if report.gain_for_others:
            yield self._say("for_others", gain=self._interval(report.gain_for_others))
        yield ""
        yield self._say("each_gain")
        for user, result in report.by_user.items():
            gain = self._interval(result.gain) if result.gain else self._say("no_gain")
            yield f"  {user}: {self._counting('pairs', result.pairs)}, {gain}"
        for user, reason in report.set_aside.items():
            yield f"  {user}: {self._say(reason)}"

    def of_result(self, result: "StudyResult") -> Iterator[str]:
        yield self._say(result.verdict)
        pairs = self._counting("pairs", result.pairs)
        if result.gain is None:
            yield self._say("so_far", pairs=pairs)
            return
        yield self._say("gain", gain=self._interval(result.gain))
        adaptive, fixed = map(self._decimal, (result.adaptive_seconds, result.fixed_seconds))
        yield self._say("means", pairs=pairs, adaptive=adaptive, fixed=fixed)
        if result.adaptive_missed or result.fixed_missed:
            yield self._say("missed", adaptive=result.adaptive_missed, fixed=result.fixed_missed)
        if result.unpaired:
            yield self._counting("unpaired", result.unpaired)

    def _say(self, name: str, **arguments: object) -> str:
        return filled(self._words[name], **arguments)

    def _counting(self, name: str, count: int) -> str:
        return self._say(f"{name}_one" if count == 1 else name, count=count)

    def _decimal(self, number: float | None, sign: str = "") -> str:
        return f"{number or 0:{sign}.2f}".replace(".", self._words["decimal_sign"])

    def _interval(self, gain: Interval) -> str:
        seconds, low, high = (self._decimal(it, "+") for it in (gain.seconds, gain.low, gain.high))
        return self._say("interval", seconds=seconds, low=low, high=high)
