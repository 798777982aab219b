import gzip
import io
import json
import pickle
import subprocess
import sys
import zipfile

import pytest

from auditors.readers import Upload, batches, limits, read_batch, total_size
from auditors.readers.chunks import CHUNK_BYTES
from tests.readers.exports import HELLO, TURNS, listed, written

TEXT = written("Agent", "Customer").encode()
OWN_TURNS = listed("agent", "callee", "speaker", "text")
STRAY = {".DS_Store": b"\0", "__MACOSX/._a.txt": b"\0", "spring/Thumbs.db": b"\0", "~$a.xlsx": b"\0", "README.md": b"x"}
FILES = (
    {"spring/a.txt": TEXT, "spring/b.txt.gz": gzip.compress(TEXT + b" Bye."), "c.txt": TEXT + b" Thanks."}
    | {"d.mp3": b"ID3\4\0\0"}
    | STRAY
    | {"make.py": TEXT}
)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_folder_a_zip_and_an_upload_give_the_same_calls(tmp_path, load_paths):
    for name, content in FILES.items():
        (tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "all" / name).write_bytes(content)
    uploads = [Upload(f"all/{name}", content) for name, content in sorted(FILES.items())]
    for given in (tmp_path / "all", Upload("all.zip", zipped(FILES)), uploads):
        result = load_paths(given)
        assert [(call.call_id, call.campaign) for call in result.calls] == [
            ("c.txt#1", "all"),
            ("a.txt#1", "spring"),
            ("b.txt#1", "spring"),
        ]
        assert [skipped.source.rpartition("/")[2] for skipped in result.skipped] == ["d.mp3"]


def test_the_campaign_is_the_users_then_the_files_then_the_folder(load):
    call = {"campaign": "own", "transcript": OWN_TURNS}
    assert load(call, "folder/a.json", campaign="chosen").call.campaign == "chosen"
    assert load(call, "folder/a.json").call.campaign == "own"
    assert load(TEXT).call.campaign is None


def test_missing_empty_and_damaged_input_is_named_without_a_phone_number(tmp_path, load_paths):
    damaged = [Upload("a.zip", zipped(FILES)[:60]), Upload("b.gz", gzip.compress(TEXT)[:30])]
    others = [Upload("c.docx", zipped({"[Content_Types].xml": ""})), Upload("d.parquet", b"PAR1x")]
    result = load_paths([tmp_path / "+15550104477.txt", tmp_path, *damaged, *others, Upload("e.txt", TEXT)])
    assert (result.ids, len(result.skipped)) == (["e.txt#1"], 6)
    assert "5550104477" not in str(result.skipped[0])
    assert str(tmp_path) not in str(result.skipped)


def _many(count):
    return [{"call_id": f"c{number}", "transcript": OWN_TURNS} for number in range(count)]


LARGE = {
    "lines": lambda calls: "\n".join(map(json.dumps, calls)),
    "list": lambda calls: json.dumps(calls, indent=1),
    "wrapped list": lambda calls: json.dumps({"total": len(calls), "calls": calls}),
    "log": lambda calls: "\n".join(json.dumps(t | {"call_id": c["call_id"]}) for c in calls for t in OWN_TURNS),
    "table": lambda calls: (
        "call_id,speaker,text\n"
        + "".join(f"{call['call_id']},{side},{text}\n" for call in calls for side, text in TURNS)
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("shape", LARGE)
def test_a_large_file_is_cut_into_batches_that_stand_alone(tmp_path, shape):
    calls = _many(5000)
    path = tmp_path / "calls"
    path.write_text(LARGE[shape](calls))
    size, cut = total_size(path), [pickle.dumps(batch) for batch in batches(path)]
    path.unlink()
    assert len(cut) > 1
    assert max(map(len, cut)) < 3 * CHUNK_BYTES
    assert sum(pickle.loads(batch).size for batch in cut) == size
    read = [call for batch in cut for call in read_batch(pickle.loads(batch))]
    assert [(call.call_id, len(call.turns)) for call in read] == [(call["call_id"], 3) for call in calls]


def test_line_numbers_positions_and_late_accents_hold_across_batches(load):
    lines = [json.dumps({"transcript": OWN_TURNS})] * 4000
    last = '{"transcript": [{"speaker": "agent", "text": "I’m Zoë"}]}'
    for encoding in ("cp1252", "utf-16"):
        result = load("\r\n".join(["", *lines, "{", last]).encode(encoding), "a.jsonl")
        assert (result.ids[-1], result.calls[-1].turns[0].text) == ("a.jsonl#4002", "I’m Zoë")
        assert [skipped.place for skipped in result.skipped] == ["line 4002"]


def test_a_line_over_the_limit_costs_only_itself(load_lines, monkeypatch):
    monkeypatch.setattr(limits, "VALUE_BYTES", limits.MB)
    result = load_lines([*_many(1), {"transcript": "x" * 3 * limits.MB}, {"call_id": "last", "transcript": OWN_TURNS}])
    assert result.ids == ["c0", "last"]
    assert [str(skipped) for skipped in result.skipped] == ["input.jsonl, line 2: the line is over the limit of 1 MB"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: json.dumps({"transcript": "x" * 2 * limits.MB}), "one JSON value is over"),
        (lambda: gzip.compress(b"\n" * 4 * limits.MB), "unpacked size"),
        (lambda: zipped({"a.txt": b"\n" * 4 * limits.MB}), "unpacked size"),
        (lambda: gzip.compress(gzip.compress(gzip.compress(gzip.compress(TEXT)))), "archives are nested"),
        (lambda: '{"a":' * 100_000, "nested deeper"),
        (lambda: '{"a":' * 100 + "1" + "}" * 100, "nested deeper"),
    ],
)
def test_a_file_past_a_limit_is_refused(load, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "VALUE_BYTES", limits.MB)
    result = load(content())
    assert result.calls == []
    assert cause in result.skipped[0].cause


def test_a_call_past_a_limit_is_refused(load_lines):
    long_turn = [{"speaker": "agent", "text": "x" * (limits.TURN_CHARACTERS + 1)}]
    many_turns = [{"speaker": "agent", "text": ""}] * (limits.CALL_TURNS + 1)
    result = load_lines([{"transcript": turns} for turns in (OWN_TURNS, long_turn, many_turns)])
    assert [call.turns[0].text for call in result.calls] == [HELLO]
    assert [skipped.cause for skipped in result.skipped] == [
        "a turn is over the limit of 2,000,000 characters",
        "the call is over the limit of 100,000 turns",
    ]


def test_a_call_in_our_own_format_loads_no_heavy_library():
    script = (
        "import sys; from auditors.readers import Upload, read\n"
        f"assert len(next(read(Upload('a', {json.dumps({'transcript': OWN_TURNS}).encode()}))).turns) == 3\n"
        "print([name for name in ('chardet', 'ftfy', 'dateutil', 'pandas', 'pyarrow') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_a_long_list_of_turns_is_grouped_or_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "CALL_TURNS", 100)
    turns = [turn | {"call_id": f"c{number}", "padding": "x" * 3000} for turn in OWN_TURNS for number in range(100)]
    assert [len(call.turns) for call in load(turns).calls] == [3] * 100
    assert "limit of 100 turns" in load([turn | {"call_id": None} for turn in turns]).skipped[0].cause


def word_document(body):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f'<document xmlns="urn:word"><body>{body}</body></document>')
    return data.getvalue()


@pytest.mark.parametrize(
    "body",
    [
        "<p><r><t>Agent: Hel</t></r><r><t>lo there, Dana.</t></r><del><t>Oi.</t></del></p>"
        "<p><t>Customer:</t><tab/><t>Hi there, Ida.</t></p>",
        "<p><t>Agent: Hello there, Dana.</t><br/><t>Customer: Hi there, Ida.</t></p>",
        "<tbl><tr><tc><p><t>Agent</t></p></tc><tc><p><t>Hello there, Dana.</t></p></tc></tr>"
        "<tr><tc><p><t>Customer</t></p></tc><tc><p><t>Hi there, Ida.</t></p></tc></tr></tbl>",
    ],
    ids=["paragraphs", "line breaks", "a table"],
)
def test_a_word_document_is_read_as_its_text(load, body):
    assert load(word_document(body), "call.docx").turns == [
        ("agent", "Hello there, Dana."),
        ("callee", "Hi there, Ida."),
    ]


def test_a_damaged_word_document_says_so(load):
    assert "Word document is damaged" in load(word_document("<p>"), "call.docx").skipped[0].cause
