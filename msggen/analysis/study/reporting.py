"""The study of everyone in a store or a log."""

from msggen.analysis.study.answers import read_answers
from msggen.analysis.study.results import StudyReport, pool
from msggen.analysis.study.sharing import anonymous_csv
from msggen.store.location import Location
from msggen.store.reading import Log
from msggen.store.writing import write_file


def study_report(log: Location, *, output: Location | None = None) -> StudyReport:
    """Pool every sitting in a store or a JSONL log.

    With `output`, also write a CSV file of features and times that holds no names or programs.
    """
    with Log(log) as source:
        answers = read_answers(source)
    if output is not None:
        write_file(output, anonymous_csv(answers), log)
    return pool(answers)
