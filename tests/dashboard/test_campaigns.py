"""What follows a campaign that is renamed, merged or deleted."""

import pytest

from auditors.settings import Settings
from tests.dashboard.cards import add_scripts, shown
from tests.scripted_calls import BALD


@pytest.fixture(autouse=True)
def campaigns(store):
    for name in ("East", "North", "South"):
        add_scripts(store, name, **{name: BALD})


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def pick(app, name):
    return (
        app.segmented_control(key="tab").set_value("Campaigns").run().selectbox("campaign_to_change").select(name).run()
    )


def rename(app, new):
    app.text_input(key="new_campaign_name").set_value(new)
    return press(app, "Rename")


def choose_profile(visit, campaign):
    app = visit("settings", tab="Weight profiles").selectbox("profile_campaign").select(campaign).run()
    return press(app.selectbox[1].select("tutoring").run(), "Use this profile")


@pytest.mark.parametrize("typo", [" Wset ", "West 4155550134"])
def test_mending_a_typo_renames_the_same_campaign(visit, store, typo):
    rename(rename(pick(visit("settings"), "South"), typo), "West")
    assert store.campaigns() == {"East": 1, "North": 1, "West": 1}


def test_the_picker_is_left_empty_when_a_colleague_renames_its_campaign(visit, store):
    app = pick(visit("settings"), "South")
    store.rename_campaign("South", "West")
    assert rename(app, "Sud").selectbox("campaign_to_change").value is None
    assert store.campaigns() == {"East": 1, "North": 1, "West": 1}


@pytest.mark.parametrize("by_colleague", [False, True])
def test_an_unsaved_profile_choice_follows_a_rename(visit, store, by_colleague):
    app = choose_profile(visit, "South")
    rename(rename(pick(visit("settings") if by_colleague else app, "South"), "Wset"), "West")
    press(app, "Save and regrade")
    assert store.settings().campaign_profiles == {"West": "tutoring"}


def test_an_unsaved_reset_follows_a_rename(visit, store):
    store.save_settings(Settings(campaign_profiles={"South": "tutoring"}))
    app = rename(pick(press(visit("settings", tab="Weight profiles"), "Reset"), "South"), "West")
    assert "“South” is now “West”" in shown(app)
    press(app, "Save and regrade")
    assert store.settings() == Settings()


def test_a_merged_campaign_takes_its_unsaved_profile_nowhere(visit, store):
    app = pick(choose_profile(visit, "South"), "South")
    press(press(app.selectbox[1].select("North").run(), "Merge"), "Merge the campaigns")
    assert app.selectbox("campaign_to_change").value == "North"
    press(app, "Save and regrade")
    assert store.settings() == Settings()


def test_a_deleted_campaign_leaves_no_profile_and_no_other_campaign_picked(visit, store):
    app = press(press(pick(choose_profile(visit, "South"), "South"), "Delete this campaign"), "Delete for good")
    assert app.selectbox("campaign_to_change").value is None
    press(app, "Save and regrade")
    assert store.settings() == Settings()
