"""What a team may change about grading: its own phrases, its weight profiles and what is masked."""

import difflib
from os import PathLike
from pathlib import Path
from typing import Self

import msgspec

from auditors.errors import SettingsError
from auditors.rules import RULES
from auditors.rules.profiles import SHIPPED, Profile
from auditors.text.masking import mask_name
from auditors.text.patterns import literal

LONGEST_PHRASE = 200


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    profile: str = "default"
    add: dict[str, list[str]] = {}  # by rule id: phrases that also fire it
    silence: dict[str, list[str]] = {}  # by rule id: phrases in which it does not fire
    campaign_profiles: dict[str, str] = {}
    profiles: dict[str, Profile] = {}  # the team's own, beside the shipped ones
    mask_callee_name: bool = False

    def __post_init__(self) -> None:
        # A campaign goes by its masked name, here as on its cards. Of two that mask alike, the first decides.
        masked: dict[str, str] = {}
        for campaign, name in self.campaign_profiles.items():
            masked.setdefault(mask_name(campaign), name)
        msgspec.structs.force_setattr(self, "campaign_profiles", masked)
        for rule, phrases in (*self.add.items(), *self.silence.items()):
            if rule not in RULES:
                nearest = ", ".join(difflib.get_close_matches(rule, RULES, cutoff=0.3))
                raise SettingsError(f"There is no rule {rule!r}. The nearest are: {nearest or 'none'}.")
            if any(len(phrase) > LONGEST_PHRASE or not literal(phrase) for phrase in phrases):
                raise SettingsError(f"Each phrase for {rule} needs a word, and at most {LONGEST_PHRASE} characters.")
        for name in (self.profile, *self.campaign_profiles.values()):
            if name not in self.profiles and name not in SHIPPED:
                known = ", ".join({**SHIPPED, **self.profiles})
                raise SettingsError(f"There is no weight profile {name!r}. Choose one of: {known}.")

    def profile_name_for(self, campaign: str | None) -> str:
        return self.campaign_profiles.get(mask_name(campaign or ""), self.profile)

    def profile_for(self, campaign: str | None) -> Profile:
        name = self.profile_name_for(campaign)
        return self.profiles.get(name) or SHIPPED[name]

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
