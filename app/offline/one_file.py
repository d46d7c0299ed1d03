"""One HTML file that replays a run with no network: the player, followed by a recording."""

import base64
from functools import cache

from ..pages import assets, markup
from .recording import RecordRequest, packed, record

# The player trains nothing, so it has no use for these folders of static/.
_UNUSED = ("lessons/", *(f"js/features/{name}/" for name in ("draw", "import", "lessons", "practice")))


def one_file(link: str) -> tuple[str, list[str]]:
    """The file's text, and the views that were too large to record."""
    recording = record(RecordRequest(link=link))
    return player() + recording["html"], recording["left_out"]


@cache
def player() -> str:
    """The page with every file inside it. Its body is left open, which HTML allows, for a recording."""
    imports = {
        prefix + path.removeprefix(folder): _inline(path)
        for prefix, folder in markup.FOLDERS.items()
        for path in assets.own_files()
        if path.startswith(folder) and not path.startswith(_UNUSED)
    }
    page = markup.render({"backend": "recording"}, _inline, imports)
    return page.html + "\n" + packed("plotly", assets.read(assets.PLOTLY))


def _inline(path: str) -> str:
    return (
        f"data:{assets.media_type(path)};charset=utf-8;base64,{base64.b64encode(assets.read(path)).decode()}"
    )
