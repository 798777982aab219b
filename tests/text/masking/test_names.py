import pytest

from auditors.grader import grader_for
from auditors.settings import Settings
from auditors.text.masking import mask_field, mask_name
from tests.grader.speech import call_of


@pytest.mark.parametrize(
    ("name", "masked"),
    [
        ("+15550104477", "##########77"),
        ("call_+15550104477.json#1", "call_##########77.json#1"),
        ("call_555-010-4477.txt", "call_##########77.txt"),
        ("07700 900123.txt", "##########23.txt"),
        ("3035550172", "########72"),
        ("13035550172", "#########72"),
        ("call_3035550172_20261220.txt", "call_########72_20261220.txt"),
        ("2026-12-20-303-555-0172-out", "2026-12-20-##########72-out"),
        ("tel3035550172", "tel########72"),
        ("447700900123", "##########23"),
        ("in-919876501234", "in-##########34"),
        ("98765 01234", "#########34"),
        ("0491570156.vtt", "########56.vtt"),
        ("Leads for jo@example.com", "Leads for ##############"),
        ("jo%40example.com", "################"),
    ],
)
def test_a_phone_number_or_an_address_is_hidden(name, masked):
    assert mask_name(name) == masked
    assert mask_name(masked) == masked


@pytest.mark.parametrize(
    "name",
    [
        "call-2026-08-20",
        "Wave 20260820",
        "1734567890",
        "1734567890123",
        "20261220093015",
        "20261220_093015.txt",
        "2026-12-20 09.30.15",
        "0000012345",
        "INV2024000123",
        "CA3035550172fe9a",
        "6f1c2a90-1234-5678-9012-447700900123",
    ],
)
def test_ids_and_timestamps_stay(name):
    assert mask_name(name) == name


@pytest.mark.parametrize(
    ("header", "value", "masked"),
    [
        ("DOB", "2016-05-04", "##########"),
        ("customerPostCode", "2830", "####"),
        ("billing_zip", "60614", "#####"),
        ("Phone", "555 0104", "######04"),
        ("Address line 1", "The Old Mill", "############"),
        ("Team", "North 12", "North 12"),
        ("Order number", "88213", "88213"),
        ("Notes", "PIN is 4821", "PIN is ####"),
    ],
)
def test_a_header_says_what_its_field_holds(header, value, masked):
    assert mask_field(header, value) == masked


@pytest.mark.parametrize("key", ["Line +13035550172", "Line ##########72"])
def test_a_campaign_keeps_its_profile_under_its_masked_name(key):
    settings = Settings(campaign_profiles={key: "healthcare"})
    card = grader_for(settings).grade(call_of("a:Hello.", campaign="Line +13035550172"))
    assert (card.campaign, card.weight.profile) == ("Line ##########72", "healthcare")
    assert grader_for(settings).grade(card.as_call()) == card
    assert "555" not in settings.to_toml()


def test_of_two_campaigns_that_mask_alike_the_first_decides():
    settings = Settings(campaign_profiles={"+13035550172": "healthcare", "+12125550172": "tutoring"})
    assert settings.campaign_profiles == {"##########72": "healthcare"}
