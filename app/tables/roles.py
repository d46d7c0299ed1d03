"""What each column is for: as the reading says, or as proposed."""

from ..core.refusals import conflict
from .columns import FEW, MOST_CLASSES, Column, Role
from .messages import Note, listing, note, refusal
from .names import SET_COLUMN, WEIGHT_COLUMN, names_axis, names_label, names_row_number, words
from .reading import Reading


def find_column(columns: list[Column], wanted: str, part: str, *, by_place: bool = True) -> Column:
    """The column of that name, else of that name loosely spelt, else at that place, counting from 1."""
    text, loose = wanted.strip(), words(wanted)
    for matches in (
        (column for column in columns if column.name == text),
        (column for column in columns if loose and words(column.name) == loose),
        (column for place, column in enumerate(columns, 1) if by_place and str(place) == text),
    ):
        if len(found := list(matches)) == 1:
            return found[0]
    raise refusal("unknown_column", part, column=text, names=listing([column.name for column in columns]))


def assign_roles(columns: list[Column], reading: Reading, notes: list[Note], *, every: bool) -> list[Column]:
    """Gives each column its role, settles the reading's columns, and returns the features in order.

    With `every`, all features are proposed. Otherwise the two best worth plotting are.
    """
    free, ids_open = list(columns), not (reading.id is not None or reading.x or reading.features)

    def named(part: str) -> list[Column]:
        value = getattr(reading, part) or []
        return [find_column(columns, name, part) for name in ([value] if isinstance(value, str) else value)]

    def take(role: Role, chosen: list[Column]) -> list[Column]:
        for column in chosen:
            if column not in free:
                raise refusal("column_twice", column=column.name)
            free.remove(column)
            column.role = role
        return chosen

    categories = named("categorical")
    features = take("feature", named("features") + named("x") + named("y"))
    singles: tuple[Role, ...] = ("label", "id", "weight", "subset")
    single = {part: take(part, named(part)) for part in singles}
    take("ignored", named("ignore"))
    if reading.target and reading.label:
        raise conflict("`target`", "`label`")
    targets = take("target", named("target"))
    for part in reversed(singles):
        if part == "label" and reading.label is None and reading.target is None:
            targets = take("target", _propose_target(free, bool(features), notes))
        if part == "label" and targets:
            reading.target, reading.label = targets[0].name, ""
        if getattr(reading, part) is None:
            single[part] = take(part, _propose(part, free, reading, notes))
        setattr(reading, part, single[part][0].name if single[part] else "")
    for label in single["label"]:
        if not label.usable_as_label:
            raise refusal("not_a_label", "label", column=label.name, limit=MOST_CLASSES)
    listed = bool(reading.features) or (every and not features)
    if not features or (not reading.x and not listed):
        offered = [c for c in free if (c.numbers or c.words) and not (reading.id and c.numbers_rows)]
        proposed = _propose_features(offered, categories, None if listed else 2 - len(features))
        features = take("feature", proposed) + features
    for column in features:
        column.role = "category" if column.kind == "text" or column in categories else "feature"
        if column.role == "category" and not listed:
            raise refusal("not_a_feature", column=column.name)
    names = [column.name for column in features]
    reading.features, (reading.x, reading.y, *_) = (names, [None] * 2) if listed else (None, [*names, None])
    reading.categorical = [column.name for column in features if column.role == "category"]
    reading.ignore = [column.name for column in columns if column.role == "ignored"]
    if unused := [column.name for column in columns if column.role in ("ignored", "id")]:
        notes.append(note("columns_unused", count=len(unused), names=listing(unused)))
    # The first column may number the rows, unless they have ids already or it is a textbook's x beside y.
    first, settled = columns[0], not ids_open or reading.id or all(map(names_axis, names))
    if not settled and len(columns) > 2 and first.role == "feature" and first.may_be_ids:
        notes.append(note("maybe_row_number", column=first.name, setting="id", choices=[first.name, ""]))
    return features


def _propose(role: Role, free: list[Column], reading: Reading, notes: list[Note]) -> list[Column]:
    if role == "weight":
        return [column for column in free if column.name == WEIGHT_COLUMN]
    if role == "subset":
        return [c for c in free if c.name == SET_COLUMN and {*map(str.lower, c.counts)} <= {"train", "test"}]
    if role == "label":
        return [propose_label([column for column in free if not column.numbers_rows], reading, notes)]
    ids = [c for c in free if c.numbers_rows or (_names_rows(c) and c is not free[-1])][:1]
    guessed = (c for c in ids if c.numbers_rows and c.heading != "" and not names_row_number(c.name))
    notes += [note("id_guessed", column=column.name) for column in guessed]
    return ids


def _propose_target(free: list[Column], has_features: bool, notes: list[Note]) -> list[Column]:
    """A column of fractions that is named as a label or, if none could be a label, y or the last such."""
    columns = [column for column in free if not column.numbers_rows]
    surest = max((names_label(column.name) for column in columns), default=0)
    rivals = [column for column in columns if names_label(column.name) == surest]
    has_label = any(column.usable_as_label for column in rivals) if surest else _candidates(columns)
    measured = [column for column in rivals if column.is_measured]
    # Fractions under the very word "label" are more likely mistyped classes.
    if has_label or not measured or surest == 3 or (len(columns) < 2 and not has_features):
        return []
    ys = [column for column in measured if words(column.name) == "y" and len(columns) != 3]
    notes.append(note("target_proposed", column=(ys or measured)[-1].name))
    return (ys or measured)[-1:]


def _names_rows(column: Column) -> bool:
    """Text that differs in every row, under no name that marks a label."""
    sure = names_row_number(column.name) or column.heading == "" or len(column.cells) > 4
    different = column.kind == "text" and len(column.words) == len(column.cells)
    return bool(sure) and different and not names_label(column.name)


def propose_label(columns: list[Column], reading: Reading, notes: list[Note]) -> Column:
    """The column best named as a label; else one of few values, at the table's edge if possible."""
    if surest := max((names_label(column.name) for column in columns), default=0):
        rivals = [column for column in columns if names_label(column.name) == surest]
        rivals = [column for column in rivals if column.usable_as_label] or rivals[-1:]
        best, sure = rivals[-1], len(rivals) == 1
    elif reading.format == "arff" and columns and columns[-1].usable_as_label:
        return columns[-1]
    elif candidates := _candidates(columns):
        first, last = columns[0], columns[-1]
        signs = [column for column in candidates if set(column.values) == {-1, 1}]
        certain = [column for column in candidates if words(column.name) == "y"]
        if certain := certain or [column for column in (first, last) if signs == [column]]:
            return certain[-1]
        best = max(
            reversed(candidates), key=lambda c: (c is last, c is first, signs == [c], c.kind == "text")
        )
        # Beside a column of words, only another column of words is as likely, or a last that repeats.
        rivals = [column for column in candidates if column.kind == "text" or best.kind != "text"]
        if last not in rivals and last.usable_as_label and 1 < last.classes <= len(last.cells) / 2:
            rivals.append(last)
        # A last column of numbers with more values than another has may be a count.
        plain = best.kind == "text" or best.classes <= min(column.classes for column in rivals)
        sure = rivals == [first] or (best is last and first not in rivals and plain)
    else:
        raise refusal("no_label_column", "label")
    if not sure:
        names = [column.name for column in rivals]
        notes.append(
            note("label_in_doubt", column=best.name, names=listing(names), setting="label", choices=names)
        )
    return best


def _candidates(columns: list[Column]) -> list[Column]:
    """The columns of a few repeated words or whole numbers."""
    found = []
    for column in columns:
        last_of_few = len(columns) <= 3 and column is columns[-1]
        most = min(3 * FEW if column.kind == "text" else FEW, max(len(column.cells) // 2, 2 + last_of_few))
        axis = names_axis(column.name) and words(column.name) != "y"
        if column.usable_as_label and not axis and 2 - last_of_few <= column.classes <= most:
            found.append(column)
    found = [column for column in found if column.classes > 1] or found
    # Classes are coded 0, 1, 2 or -1, 1; a few large values are years or sizes.
    found = [c for c in found if c.kind == "text" or max(map(abs, c.values)) <= FEW] or found
    others, ys = ([c for c in found if (words(c.name) == "y") == is_y] for is_y in (False, True))
    # Beside x, a y of small whole numbers is a coordinate if another column is as likely to be the label.
    outdone = ys and any(other is columns[-1] or other.classes <= ys[0].classes for other in others)
    return others if outdone and any(words(column.name) == "x" for column in columns) else found


def _repeats_words(column: Column) -> bool:
    """Text that seldom repeats is names, dates or remarks."""
    rows = column.rows_with(column.words)
    most = min(MOST_CLASSES, max(min(FEW, rows - 1), rows // 2, 3))
    return column.kind == "text" and column.classes <= most


def _propose_features(columns: list[Column], categories: list[Column], count: int | None) -> list[Column]:
    """The `count` columns of numbers best worth plotting, or with None every feature."""

    def merit(column: Column) -> tuple[bool, ...]:
        different = len(column.values)
        return names_axis(column.name), different > 1, column.kind == "continuous", different > FEW

    best = [column for column in columns if column.kind != "text" and column not in categories]
    if count is None:
        best += [column for column in columns if column in categories or _repeats_words(column)]
    else:
        best = sorted(best, key=merit, reverse=True)[:count]
    if not best:
        raise refusal("no_feature_column", "x")
    if sorted(words(column.name) for column in best) == ["x", "y"]:
        return sorted(best, key=lambda column: words(column.name))
    return [column for column in columns if column in best]
