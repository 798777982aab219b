"""The card: everything that grading says about one call. All its text is masked."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from auditors.call import Call, Masked, Sides, Speaker, Turn

NotGraded = Literal["no_speech", "no_known_agent", "other_language"]
Form = Literal["imperative", "question", "statement"]
Grade = Literal["BALD", "SOFTENED", "DIRECT", "INSTRUCTION"]
Strategy = Literal[
    "modal", "please", "gratitude", "apologize", "hedge", "deference", "counterfactual", "indirect", "formal_address"
]
PolitenessVerdict = Literal["NO_AGENT_REQUESTS", "COURTEOUS", "MIXED", "BALD_REQUESTS_DETECTED"]
Component = Literal["ACKNOWLEDGMENT", "REPAIR", "EXPLANATION", "REGRET", "FORBEARANCE", "FORGIVENESS_REQUEST"]
Typology = Literal["empathic", "explanatory", "rote"]
ApologyVerdict = Literal["NO_GRIEVANCE", "EFFECTIVE_APOLOGY", "PARTIAL_APOLOGY", "NON_APOLOGY", "GRIEVANCE_UNADDRESSED"]
Action = Literal["continue", "reissue_proper_apology", "escalate_to_human"]
ConductVerdict = Literal["CIVIL", "RUDE", "ABUSIVE"]
MisconductKind = Literal["insult", "threat", "blame", "dismissal"]
SignalKind = Literal["do_not_call", "wants_human", "legal", "at_risk"]

POLITENESS_DISCLAIMER = (
    "Judges English wording only. It is no judgement of sincerity, of culture, of a person's character or of the "
    "agent's right to ask, and no grounds to act without a human look."
)
APOLOGY_DISCLAIMER = (
    "Judges English wording only. It is no judgement of sincerity or of culture, and no grounds to act without a "
    "human look. Where the company is not at fault, no apology may be right."
)
CONDUCT_DISCLAIMER = (
    "Judges English wording only. It is no judgement of a person's character, and no grounds to act without a human "
    "look. A signal can be missed: this is no safety net for people at risk."
)


class Value(Struct, frozen=True, gc=False):
    """Complete when it is made, and never changed. It is in no cycle, so the garbage collector need not track it."""


class CardTurn(Value, frozen=True):
    index: int
    speaker: Speaker
    text: str
    name: str | None = None
    at_seconds: float | None = None


class Mark(Value, frozen=True):
    """The words on which a rule fired: `card.turns[turn_index].text[start:end]`."""

    rule: str
    turn_index: int
    start: int
    end: int


class Request(Value, frozen=True):
    turn_index: int
    sentence: str
    form: Form
    strategies: Sequence[Strategy]
    grade: Grade
    rule: str
    start: int  # of the sentence, in its turn
    end: int
    marks: Sequence[Mark]  # the words that make it a request, then each strategy's


class Advisory(Value, frozen=True):
    turn_index: int
    term: str
    rule: str
    start: int
    end: int


class RequestCounts(Value, frozen=True):
    requests: int
    bald: int
    question_requests: int
    condescension_flags: int


class Politeness(Value, frozen=True):
    verdict: PolitenessVerdict
    counts: RequestCounts
    requests: Sequence[Request]
    advisories: Sequence[Advisory]
    next_step: str
    disclaimer: str = POLITENESS_DISCLAIMER


class Grievance(Value, frozen=True):
    """The sentence of a callee turn that complains most plainly."""

    turn_index: int
    sentence: str
    confident: bool  # a doubtful one enters no verdict
    rule: str
    start: int
    end: int
    marks: Sequence[Mark]  # the words that weighed most


class Episode(Value, frozen=True, kw_only=True):
    """The grievances voiced before the agent apologised, and the answer that they got."""

    grievance_turn_indexes: Sequence[int]
    verdict: ApologyVerdict
    apology_turn_index: int | None = None
    apology_evidence: str | None = None
    components_present: Sequence[Component] = []
    typology: Typology | None = None
    repair_without_apology: bool = False
    no_chance_to_reply: bool = False  # never counts against an agent
    marks: Sequence[Mark]  # the apology, any deflection, components and named feelings


class RecommendedAction(Value, frozen=True):
    action: Action
    guidance: str


class Apology(Value, frozen=True, kw_only=True):
    """The first grievance's grade, then every episode."""

    verdict: ApologyVerdict | None
    apology_assessment: Literal["assessed", "unclear"] = "assessed"
    reason: Literal["empty_transcript", "insufficient_signal"] | None = None
    grievance_turn_index: int | None = None
    grievances_total: int = 0
    grievance_evidence: str | None = None
    apology_detected: bool = False
    apology_evidence: str | None = None
    components_present: Sequence[Component] = []
    typology: Typology | None = None
    recommended_action: RecommendedAction
    episodes: Sequence[Episode] = []  # each by its first apology's window alone
    owned_episodes: Sequence[Episode] = []  # all of them again, if the agent owned a fault outside such a window
    possible_grievances: Sequence[int] = []
    grievances: Sequence[Grievance] = []  # confident and doubtful alike
    disclaimer: str = APOLOGY_DISCLAIMER

    @property
    def counted_episodes(self) -> Sequence[Episode]:
        """The episodes as rates, queues and advice take them. The first has the card's verdict."""
        return self.owned_episodes or self.episodes


class TurnWeight(Value, frozen=True):
    turn_index: int
    score: float
    hedges: float
    formality: float
    directives: float
    context: float
    flagged: bool  # under the profile's threshold
    marks: Sequence[Mark]


class Weight(Value, frozen=True):
    score: float | None  # the mean of the agent's turns
    turns: Sequence[TurnWeight]
    profile: str
    scale: Literal["unit", "signed"]  # [0, 1] or [-1, 1]
    neutral: float  # what a turn with no marker scores under this profile


class Passage(Value, frozen=True):
    """A sentence, and the words in it on which a rule fired."""

    turn_index: int
    sentence: str
    rule: str
    start: int  # of the sentence, in its turn
    end: int
    marks: Sequence[Mark]


class Misconduct(Passage, frozen=True):
    kind: MisconductKind


class Signal(Passage, frozen=True):
    """What the callee said that someone must act on. It never counts against the agent."""

    kind: SignalKind


class CheckResult(Value, frozen=True):
    """How the call did on one of the team's own checks."""

    name: str
    passed: bool
    kind: Literal["must_say", "never_say"]
    evidence: Sequence[Passage] = []  # where the agent first said what it must, or each time it said what it must not


class Conduct(Value, frozen=True):
    verdict: ConductVerdict | None  # None if the call is not graded
    kinds: Sequence[MisconductKind] = []  # each once
    signal_kinds: Sequence[SignalKind] = []  # also where no agent is known to speak, as in a message left for us
    findings: Sequence[Misconduct] = []
    signals: Sequence[Signal] = []
    checks: Sequence[CheckResult] = []  # those that apply to the call's campaign
    disclaimer: str = CONDUCT_DISCLAIMER

    @property
    def forbidden(self) -> list[Passage]:
        """What the agent should never have said: misconduct, then whatever failed a `never_say` check."""
        return [*self.findings, *(said for check in self.checks if not check.passed for said in check.evidence)]

    @property
    def needs_a_person(self) -> bool:
        """Whether the call must not be told to proceed, whatever the other auditors found."""
        return bool(
            self.findings
            or any(kind != "wants_human" for kind in self.signal_kinds)
            or not all(check.passed for check in self.checks)
        )


class Card(Value, frozen=True):
    call_id: str
    campaign: str | None
    started_at: datetime | None
    agent: str | None
    version: str | None
    duration_seconds: float | None
    outcome: str | None
    source: str
    post_summary: str | None
    fields: Mapping[str, str]
    recording_url: str | None  # leads to audio that is not masked
    sides: Sides
    not_graded: NotGraded | None
    rules_version: str
    turns: Sequence[CardTurn]
    masked: Sequence[Masked]
    politeness: Politeness
    apology: Apology
    weight: Weight
    conduct: Conduct

    def as_call(self) -> Call:
        """The masked call, which grades to this same card under the same rules."""
        return Call(
            tuple(Turn(turn.speaker, turn.text, turn.name, turn.at_seconds) for turn in self.turns),
            call_id=self.call_id,
            source=self.source,
            campaign=self.campaign,
            started_at=self.started_at,
            agent=self.agent,
            version=self.version,
            duration_seconds=self.duration_seconds,
            outcome=self.outcome,
            post_summary=self.post_summary,
            fields=self.fields,
            recording_url=self.recording_url,
            sides=self.sides,
            from_card=True,
            masked=tuple(self.masked),
        )
