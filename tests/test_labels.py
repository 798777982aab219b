from typing import get_args

import pytest

from auditors import call, card, labels


@pytest.mark.parametrize(
    ("table", "names"),
    [
        (labels.POLITENESS, card.PolitenessVerdict),
        (labels.APOLOGY, card.ApologyVerdict),
        (labels.CONDUCT, card.ConductVerdict),
        (labels.MISCONDUCT, card.MisconductKind),
        (labels.SIGNALS, card.SignalKind),
        (labels.STRATEGIES, card.Strategy),
        (labels.FORMS, card.Form),
        (labels.GRADES, card.Grade),
        (labels.COMPONENTS, card.Component),
        (labels.TYPOLOGIES, card.Typology),
        (labels.ACTIONS, card.Action),
        (labels.NOT_GRADED, card.NotGraded),
        (labels.SIDES, call.Sides),
    ],
)
def test_every_name_on_a_card_has_its_own_words(table, names):
    assert set(table) == set(get_args(names))
    assert [labels.LABELS[name] for name in table] == list(table.values())


@pytest.mark.parametrize(
    "table",
    [
        labels.POLITENESS,
        labels.APOLOGY | labels.NO_APOLOGY_VERDICT,
        labels.TYPOLOGIES,
        labels.CONDUCT,
        labels.MISCONDUCT,
        labels.SIGNALS,
    ],
)
def test_what_shares_a_chart_differs_by_more_than_colour(table):
    assert len({label.symbol for label in table.values()}) == len(table)


def test_every_masked_kind_has_its_own_words():
    assert set(labels.MASKED_KINDS) == set(get_args(call.MaskedKind))
