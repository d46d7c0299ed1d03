"""The commands in the manual run, and give what it shows."""

import json
import re
from pathlib import Path

import pytest
from serving import shell

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "script", blocks("api.md", "sh") + blocks("cli.md", "sh"), ids=lambda script: script[:45]
)
def test_each_command_succeeds(server, script):
    assert shell(script.replace("http://127.0.0.1:8000", server))


def test_the_table_is_what_the_command_prints():
    command, table = blocks("cli.md", "console")[0].split("\n", 1)
    assert shell(command.removeprefix("$ ")) == table


def test_the_answer_and_the_refusal_are_the_servers(api, five_points):
    answer, refusal = map(json.loads, blocks("api.md", "json"))
    real = api.post("/train", json=five_points).json(parse_float=lambda text: round(float(text), 3))
    assert answer == {**real, "rounds": real["rounds"][:1]}
    assert refusal == api.post("/train", json={"points": [[0, 1], [2]], "labels": [0, 1]}).json()
