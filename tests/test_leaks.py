"""Phone, card and e-mail values are planted in every kind of input, and looked for in all that comes out."""

import gzip
import io
import json
import random
import re
import zipfile
from functools import partial

import pandas as pd
import pytest
from click.testing import CliRunner

import auditors
from auditors.cli import cli
from auditors.output.exports import MEDIA_TYPES
from tests import processes
from tests.benchmarks.layouts import LAYOUTS
from tests.readers import exports
from tests.scripted_calls import COMPLAINT, plain, write_calls
from tests.text.masking.reading_aloud import card_call, digits_left

PHONE, CARD, ADDRESS = "+1 (555) 013-8642", "4012 8888 9753 1881", "quillon.varga@example.org"
SPOKEN = "five five five, oh one three, eight six four two"
SECRETS = f"{PHONE} or {CARD} or {ADDRESS} or {SPOKEN} or quillon dot varga at example dot org"
PHONE_NAME = "+15550138642"
# Any telling part of a value, however it is spaced. Masking keeps only the last two digits.
LEAK = re.compile(rb"013\W{0,2}8642|8888\W?9753|9753\W1881|quillon|eight six four", re.IGNORECASE)

# Each value stands in the very sentences that cards, reports and `check` quote.
TURNS = [
    ("agent", f"Confirm that it is {SECRETS}."),
    ("callee", f"{COMPLAINT} You promised to use {SECRETS} and never did."),
    ("agent", f"I'm sorry you feel that way about {SECRETS}."),
    ("callee", "It is 555 013"),
    ("callee", "8642, as I said."),
]
DETAILS = {"campaign": "Spring", "started_at": "2026-03-14T09:30:00Z"}
LIMITS = [f"--max-{name}-rate=0" for name in ("bald", "unaddressed", "non-apology")]


def views_of(data):
    """The bytes, and the text that a compressed file holds."""
    yield data
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from map(archive.read, archive.namelist())
    elif data.startswith(b"PAR1"):
        yield pd.read_parquet(io.BytesIO(data)).to_csv().encode()


def leaks_in(data):
    return [view[max(0, at.start() - 60) : at.end()] for view in views_of(data) if (at := LEAK.search(view))]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_no_leak(outputs):
    assert {name: found for name, data in outputs.items() if (found := leaks_in(data) or leaks_in(name.encode()))} == {}


@pytest.fixture
def inputs(tmp_path):
    (folder := tmp_path / "inputs").mkdir()
    return folder


@pytest.fixture
def written(tmp_path, monkeypatch):
    """The folder that holds the store, the temporary files and the working directory, so all that is written."""
    (folder := tmp_path / "written").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("AUDITORS_STORE", str(folder / "store"))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    for name in ("TMPDIR", "TEMP", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(folder))
    return folder


def said_by(*arguments):
    """Standard output and standard error."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert "fault in this program" not in result.stderr
    return result.stdout_bytes + result.stderr_bytes


def read_every_way(*arguments):
    outputs = {layout: said_by("analyze", *arguments, "--format", layout) for layout in ("card", "jsonl", "csv")}
    return outputs | {"check": said_by("check", *arguments, *LIMITS), "import": said_by("import", *arguments)}


def assert_masked_everywhere(written, *arguments, calls):
    outputs = read_every_way(*arguments)
    with auditors.Store.open() as store:
        assert store.count() == calls
        assert all(any("#####" in turn.text for turn in card.turns) for card in store.cards())
        store.review(store.select()[0], note=f"Rang back on {SECRETS}.")
        outputs |= {f"{name}, while open": data for name, data in files_in(written).items()}
    commands = [["export", "--out", f"calls.{layout}"] for layout in MEDIA_TYPES]
    commands += [["backup", "calls.backup"], ["report", "--out", "report.html"]]
    commands += [["erase", "--search", "or", "--dry-run"]]
    outputs |= {" ".join(command): said_by(*command) for command in commands}
    outputs |= files_in(written)
    assert {"calls.sqlite", "calls.backup", "report.html", *(f"calls.{end}" for end in MEDIA_TYPES)} <= set(outputs)
    assert_no_leak(outputs)


@pytest.mark.parametrize("value", [PHONE, PHONE_NAME, CARD, ADDRESS, SPOKEN])
def test_the_search_would_find_a_leak(value, inputs):
    frame = pd.DataFrame({"text": [f"It is {value}. " * 50]})
    frame.to_excel(inputs / "a.xlsx")
    frame.to_parquet(inputs / "a.parquet", compression="gzip", write_statistics=False)
    frame.to_json(inputs / "a.json")
    assert all(map(leaks_in, files_in(inputs).values()))


@pytest.mark.slow
def test_speech_in_every_layout(inputs, written):
    for number, (name, write) in enumerate(LAYOUTS.items()):
        write(inputs / name, [plain([*TURNS, ("agent", "Bye. " * (number + 1))], f"c{number}", **DETAILS)])
    (inputs / "utf-16.txt").write_text(f"Agent: Say {SECRETS}.\nCustomer: No.", encoding="utf-16")
    (inputs / "call.srt").write_text(f"1\n00:00:01,000 --> 00:00:02,000\nAgent: Repeat {SECRETS}.\n")
    assert_masked_everywhere(written, inputs, calls=len(LAYOUTS) + 2)


def test_speech_and_summaries_from_every_platform(inputs, written):
    for number, (export, _) in enumerate(exports.EXPORTS.values()):
        text = (
            json.dumps(export).replace("appointment", f"appointment {number} to {SECRETS}").replace("Moved.", SECRETS)
        )
        (inputs / f"{number}.json").write_text(re.sub(r"\b(c|GT)1\b", rf"\g<1>{number}", text))
    assert_masked_everywhere(written, inputs, calls=len(exports.EXPORTS))


@pytest.mark.slow
def test_details_and_file_names(inputs, written):
    calls = [plain(TURNS, field, **{field: SECRETS}) for field in ("outcome", "post_summary", "notes", "duration")]
    for number, value in enumerate([PHONE, PHONE_NAME, ADDRESS, "3030138642"]):
        calls += [plain(TURNS, value), plain(TURNS, f"agent {number}", agent=value, source=value, campaign=value)]
        write_calls(inputs / f"{value}.json", plain([*TURNS, ("agent", "Bye. " * (number + 1))]))
        (inputs / f"{number}.txt").write_text(f"Call ID: {value}\nAgent: Say {SECRETS}.\n{value}: No.")
    write_calls(inputs / "details.jsonl", *calls)
    with zipfile.ZipFile(inputs / "calls.zip", "w") as archive:
        archive.writestr(f"spring/call_{PHONE_NAME}.txt", f"Agent: Spell {SECRETS}.\nCustomer: No.")
    assert_masked_everywhere(written, inputs, calls=len(calls) + 9)


def test_every_kind_of_secret_and_its_name_on_the_card(inputs, written):
    asked = {
        "PIN": "Is it 90417?",
        "password": "Zanzibar77",
        "mother's maiden name": "Wojnarowicz",
        "address": "4 Fennimore Road",
    }
    turns = [turn for kind, value in asked.items() for turn in [("agent", f"Give me your {kind}."), ("callee", value)]]
    write_calls(inputs / "a.jsonl", plain(turns, "a", post_summary=f"Gave {', then '.join(asked.values())}."))
    outputs = read_every_way(inputs) | {"export": said_by("export", "--format", "jsonl")} | files_in(written)
    secret = re.compile(rb"90417|zanzibar|wojnarowicz|fennimore", re.IGNORECASE)
    assert [name for name, data in outputs.items() if secret.search(data)] == []
    assert b"Masked: security answer" in outputs["card"]
    assert [one["kind"] for one in json.loads(outputs["export"].splitlines()[0])["masked"]] == [
        "pin",
        "password",
        "security_answer",
        "address",
    ]


@pytest.mark.slow
def test_no_group_of_a_card_however_it_is_read_aloud(inputs, written):
    rng = random.Random(5)
    readings = [card_call(rng) for _ in range(60)]
    write_calls(inputs / "a.jsonl", *(plain(turns, f"c{number}") for number, (_, turns) in enumerate(readings)))
    outputs = read_every_way(inputs) | {
        f"export {layout}": said_by("export", "--out", f"calls.{layout}") for layout in MEDIA_TYPES
    }
    said_by("backup", "calls.backup")
    for lines in (outputs["jsonl"], (written / "calls.jsonl").read_bytes()):
        cards = [json.loads(line) for line in lines.splitlines() if line.startswith(b"{")]
        assert len(cards) == len(readings)
        assert not digits_left(turn["text"] for card in cards for turn in card["turns"])
    # A few digits are met by chance among a file's bytes, so there the longer turns are sought whole.
    spoken = {text for _, turns in readings for _, text in turns if len(text) > 12 and len(digits_left([text])) > 1}
    sought = re.compile("|".join(map(re.escape, sorted(spoken))).encode())
    assert sought.search((inputs / "a.jsonl").read_bytes())
    everything = outputs | files_in(written)
    assert [name for name, data in everything.items() if any(map(sought.search, views_of(data)))] == []


def packed(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


WHOLE = json.dumps(plain(TURNS, PHONE_NAME))
BROKEN = {
    "cut short.json": WHOLE[:-30],
    "cut short.jsonl": f"{WHOLE}\n{WHOLE[:-30]}\n{SECRETS}\n",
    "stray text.json": WHOLE.replace("[", f"[{SECRETS}", 1),
    "wrong types.jsonl": json.dumps({"transcript": [{"speaker": [SECRETS], "text": {SECRETS: SECRETS}}, SECRETS]}),
    "no calls.json": json.dumps({SECRETS: SECRETS, ADDRESS: [PHONE], CARD: 1}),
    "too deep.json": f'{{"{SECRETS}":' * 100 + "1" + "}" * 100,
    "no date.json": json.dumps(plain(TURNS, started_at=SECRETS)),
    "a number for a date.json": json.dumps(plain(TURNS, started_at=4012888897531881)),
    "labels.json": json.dumps(plain([(PHONE, "Hello."), (ADDRESS, "Hi."), (CARD, "Yes.")])),
    "labels.txt": f"{PHONE}: Hello.\n{ADDRESS}: Hi.\n{CARD}: Yes.",
    "no header.csv": f"{PHONE},{CARD},{ADDRESS}\n" * 3,
    "odd header.csv": f"speaker,{PHONE},{CARD},{ADDRESS}\nagent,1,2,3\n",
    "open quote.csv": f'call_id,speaker,text\n{PHONE_NAME},agent,"{SECRETS}\n',
    "ragged.csv": f"call_id,speaker,text\n{PHONE_NAME},agent,Hello.,{SECRETS},{CARD}\n{ADDRESS}\n",
    "no dates.csv": f"call_id,date,speaker,text\n{PHONE_NAME},{CARD},agent,Hi.\n{ADDRESS},{PHONE},agent,Hi.\n",
    "no times.vtt": f"WEBVTT\n\n{PHONE} --> {CARD}\n<v {ADDRESS}>{SECRETS}",
    "no times.srt": f"1\n{PHONE} --> {CARD}\n{SECRETS}",
    "no text.txt": b"\0\1\xff" * 50 + SECRETS.encode(),
    "no workbook.xlsx": packed("xl/workbook.xml", f"<{SECRETS}"),
    "no table.parquet": f"PAR1{SECRETS}PAR1",
    "cut short.json.gz": gzip.compress(WHOLE.encode())[:-20],
    "cut short.zip": packed(f"{PHONE_NAME}.json", WHOLE)[:-30],
    "wrong sum.zip": packed(f"{PHONE_NAME}.json", WHOLE).replace(b"Confirm", b"Conform"),
    "wrong member.zip": packed(f"{ADDRESS}/{PHONE_NAME}.json", "{"),
    f"{PHONE_NAME}.json": "",
    f"{ADDRESS}.json": "{",
}


@pytest.mark.parametrize("name", BROKEN, ids=lambda name: name.replace(ADDRESS, "address").replace(PHONE_NAME, "phone"))
def test_broken_input(name, inputs, written):
    content = BROKEN[name]
    (inputs / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    outputs = read_every_way(inputs / name)
    assert re.search(rb"Skipped: |Read in part: |\"turns\"", outputs["jsonl"])
    for number, options in enumerate([["--agent-label", "Nobody"], ["--column", "text=Absent"]]):
        outputs[f"options {number}"] = said_by("analyze", inputs / name, *options)
    assert_no_leak(outputs | files_in(written))


@pytest.mark.parametrize(
    "arguments",
    [
        ["analyze", f"{PHONE_NAME}.json"],
        ["analyze", f"{ADDRESS}/calls"],
        ["erase", PHONE_NAME, ADDRESS],
        ["erase", "--search", SECRETS],
        ["analyze", "-", "--settings", "{file}"],
        ["analyze", "-", "--profile", "{file}"],
        ["calibrate", "{file}"],
        ["restore", "{file}"],
        ["backup", "{file}"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_wrong_call(arguments, inputs, written):
    """A table of calls is given where some other file belongs."""
    (file := inputs / "calls.csv").write_text(f"{PHONE},{ADDRESS},{CARD}\n" * 40)
    message = said_by(*(argument.format(file=file) for argument in arguments))
    assert re.search(rb"Error: |is empty", message)
    assert_no_leak({"message": message} | files_in(written))


def test_the_library_raises_and_warns_without_quoting(inputs):
    (inputs / "a.json").write_text(WHOLE[:-30])
    with pytest.warns(auditors.SkippedInput) as warnings, pytest.raises(auditors.AuditorsError) as unread:
        list(auditors.analyze(inputs))
    with pytest.raises(auditors.AuditorsError) as ungraded:
        auditors.grade([(SECRETS, SECRETS)])
    assert not leaks_in(f"{unread.value} {ungraded.value} {[str(warning) for warning in warnings]}".encode())


def test_an_open_file_is_not_taken_for_a_list_of_paths():
    with auditors.Store.open() as store:
        for read in (auditors.read, auditors.analyze, partial(auditors.import_calls, store)):
            with pytest.raises(auditors.AuditorsError, match="Upload"):
                list(read(io.StringIO(SECRETS)))


@pytest.mark.slow
def test_several_processes_on_nested_archives(inputs, written):
    calls = "".join(json.dumps(plain(TURNS, f"c{number}")) + "\n" for number in range(2000))
    (inputs / "calls.zip").write_bytes(packed("inner.zip", packed("calls.jsonl", calls + WHOLE[:-30])))
    (written / "store").mkdir()
    untouched = written.stat().st_mtime_ns
    done = processes.auditors("import", inputs, "--jobs", 2)
    assert b"2,000 calls added" in done.stdout
    assert written.stat().st_mtime_ns == untouched  # so no temporary file came and went
    assert_no_leak({"output": done.stdout + done.stderr} | files_in(written))
