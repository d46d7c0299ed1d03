"""What the columns of a class list hold, going by their headings and, failing that, by their cells."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto

from ..tables.names import words


class Kind(IntEnum):
    """What a column holds. Those up to INTERNAL can give seeds, and an earlier kind is preferred."""

    SEED = auto()
    STUDENT_NUMBER = auto()
    ID = auto()
    FIRST_COLUMN = auto()  # of a list without a header
    NAME = auto()
    LOGIN = auto()
    OTHER_ID = auto()
    JOINED_NAME = auto()  # the given name and the surname together
    OTHER = auto()
    INTERNAL = auto()  # a course site's own number for a person or a response
    GIVEN_NAME = auto()
    SURNAME = auto()
    TIME = auto()
    CODE = auto()


# A form's heading is a whole question, so some patterns allow words around them. The first match counts.
_HEADINGS = {
    Kind.CODE: r"(your )?codes?|代码|.*(answer code|答案码|答题码).*",
    Kind.SEED: r"seeds?( your .*)?|(.* )?(your|the) seed( .*)?|\D*种子\D*",
    Kind.STUDENT_NUMBER: r"sis (user )?id|id ?(number|nummer|号)|(.* )?(your|university|campus) id( .*)?"
    r"|.*(学号|學號|学籍番号|matrikel).*"
    r"|(.* )?(student|matric|matriculation|registration|roll|candidate)( s)? ?(id|number|no|nr)s?( .*)?",
    Kind.ID: r"id|number|编号",
    Kind.GIVEN_NAME: r"(.* )?(first|given|fore) ?names?|vorname|prénom|名|名字",
    Kind.SURNAME: r"(.* )?(last|family|sur) ?names?|nachname|nom( de famille)?|apellidos?( s)?|姓|姓氏",
    Kind.LOGIN: r"(sis )?login( id)?|user ?(name|id)|net ?id|用户名"
    r"|(.* )?e ?mail( ad+ress?e?)?|.*(邮箱|电子邮件).*",
    Kind.NAME: r"((.* )?your )?(student( s)? |full )?names?|name2|students?|participants?|pupils?"
    r"|roster|class list|nombre|.*(姓名|名单).*|全名|名称|学生",
    Kind.INTERNAL: r"identifier|(response|respondent|submission|canvas( user)?) id|序号",
    Kind.TIME: r"timestamp|(start|completion|last modified) time|submitted( on)?|zeitstempel|时间戳记?"
    r"|(开始|完成|提交(答卷)?)时间",
}
_ID = re.compile(r"(?!\d+\.(?!0$)\d+$)[\w./-]*\d{3}[\w./-]*")
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+")
_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|.*\d:\d\d")
_LONGEST_HEADING = 300


def named_kind(heading: str) -> Kind | None:
    name = words(heading[:_LONGEST_HEADING])
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, name)), None)


def cell_kind(cell: str) -> Kind:
    """What a cell is by its shape alone."""
    shapes = {Kind.TIME: _TIME.match, Kind.LOGIN: _EMAIL.fullmatch, Kind.OTHER_ID: _ID.fullmatch}
    return next((kind for kind, fits in shapes.items() if fits(cell[:_LONGEST_HEADING])), Kind.OTHER)


def column_kinds(headings: Sequence[str], columns: Sequence[Sequence[str]]) -> list[Kind]:
    """`headings` is empty if the list has no header."""
    kinds = []
    for place, cells in enumerate(columns):
        shapes = [cell_kind(cell) for cell in cells if cell]
        usual = max(sorted(set(shapes)), key=shapes.count, default=Kind.OTHER)
        kinds.append((named_kind(headings[place]) if headings else None) or usual)
    # In an export of Canvas or of a form, the bare ID is the site's own, and no student knows it.
    if Kind.TIME in kinds or any(words(heading).startswith("sis ") for heading in headings):
        kinds = [Kind.INTERNAL if kind == Kind.ID else kind for kind in kinds]
    # Beside a given name, "Name" is the surname.
    if Kind.GIVEN_NAME in kinds and Kind.SURNAME not in kinds and Kind.NAME in kinds:
        kinds[kinds.index(Kind.NAME)] = Kind.SURNAME
    return kinds
