"""What a team may change: its own phrases, checks, weight profiles and targets, and what is masked."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import force_setattr, replace

from auditors.errors import SettingsError
from auditors.rules import RULES
from auditors.rules.checks import Check, require_usable
from auditors.rules.profiles import SHIPPED, Profile
from auditors.text.masking import mask_name

LONGEST_APOLOGY = 1000

# The measures that an agent can be held to.
TARGETED = ("bald", "unaddressed", "non_apology", "effective", "condescension", "abusive", "rude", "failed_check")


class Phrases(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    add: dict[str, list[str]] = {}  # by rule id: phrases that also fire it
    silence: dict[str, list[str]] = {}  # by rule id: phrases in which it does not fire


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    profile: str = "default"
    add: dict[str, list[str]] = {}  # as in `Phrases`, for every campaign
    silence: dict[str, list[str]] = {}
    campaign_profiles: dict[str, str] = {}
    profiles: dict[str, Profile] = {}  # the team's own, beside the shipped ones
    campaign_phrases: dict[str, Phrases] = {}  # on top of `add` and `silence`
    checks: list[Check] = []
    model_apology: str = ""  # what coaching offers in place of ours; it changes no grade
    mask_callee_name: bool = False
    targets: dict[str, float] = {}  # for some of TARGETED, a share from 0 to 1; they change no grade

    def __post_init__(self) -> None:
        self._mask_campaigns()
        for own in (Phrases(self.add, self.silence), *self.campaign_phrases.values()):
            for rule, phrases in (*own.add.items(), *own.silence.items()):
                if rule not in RULES:
                    nearest = ", ".join(difflib.get_close_matches(rule, RULES, cutoff=0.3))
                    raise SettingsError(f"There is no rule {rule!r}. The nearest are: {nearest or 'none'}.")
                require_usable(phrases, rule)
        for name, count in Counter(check.name for check in self.checks).items():
            if count > 1:
                raise SettingsError(f"There are {count} checks named {name!r}. Give each a name of its own.")
        if len(self.model_apology) > LONGEST_APOLOGY:
            raise SettingsError(f"The model apology may have at most {LONGEST_APOLOGY:,} characters.")
        for measure, target in self.targets.items():
            if measure not in TARGETED:
                raise SettingsError(f"There is no target {measure!r}. Choose among: {', '.join(TARGETED)}.")
            if not 0 <= target <= 1:
                raise SettingsError(f"The target for {measure!r} is a share from 0 to 1, such as 0.05 for 5%.")
        for name in (self.profile, *self.campaign_profiles.values()):
            if name not in self.profiles and name not in SHIPPED:
                known = ", ".join({**SHIPPED, **self.profiles})
                raise SettingsError(f"There is no weight profile {name!r}. Choose one of: {known}.")

    def _mask_campaigns(self) -> None:
        """A campaign goes by its masked name. Two that mask alike take the first's profile, and the phrases of both."""
        profiles: dict[str, str] = {}
        for campaign, profile in self.campaign_profiles.items():
            profiles.setdefault(mask_name(campaign), profile)
        phrases: dict[str, Phrases] = {}
        for campaign, own in self.campaign_phrases.items():
            name = mask_name(campaign)
            phrases[name] = _united([phrases[name], own]) if name in phrases else own
        force_setattr(self, "campaign_profiles", profiles)
        force_setattr(self, "campaign_phrases", phrases)

    def profile_name_for(self, campaign: str | None) -> str:
        return self.campaign_profiles.get(mask_name(campaign or ""), self.profile)

    def profile_for(self, campaign: str | None) -> Profile:
        name = self.profile_name_for(campaign)
        return self.profiles.get(name) or SHIPPED[name]

    def phrases_for(self, campaign: str | None) -> Phrases:
        own = self.campaign_phrases.get(mask_name(campaign or ""), Phrases())
        return _united([Phrases(self.add, self.silence), own])

    def checks_for(self, campaign: str | None) -> list[Check]:
        return [check for check in self.checks if check.applies_to(campaign)]

    def with_campaigns_moved(self, names: Sequence[str], into: str | None, *, keeps_profile: bool = False) -> Self:
        """The settings once some campaigns are renamed or merged `into` one, or are gone if that is None.

        Checks and phrases follow the calls, and a check whose last campaign is gone goes too. The profile is the
        first campaign's, unless `into` `keeps_profile`, as a campaign that already has calls does.
        """
        into = into and mask_name(into)
        names = [name for name in map(mask_name, names) if name != into]
        profiles = {name: profile for name, profile in self.campaign_profiles.items() if name not in names}
        phrases = {name: own for name, own in self.campaign_phrases.items() if name not in names}
        if into is not None and names:
            if names[0] in self.campaign_profiles and not keeps_profile:
                profiles[into] = self.campaign_profiles[names[0]]
            if owned := [self.campaign_phrases[name] for name in (into, *names) if name in self.campaign_phrases]:
                phrases[into] = _united(owned)
        checks = []
        for check in self.checks:
            moved = dict.fromkeys(into if name in names else name for name in check.campaigns)
            if (left := [name for name in moved if name is not None]) or not check.campaigns:
                checks.append(replace(check, campaigns=left))
        return replace(self, campaign_profiles=profiles, campaign_phrases=phrases, checks=checks)

    @classmethod
    def from_toml(cls, text: str | bytes) -> Self:
        try:
            return msgspec.toml.decode(text.decode("utf-8-sig") if isinstance(text, bytes) else text, type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise SettingsError(f"The settings cannot be read: {error}") from None

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Reads a TOML file, as `to_toml` writes it."""
        try:
            return cls.from_toml(Path(path).read_bytes())
        except OSError as error:
            raise SettingsError(f"{path}: {error.strerror}") from None

    def to_toml(self) -> str:
        return msgspec.toml.encode(self).decode()


def _united(parts: Sequence[Phrases]) -> Phrases:
    return Phrases(_by_rule(part.add for part in parts), _by_rule(part.silence for part in parts))


def _by_rule(lists: Iterable[dict[str, list[str]]]) -> dict[str, list[str]]:
    """Sorted, so that the same phrases are equal however they were listed."""
    united: dict[str, set[str]] = defaultdict(set)
    for listed in lists:
        for rule, phrases in listed.items():
            united[rule].update(phrases)
    return {rule: sorted(phrases) for rule, phrases in sorted(united.items()) if phrases}
