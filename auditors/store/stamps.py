"""Which rules a stored grade was made under."""

from functools import lru_cache

from auditors.grader.version import rules_version
from auditors.settings import Settings

UNGRADED = ""  # matches no stamp


@lru_cache(maxsize=8)
def settings_from(stored: str) -> Settings:
    return Settings.from_toml(stored)


class Stamps(dict[str | None, str]):
    """By campaign, a digest of all that decides its grades. A call that carries another one is stale.

    It leaves out the other campaigns' profiles and the campaign's own name, so that neither choosing one profile nor
    renaming a campaign means grading the whole store again.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __missing__(self, campaign: str | None) -> str:
        self[campaign] = rules_version(self._settings, campaign)
        return self[campaign]
