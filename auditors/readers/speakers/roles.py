"""What a speaker label says about its speaker."""

import re
from collections.abc import Iterable
from typing import Literal
from unicodedata import normalize

from auditors.readers.fields.caches import memo
from auditors.readers.fields.values import folded_key
from auditors.text.field_names import words_of

# "other" is a third party or an unnamed voice; "silent" marks prompts, tools and notes, which are not speech.
Role = Literal["agent", "callee", "other", "silent"]


def _words(spelled: str) -> frozenset[str]:
    return frozenset(spelled.split())


_SILENT = _words("""
    system developer tool tools function narrator agentaction toolcall toolcalls toolresult toolresponse tooloutput
    toolcallresult toolcallinvocation tooluse functioncall functioncalloutput functionresult functionresponse
    nodetransition dtmf sms injected agenthandoff agentconfigupdate event action log debug prompt systemprompt
    systemmessage reasoning thought thinking webhook attachment observation whisper
""")
_OTHER = _words("unknown transfertarget thirdparty other unidentified unknownspeaker interpreter voicemail background")
_JOBS = _words("""
    rep representative ae se sdr bdr csr csm advisor adviser operator receptionist salesperson salesman saleswoman
    salesrep seller sales support service care success associate specialist consultant technician tech executive
    coordinator scheduler dispatcher collector recruiter interviewer telemarketer telecaller nurse doctor pharmacist
    clinician therapist counselor counsellor tutor teacher banker broker clerk concierge officer engineer employee
    staff helpdesk desk clinic supervisor admin teammate
""")
_CALLEES = _words("""
    callee customer cust client patient prospect lead recipient consumer member guest buyer shopper debtor borrower
    candidate applicant interviewee respondent contact subscriber tenant resident passenger policyholder student
    donor visitor homeowner enduser
""")
_AGENTS = _words("agent assistant bot ai chatbot voicebot robot model gpt llm calle ivr")
_WEAK_CALLEES = _words("user human usr")
_WHOLE_LABELS: dict[str, Role] = {
    "internal": "agent",
    "external": "callee",
    "servicemember": "callee",
    "staffmember": "agent",
    "teammember": "agent",
    "calle": "agent",
    "teamlead": "agent",
    "teamleader": "agent",
}
_MACHINERY = re.compile(
    r"(?<![a-z])(?:tool|function|action|(?:internal|private|agent)[ _-]?(?:notes?|comment))(?![a-z])"
    r"|[(\[](?:note|private|whisper)[)\]]",
    re.IGNORECASE,
)
_SUPERIOR = re.compile(r"supervisor|team ?lead(?:er)?|^manager$", re.IGNORECASE)
_FILLERS = _words("virtual automated human live voice phone end call center centre customer caller speaker the of")
_BRACKETS = re.compile(r"[(\[].*")
_NUMBERED = re.compile(
    r"(?:speaker|spk|ch|channel|person|participant|voice|party|s)?(?:\d{1,3}|[a-z])|caller\d*|speaker"
)


@memo
def role_of(label: str | None) -> Role | None:
    """The role that a label states. A name, a number or "caller" states none."""
    if label is None:
        return "other"
    label = normalize("NFKC", label)
    name = _BRACKETS.sub("", label)
    key = folded_key(name or label)
    if key in _SILENT or _MACHINERY.search(label):
        return "silent"
    if key in _OTHER:
        return "other"
    return _WHOLE_LABELS.get(key) or _role_in(name) or _role_in(label)


def _role_in(label: str) -> Role | None:
    """In "Customer Service" the job decides, and in "Patient Bot" the part that is played."""
    words = set(words_of(label))
    if words & _JOBS:
        return "agent"
    if words & _CALLEES:
        return "callee"
    if "caller" in words and "agent" not in words:
        return None
    if words & _AGENTS:
        return "agent"
    return "callee" if words & _WEAK_CALLEES else None


def is_system(label: str | None) -> bool:
    """Whether a label is "System", which is silent unless its lines show that it speaks."""
    return label is not None and folded_key(label) == "system"


@memo
def is_second_agent(label: str | None) -> bool:
    """Whether a label is that of someone who speaks for the company beside the agent: a supervisor or a menu."""
    return is_system(label) or bool(label and (folded_key(label) == "ivr" or _SUPERIOR.search(label)))


@memo
def own_name(label: str | None) -> str | None:
    """What a label says beyond a role or a number: "Ida" of "Agent (Ida)", and all of "Ava bot" or "Supervisor"."""
    if not label or label.startswith("[") or role_of(label) in ("other", "silent"):  # "[PII]" is a name's place
        return None
    parts = [part.strip() for part in re.split(r"[()\[\]]", label)]
    named = [part for part in parts[:2] if _is_own(part) and (part == parts[0] or part[0].isupper())]
    return named[0] if named else next((part for part in parts if _SUPERIOR.search(part)), None)


def _is_own(name: str) -> bool:
    words = {word.lower() for word in re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])", name)}
    is_code = " " not in name and any(map(str.isdigit, name))
    if is_code or _NUMBERED.fullmatch(key := folded_key(name)) or key in _WHOLE_LABELS or key.endswith("boundtrack"):
        return False
    return not all(word in _FILLERS or role_of(word) for word in words)


@memo
def is_speaker_label(label: str) -> bool:
    """Whether a label plainly stands for a speaker: a role, "Caller", "Speaker 2" or "ch_0"."""
    if label[:1].isdigit() and not label.isdigit():  # such as "2/3"
        return role_of(label) is not None
    return role_of(label) is not None or _NUMBERED.fullmatch(folded_key(_BRACKETS.sub("", label))) is not None


def one_label_each(labels: Iterable[str | None]) -> dict[str | None, str]:
    """For each label, the one that says most of its speaker: "Ida", "IDA" and "Ida (Agent)" are one person."""
    spelled = {label: normalize("NFKC", label).casefold().partition(" (") for label in dict.fromkeys(labels) if label}
    fullest: dict[str, str] = {}
    for label, (name, _, _) in spelled.items():
        if name not in fullest or (role_of(label) and not role_of(fullest[name])):
            fullest[name] = label
    # "Customer (C)" goes on as "C", and "Ida Lund" as "Ida", unless two speakers could be meant.
    owners: dict[str, set[str]] = {}
    for name, _, aside in spelled.values():
        first_name = name.partition(" ")[0] if " " in name and not is_speaker_label(name) else ""
        for short in (aside.removesuffix(")"), first_name):
            owners.setdefault(short, set()).add(fullest[name])
    chosen: dict[str | None, str] = {}
    for label, (name, _, _) in spelled.items():
        full = fullest[name]
        if len(owners.get(name, ())) == 1 and role_of(full) is None:
            (full,) = owners[name]
        chosen[label] = full if role_of(label) in (None, role_of(full)) else label
    return chosen
