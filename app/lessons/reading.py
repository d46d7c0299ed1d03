"""Reads a lesson file, checks it against the engine and fills in its numbers. See docs/lessons.md."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from adaboost import InputError

from ..core.refusals import detail
from .numbers import Numbers
from .states import Moment, layered

LessonPath = str | PathLike[str]
Cover = Literal["panel", "curve", "sum"]
_WATCHED = re.compile(r"stage|legend|transport|panel|curve|story|sum|figure|point ([1-9][0-9]*)")


def _by_language(text: Any) -> Any:
    return {"en": text} if isinstance(text, str) else text


Text = Annotated[
    dict[Literal["en", "zh"], Annotated[str, Field(min_length=1)]],
    Field(min_length=1),
    BeforeValidator(_by_language),
]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Scene(_Strict):
    """What is on the page, and what the lesson says about it."""

    text: Text
    state: str = ""
    watch: list[str] | None = None
    cover: list[Cover] | None = None
    figure: Literal["z"] | None = None
    table: Annotated[list[Annotated[list[Text], Field(min_length=1)]], Field(min_length=2)] | None = None


class Question(_Strict):
    text: Text
    choices: Annotated[list[Text], Field(min_length=2)]
    right: int
    answer: Scene


class Step(Scene):
    question: Question | None = None


class Lesson(_Strict):
    format: Literal[1]
    title: Text
    summary: Text | None = None
    state: str = ""
    runs: dict[str, str] | None = None
    steps: Annotated[list[Any], Field(min_length=1)]


def read_lesson(path: LessonPath) -> dict[str, Any]:
    """The lesson as the page takes it, named after its file. A mistake raises `InputError`."""
    file = Path(path)
    with _blaming(file.name):
        lesson = Lesson.model_validate(_read_json(file))
        runs = {name: layered(lesson.state, state) for name, state in (lesson.runs or {}).items()}
    steps = []
    for number, given in enumerate(lesson.steps, 1):
        with _blaming(f"{file.name}, step {number}"):
            steps.append(_read_step(Step.model_validate(given), lesson.state, runs))
    heading = lesson.model_dump(include={"format", "title", "summary"}, exclude_none=True)
    return {"name": file.stem, **heading, "steps": steps}


def read_lessons(paths: Iterable[LessonPath]) -> list[dict[str, Any]]:
    """Several lessons, which links must be able to tell apart."""
    lessons = [read_lesson(path) for path in paths]
    names = [lesson["name"] for lesson in lessons]
    for name in names:
        if names.count(name) > 1:
            raise _mistake(name, "Two lesson files have this name. Rename one.")
    return lessons


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except json.JSONDecodeError as error:
        raise ValueError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except UnicodeError:
        raise ValueError("The file is not UTF-8 text. Save it as that.") from None


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (InputError, ValidationError) as error:
        raise _mistake(place, detail(error)[0]["msg"]) from None
    except ValueError as error:
        raise _mistake(place, str(error)) from None


def _mistake(place: str, reason: str) -> InputError:
    return InputError("bad_lesson", f"{place}: {reason}", place=place, reason=reason)


def _read_step(step: Step, beneath: str, runs: dict[str, str]) -> dict[str, Any]:
    moment = Moment(layered(beneath, step.state))
    scene = _read_scene(step, moment, runs)
    if not (question := step.question):
        return scene
    if not 1 <= question.right <= len(question.choices):
        raise ValueError(f"right must be the number of a choice, from 1 to {len(question.choices)}.")
    revealed = Moment(layered(moment.link, question.answer.state))
    # A question is about what comes next, so its numbers are those of its answer's run.
    numbers = Numbers(revealed.link, runs)
    scene["question"] = {
        "text": numbers.fill(question.text),
        "choices": [numbers.fill(choice) for choice in question.choices],
        "right": question.right,
        "answer": _read_scene(question.answer, revealed, runs),
    }
    return scene


def _read_scene(scene: Scene, moment: Moment, runs: dict[str, str]) -> dict[str, Any]:
    for target in scene.watch or ():
        _check_watched(target, scene, moment)
    if scene.figure:
        moment.check_has_z_curve()
    numbers = Numbers(moment.link, runs)
    filled: dict[str, Any] = {"state": moment.link, "text": numbers.fill(scene.text)}
    if scene.table:
        if len({len(row) for row in scene.table}) > 1:
            raise ValueError("Every row of the table must have as many cells as the first.")
        filled["table"] = [[numbers.fill(cell) for cell in row] for row in scene.table]
    return scene.model_dump(include={"watch", "cover", "figure"}, exclude_none=True) | filled


def _check_watched(target: str, scene: Scene, moment: Moment) -> None:
    match = _WATCHED.fullmatch(target)
    if not match:
        parts = _WATCHED.pattern.split("|")[:-1]
        raise ValueError(f'Cannot watch "{target}". Use "point 3", or one of {", ".join(parts)}.')
    if match[1]:
        moment.check_point(int(match[1]))
    if target == "figure" and not scene.figure:
        raise ValueError('There is no figure to watch. Add "figure": "z".')
    if target == "story" and not moment.point:
        raise ValueError("There is no story to watch. Add point= to the state.")
