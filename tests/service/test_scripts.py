"""Scripts as they are served."""

from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Parser

from adaboost_playground.pages.scripts import lightened, static_imports


def test_only_comments_and_spare_spaces_go():
    a, b, c = '"/** x */"', "/\\/* = /", '`\n  // y ${f(`/** z */`, "//")}\n`'
    script = (
        f"/** Gone. */\nconst a = {a}, b = {b};\n// Gone too.\nif (a) {{\n  g(/* this */ 1 - -1, {c});\n}}\n"
    )
    assert lightened(script.encode()).decode() == f" const a={a},b={b};if(a){{g(1 - -1,{c});}}"


def test_signs_that_would_run_together_stay_apart():
    script = b"f(a + +b, a - -b, a + b, c++ + d, e / /x/.y, { g: [h, , ], }, () => { i = j; },);"
    assert lightened(script) == b"f(a + +b,a - -b,a+b,c++ + d,e / /x/.y,{g:[h,,]},()=>{i=j});"


def test_only_imports_that_run_at_once_are_found():
    script = b'import {\n a } from "one";\nexport { b } from "two";\nimport("three");\n// import "four";\n'
    assert static_imports(script) == ["one", "two"]


def shape(node):
    """A script's syntax tree, with the text of its leaves, but without comments and separators."""
    if not node.children and node.type != "program":
        return node.text
    return node.type, [shape(child) for child in node.children if child.type not in ("comment", ",", ";")]


def test_every_script_is_served_as_the_program_that_was_written():
    parser = Parser(Language(tree_sitter_javascript.language()))
    for path in (Path(__file__).parents[2] / "static").rglob("*.js"):
        written, served = (
            parser.parse(text).root_node for text in (path.read_bytes(), lightened(path.read_bytes()))
        )
        assert not written.has_error, path
        assert shape(served) == shape(written), path
