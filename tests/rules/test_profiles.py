import math
import pickle

import pytest

from auditors.errors import SettingsError
from auditors.rules.profiles import SHIPPED, Profile
from auditors.settings import Settings


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_profile_is_described_survives_saving_and_spares_a_plain_turn(name):
    profile = SHIPPED[name]
    assert ("starting point" in profile.description) == (name not in ("default", "stanford"))
    assert profile.flag_under < profile.neutral
    settings = Settings(profiles={"own": profile})
    assert Settings.from_toml(settings.to_toml()) == pickle.loads(pickle.dumps(settings)) == settings


def test_the_signed_scale_moves_the_score_the_neutral_line_and_the_threshold():
    signed = Profile(scale="signed")
    assert (signed.score(2, 0, 0, 0.3), signed.neutral, signed.flag_under) == (0.226, -0.462, -0.6)


def test_min_max_is_linear_between_fixed_bounds():
    profile = Profile(normaliser="min-max", bounds=(0, 1.4))
    assert [profile.score(hedges, 0, 1e-9, 0) for hedges in (0, 1, 2, 9)] == [0, 0.25, 0.5, 1]


def test_a_huge_count_does_not_overflow():
    assert (Profile().score(0, 0, 1e6, 0), Profile().score(1e6, 0, 0, 0)) == (0, 1)


def test_the_baseline_stays_within_the_range_of_context():
    assert Profile(power_distance=-0.8, cultural_norm=-0.8).baseline == -1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hedges": 1.2}, "hedges must be a number from 0 to 1, not 1.2"),
        ({"context": math.nan}, "context must be"),
        ({"midpoint": math.inf}, "midpoint must be"),
        ({"steepness": 0}, "steepness must be"),
        ({"power_distance": "high"}, "power_distance must be"),
        ({"threshold": -0.5}, "threshold on the unit scale"),
        ({"scale": "percent"}, "'unit' or 'signed'"),
        ({"bounds": (1, 1)}, "the lower one first"),
        ({"bounds": (0, math.nan)}, "bound must be"),
        ({"strengths": {"weight.formality.thank": 1}}, "nearest are: weight.formality.thanks"),
        ({"strengths": {"weight.formality.thanks": -1}}, "from 0 to 10"),
    ],
)
def test_a_bad_figure_is_named(fields, message):
    with pytest.raises(SettingsError, match=message):
        Profile(**fields)


@pytest.mark.parametrize("line", ["hedges = nan", "hedge = 0.3", "hedges = 'much'"])
def test_a_bad_figure_in_a_file_is_named(line):
    with pytest.raises(SettingsError, match="hedge"):
        Settings.from_toml(f"[profiles.own]\n{line}")
