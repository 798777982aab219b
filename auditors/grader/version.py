"""Which rules and settings a grade was made under."""

from hashlib import blake2b

import msgspec
from msgspec.structs import asdict

from auditors.settings import Settings

# Raise it whenever a grade, a mask or the grouping of findings changes: stored calls are then regraded.
# tests/grader/test_snapshot.py fails on such a change until it is raised.
RULES_VERSION = 4


def rules_version(settings: Settings, campaign: str | None) -> str:
    """RULES_VERSION, then a digest of the settings that decide this campaign's grades, as in "1-9f3c0a52be71".

    It leaves out what holds for other campaigns only, and the campaign's own name, so that neither a change to one
    campaign nor a new name means grading a whole store again.
    """
    checks = [
        (check.name, check.kind, sorted(check.phrases), check.within_turns) for check in settings.checks_for(campaign)
    ]
    deciding = (
        settings.phrases_for(campaign),
        checks,
        asdict(settings.profile_for(campaign)),
        settings.mask_callee_name,
    )
    return f"{RULES_VERSION}-{blake2b(msgspec.json.encode(deciding, order='sorted'), digest_size=6).hexdigest()}"
