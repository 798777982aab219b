"""The shape of the files in `pieces`, which hold all the speech that calls are composed from."""

from pathlib import Path

import msgspec

_PIECES = Path(__file__).parent / "pieces"


class Piece(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Step(Piece, frozen=True):
    """One thing that the agent asks for, in each manner of asking, and what the callee says to it."""

    action: str
    orders: list[str]
    replies: list[str]
    question: str | None = None
    need: str | None = None
    detours: list[list[str]] = []


class Topic(Piece, frozen=True):
    purpose: list[str]
    reactions: list[str]
    steps: list[str]
    wrap_up: list[str]
    outcome: str
    summary: str


class Complaint(Piece, frozen=True):
    """A complaint, with the parts from which an answer to it can be built."""

    says: list[str]
    miss: str
    cause: str
    repair: str
    prevention: str


class Remark(Piece, frozen=True):
    """Something that may or may not be a complaint."""

    says: str
    reply: str


class Answer(Piece, frozen=True):
    says: list[str]
    heard: list[str]
    hangs_up: list[str] = []
    mends: bool = False


class Agent(Piece, frozen=True):
    name: str
    bluntness: float = 1.0  # multiplies the prompt's order rate
    condescension: float = 0.0  # share of calls
    team: str | None = None


class Prompt(Piece, frozen=True):
    version: str
    from_week: int
    order_rate: float  # share of steps put as a bare order
    deference: float  # share of the other steps put very politely
    answers: dict[str, int]  # how often a complaint gets each kind of answer


class Incident(Piece, frozen=True):
    """Something rare, which is staged in some calls and not left to chance."""

    calls: list[int]  # their numbers in the campaign
    lines: list[str]  # after the greeting, by turns, starting with the agent
    outcome: str
    agent: str | None = None


class Campaign(Piece, frozen=True):
    name: str
    company: str
    calls: int
    complaint_rate: float
    agents: list[Agent]
    voicemail: str
    prompts: list[Prompt]
    topics: list[Topic]
    steps: dict[str, Step]
    complaints: list[Complaint]
    remarks: list[Remark]
    incidents: list[Incident] = []
    slots: dict[str, str] = {}


class Common(Piece, frozen=True):
    women: str
    men: str
    surnames: str
    slots: dict[str, str]
    lines: dict[str, list[str]]
    answers: dict[str, Answer]
    steps: dict[str, Step]
    ungraded: dict[str, list[str]]


def load_common() -> Common:
    """The speech that every campaign draws on."""
    return msgspec.toml.decode((_PIECES / "common.toml").read_bytes(), type=Common)


def load_campaigns() -> dict[str, Campaign]:
    """Each campaign, by the name of its folder."""
    paths = sorted(path for path in _PIECES.glob("*.toml") if path.stem != "common")
    return {path.stem: msgspec.toml.decode(path.read_bytes(), type=Campaign) for path in paths}
