"""What a page needs of a script, from a parse of it."""

import re

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_COMMENTS_AND_TEXT = Query(_JAVASCRIPT, "[(comment) (string) (template_string) (regex)] @found")
_IMPORTS = Query(_JAVASCRIPT, "(_ source: (string (string_fragment) @found))")


def _find(query: Query, script: bytes) -> list[Node]:
    nodes = QueryCursor(query).captures(Parser(_JAVASCRIPT).parse(script).root_node).get("found", [])
    return sorted(nodes, key=lambda node: node.start_byte)


def lightened(script: bytes) -> bytes:
    """Without comments and spare spaces, which would be a third of the first picture's weight."""
    pieces: list[bytes] = []
    code, reached = b"", 0
    for node in _find(_COMMENTS_AND_TEXT, script):
        if node.start_byte < reached:
            continue  # It lies inside a template string.
        code, reached = code + script[reached : node.start_byte], node.end_byte
        if node.type != "comment":
            pieces += _squeezed(code), script[node.start_byte : reached]
            code = b""
    return b"".join([*pieces, _squeezed(code + script[reached:])])


def _squeezed(code: bytes) -> bytes:
    """Code that holds no text. Biome ends every statement with a semicolon, so no line break matters."""
    code = re.sub(rb"\s*([][(){},;:=?&|<>*!])\s*|\s+", lambda found: found[1] or b" ", code)
    # Beside a name or a bracket these signs cannot join another, as two pluses would.
    code = re.sub(rb"(?<=[\w)\]]) ([-+/]) (?=[\w(])", rb"\1", code)
    return re.sub(rb",(?=[)}])|(?<=[\w\]}]);(?=})", b"", code)


def static_imports(script: bytes) -> list[str]:
    return [script[node.start_byte : node.end_byte].decode() for node in _find(_IMPORTS, script)]
