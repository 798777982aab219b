"""One invented call, in the shape of each platform's export."""

import re
from datetime import UTC, datetime

HELLO = "Thank you for calling Fern Dental. How can I help?"
NEED = "I need to move my appointment."
ASK = "Could you give me your name?"
TURNS = [("agent", HELLO), ("callee", NEED), ("agent", ASK)]
START = datetime(2026, 3, 14, 9, 30, tzinfo=UTC)
ISO, END, EPOCH = "2026-03-14T09:30:00Z", "2026-03-14T09:31:30Z", int(START.timestamp())
STAMPED = f"[00:00:00] BOT: {HELLO}\n[00:00:04] USER: {NEED}\n[00:00:08] BOT: {ASK}"
PROMPT = "You are a receptionist. Say sorry often."


def listed(agent, callee, speaker="role", text="content", each=lambda number: {}):
    labels = {"agent": agent, "callee": callee}
    return [{speaker: labels[side], text: said, **each(number)} for number, (side, said) in enumerate(TURNS)]


def written(agent, callee, gap="\n"):
    return gap.join(f"{turn['role']}: {turn['content']}" for turn in listed(agent, callee))


def words(agent, callee):
    """(speaker, word, start) for every word."""
    return [
        (turn["role"], word, number * 10 + index * 0.3)
        for number, turn in enumerate(listed(agent, callee))
        for index, word in enumerate(turn["content"].split())
    ]


def transcribe_items(spoken, key=None):
    items = []
    for speaker, word, start in spoken:
        label = {key: speaker} if key else {}
        items.append({"start_time": f"{start:.2f}", "alternatives": [{"content": word.rstrip(".?")}], **label})
        if word[-1] in ".?":
            items.append({"type": "punctuation", "alternatives": [{"content": word[-1]}]})
    return items


def transcribe(**results):
    return {"jobName": "c1", "results": {"transcripts": [{"transcript": f"{HELLO} {NEED} {ASK}"}], **results}}


def deepgram(*channels, **results):
    alternatives = [
        {
            "transcript": " ".join(word for _, word, _ in spoken),
            "words": [{"word": "x", "punctuated_word": w, "start": at, "speaker": who} for who, w, at in spoken],
        }
        for spoken in channels
    ]
    return {
        "metadata": {"request_id": "c1", "created": END, "duration": 90},
        "results": {"channels": [{"alternatives": [best]} for best in alternatives], **results},
    }


CALLE_RUN = {
    "run_id": "run1",
    "status": "COMPLETED",
    "activity": [{"run_id": "run1", "message": "run_call started."}],
    "result": {
        "call_id": "c1",
        "post_summary": "Moved.",
        "transcript": STAMPED,
        "extracted": {"calling": {"started_at": ISO, "duration_seconds": 90}},
    },
}
CALLE_ATTEMPT = {
    "id": "c1",
    "status": "completed",
    "started_at": ISO,
    "completed_at": END,
    "transcript_turns": listed("bot", "user", "speaker", "text", lambda n: {"offset_seconds": None}),
}
CALLE_TASK = {
    "id": "task1",
    "object": "call_task",
    "task": PROMPT,
    "metadata": {"campaign": "recall"},
    "recipients": [{"attempts": [CALLE_ATTEMPT]}],
}
VAPI_ARTIFACT = {
    "messages": [
        {"role": "system", "message": PROMPT},
        *listed("bot", "user", text="message"),
        {"role": "tool_calls", "message": "", "toolCalls": [{"id": "t"}]},
        {"role": "tool_call_result", "result": "Sorry, no slot."},
    ],
    "messagesOpenAIFormatted": listed("assistant", "user"),
    "transcript": written("AI", "User"),
}
VAPI = {
    "id": "c1",
    "orgId": "o",
    "assistantId": "a1",
    "assistantVersion": "v5",
    "campaignId": "recall",
    "status": "ended",
    "endedReason": "customer-ended-call",
    "createdAt": "2026-03-14T09:00:00Z",
    "startedAt": ISO,
    "endedAt": END,
    "artifact": VAPI_ARTIFACT,
    "messages": VAPI_ARTIFACT["messages"],
}
RETELL_STUB = {"call_id": "c1", "agent_id": "a1", "call_status": "ended", "start_timestamp": EPOCH * 1000}
RETELL = RETELL_STUB | {
    "agent_version": 0,
    "duration_ms": 90_000,
    "disconnection_reason": "user_hangup",
    "retell_llm_dynamic_variables": {"campaign_name": "recall"},
    "transcript": written("Agent", "User"),
    "transcript_object": listed("agent", "user"),
}
TWILIO = {
    "sentences": listed(2, 1, "media_channel", "transcript", lambda n: {"sentence_index": n, "start_time": None}),
    "meta": {"url": "https://example.com/v2/Transcripts/GT1/Sentences?Page=0", "next_page_url": None, "page": 0},
}
TIMED = {"call_id": "c1", "started_at": START, "duration_seconds": 90}
UNDATED = {"call_id": "c1", "started_at": None}
GUESSED = {"sides": "guessed", "started_at": None}

# Each export, with the details that must come out of it.
EXPORTS = {
    "calle run": (CALLE_RUN, TIMED | {"outcome": "COMPLETED", "post_summary": "Moved."}),
    "calle mock": ({"run_id": "c1", "status": "COMPLETED", "transcript": STAMPED.replace("\n", " ")}, UNDATED),
    "calle task": (CALLE_TASK, TIMED | {"campaign": "recall"}),
    "calle goal run": (
        {"object": "call", "id": "c1", "call_id": None, "status": "completed", "call_outcome": "busy"}
        | {"goal_id": "recall", "run_spec": {"version": 3}, "transcript": CALLE_ATTEMPT["transcript_turns"]},
        UNDATED | {"campaign": "recall", "version": "3", "outcome": "busy"},
    ),
    "calle batch result": (
        {"run_id": "run1", "final_status": "COMPLETED", "transcript": STAMPED, "duration_seconds": 130}
        | {"run_result": {"run_id": "run1", "status": "QUEUED"}, "final_result": {"structured_content": CALLE_RUN}},
        TIMED,
    ),
    "vapi": (VAPI, TIMED | {"campaign": "recall", "agent": "a1", "version": "v5", "outcome": "customer-ended-call"}),
    "vapi text only": (VAPI | {"messages": [], "artifact": {"transcript": written("AI", "User")}}, TIMED),
    "vapi report": (
        {
            "message": {
                "type": "end-of-call-report",
                "startedAt": ISO,
                "durationSeconds": 90,
                "artifact": VAPI_ARTIFACT | {"transcript": ""},
                "call": {"id": "c1", "orgId": "o", "status": "queued"},
                "assistant": {"name": "Fern", "model": {"messages": [{"role": "system", "content": PROMPT}]}},
            }
        },
        TIMED | {"agent": "Fern"},
    ),
    "retell": (RETELL, TIMED | {"campaign": "recall", "agent": "a1", "version": "0", "outcome": "user_hangup"}),
    "retell with tools": (
        RETELL_STUB
        | {
            "transcript_with_tool_calls": [
                *listed("agent", "user"),
                {"role": "tool_call_result", "content": "Sorry, no slot."},
                {"role": "dtmf", "digit": "1"},
            ]
        },
        {"started_at": START},
    ),
    "bland": (
        {"call_id": "c1", "c_id": "c1", "call_length": 1.5, "batch_id": "recall", "end_at": "2026-03-14T10:00:00Z"}
        | {"started_at": "2026-03-14T10:30:00+01:00", "concatenated_transcript": written("assistant", "user")}
        | {"transcripts": [*listed("assistant", "user", "user", "text"), {"user": "agent-action", "text": "Ended"}]},
        TIMED | {"campaign": "recall"},
    ),
    "bland text only": (
        {"c_id": "c1", "corrected_duration": "90", "concatenated_transcript": written("assistant ", "user", " \n ")},
        UNDATED | {"duration_seconds": 90},
    ),
    "elevenlabs": (
        {
            "conversation_id": "c1",
            "agent_id": "a1",
            "version_id": "v5",
            "status": "done",
            "metadata": {"start_time_unix_secs": EPOCH, "call_duration_secs": 90},
            "analysis": {"call_successful": "success"},
            "transcript": [
                {"role": "agent", "message": f"[friendly] {HELLO}", "time_in_call_secs": 0},
                {"role": "user", "message": NEED},
                {"role": "agent", "message": None, "tool_calls": [{"tool_name": "slots"}]},
                {"role": "user", "message": "..."},
                {"role": "agent", "message": ASK},
            ],
        },
        TIMED | {"agent": "a1", "version": "v5", "outcome": "success"},
    ),
    "livekit report": (
        {
            "job_id": "c1",
            "timestamp": EPOCH + 90.0,
            "events": [{"type": "conversation_item_added", "item": {"role": "user", "content": [NEED]}}],
            "chat_history": {
                "items": [
                    {"type": "message", "role": role, "content": [text], "created_at": EPOCH + 0.0}
                    for role, text in [("system", PROMPT), ("assistant", HELLO), ("user", NEED), ("assistant", ASK)]
                ]
            },
        },
        {"call_id": "c1", "started_at": START},
    ),
    "livekit history": (
        {
            "items": [
                {"type": "agent_handoff", "new_agent_id": "a"},
                {"type": "function_call", "call_id": "t1", "arguments": '{"transcript": "Agent: Sorry."}'},
                {"type": "function_call_output", "call_id": "t2", "output": "Sorry."},
                *listed("assistant", "user"),
            ]
        },
        {"started_at": None},
    ),
    "openai messages": (
        {
            "messages": [
                {"role": "developer", "content": written("Agent", "Customer")},
                {"role": "assistant", "content": [{"type": "text", "text": HELLO}]},
                {"role": "user", "content": [{"type": "input_audio", "transcript": None}]},
                {"role": "user", "content": [{"type": "input_audio", "transcript": NEED}]},
                {"role": "assistant", "content": None, "tool_calls": [{"id": "t"}]},
                {"role": "tool", "call_id": "t", "content": "Sorry, that was our mistake."},
                {"role": "assistant", "content": ASK},
            ]
        },
        {"sides": "stated"},
    ),
    "contact lens voice": (
        {
            "Participants": [
                {"ParticipantId": "p1", "ParticipantRole": "CUSTOMER"},
                {"ParticipantId": "p2", "ParticipantRole": "AGENT"},
            ],
            "CustomerMetadata": {"ContactId": "c1"},
            "ConversationCharacteristics": {"TotalConversationDurationMillis": 90_000},
            "Transcript": listed("p2", "p1", "ParticipantId", "Content", lambda n: {"BeginOffsetMillis": n * 40_000}),
        },
        UNDATED | {"duration_seconds": 90, "sides": "stated"},
    ),
    "contact lens chat": (
        {
            "ContactId": "c1",
            "Transcript": [
                {"Type": "EVENT", "ParticipantRole": "CUSTOMER", "AbsoluteTime": ISO},
                *listed(
                    "AGENT", "CUSTOMER", "ParticipantRole", "Content", lambda n: {"Type": "Message" if n else "MESSAGE"}
                ),
            ],
        },
        {"call_id": "c1", "started_at": START},
    ),
    "call analytics": (
        {"JobName": "c1", "Transcript": listed("AGENT", "CUSTOMER", "ParticipantRole", "Content")},
        UNDATED,
    ),
    "transcribe speakers": (transcribe(items=transcribe_items(words("spk_1", "spk_0"), "speaker_label")), GUESSED),
    "transcribe older speakers": (
        transcribe(
            items=transcribe_items(words("spk_1", "spk_0")),
            speaker_labels={"segments": [{"items": transcribe_items(words("spk_1", "spk_0"), "speaker_label")}]},
        ),
        GUESSED | {"call_id": "c1"},
    ),
    "transcribe channels": (
        transcribe(
            channel_labels={
                "channels": [
                    {"channel_label": f"ch_{n}", "items": transcribe_items(w for w in words(1, 0) if w[0] == n)}
                    for n in (0, 1)
                ]
            }
        ),
        GUESSED,
    ),
    "ccai": (
        {"entries": listed("AUTOMATED_AGENT", "END_USER", text="text", each=lambda n: {"user_id": 1})},
        {"started_at": None},
    ),
    "ccai dated": (
        {"entries": listed("AGENT", "CUSTOMER", text="text", each=lambda n: {"start_timestamp_usec": EPOCH * 10**6})},
        {"started_at": START},
    ),
    "twilio": (TWILIO, GUESSED | {"call_id": "GT1"}),
    "genesys": (
        {
            "conversationId": "c1",
            "conversationStartTime": EPOCH * 1000,
            "duration": {"milliseconds": 90_000},
            "participants": [{"ani": "tel:+15550104477"}, {"userId": "a1"}],
            "transcripts": [
                {
                    "phrases": listed(
                        "internal",
                        "external",
                        "participantPurpose",
                        "decoratedText",
                        lambda n: {"text": "unpunctuated", "startTimeMs": EPOCH * 1000 + n},
                    )[::-1]
                }
            ],
        },
        TIMED | {"agent": "a1", "sides": "stated"},
    ),
    "deepgram words": (deepgram(words(1, 0)), GUESSED | {"call_id": "c1", "duration_seconds": 90}),
    "deepgram utterances": (deepgram(words(0, 1), utterances=listed(0, 1, "speaker", "transcript")), GUESSED),
    "deepgram channels": (deepgram(*([w for w in words(1, 0) if w[0] == n] for n in (0, 1))), GUESSED),
    "assemblyai": (
        {"id": "c1", "audio_url": "x", "audio_duration": 90, "utterances": listed("B", "A", "speaker", "text")},
        GUESSED | {"call_id": "c1", "duration_seconds": 90},
    ),
    "azure speech": (
        {"recognizedPhrases": [{"speaker": t["role"], "nBest": [{"display": t["content"]}]} for t in listed(2, 1)]},
        GUESSED,
    ),
    "google speech": (
        {"results": [{"channelTag": t["role"], "alternatives": [{"transcript": t["content"]}]} for t in listed(2, 1)]},
        GUESSED,
    ),
    "openai realtime": (
        {
            "events": [
                {"type": "session.created", "event_id": "e0", "session": {"instructions": PROMPT}},
                {"type": "response.content_part.done", "event_id": "e1", "part": {"transcript": HELLO}},
                *listed(
                    "response.output_audio_transcript.done",
                    "conversation.item.input_audio_transcription.completed",
                    "type",
                    "transcript",
                ),
            ]
        },
        {"sides": "stated"},
    ),
    "ccai channels": (
        {
            "call_metadata": {"agent_channel": 1, "customer_channel": 2},
            "transcript": {
                "transcript_segments": listed(
                    1, 2, "channel_tag", "text", lambda n: {"segment_participant": {"role": 0}}
                )
            },
        },
        {"sides": "stated"},
    ),
    "ccai numbered roles": (
        {"transcript": {"transcriptSegments": listed({"role": 2}, {"role": 3}, "segmentParticipant", "text")}},
        {"sides": "stated"},
    ),
    "connect chat, newest first": (
        {
            "Segments": [
                {"Transcript": turn | {"Time": {"AbsoluteTime": f"2026-03-14T09:3{number}:00Z"}}}
                for number, turn in enumerate(listed("AGENT", "CUSTOMER", "ParticipantRole", "Content"))
            ][::-1]
        },
        {"started_at": START},
    ),
    "google channel after channel": (
        {
            "results": [
                {"alternatives": [{"transcript": text}], "channel_tag": tag, "result_end_offset": {"seconds": end}}
                for tag, text, end in [(1, HELLO, 4), (1, ASK, 12), (2, NEED, 8)]
            ]
        },
        GUESSED,
    ),
    "google speakers at the end": (
        {
            "results": [
                {"alternatives": [{"transcript": HELLO, "words": [{"word": "Thank", "speaker_tag": 0}]}]},
                *(
                    {"alternatives": [{"words": [{"word": w, "speaker_tag": who} for who, w, _ in words(1, 2)[:end]]}]}
                    for end in (12, None)
                ),
            ]
        },
        GUESSED,
    ),
    "google speakers in each result": (
        {
            "results": [
                {"alternatives": []},
                *(
                    {
                        "alternatives": [
                            {"transcript": "x", "words": [{"word": t["content"], "speakerLabel": t["role"]}]}
                        ]
                    }
                    for t in listed("1", "2")
                ),
            ]
        },
        GUESSED,
    ),
    "speechmatics with speakers apart": (
        {
            "speakers": [{"name": name, "time": f"{number * 10}.00"} for number, name in enumerate(["F1", "M1", "F1"])],
            "words": [{"name": word, "time": str(start)} for _, word, start in words(0, 0)],
        },
        GUESSED,
    ),
    "ibm": (
        {
            "results": [{"alternatives": [{"timestamps": [[word, at, at] for _, word, at in words(0, 1)]}]}],
            "speaker_labels": [{"from": at, "to": at, "speaker": who} for who, _, at in words(0, 1)],
        },
        GUESSED,
    ),
    "rev": (
        {
            "monologues": [
                {
                    "speaker": turn["role"],
                    "elements": [
                        {"type": "text" if part.isalpha() else "punct", "value": part}
                        for part in re.findall(r"\w+|\W", turn["content"])
                    ],
                }
                for turn in listed(0, 1)
            ]
        },
        GUESSED,
    ),
    "words and marks": (
        {
            "text": f"{HELLO} {NEED} {ASK}",
            "words": [
                {"text": part, "speaker_id": turn["role"]}
                for turn in listed("speaker_0", "speaker_1")
                for part in re.findall(r"\w+|\W", turn["content"])
            ],
        },
        GUESSED,
    ),
    "intercom": (
        {
            "id": "c1",
            "created_at": EPOCH,
            "source": {"body": f"<p>{HELLO}</p>", "author": {"type": "admin"}},
            "conversation_parts": {
                "conversation_parts": [
                    {"part_type": "note", "body": "Check the diary.", "author": {"type": "admin"}},
                    *listed({"type": "bot"}, {"type": "lead"}, "author", "body", lambda n: {"part_type": "comment"})[
                        1:
                    ],
                ]
            },
        },
        {"call_id": "c1", "started_at": START, "sides": "stated"},
    ),
    "freshdesk": (
        {
            "id": "c1",
            "requester_id": 9,
            "description": None,
            "conversations": [
                *listed(False, True, "incoming", "body_text", lambda n: {"private": False, "user_id": 7}),
                {"incoming": False, "private": True, "body_text": "Check the diary."},
            ],
        },
        {"call_id": "c1", "sides": "stated"},
    ),
    "zendesk": (
        {
            "comments": [
                *listed(71, 72, "author_id", "body", lambda n: {"id": n, "type": "Comment", "public": True}),
                {"author_id": 71, "body": "Check the diary.", "public": False},
            ],
            "users": [{"id": 71, "role": "admin"}, {"id": 72, "role": "end-user"}],
        },
        {"sides": "stated"},
    ),
    "whisperx": (
        {
            "segments": listed("SPEAKER_01", "SPEAKER_00", "speaker", "text", lambda n: {"start": n, "end": n + 1}),
            "word_segments": [{"word": word, "speaker": who} for who, word, _ in words("SPEAKER_01", "SPEAKER_00")],
        },
        GUESSED,
    ),
}
