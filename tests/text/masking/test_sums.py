"""A currency beside a long number does not make a sum of any part of it."""

import re

import pytest

from auditors.text.masking import mask

NUMBERS = [
    *(between.join(["555", "234", "4477"]) for between in ("-", " ", ".", "/", ", ")),
    *("555-010-4477", "(555) 010-4477", "1-555-010-4477", "555 010-4477", "555-4477", "07700 900120", "98765 43210"),
    *("06.12.34.56.78", "4012 8888 9753 1881", "4012-8888-9753-1881", "078-05-1120"),
]


@pytest.mark.parametrize("wording", ["It is $ {}", "It is £{}.", "Rs {}", "USD {}", "{} dollars", "{} $", "{} minutes"])
def test_no_group_of_a_long_number_is_kept(wording):
    kept = {number: re.sub(r"\D", "", mask(wording.format(number))) for number in NUMBERS}
    assert kept == {number: number[-2:] for number in NUMBERS}


@pytest.mark.parametrize(
    "said",
    [
        *("$1000-2000", "$1,200-1,500", "$1250-1475", "$100-149.99", "$199.99-249.99", "$1000, 2000"),
        *("$12345.67", "€1.250.000", "€ 1 250 000", "$1234567", "$250 2026-03-01", "$1250 10:30", "$1525 120 days"),
        *("$350 1200 dollars", "order 4821 250 dollars", "$125, 175, 225"),
    ],
)
def test_sums_beside_other_figures_stay(said):
    assert mask(said) == said


@pytest.mark.parametrize("wording", ["$45 {}", "$64.20 {}", "$1,200, {}", "{} 20 dollars"])
def test_a_sum_stays_beside_a_whole_number(wording):
    assert mask(wording.format("555 010 4477")) == wording.format("##########77")
