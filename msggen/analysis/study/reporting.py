"""The study of everyone in a store or a log."""

from msggen.analysis.study.answers import answers_in, people_to_set_aside, turns_in
from msggen.analysis.study.results import StudyReport, pool
from msggen.analysis.study.sharing import anonymous_csv
from msggen.errors import LogError
from msggen.store.location import Location
from msggen.store.reading import Log
from msggen.store.writing import write_file


def study_report(
    log: Location, *, output: Location | None = None, plot: Location | None = None
) -> StudyReport:
    """Pool every sitting in a store or a JSONL log, but for the people who are set aside.

    With `output`, also write a CSV file of features and times. With `plot`, draw each person's
    gain in a .png, .svg or .pdf file. Neither holds names or programs.
    """
    with Log(log) as source:
        answers = answers_in(turns_in(source))
    if not answers:
        raise LogError(f"{source.label} holds no study. Nobody has answered with this store yet.")
    report = pool(answers, people_to_set_aside(answers))
    if plot is not None:
        from msggen.analysis.study.plot import plot_gains

        plot_gains(report, str(plot))
    if output is not None:
        write_file(output, anonymous_csv(answers, report.set_aside), log)
    return report
