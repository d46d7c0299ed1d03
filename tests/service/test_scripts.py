"""Scripts as they are served."""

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
