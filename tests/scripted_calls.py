"""Small invented calls whose grades are beyond doubt, for the tests of the command and the library."""

import json

PHONE = "555-010-4477"
COMPLAINT = "I am furious. This is unacceptable, you charged me twice."

COURTEOUS = [("agent", "Could you spell your surname, please?"), ("callee", "Yes, it is Lindqvist.")]
BALD = [("agent", "Give me your phone number."), ("callee", f"It is {PHONE}.")]
UNADDRESSED = [("agent", "Good morning."), ("callee", COMPLAINT), ("agent", "Our office opens at nine.")]
DEFLECTED = [("agent", "Good morning."), ("callee", COMPLAINT), ("agent", "I'm sorry you feel that way.")]
REPAIRED = [("callee", COMPLAINT), ("agent", "I'm sorry, that was our mistake. I will refund the charge today.")]
HUNG_UP = [("agent", "Good morning."), ("callee", COMPLAINT)]


def plain(turns, call_id=None, **fields):
    named = {"call_id": call_id} if call_id else {}
    return {**named, **fields, "transcript": [{"speaker": speaker, "text": text} for speaker, text in turns]}


def write_calls(path, *calls):
    """JSON Lines of whole calls, or of lists of turns, which get the ids c0, c1..."""
    whole = (call if isinstance(call, dict) else plain(call, f"c{number}") for number, call in enumerate(calls))
    path.write_text("".join(json.dumps(call) + "\n" for call in whole), encoding="utf-8")
    return path


def write_many(path, count):
    """About a kilobyte a call, so that a few thousand are work enough for a pool."""
    scripts = (COURTEOUS, BALD, DEFLECTED, REPAIRED)
    return write_calls(path, *(scripts[number % len(scripts)] * 5 for number in range(count)))
