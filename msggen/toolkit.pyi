from .analysis.study.pairing import PlacePicker as PlacePicker
from .logs.spreadsheet import spreadsheet_text as spreadsheet_text
from .logs.study import StudyPlace as StudyPlace
from .output.code import code_words as code_words
from .search.parse_table import ParseStack as ParseStack
from .search.saved_tables import built_in_table as built_in_table
from .search.threshold import DEFAULT_THRESHOLD as DEFAULT_THRESHOLD
from .source.characters import TERMINAL_CODE as TERMINAL_CODE
