"""The import operation."""

from typing import cast

from .reading import read_table
from .schemas import ImportAnswer, ImportQuery


def import_table(data: bytes, query: ImportQuery | None = None) -> ImportAnswer:
    """Read points and labels from a file.

    When the table is readable but its columns will not do, the refusal's `ctx` has `columns` and `preview`.
    """
    table = read_table(data, **(query or ImportQuery()).model_dump())
    x, y, *_ = (*table.feature_names, None)
    answer = vars(table) | {
        "chosen": {"x": x, "y": y, "label": table.label_name},
        "notes": [vars(note) for note in table.notes],
    }
    return cast(ImportAnswer, answer)
