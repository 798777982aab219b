import asyncio
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

UNLABELLED = "Speaker 1: Hello, this is Sam calling from Acme. Give me your postcode.\nSpeaker 2: It is {}."


def call_json(call_id, said="Give me your postcode.", **fields):
    turns = [{"speaker": "agent", "text": said}, {"speaker": "callee", "text": "Ring 555-010-4477 for that."}]
    return json.dumps({"call_id": call_id, "transcript": turns, **fields})


def bring(app, files):
    held = [(name, data.encode() if isinstance(data, str) else data, "text/plain") for name, data in files.items()]
    return app.file_uploader[0].set_value(held).run()


def press(app, label):
    return next(button for button in app.button if button.label.startswith(label)).click().run()


def shown(app):
    return " ".join(str(element.proto) for element in app.main if getattr(element, "proto", None))


def receipt(app):
    return {metric.label: int(metric.value) for metric in app.metric if metric.value != "0"}


def test_one_call_shows_its_masked_card_and_is_stored_only_on_request(visit, store):
    app = bring(visit("upload"), {"+15550104477.json": call_json("only")})
    assert "Some bare orders" in shown(app)
    assert "##########77" in shown(app)
    assert "0104477" not in shown(app).replace("-", "")
    assert store.count() == 0

    press(app, "Save this call")
    assert app.success[0].value == "The call is saved."
    assert [card.call_id for card in store.cards()] == ["only"]
    assert "already there" in press(bring(app, {"+15550104477.json": call_json("only")}), "Save").success[0].value


def test_a_long_call_is_still_one_call(visit):
    app = bring(visit("upload"), {"long.json": call_json("long", padding="x" * 2_000_000)})
    assert "Save this call" in [button.label for button in app.button]


def test_starting_over_keeps_nothing(visit, store):
    app = press(bring(visit("upload"), {"a.json": call_json("a")}), "Start over")
    assert "postcode" not in shown(app)
    assert not app.session_state.upload_tray.uploads
    assert store.count() == 0


def test_a_pasted_call_is_saved_with_the_sides_that_were_chosen(visit, store):
    app = visit("upload")
    app.text_area(key="pasted").set_value(UNLABELLED.format("AB1"))
    press(app, "Grade this text")
    assert "Sides guessed" in shown(app)
    press(press(app, "Swap sides"), "Save this call")
    (card,) = store.cards()
    assert (card.sides, card.turns[0].speaker) == ("chosen", "callee")


def test_pasting_nothing_says_what_to_paste(visit):
    app = press(visit("upload"), "Grade this text")
    assert "Begin each turn with its speaker" in app.text[0].value
    assert app.text_area(key="pasted")


def test_a_batch_gets_a_receipt_and_one_bad_file_costs_nothing(visit, store):
    silent = json.dumps({"call_id": "silent", "transcript": []})
    files = {"spring/a.json": call_json("a"), "spring/b.json": call_json("b"), "c.json": silent, "bad.json": "{oops"}
    app = press(bring(visit("upload"), files), "Import 3 calls")
    assert receipt(app) == {"Added": 3, "Not read": 1}
    assert app.header[0].value == "4 records read"
    assert "1 call</strong> not gradable" in shown(app)
    assert "bad.json" in shown(app)
    assert "Not valid JSON" in shown(app)
    assert store.campaigns()["spring"] == 2

    del files["bad.json"]
    assert receipt(press(bring(app, files), "Import")) == {"Already there": 3}
    assert not app.session_state.upload_tray.uploads


def test_a_zip_of_many_calls_is_imported_in_the_background(visit, store):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("autumn/calls.jsonl", "\n".join(call_json(f"call-{number}") for number in range(30)))
    app = press(bring(visit("upload"), {"calls.zip": archive.getvalue()}), "Import the calls")
    assert app.get("progress")
    app.session_state.upload_job.result()
    assert receipt(app.run()) == {"Added": 30}
    assert store.campaigns() == {"autumn": 30}


def test_a_chosen_campaign_outranks_the_files(visit, store):
    app = press(bring(visit("upload"), {"a.json": call_json("a", campaign="Mine")}), "Save")
    bring(app, {"b.json": call_json("b", campaign="Theirs"), "c.json": call_json("c")})
    app.selectbox(key="upload_campaign").select("Mine").run()
    press(app, "Import")
    assert store.campaigns() == {"Mine": 3}


def test_a_file_that_names_a_path_reads_nothing_from_the_server(visit, store, tmp_path):
    (on_server := tmp_path / "private.json").write_text(call_json("private"))
    app = bring(visit("upload"), {str(on_server): str(on_server)})
    assert "postcode" not in shown(app)


def test_unclear_columns_are_chosen_without_disturbing_other_tables(visit, store):
    unclear = "ref,who,aa,bb\n1,agent,Give me your name.,It is a note.\n1,customer,Ring 555-010-4477 now.,So is this.\n"
    clear = 'call_id,transcript\n2,"Agent: Could you spell that?\nCustomer: Yes."\n'
    app = bring(visit("upload"), {"unclear.csv": unclear, "clear.csv": clear})
    assert app.dataframe[0].value.iloc[1, 2] == "Ring ##########77 now."
    assert "--column" not in shown(app)
    app.selectbox(key="upload_column_0_text").select("aa").run()
    assert receipt(press(app, "Import")) == {"Added": 2}
    assert {card.turns[0].text for card in store.cards()} == {"Give me your name.", "Could you spell that?"}


def test_the_receipt_swaps_only_the_guessed_calls_and_can_swap_them_back(visit, store):
    def openers():
        return [card.turns[0].speaker for card in store.cards()]

    files = {"stated.json": call_json("stated"), "one.txt": UNLABELLED.format("A"), "two.txt": UNLABELLED.format("B")}
    app = press(bring(visit("upload"), files), "Import")
    press(app, "Swap sides in 2 calls")
    assert openers() == ["agent", "callee", "callee"]
    press(app, "Swap sides in 2 calls")
    assert openers() == ["agent"] * 3


def test_a_whole_earlier_import_can_be_swapped(visit, store):
    press(bring(visit("upload"), {"a.json": call_json("a"), "b.json": call_json("b")}), "Import")
    press(visit("upload", **{"import": str(store.imports()[0].import_id)}), "Swap sides in 2 calls")
    assert {card.turns[0].speaker for card in store.cards()} == {"callee"}


def test_a_large_upload_passes_through_no_temporary_file(visit, monkeypatch):
    speech = b"x" * 3_000_000
    body = b'--cut\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\n\r\n' + speech + b"\r\n--cut--\r\n"

    async def receive():
        return {"type": "http.request", "body": body}

    async def received():
        scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=cut")]}
        async with Request(scope, receive).form() as form:
            return await form["f"].read()

    visit("upload")
    monkeypatch.setattr("tempfile.TemporaryFile", lambda *_, **__: pytest.fail("The upload was written to disk."))
    with ThreadPoolExecutor() as apart:  # a browser test may have left an event loop on this thread
        assert apart.submit(asyncio.run, received()).result() == speech


def test_without_the_stores_key_it_says_so_and_offers_a_new_one(visit, store, monkeypatch):
    press(bring(visit("upload"), {"a.json": call_json("a")}), "Save this call")
    monkeypatch.setenv("AUDITORS_KEY", "another")
    app = visit("upload")
    assert "It was in AUDITORS_KEY" in app.text[0].value
    press(bring(app, {"b.json": call_json("b")}), "Save this call")
    assert store.count() == 1
    press(press(app, "Go on with a new key"), "Save this call")
    assert (store.count(), len(app.error)) == (2, 0)
