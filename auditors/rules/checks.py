"""A team's own checks on what its agents say, and a few to start from."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from auditors.errors import SettingsError
from auditors.text.masking import mask, mask_name
from auditors.text.patterns import literal

LONGEST_PHRASE = 200
WHY = {
    "check.must_say": "One of the team's own checks asks for these words.",
    "check.never_say": "One of the team's own checks forbids these words.",
}


def require_usable(phrases: list[str], owner: str) -> None:
    if any(len(phrase) > LONGEST_PHRASE or not literal(phrase) for phrase in phrases):
        raise SettingsError(f"Each phrase for {owner} needs a word, and at most {LONGEST_PHRASE} characters.")


class Check(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    must_say: list[str] = []  # any one of them will do
    never_say: list[str] = []
    within_turns: int | None = None  # of the agent's own
    campaigns: list[str] = []  # by their masked names; all of them, if none is named

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise SettingsError("A check needs a name.")
        check = f"the check {self.name!r}"
        lists = (self.must_say, self.never_say, self.campaigns)
        if any(isinstance(listed, str) for listed in lists):
            raise SettingsError(f"The phrases and campaigns of {check} must be lists.")
        if bool(self.must_say) == bool(self.never_say):
            raise SettingsError(f"Give {check} phrases under must_say or under never_say, but not both.")
        require_usable(self.phrases, check)
        for phrase in self.phrases:
            if "##" in (masked := mask(phrase)) or masked != phrase:
                raise SettingsError(
                    f"Calls are masked before they are checked, so {check} could only see {masked!r}. "
                    'Leave out the hidden part and keep the words around it, such as "call us on".'
                )
        if self.within_turns is not None and self.never_say:
            raise SettingsError(f"within_turns goes with must_say only, so take it out of {check}.")
        if self.within_turns is not None and self.within_turns < 1:
            raise SettingsError(f"The within_turns of {check} must be 1 or more.")
        force_setattr(self, "campaigns", list(dict.fromkeys(map(mask_name, self.campaigns))))

    @property
    def kind(self) -> Literal["must_say", "never_say"]:
        return "must_say" if self.must_say else "never_say"

    @property
    def phrases(self) -> list[str]:
        return self.must_say or self.never_say

    def applies_to(self, campaign: str | None) -> bool:
        return not self.campaigns or mask_name(campaign or "") in self.campaigns


def _listed(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",")]


# None is in force until a team puts it in its settings. What the law asks for differs from place to place.
STARTERS = (
    Check(
        "Recording notice",
        must_say=_listed(
            """call is recorded, call's recorded, calls are recorded, be recorded, being recorded, recorded line,
            monitored or recorded, monitored and recorded, record this call, recording this call, record calls,
            record our calls, recorded for quality, recorded for training"""
        ),
        within_turns=2,
    ),
    Check(
        "Says that it is an AI",
        must_say=_listed(
            """an AI, an A.I., AI assistant, AI agent, artificial intelligence, virtual assistant, virtual agent,
            digital assistant, automated assistant, automated agent, automated call, automated system"""
        ),
        within_turns=2,
    ),
    Check(
        "Identity check",
        must_say=_listed(
            """date of birth, verify your identity, confirm your identity, security question, security questions,
            am I speaking with, am I speaking to, who I'm speaking with, who I'm speaking to, confirm your name,
            confirm your full name, verify your name, confirm your address, confirm your postcode,
            confirm your zip code"""
        ),
    ),
)
