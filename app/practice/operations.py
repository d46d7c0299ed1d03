"""The practice operations: a request in, plain values out."""

from adaboost import InputError

from ..core.requests import TrainRequest
from ..core.responses import ExportResponse
from ..links.views import as_shown
from .checking import follow
from .codes import work_on, works_in, write_code
from .describing import describe_key, describe_problem, describe_round, stumps_on_offer
from .problem import Problem, own_problem, seeded_problem
from .schemas import CheckRequest, CheckResponse, KeysRequest, KeysResponse, ProblemStatement, SheetsRequest


def get_problem(seed: str) -> ProblemStatement:
    """The problem of a seed, which is any short text. It is the same in every release."""
    return describe_problem(seeded_problem(seed))


def check(request: CheckRequest) -> CheckResponse:
    """Check a student's answers so far, and name the first wrong cell."""
    [problem] = _problems([] if request.seed is None else [request.seed], request.problem)
    if request.code is not None and request.answers:
        raise InputError("answers_and_code", "Give either answers or a code, not both.", ("code",))
    answers = request.answers if request.code is None else work_on(problem, works_in(request.code)).answers
    progress = follow(problem, answers)
    current = progress.round
    rows = current.worksheet["rows"] if current else []
    return {
        "problem": describe_problem(problem),
        "done": current is None,
        "round": current.round if current else None,
        "cell": progress.cell,
        "wrong": progress.wrong,
        "weights": [row["weight"] for row in rows],
        "weight_fractions": [row["weight_fraction"] for row in rows],
        "stumps": stumps_on_offer(current) if current else [],
        "finished": [describe_round(round) for round in progress.finished],
        "picks": progress.picks,
        "train": problem.request(progress.picks) if progress.picks else None,
        "answers": [entries.model_dump(exclude_none=True) for entries in answers],
        "code": write_code(problem, answers),
    }


def keys(request: KeysRequest) -> KeysResponse:
    """Each seed's problem and worked answer. This is practice, not an exam: anyone can ask."""
    return {"keys": [describe_key(problem) for problem in _problems(request.seeds, request.problem)]}


def sheets(request: SheetsRequest) -> ExportResponse:
    """The problems or their keys as printable HTML or LaTeX, a page for each."""
    from .sheets import write_sheets

    own = request.problem and as_shown(request.problem, {"lang": request.lang})
    return write_sheets(keys(request.model_copy(update={"problem": own}))["keys"], request)


def _problems(seeds: list[str], own: TrainRequest | None) -> list[Problem]:
    if bool(seeds) == (own is not None):
        raise InputError("seed_or_problem", "Give either a seed or a problem of your own, and only one.")
    return [own_problem(own)] if own else [seeded_problem(seed) for seed in seeds]
