import pytest

from tests.readers.exports import ASK, HELLO, NEED, START, TURNS, listed, written


def laid_out(layout, gap="\n", agent="Agent", callee="Customer"):
    return gap.join(layout.format(who=turn["role"], said=turn["content"]) for turn in listed(agent, callee))


@pytest.mark.parametrize(
    "layout",
    [
        "{who}: {said}",
        "  {who} :\t{said}  \n",
        '{who}: "{said}"',
        "{who}: “{said}”\n\n[Pause]",
        "[0:04] {who}: {said} [ASR confidence: 0.9]",
        "00:00:04 {who}: {said}",
        "(10:02 AM) - {who}: {said}",
        "[00:04 - 00:09] {who}: {said}",
        "[0.33s -> 0.65s] {who}: {said}",
        "[2026-03-14T09:30:00Z] {who}: {said}",
        "2026-03-14 09:30:00,120 | {who}: {said}",
        "{who} [00:04]: {said}",
        "{who} (0:04)\n{said}",
        "{who}  0:04\n{said}\n",
        "00:04\n{who}: {said}",
        "**{who}:** {said}",
        "- **{who}**: {said}",
        "1. {who}: {said}",
        "<p><b>{who}:</b> {said}</p>",
        "\x1b[32m{who}: {said}\x1b[0m",
        "🎧 {who}: {said}",
        "{who}:\n{said}",
        "{who}\n{said}\n",
        "### {who}\n{said}",
        "[{who}]: {said}",
        "[{who}] {said}",
        "{who} - {said}",
        "{who} (on the phone): {said}",
        "## Turn 1\n\nRecording: turn.wav\n\n{who}:\n{said}\n",
        "{who}: {said}\n-----",
        "System: Sorry, line busy.\n{who}: {said}",
        "Tool call: find(sorry)\nTool result: sorry, none\n{who}: {said}",
        "{who}: [00:04] {said}",
        "[{who} - 00:04] {said}",
        "[00:04 {who}] {said}",
        "({who}) {said}",
        "[9:00 AM - {who}: {said}]",
        "[0:04] {who} (left) -> {said}",
        "> **{who}** _(00:04)_: {said}\n>",
        "{who}\n{said}\n9:30:04 AM(+00:04.20)",
        "[0:04] {who}: {said}\n[0:05] *shares screen: prices*",
    ],
)
def test_layouts(load, layout):
    assert load(laid_out(layout)).turns == TURNS


@pytest.mark.parametrize("gap", [" ", " | ", "\\n", "\r", "\r\n"])
@pytest.mark.parametrize("labels", [("AI", "User"), ("assistant", "user"), ("Speaker 1", "Speaker 2")])
def test_turns_on_one_line_or_any_line_end(load, gap, labels):
    assert load(written(*labels, gap)).turns == TURNS


def test_wrapped_lines_and_colons_stay_in_the_turn(load):
    text = "Agent: We open at\n9:45 and close at\n5:30 pm. One thing\nto note: bring ID.\nCustomer: Fine: see you."
    assert load(text).turns == [
        ("agent", "We open at 9:45 and close at 5:30 pm. One thing to note: bring ID."),
        ("callee", "Fine: see you."),
    ]


def test_header_and_footer_give_details_and_no_turns(load):
    header = "# Call\nCall ID: c1\nDate: March 14, 2026\nTime: 4:30 AM EST\nAgent: Ida Lund\nCustomer: Dana\n=====\n"
    result = load(header + written("Ida", "Dana") + "\n=====\nOutcome: booked\nDuration: 1 min 30 s\nSMS Sent: Sorry!")
    call = result.call
    assert (result.turns, call.sides) == (TURNS, "stated")
    assert (call.call_id, call.started_at, call.duration_seconds) == ("c1", START, 90)
    assert (call.agent, call.outcome) == ("Ida Lund", "booked")


def test_short_unpunctuated_turns_are_no_header(load):
    assert len(load("agent: hello there\n---\nuser: hi\n---\nagent: your name").turns) == 3


def test_several_calls_in_one_text(load):
    assert load("\n\n".join(f"Call ID: {name}\n{written('Agent', 'User')}" for name in "ab")).ids == ["a", "b"]


def test_a_name_met_once_is_a_third_party(load):
    assert load(written("Agent", "User") + "\nMorgan: Hand it over.").turns == [*TURNS, ("unknown", "Hand it over.")]


@pytest.mark.parametrize(
    "captions",
    [
        "WEBVTT\n\nNOTE made\nby: nobody\n\n" + laid_out("a/1-0\n00:01.000 --> 00:02.000\n<v {who}>{said}</v>", "\n\n"),
        "```WEBVTT\n\n" + laid_out("0:0:1.0 --> 0:0:2.5 align:start\n<v.loud {who}>{said}", "\n\n") + "\n```",
        laid_out("1\n00:00:01,000 --> 00:00:02,000\n<i>{who}: {said}</i>", "\n\n").replace("\n", "\r\n"),
        laid_out("1\n00:00:01,000 --> 00:00:02,000\n{who}:\n{said}"),
        laid_out("00:01.000 --> 00:02.000\n[{who}]: {said}", "\n\n", "SPEAKER_01", "SPEAKER_00"),
        laid_out("00:01.000 --> 00:02.000\n{who}: {said}", "\n\n", "Ida Lund", "Dana Roe"),
        laid_out("0:0:1.0 --> 0:0:2.0\n{who}\n{said}", "\n", "Ida Lund", "Dana Roe"),
        laid_out("0:0:1.0 --> 0:0:2.0\n{who}\n{said}", "\n", "Lund, Ida", "Roe, Dana (Guest)"),
        laid_out("00:01.000 --> 00:02.000\n{who}: {said}", "\n\n", "Ida | Fern (she/her)", "Dana's phone"),
        laid_out("00:01.000 --> 00:02.000\n({who})\n{said}\n-", "\n\n", "Ida Lund", "Dana Roe"),
        laid_out('7 "{who}" (4021)\n00:01.000 --> 00:02.000\n{said}', "\n\n", "Ida Lund", "Dana Roe"),
        laid_out("7\n00:00:01,000 --> 00:00:02,000\n[{who}]\n{said}", "\n\n", "speaker 1", "speaker 0"),
        laid_out("7\n00:00:01,000 --> 00:00:02,000 [{who}]\n{said}", "\n\n", "Speaker 1", "Speaker 2"),
        laid_out("00:00:01 --> 00:00:02 {who}: {said}"),
        laid_out("NOTE sure\n\nfirst cue\n00:01.000 --> 00:02.000\n\n{who}: {said}\n\n00:03.000 --> 00:04.000", "\n\n"),
    ],
)
def test_captions(load, captions):
    assert load(captions).turns == TURNS


def test_a_sentence_runs_on_over_cues(load):
    cues = [f"Agent: {HELLO}", f"Customer: {NEED}", "Agent: Come at", "9:45 with Q&amp;A notes,", "remember: early."]
    assert load("\n\n".join(f"00:01.000 --> 00:02.000\n{cue}" for cue in cues)).turns[2:] == [
        ("agent", "Come at"),
        ("agent", "9:45 with Q&A notes,"),
        ("agent", "remember: early."),
    ]


def test_a_broken_cue_is_reported(load):
    result = load(f"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Agent>{HELLO}\n\n00:03.000 --> \n<v Agent>{ASK}")
    assert result.skipped[0].cause == "the timing of cue 2 is broken"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("said", ["I’m sorry", "café", "5 €", "Zoë said “no” – £5…"])
@pytest.mark.parametrize(
    "layout", ["Agent: {}", "speaker,text\nagent,{}", '{{"transcript": [{{"speaker": "agent", "text": "{}"}}]}}']
)
def test_encodings(load, encoding, said, layout):
    assert load(layout.format(said).encode(encoding)).turns == [("agent", said)]


@pytest.mark.parametrize("misread_as", ["cp1252", "latin-1", "mac-roman"])
def test_garbled_text_is_repaired(load, misread_as):
    garbled = "I’m sorry, José".encode().decode(misread_as)
    assert load({"transcript": [{"speaker": "agent", "text": garbled}]}).turns == [("agent", "I’m sorry, José")]


@pytest.mark.parametrize(
    "header",
    [
        "CALL LOG\nScenario: Move\nPatient: Dana, 45, wants another day\nCall SID: c1\nTurns: 3\n-----",
        "# A\n- **Call ID**: c1\n- **User**: Dana Roe\n- **Target**: the desk\n- **Duration**: 2:00\n## Call",
        "Call ID: c1\nAgent: Ida Lund\nAI Review Status: passed\nCall Reason: booking\n=====",
        "Call ID: c1\nParticipants:\n- Ida (Account Executive)\n- Dana (Buyer)\nOutcome: moved",
    ],
)
def test_roles_in_a_header_are_no_turns(load, header):
    result = load(f"{header}\n{laid_out('[Turn 1] {who}: {said}')}")
    assert (result.turns, result.ids) == (TURNS, ["c1"])


def test_a_list_in_a_turn_and_a_tool_line_are_no_speakers(load):
    text = "Agent: Choose.\nFirst: pay now.\nOption 2: later.\nBOT_ACTION_START: sorry\n[INFO] Caller: Later."
    assert load(text).turns == [("agent", "Choose. First: pay now. Option 2: later."), ("callee", "Later.")]


def test_a_meeting_transcript_with_surnames_first(load):
    turns = laid_out("{who}   0:04\n{said}", "\n\n", "Lund, Ida", "Roe, Dana")
    assert load(f"Review\nIda Lund started transcription\n{turns}\nIda Lund stopped transcription").turns == TURNS


@pytest.mark.parametrize(("first", "later"), [("Client (C)", "C"), ("Prospect (Dana)", "Dana"), ("Dana Roe", "Dana")])
def test_a_speaker_may_go_on_under_a_shorter_label(load, first, later):
    result = load(f"Rep: {HELLO}\n{first}: {NEED}\nRep: {ASK}\n{later}: It is Roe.")
    assert result.turns == [*TURNS, ("callee", "It is Roe.")]


@pytest.mark.parametrize("heading", ["Call {}", "=== Conversation #{} ===", "## Call {}: moving a visit"])
def test_numbered_headings_open_calls(load, heading):
    result = load("\n\n".join(f"{heading.format(number)}\n{written('Agent', 'User')}" for number in (1, 2)))
    assert [[(turn.speaker, turn.text) for turn in call.turns] for call in result.calls] == [TURNS, TURNS]


@pytest.mark.parametrize(
    "closing", ["## Analysis\nIt went well.\nAgent: was slow", "END OF CALL", "Transcribed by x.ai"]
)
def test_what_follows_the_call_is_no_speech(load, closing):
    assert load(f"{written('Agent', 'User')}\n\n{closing}").turns == TURNS


def test_speech_on_the_line_of_the_id_is_no_part_of_the_id(load):
    call = load("Call ID: 17 and then the caller gave a number to ring back on, which was 555 010 4477").call
    assert (call.call_id, "4477" in call.turns[0].text) == ("input#1", True)


def test_a_duration_with_an_aside(load):
    assert load(f"Duration: 1m 30s (on hold: 20s)\n{written('Agent', 'User')}").call.duration_seconds == 90


@pytest.mark.parametrize("rest", ["at 1:30am", "(next Friday)", "Fern Dental: the usual place.", "(2/3) and more."])
def test_the_rest_of_a_wrapped_sentence_stays_in_its_turn(load, rest):
    result = load(f"Agent: {HELLO}\nUser: I am due to come\n{rest}\nAgent: {ASK}")
    assert result.turns[1] == ("callee", f"I am due to come {rest}")


def test_speech_under_its_label_may_open_like_a_label(load):
    assert load("Customer:\nNO SERVICE - again!\n\nAgent:\nSorry.").turns == [
        ("callee", "NO SERVICE - again!"),
        ("agent", "Sorry."),
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_cue_of_digits_is_speech_and_no_cue_number(load, gap):
    cues = ["Customer: It is 555", "010", "4477"]
    text = "".join(f"{number}\n00:01,000 --> 00:02,000\n{cue}{gap}" for number, cue in enumerate(cues, 1))
    assert [said for _, said in load(text).turns] == ["It is 555", "010", "4477"]


@pytest.mark.parametrize(
    "layout",
    [
        "( {at}s ) {who}: {said}",
        "[0m {at}s] {who}: {said}",
        "0:0{at}\n{said}\nSpeaker: {who}\n",
        "{said}\n— {who}, 0:0{at}\n",
        "Speaker: {who}\nTime: 00:00:0{at}\nText: {said}\n",
        "{who}\n0 minutes {at} seconds0:0{at}\nIL\n{who} 0 minutes {at} seconds\n{said}\n",
        "{who} 0 minutes {at} seconds\n{said}",
        "{who}: {said} #00:00:0{at}-0#\n",
        "{who}: {said} (00:0{at})",
        "{who}: {said} [0:0{at} - 0:09]",
        "{who}\n{at} seconds\n0:0{at}\n{said}",
        "{who}: {said} [00:00:0{at}]",
        "{who}\n00:0{at}\n{said}\n",
        "1\n00:00:0{at},000 --> 00:00:09,000\n{who}: {said}\n",
    ],
)
@pytest.mark.parametrize("labels", [("Agent", "Customer"), ("Ida Lund", "Dana Roe")])
def test_stamps_in_any_place_are_offsets_and_no_speech(load, layout, labels):
    turns = enumerate(listed(*labels))
    result = load("\n".join(layout.format(who=t["role"], said=t["content"], at=1 + 4 * number) for number, t in turns))
    assert (result.turns, [turn.at_seconds for turn in result.call.turns]) == (TURNS, [1, 5, 9])


@pytest.mark.parametrize("gap", [" ", "<br>"])
def test_a_salesforce_chat_on_one_line(load, gap):
    chat = laid_out("( 1m 5s ) {who}: {said}", gap, "Ida Lund", "Dana Roe")
    assert load(f'<p align="center">Chat Origin: Help</p>{chat}').turns == TURNS


def test_a_time_that_is_spoken_of_stays(load):
    said = ["When suits you?", "Half past ten (10:30)", "About 5 minutes"]
    assert [text for _, text in load("Agent:\n{}\nUser:\n{}\nAgent:\n{}".format(*said)).turns] == said


@pytest.mark.parametrize(
    "closing",
    [
        "Meeting ended after 00:02:10 👋",
        "Transcription ended after 00:02:10\n\nPeople can change the text.",
        "This editable transcript was computer generated and might contain errors.",
        "(10:17:02 AM) *** Dana Roe left the chat ***",
        "Chat Ended: 14 March 2026 09:40",
    ],
)
def test_a_meeting_tools_last_words_are_no_speech(load, closing):
    assert load(f"{written('Ida Lund', 'Dana Roe')}\n{closing}").turns == TURNS


def test_cues_are_put_in_the_order_of_their_times(load):
    cues = [
        f"00:0{n}.000 --> 00:09.000\n<v {turn['role']}>{turn['content']}" for n, turn in enumerate(listed("Ida", "Jo"))
    ]
    assert load("\n\n".join(["WEBVTT", cues[2], cues[0], cues[1]])).turns == TURNS


@pytest.mark.parametrize(
    "cues",
    [
        ["Agent: Stay there.", "Agent: Stay there.\nSit down.", "Agent: Sit down.\nWait.", "User: Why?"],
        ["Agent: Stay there.", "Stay there.\nSit down.", "Sit down.\nWait.", "Wait.\nUser: Why?"],
        ["<v Agent>Stay there. Sit", "<v Agent>there. Sit down.", "<v Agent>Sit down. Wait.", "<v User>Why?"],
    ],
)
def test_rolling_captions_say_everything_once(load, cues):
    turns = load("\n\n".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues))).turns
    assert " ".join(text for side, text in turns if side == "agent") == "Stay there. Sit down. Wait."
    assert turns[-1] == ("callee", "Why?")
