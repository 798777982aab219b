from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from auditors.call import Call, Turn
from auditors.rules.checks import STARTERS, Check
from auditors.settings import Phrases, Settings
from dashboard.components import stores
from dashboard.components.rule_names import rule_text
from tests.dashboard.cards import shown


@pytest.fixture
def stocked(store):
    for call_id, campaign, day, said in [
        ("a", "North", 1, "The zeppelin is wonky."),
        ("b", "North", 10, "That suits me."),
        ("c", "South", 20, "That suits me too."),
        ("+15550104477", "South", None, "Yes."),
    ]:
        turns = (Turn("agent", "Read me your postcode."), Turn("callee", said), Turn("agent", "Goodbye."))
        store.save(Call(turns, call_id, campaign=campaign, started_at=day and datetime(2026, 3, day, tzinfo=UTC)))
    return store


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def teach(app, rule, phrase, button="Count this phrase", campaigns=()):
    app.selectbox(key="phrase_rule").select(rule).run()
    app.text_input(key="phrase_text").set_value(phrase)
    app.multiselect(key="phrase_campaigns").set_value(list(campaigns))
    return press(app, button)


def write_check(app, name, phrases, kind="must_say", campaigns=(), within=None):
    app.segmented_control[1].set_value(kind).run()
    app.text_input[0].set_value(name)
    app.text_area[0].set_value(phrases)
    app.multiselect[0].set_value(list(campaigns))
    if within:
        app.number_input[0].set_value(within)
    return next(button for button in app.button if button.label.startswith("Preview th")).click().run()


def ids(store):
    return [card.call_id for card in store.cards()]


def says(app, words):
    return any(words in element.value for element in (*app.markdown, *app.text))


def test_every_rule_can_be_told_apart_by_name(visit):
    names = visit("settings", tab="Phrases").selectbox(key="phrase_rule").options
    assert len(set(names)) == len(names)
    assert rule_text("component.repair") == "Parts of an apology › Offers a repair"


def test_a_phrase_is_previewed_before_it_is_saved_and_regrades_after(visit, stocked):
    app = teach(visit("settings", tab="Phrases"), "grievance.plain", "zeppelin is  wonky")
    assert says(app, "**1 call would change**")
    (row,) = app.dataframe[0].value.to_dict("records")
    assert (row["Call"], row["Apology verdict"]) == ("a", "No complaint → No apology")
    assert stocked.settings() == Settings()

    press(app, "Save and regrade")
    assert stocked.settings().add == {"grievance.plain": ["zeppelin is wonky"]}
    assert stocked.stale_count() == 0
    assert stocked.facts()["grievances"].tolist() == [1, 0, 0, 0]

    press(press(app, "Remove"), "Save and regrade")
    assert stocked.settings() == Settings()


def test_a_silenced_phrase_can_be_discarded(visit, stocked):
    app = teach(visit("settings", tab="Phrases"), "request.order", "read me your postcode", "Never count it")
    assert says(app, "**4 calls would change**")
    assert not press(app, "Discard").dataframe
    assert stocked.settings() == Settings()


def test_a_large_store_is_previewed_on_request_in_the_background(visit, stocked, monkeypatch):
    monkeypatch.setattr("dashboard.components.settings.preview.MOST_TO_WAIT_FOR", 1)
    app = teach(visit("settings", tab="Phrases"), "grievance.plain", "wonky")
    press(app, "Preview which calls would change").session_state.settings_preview[1].result()
    assert says(app.run(), "**1 call would change**")


def test_a_phrase_without_a_word_is_refused(visit, stocked):
    assert says(teach(visit("settings", tab="Phrases"), "grievance.plain", " ?! "), "needs a word")


def test_saving_keeps_what_a_colleague_saved_meanwhile(visit, stocked):
    app = teach(visit("settings", tab="Phrases"), "grievance.plain", "wonky")
    stocked.save_settings(Settings(profile="healthcare"))
    press(app, "Save and regrade")
    assert stocked.settings() == Settings(profile="healthcare", add={"grievance.plain": ["wonky"]})


def test_phrases_saved_on_the_samples_outlast_them(visit, store):
    app = press(teach(visit("settings", tab="Phrases"), "grievance.plain", "wonky"), "Save and regrade")
    app.segmented_control(key="tab").set_value("Weight profiles").run()
    app.selectbox(key="profile_campaign").select("Billing follow-up").run()
    app.selectbox[1].select("tutoring").run()
    press(press(app, "Use this profile"), "Save and regrade")
    assert store.settings() == Settings(add={"grievance.plain": ["wonky"]})
    assert stores.sample_store().settings().campaign_profiles == {"Billing follow-up": "tutoring"}


def test_a_check_is_tried_on_the_stored_calls_then_saved_edited_and_removed(visit, stocked):
    stocked.save(Call((Turn("agent", "This call is taped."), Turn("callee", "Fine.")), "taped", campaign="North"))
    app = write_check(visit("settings", tab="Checks"), "Notice", "is  taped\n\nis recorded", campaigns=["North"])
    assert "1 of 3 calls would pass (33.3%)taped “This call is taped.”" in shown(app)
    assert "2 of 3 calls would fail (66.7%)a Not said. Opens: “Read me your postcode.”" in shown(app)
    assert stocked.settings() == Settings()
    press(app, "Save and regrade")
    assert stocked.settings().checks == [Check("Notice", ["is taped", "is recorded"], campaigns=["North"])]

    assert press(app, "Edit").text_area[0].value == "is taped\nis recorded"
    assert "0 of 5 calls would pass" in shown(write_check(app, "Farewell", "goodbye", within=1))
    assert "4 of 5 calls would fail" in shown(write_check(press(app, "Edit"), "Farewell", "goodbye", "never_say"))
    press(app, "Save and regrade")
    assert stocked.settings().checks == [Check("Farewell", never_say=["goodbye"])]
    press(press(app, "Remove"), "Save and regrade")
    assert stocked.settings() == Settings()


@pytest.mark.parametrize(
    ("name", "phrases", "problem"),
    [
        (" ", "hello", "needs a name"),
        ("New", " \n", "at least one phrase"),
        ("New", "?!", "needs a word"),
        ("Taken", "hello", "already a check named"),
    ],
)
def test_an_unusable_check_is_refused_and_stays_in_the_form(visit, stocked, name, phrases, problem):
    stocked.save_settings(Settings(checks=[Check("Taken", ["goodbye"])]))
    app = write_check(visit("settings", tab="Checks"), name, phrases)
    assert says(app, problem)
    assert (app.text_input[0].value, app.text_area[0].value) == (name, phrases)


def test_a_starter_is_off_until_switched_on_and_a_colleagues_check_of_its_name_is_kept(visit, stocked):
    app = visit("settings", tab="Checks")
    assert stocked.settings().checks == []
    press(app, "Switch on")
    stocked.save_settings(Settings(checks=[Check(STARTERS[0].name, ["goodbye"])]))
    press(app, "Save and regrade")
    assert {check.name: check.phrases for check in stocked.settings().checks} == {
        "Recording notice": ["goodbye"],
        "Recording notice (2)": STARTERS[0].phrases,
    }


def test_a_phrase_can_be_limited_to_campaigns(visit, stocked):
    app = visit("settings", tab="Phrases")
    teach(app, "conduct.insult", "goodbye", campaigns=["South"])
    assert app.dataframe[0].value["Conduct verdict"].tolist() == ["No misconduct → Abusive"] * 2
    press(app, "Save and regrade")
    assert stocked.settings() == Settings(campaign_phrases={"South": Phrases({"conduct.insult": ["goodbye"]})})
    press(press(app, "Remove"), "Save and regrade")
    assert stocked.settings() == Settings()


def test_the_preview_shows_a_signal_that_a_phrase_would_raise(visit, stocked):
    app = teach(visit("settings", tab="Phrases"), "signal.legal", "zeppelin")
    assert app.dataframe[0].value["Legal action"].tolist() == ["no → yes"]


def test_what_names_a_sample_campaign_stays_with_the_samples(visit, store):
    shipped = stores.sample_store().settings().checks
    app = write_check(visit("settings", tab="Checks"), "Theirs", "hello", campaigns=["Billing follow-up"])
    press(write_check(app, "Ours", "guaranteed", "never_say"), "Save and regrade")
    assert store.settings() == Settings(checks=[Check("Ours", never_say=["guaranteed"])])
    assert len(stores.sample_store().settings().checks) == len(shipped) + 2
    assert "Theirs" in shown(visit("settings", tab="Checks"))


def test_the_model_apology_is_reworded_but_never_with_misconduct(visit, stocked):
    app = visit("settings", tab="Model apology")
    app.text_area[0].set_value("Sorry. Just shut up.")
    assert says(press(app, "Use this wording"), "marked down for saying “Just shut up.”")
    app.text_area[0].set_value("I'm sorry.")
    assert "Partial apology" in shown(press(app, "Use this wording"))
    press(app, "Save and regrade")
    assert stocked.settings() == Settings(model_apology="I'm sorry.")
    press(press(app, "Go back to the standard one"), "Save and regrade")
    assert stocked.settings() == Settings()


def test_the_file_carries_checks_campaign_phrases_and_the_apology(visit, stocked):
    settings = Settings(
        checks=[Check('A "quoted" name', ["goodbye"], within_turns=2, campaigns=["North"])],
        campaign_phrases={"South": Phrases(silence={"request.order": ["read me"]})},
        model_apology="Sorry.\nWe will [the repair].",
    )
    stocked.save_settings(settings)
    downloaded = visit("settings", tab="Settings file").code[0].value
    stocked.save_settings(Settings())
    app = visit("settings", tab="Settings file")
    app.file_uploader[0].set_value(("settings.toml", downloaded.encode(), "text/plain")).run()
    assert "2 of 2 calls would pass" in shown(app)
    press(app, "Save and regrade")
    assert stocked.settings() == settings


def test_a_profile_changes_only_its_campaign(visit, stocked):
    app = visit("settings", tab="Weight profiles")
    app.selectbox(key="profile_campaign").select("North").run()
    app.selectbox[1].select("healthcare").run()
    assert press(app, "Use this profile").dataframe[0].value["Call"].tolist() == ["a", "b"]
    press(app, "Save and regrade")
    assert stocked.settings() == Settings(campaign_profiles={"North": "healthcare"})


def test_a_profile_is_calibrated_from_a_table_for_one_campaign(visit, stocked):
    things = [
        f"{colour} {thing}" for colour in ("red", "blue", "old", "new") for thing in ("file", "form", "key", "box")
    ]
    rows = [f"Could you perhaps send the {thing}?,5\nSend the {thing}.,1" for thing in things]
    app = visit("settings", tab="Weight profiles")
    app.file_uploader(key="ratings").set_value(("few.csv", f"text,rating\n{rows[0]}".encode(), "text/csv")).run()
    assert says(app, "at least 30")
    app.file_uploader(key="ratings").set_value(("r.csv", "\n".join(["text,rating", *rows]).encode(), "text/csv")).run()
    assert says(app, "Fitted to 32 rated sentences")
    app.selectbox(key="fitted_campaign").select("South")
    press(press(app, "Use the fitted profile"), "Save and regrade")
    settings = stocked.settings()
    assert (settings.profile, settings.campaign_profiles) == ("default", {"South": "calibrated"})


def test_a_settings_file_is_checked_and_then_replaces_the_settings(visit, stocked):
    app = visit("settings", tab="Settings file")
    app.file_uploader[0].set_value(("bad.toml", b'profile = "nonesuch"', "text/plain")).run()
    assert says(app, "There is no weight profile")
    app.file_uploader[0].set_value(("good.toml", b'profile = "tutoring"', "text/plain")).run()
    assert stocked.settings() == Settings()
    press(app, "Save and regrade")
    assert stocked.settings() == Settings.from_toml(app.code[0].value) == Settings(profile="tutoring")


def test_renaming_refuses_a_name_in_use(visit, stocked):
    app = visit("settings")
    app.text_input(key="new_campaign_name").set_value("South")
    assert says(press(app, "Rename"), "Merge the two instead")
    app.text_input(key="new_campaign_name").set_value("East")
    press(app, "Rename")
    assert stocked.campaigns() == {"East": 2, "South": 2}


def test_calls_without_a_campaign_can_be_given_one(visit, stocked):
    stocked.save(Call((Turn("agent", "Hello."),), "loose"))
    app = visit("settings")
    app.selectbox(key="campaign_to_change").set_value("").run()
    app.text_input(key="new_campaign_name").set_value("East")
    press(app, "Rename")
    assert stocked.campaigns() == {"East": 1, "North": 2, "South": 2}


def test_merging_and_deleting_ask_first(visit, stocked):
    app = visit("settings")
    app.selectbox[1].select("South").run()
    press(app, "Merge")
    assert stocked.campaigns() == {"North": 2, "South": 2}
    press(app, "Merge the campaigns")
    assert stocked.campaigns() == {"South": 4}
    press(press(app, "Delete this campaign"), "Cancel")
    assert stocked.count() == 4
    press(press(app, "Delete this campaign"), "Delete for good")
    assert stocked.count() == 0


@pytest.mark.parametrize(
    ("conditions", "left"),
    [
        ({"id": "b"}, "ac#"),
        ({"id": "+15550104477"}, "abc"),
        ({"words": "SUITS"}, "a#"),
        ({"campaign": "South"}, "ab"),
        ({"before": date(2026, 3, 10)}, "bc#"),
        ({"campaign": "North", "words": "suits"}, "ac#"),
    ],
)
def test_erasing_counts_then_asks_then_erases(visit, stocked, conditions, left):
    app = visit("settings", tab="Erase")
    for name, value in conditions.items():
        widgets = {"campaign": app.selectbox, "before": app.date_input}.get(name, app.text_input)
        widgets(key=f"erase_{name}_0").set_value(value)
    app.run().button(key="erase").click().run()
    assert says(app, f"This erases {4 - len(left)} call")
    assert stocked.count() == 4
    press(app, "Erase for good")
    assert "".join(call_id if call_id.isalpha() else "#" for call_id in ids(stocked)) == left


@pytest.mark.parametrize("words", ["", "  ", "?!", '""'])
def test_no_words_never_means_every_call(visit, stocked, words):
    app = visit("settings", tab="Erase")
    app.text_input(key="erase_words_0").set_value(words).run()
    assert not [button for button in app.button if button.key == "erase"]


def test_erased_words_are_in_no_file_and_on_no_page(visit, stocked):
    assert "zeppelin" in str([html.proto for html in visit("calls", call="1").get("html")])
    app = visit("settings", tab="Erase")
    app.text_input(key="erase_words_0").set_value("zeppelin").run()
    press(app.button(key="erase").click().run(), "Erase for good")
    assert "zeppelin" not in str(app.session_state)
    assert "zeppelin" not in str([html.proto for html in visit("calls", call="1").get("html")])
    files = list(Path(stocked.location).iterdir())
    assert files
    assert not any(b"zeppelin" in file.read_bytes() for file in files)


def test_the_callees_name_is_masked_in_stored_calls_once_it_is_chosen(visit, store):
    store.save(Call((Turn("agent", "Hello."), Turn("callee", "My name is Ingrid.")), "a"))
    app = visit("settings", tab="Masking")
    assert not app.toggle[0].value
    press(app.toggle[0].set_value(True).run(), "Save and regrade").run()
    assert store.settings().mask_callee_name
    assert len(store.select(words="Ingrid")) == 0
