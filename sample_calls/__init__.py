"""Invented calls to try the product on. No person, company or conversation in them is real."""

from pathlib import Path

CAMPAIGNS = Path(__file__).parent / "campaigns"
SINGLE_CALLS = Path(__file__).parent / "single_calls"
SETTINGS = Path(__file__).parent / "settings.toml"


def campaign_folders() -> list[Path]:
    """One folder for each sample campaign."""
    return sorted(path for path in CAMPAIGNS.iterdir() if path.is_dir())


def single_files() -> list[Path]:
    """Calls that are in no sample campaign, one to a file, to upload."""
    return sorted(SINGLE_CALLS.glob("[!.]*"))
