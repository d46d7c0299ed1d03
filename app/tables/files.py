"""From a file's bytes to its rows, whatever its format."""

import logging
import re
from typing import Any

from .delimited import read_delimited
from .formats import parse_json, read_arff, read_libsvm, read_records
from .messages import Note, note, refusal
from .names import OWN_COLUMN
from .reading import Format, Reading
from .rows import Row, Rows
from .saved import saved_request, saved_view
from .workbook import XLS, ZIP, read_workbook

# Beautiful Soup warns of every file that is empty or no text, for which there are refusals here.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

MAX_BYTES = 20_000_000
# A table has too few letters to show its encoding, so the reader's language names it, as in Excel.
_ENCODINGS = {
    "zh(?!-(tw|hk|mo|hant))|chinese": ["gb18030"],
    "zh": ["cp950"],
    "ja": ["cp932"],
    "ko": ["cp949"],
    "ru|uk|bg": ["cp1251"],
    "pl|cs|sk|hu|sl|hr|ro": ["cp1250"],
    "el": ["cp1253"],
    "tr": ["cp1254"],
    "de|fr|es|pt|it|nl|sv|da|nb|fi": ["cp1252"],
    # GB2312 is the core of GBK. All of GBK would swallow the °C of Windows-1252 as one character.
    "": ["gb2312", "cp1252"],
}
USUAL_ENCODINGS = [
    "utf-8",
    "utf-16le",
    "utf-16be",
    *dict.fromkeys(names[-1] for names in _ENCODINGS.values()),
]
_POINTS_FILE = re.compile(rf"[^\r\n]*,label(,\w+){{0,2}},{OWN_COLUMN}[\r\n]")
_OPENINGS: dict[Format, str] = {
    "json": r"(\s*+//[^\r\n]*+)*+\s*(\[\s*)?\{",
    "arff": r"(?i)(\s*+%[^\r\n]*+)*+\s*@(relation|attribute)\s",
    "libsvm": r"(\s*+(#[^\r\n]*+|[-+.\d]++(?=\s*[\r\n])))*+\s*[-+.\w]+[ \t]+(qid:\d+ +)?"
    r"(0|[1-9]\d*):[-+.\deE]+([ \t]+\d+:[-+.\deE]+)*[ \t]*([#\r\n]|$)",
}
_FROM_MATLAB = (
    "python -c \"import numpy, scipy.io; m = scipy.io.loadmat('data.mat'); "
    "numpy.savetxt('data.csv', numpy.c_[m['X'], m['y']], delimiter=',')\""
)


def read_rows(data: bytes, **reading: Any) -> list[Row]:
    """Any supported file as rows of whole text cells, header and all. Spaces do not separate cells."""
    source = open_file(data, Reading(**reading), [], spaces=False)
    return [Row(0, source.names), *source.rows] if source.names else source.rows


def open_file(data: bytes, reading: Reading, notes: list[Note], *, spaces: bool = True) -> Rows:
    """Settles the reading's format, encoding, sheet and separator."""
    if len(data) > MAX_BYTES:
        raise refusal("file_too_large", limit=MAX_BYTES, megabytes=MAX_BYTES // 10**6)
    if re.match(rb"MATLAB \d\.\d MAT-file", data):
        raise refusal("matlab_file", line=_FROM_MATLAB)
    if reading.format == "workbook" or (reading.format is None and data.startswith((ZIP, XLS))):
        reading.format, asked = "workbook", reading.sheet
        source = read_workbook(data, reading)
        if len(source.sheets) > 1 and not asked:
            notes.append(note("sheet_chosen", sheet=reading.sheet, count=len(source.sheets)))
        return source
    text = decode(data, reading, notes)
    if _POINTS_FILE.match(text):
        # The points export wrote this file, so its form needs no guessing, whatever its labels look like.
        for part, value in {"format": "text", "separator": "comma", "header": 1, "turned": False}.items():
            setattr(reading, part, value if getattr(reading, part) is None else getattr(reading, part))
    fitting = (name for name, opening in _OPENINGS.items() if re.match(opening, text))
    reading.format = reading.format or next(fitting, "text")
    if reading.format == "json":
        if request := saved_request(value := parse_json(text)):
            return Rows([], saved_request=request, saved_view=saved_view(value))
        return read_records(value)
    if reading.format == "text":
        return read_delimited(text, reading, spaces=spaces)
    return read_arff(text) if reading.format == "arff" else read_libsvm(text)


def decode(data: bytes, reading: Reading, notes: list[Note]) -> str:
    from bs4 import UnicodeDammit

    if not (asked := reading.encoding):
        language = (reading.language or "").lower()
        local = next(names for tag, names in _ENCODINGS.items() if re.match(tag, language))
        found = UnicodeDammit(data, user_encodings=["utf-8", *local]).original_encoding or "utf-8"
        reading.encoding = found.replace("gb2312", "gb18030")
    try:
        text = data.decode(str(reading.encoding))
        text.encode()
    except (LookupError, ValueError):
        raise refusal("bad_encoding" if asked else "not_a_table", encoding=reading.encoding) from None
    if re.search(r"[\x01-\x08]", text) or text.rstrip("\0").count("\0") > len(text) / 10:
        raise refusal("not_a_table")
    if not (asked or str(reading.encoding).startswith("utf")):
        example = "".join(re.findall(r"[^\0-\x7f]\w*", text)[:1])
        notes.append(note("encoding_guessed", encoding=reading.encoding, value=example))
    # Invisible characters go, and so does the fence around text that was copied from a chat.
    return re.sub(r"\A\s*```\w*|```\s*\Z", "", re.sub(r"[\0\x1a\u200b\ufeff]", "", text))
