"""Which rules a stored grade was made under."""

from functools import lru_cache

from auditors.errors import StoreError
from auditors.grader import version
from auditors.settings import Settings
from auditors.store.database import State, Write

UNGRADED = ""  # matches no stamp


@lru_cache(maxsize=8)
def settings_from(stored: str) -> Settings:
    return Settings.from_toml(stored)


def refuse_newer_rules(state: State) -> None:
    """Older rules would bring back mistakes, and may mask less."""
    if state.rules_version > version.RULES_VERSION:
        raise StoreError(
            f"A newer release has graded calls in this store (rules version {state.rules_version}; this one has "
            f"{version.RULES_VERSION}). They were left as they are: upgrade to import, regrade or change settings."
        )


def claim_rules(write: Write) -> None:
    """Comes before any grade is stored."""
    refuse_newer_rules(write.state)
    if write.state.rules_version < version.RULES_VERSION:
        write.set_state(rules_version=version.RULES_VERSION)
