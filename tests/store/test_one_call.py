"""When two records are one call: each row of docs/imports.md, from files to the store."""

import io
import json
import random
from datetime import UTC, datetime, timedelta

import pytest

import auditors
from auditors.readers import Columns, ReadOptions, Upload, reading
from auditors.readers.identity import shelves
from auditors.store import import_calls, importing
from tests.store.making import own_word

VOICEMAIL = [("agent", "Hello, this is Ava from the clinic. Please call us back about your appointment.")]


def talk(number):
    return [
        ("agent", f"Good morning, could you tell me whether the {own_word(number)} parcel has arrived?"),
        ("callee", "Yes, it came on Tuesday afternoon and everything in it was fine, thank you."),
    ]


def record(turns, call_id=None, at=None, **details):
    transcript = [{"speaker": speaker, "text": text} for speaker, text in turns]
    return {name: value for name, value in {"call_id": call_id, "started_at": at, **details}.items() if value} | {
        "transcript": transcript
    }


def file(*records, name="calls.jsonl"):
    return Upload(name, "".join(json.dumps(each) + "\n" for each in records).encode())


def table(*rows, name="calls.csv"):
    lines = [f'{day},"' + "\n".join(f"{who.title()}: {text}" for who, text in turns) + '"' for day, turns in rows]
    return Upload(name, "\n".join(["date,transcript", *lines]).encode())


def bring(store, *files, **options):
    return import_calls(store, files, ReadOptions(**options), jobs=1)


def counts(receipt):
    return receipt.added, receipt.already_there, receipt.replaced


def starts(store):
    return sorted(card.started_at.strftime("%m-%d %H:%M") for card in store.cards() if card.started_at)


def calls_in(store, *files):
    """How many calls some files hold, which `read`, `analyze` and one import after another must agree on."""
    for each in files:
        bring(store, each)
    stored = sorted([turn.text for turn in card.turns] for card in store.cards())
    assert sorted([turn.text for turn in card.turns] for card in auditors.analyze(files, jobs=1)) == stored
    assert len(list(auditors.read(files))) == len(stored)
    return len(stored)


@pytest.fixture(params=[1, 400], ids=["in batches of one", "in one batch"])
def batched(request, monkeypatch):
    monkeypatch.setattr(reading, "CHUNKS_IN_A_BATCH", request.param)


def test_five_voicemails_with_one_id_and_one_script_are_five_calls(store):
    voicemails = file(*(record(VOICEMAIL, "lead-7", f"2026-03-0{day}T09:00:00Z") for day in range(1, 6)))
    assert calls_in(store, voicemails) == 5
    assert counts(bring(store, voicemails)) == (0, 5, 0)


def test_two_weeks_of_one_file_name_and_one_script_are_all_added(store):
    weeks = [
        table(*((f"2026-03-{start + n // 2:02}", VOICEMAIL if n % 2 else talk(n)) for n in range(12)))
        for start in (2, 9)
    ]
    assert calls_in(store, *weeks) == 24


@pytest.mark.parametrize("dated", [True, False])
def test_a_renamed_or_longer_export_doubles_nothing(store, dated):
    speeches = [VOICEMAIL, talk(1), VOICEMAIL, talk(2), VOICEMAIL]
    rows = [(f"2026-03-0{day + 1} 10:00" if dated else "", turns) for day, turns in enumerate(speeches)]
    on_top = ("2026-03-09 10:00" if dated else "", talk(3))
    files = table(*rows, name="export.csv"), table(*rows, name="export (1).csv"), table(on_top, *rows)
    assert calls_in(store, *files) == 6


def test_an_undated_voicemail_in_an_unknown_file_is_another_call_and_the_receipt_says_so(store):
    first, second = file(record(talk(1)), record(VOICEMAIL)), file(record(VOICEMAIL), record(talk(1)), record(talk(2)))
    bring(store, file(record(talk(0)), record(VOICEMAIL)))
    for each in (first, file(record(talk(2)), record(VOICEMAIL))):
        assert (bring(store, each).kept_both, bring(store, each).added) == (1, 0)
    assert counts(bring(store, second)) == (0, 3, 0)
    assert store.count() == 6


def test_a_second_such_record_in_one_file_is_a_second_call(store, monkeypatch):
    monkeypatch.setattr(importing, "CALLS_IN_A_COMMIT", 1)
    twice = file(record(talk(1)), record(talk(1)))
    assert bring(store, twice, twice).kept_both == 1
    assert calls_in(store, twice, twice) == 2


def test_a_call_gains_the_id_that_its_first_record_lacked(store):
    bring(store, file(record(talk(1))))
    assert counts(bring(store, file(record(talk(1), "a"), record(talk(1), "b")))) == (1, 0, 1)
    assert sorted(card.call_id for card in store.cards()) == ["a", "b"]


@pytest.mark.parametrize(
    ("one", "other", "calls"),
    [
        ("2026-03-04T09:00:20Z", "2026-03-04T09:00:21Z", 2),
        ("2026-03-04T09:00:00Z", "2026-03-04T09:00:30Z", 2),
        ("2026-03-04T09:00:20.400Z", "2026-03-04T09:00:20Z", 1),
        ("2026-03-04T09:00:20Z", "2026-03-04T10:00:20+01:00", 1),
        ("2026-03-04T09:00:20Z", "2026-03-04T10:00:20Z", 2),
        ("2026-03-04T09:00:20Z", 1772614820, 1),
        ("2026-03-04 09:00:20", "4 March 2026 09:00", 1),
        ("2026-03-04 09:00:20", "2026-03-04", 1),
        ("2026-03-04 09:00:20", "2026-03-05", 2),
        ("2026-03-04 09:00:20", "2026-03-04 10:00:20", 2),
        ("2026-03-04T09:00:20Z", "2026-03-04 14:30:20", 1),
        ("2026-03-04T09:00:20Z", "2026-03-04 09:10:20", 2),
        ("2026-03-04T09:00:20Z", None, 1),
        ("03/04/2026 09:00", "3/4/2026 9:00", 1),
        ("03/04/2026 09:00", "04/03/2026 09:00", 2),
        ("03/04/2026 09:00", "2026-04-03 09:00", 1),
        ("last Monday", "last Tuesday", 2),
    ],
)
@pytest.mark.filterwarnings("ignore::auditors.SkippedInput")
def test_times_tell_calls_apart_at_the_coarser_precision(sqlite_store, one, other, calls):
    crowd = (
        [record(VOICEMAIL, "a", f"2025-01-{day + 1:02}T09:00:00Z") for day in range(20)]
        if other and "last" not in one
        else []
    )
    for among in ([], crowd):
        for order in ((one, other), (other, one)):
            assert len(
                list(auditors.read(file(*among), *(file(record(VOICEMAIL, "a", at)) for at in order)))
            ) == calls + len(among)
    assert calls_in(sqlite_store, *(file(record(VOICEMAIL, "a", at)) for at in (one, other))) == calls


def test_a_start_is_not_held_against_a_creation(store):
    def vapi(status, **times):
        messages = [{"role": "bot", "message": "Good morning."}] if status == "ended" else []
        return file({"id": "v1", "orgId": "o", "assistantId": "s", "status": status, "messages": messages, **times})

    queued = vapi("queued", createdAt="2026-03-04T09:00:00Z")
    ended = vapi("ended", createdAt="2026-03-04T09:00:00Z", startedAt="2026-03-04T09:07:00Z")
    assert calls_in(store, queued, ended, vapi("queued", createdAt="2026-03-05T09:00:00Z")) == 2
    assert starts(store) == ["03-04 09:07", "03-05 09:00"]


def test_a_beginning_gives_way_to_the_whole_call_in_either_order(store, batched):
    whole = [*talk(1), ("agent", "Then ring 555-010-4477 if you need us.")]
    files = [
        file(record(turns, name)) for name, order in (("a", 1), ("b", -1)) for turns in (whole[:1], whole)[::order]
    ]
    assert calls_in(store, *files) == 2
    assert [len(card.turns) for card in store.cards()] == [3, 3]


def test_a_corrected_transcript_replaces_its_call_and_keeps_its_review(store, batched):
    at, corrected = "2026-03-04T09:00:00Z", [(who, text.replace("parcel", "package")) for who, text in talk(1)]
    files = file(record(talk(1), "a", at, campaign="north", outcome="sold")), file(record(corrected, "a", at))
    bring(store, files[0])
    store.review(1, note="Heard it.")
    assert counts(bring(store, files[1])) == (0, 0, 1)
    assert (store.card(1).campaign, store.card(1).outcome, store.review_of(1).note) == ("north", "sold", "Heard it.")
    assert (list(store.search("package")), list(store.search("parcel"))) == ([1], [])
    assert calls_in(store, *files) == 1
    assert counts(bring(store, *files)) == (0, 2, 0)


def test_a_transcript_that_mends_only_the_speakers_is_a_correction(store):
    at, crossed = "2026-03-04T09:00:00Z", [("callee", talk(1)[0][1]), ("agent", talk(1)[1][1])]
    assert [counts(bring(store, file(record(turns, "a", at)))) for turns in (crossed, talk(1))] == [
        (1, 0, 0),
        (0, 0, 1),
    ]
    assert store.card(1).turns[0].speaker == "agent"


def test_without_a_time_or_with_other_words_both_are_kept_and_the_receipt_says_so(store):
    at = "2026-03-04T09:00:00Z"
    bring(store, file(record(talk(1), "a"), record(talk(1), "b", at)))
    receipt = bring(store, file(record(talk(2), "a"), record(VOICEMAIL, "b", at), record(talk(3), "c")))
    assert (receipt.added, receipt.kept_both) == (3, 2)
    assert "2 added in doubt" in "\n".join(receipt.lines())


def test_another_agent_label_corrects_the_sides_and_no_label_leaves_them(store):
    chat = Upload("chat.txt", b"Ana: Thank you for calling, how can I help?\nBo: Give me the number.\nAna: Sure.\n")
    bring(store, chat)
    for options, replaced, first in (
        ({"agent_label": "Bo"}, 1, "callee"),
        ({}, 0, "callee"),
        ({"agent_label": "nobody"}, 0, "callee"),
        ({"agent_label": "Bo"}, 0, "callee"),
        ({"agent_label": "Ana"}, 1, "agent"),
    ):
        assert counts(bring(store, chat, **options)) == (0, 1 - replaced, replaced)
        assert store.card(1).turns[0].speaker == first


def test_only_a_stated_date_order_or_zone_corrects_a_date(store):
    dates = table(("03/04/2026 09:00", VOICEMAIL), ("04/03/2026 09:00", VOICEMAIL))
    assert bring(store, dates).gaps == {"read without a date": 2}
    for options, first, replaced in (
        ({"day_first": False}, "03-04 09:00", 2),
        ({"day_first": True}, "04-03 09:00", 2),
        ({}, "04-03 09:00", 0),
        ({"time_zone": "Asia/Tokyo"}, "04-03 00:00", 2),
        ({"day_first": True, "default_time_zone": "America/New_York"}, "04-03 00:00", 0),
        ({"day_first": False}, "03-04 00:00", 2),
        ({"time_zone": "UTC"}, "03-04 09:00", 2),
    ):
        assert counts(bring(store, dates, **options)) == (0, 2 - replaced, replaced)
        assert f"{store.card(1).started_at:%m-%d %H:%M}" == first


def test_a_default_zone_dates_new_calls(store):
    bring(store, table(("21 Dec 2026", talk(1))), default_time_zone="America/New_York")
    assert starts(store) == ["12-21 05:00"]


def test_only_a_stated_campaign_or_column_corrects_a_call(store):
    bring(store, file(record(talk(1), "a", campaign="north")))
    assert counts(bring(store, file(record(talk(1), "a", campaign="south")))) == (0, 1, 0)
    assert counts(bring(store, file(record(talk(1), "a")), campaign="west")) == (0, 0, 1)
    assert store.campaigns() == {"west": 1}
    sheet = Upload("a.csv", b"call_id,agent,Owner,transcript\nb,Ana,Bo,Agent: Hello there.\n")
    bring(store, sheet)
    bring(store, sheet, columns=Columns(agent="Owner"))
    assert store.card(2).agent == "Bo"


def test_swapping_one_call_and_then_its_import_leaves_all_alike(store):
    calls = file(*(record(talk(number), f"c{number}") for number in range(3)))
    keys = store.keys_of_import(bring(store, calls).import_id)

    def openers():
        return {card.turns[0].speaker for card in store.cards()}

    store.swap([1])
    assert (store.swap(keys), openers()) == (2, {"callee"})
    store.swap([2])
    assert (store.swap(keys), openers()) == (2, {"agent"})
    store.swap([3])
    bring(store, calls, swap_sides=True)
    assert openers() == {"callee"}


@pytest.mark.parametrize("mended", [False, True])
def test_chosen_sides_outlive_a_correction_whichever_way_round_it_is(store, mended):
    at, (asked, answer) = "2026-03-04T09:00:00Z", (text for _, text in talk(1))
    bring(store, file(record([("callee", asked), ("agent", answer)], "a", at)))
    store.swap([1])
    sides = ("agent", "callee") if mended else ("callee", "agent")
    assert (
        bring(
            store, file(record(zip(sides, (asked, answer.replace("Tuesday", "Monday")), strict=True), "a", at))
        ).replaced
        == 1
    )
    assert store.card(1).turns[0].speaker == "agent"


def test_a_later_record_fills_in_fields_names_times_and_the_recording(store):
    bring(store, file(record(talk(1), "a", fields={"team": "red"})))
    later = record(talk(1), "a", fields={"team": "blue", "queue": "sales"}, recording_url="https://example.org/a.mp3")
    later["transcript"][0] |= {"name": "Ava", "at_seconds": 1.5}
    assert bring(store, file(later)).replaced == 1
    card = store.card(1)
    assert (card.fields, card.recording_url) == ({"team": "red", "queue": "sales"}, "https://example.org/a.mp3")
    assert (card.turns[0].name, card.turns[0].at_seconds) == ("Ava", 1.5)


@pytest.mark.parametrize("export_first", [False, True])
def test_exported_cards_double_no_call(store, sqlite_store, export_first):
    number, second, third = ([*talk(n), ("callee", "Ring me on 555-010-4477.")] for n in range(3))
    originals = [
        file(record(number), record(VOICEMAIL), record(VOICEMAIL), record(second, "+15550104477")),
        file(record(VOICEMAIL, "+15550100011", "2026-03-04"), record(VOICEMAIL, "+15550199911", "2026-03-04")),
        file(*(record(third, "a", f"2026-03-0{day} 09:00") for day in (1, 2))),
    ]
    assert bring(sqlite_store, *originals, time_zone="Asia/Tokyo").added == 8
    auditors.export_calls(sqlite_store, "jsonl", cards := io.BytesIO(), jobs=1)
    arrivals = [[Upload("export.jsonl", cards.getvalue())], originals]
    assert [bring(store, *each).added for each in arrivals[:: 1 if export_first else -1]] == [8, 0]


@pytest.mark.parametrize("call_id", ["one", None])
@pytest.mark.parametrize("dated", [True, False])
def test_calls_that_share_an_id_or_a_script_are_each_compared_with_few(sqlite_store, monkeypatch, call_id, dated):
    compared, times = [], shelves._times
    monkeypatch.setattr(shelves, "_times", lambda *pair: compared.append(1) or times(*pair))
    monkeypatch.setattr(shelves, "_MOST_COMPARED", 4)
    start = datetime(2026, 3, 1, tzinfo=UTC)
    calls = file(
        *(
            record(
                talk(n) if call_id and not dated else VOICEMAIL, call_id, dated and f"{start + timedelta(minutes=n)}"
            )
            for n in range(200)
        )
    )
    assert [counts(bring(sqlite_store, calls)) for _ in range(2)] == [(200, 0, 0), (0, 200, 0)]
    assert 200 <= len(compared) < 400 * 12


def unchanged_records(chance):
    """Records of 22 calls, of every kind that can be known again in any file, and some of them without their ids."""
    day = "2026-03-{:02}T09:00:00Z".format
    records = [record(VOICEMAIL, "lead", day(n)) for n in range(1, 5)]
    records += [record(VOICEMAIL, None, day(n)) for n in range(5, 9)]
    records += [record(VOICEMAIL, f"v{n}") for n in range(3)]
    records += [record(talk(n)) for n in range(3)]
    records += [record([*talk(n), ("callee", f"It is 555-010-44{n}.")], "1") for n in range(10, 13)]
    for n in range(20, 25):
        at = chance.choice([None, day(n)])
        records += [record([], f"c{n}", at), record(talk(n)[:1], f"c{n}"), record(talk(n), f"c{n}", at, outcome="sold")]
        records += [record(talk(n), f"c{n}", day(n), agent="Ana")]
    return records, [record(talk(n), None, day(n)) for n in range(20, 25)]


@pytest.mark.parametrize("seed", range(4))
def test_any_order_overlap_and_renaming_gives_the_same_store(store, sqlite_store, monkeypatch, seed):
    chance = random.Random(seed)
    records, without_ids = unchanged_records(chance)
    bring(sqlite_store, file(*records))
    monkeypatch.setattr(importing, "CALLS_IN_A_COMMIT", chance.choice([1, 2000]))
    monkeypatch.setattr(reading, "CHUNKS_IN_A_BATCH", 1)
    chance.shuffle(records)
    parts = [records[start::5] for start in range(5)] + [chance.sample(records, 12) for _ in range(4)]
    parts.append(without_ids)
    chance.shuffle(parts)
    files = [file(*part, name=chance.choice(["calls.jsonl", "export (1).jsonl", "b.jsonl"])) for part in parts]
    for some in (files[:1], files[1:4], files[4:5], files[5:]):
        assert bring(store, *some).records == sum(each.data.count(b"\n") for each in some)

    def contents(each):
        return sorted(
            repr(
                (card.call_id if "#" not in card.call_id else "", card.started_at, card.agent, card.outcome, card.turns)
            )
            for card in each.cards()
        )

    assert contents(store) == contents(sqlite_store)
    assert store.count() == len(list(auditors.read(files))) == 22
