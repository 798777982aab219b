"""Who is the agent: by the user's word, then by the labels, then by what each speaker says."""

import re
from collections.abc import Iterable
from itertools import pairwise

from auditors.call import Sides, Speaker
from auditors.readers.draft import Line
from auditors.readers.fields.values import folded_key
from auditors.readers.speakers.roles import Role, is_second_agent, own_name, role_of


def _cues(spelled: str) -> re.Pattern[str]:
    """One pattern out of several with semicolons between them. A line may also break after a bar."""
    cues = re.sub(r"\|\n +", "|", spelled).split(";")
    return re.compile(rf"\b(?:{'|'.join(map(str.strip, cues))})\b")


_AGENT_CUES = _cues(r"""
    thanks? (?:you )?(?:so much )?for (?:calling|contacting|holding|waiting|choosing|reaching|your (?:patience|
    call)); (?:how|what) (?:can|may) (?:i|we) (?:help|assist|do for); (?:can|may) i (?:help|assist); anything else;
    (?:may|will|is) be(?:ing)? (?:recorded|monitored); call is recorded; you(?:'ve| have) reached; welcome to;
    calling (?:from|on behalf|to (?:confirm|remind|follow)|(?:about|regarding) your);
    (?:this is|it's) \w+ (?:from|with|at); (?:am i|may i|can i) speak(?:ing)? (?:with|to) (?!an? |some|your|the);
    (?:virtual|automated|ai) (?:assistant|agent);
    your (?:\w+ )?(?:account|order|appointment|booking|reservation|policy|name|number|address|date of birth|
    e-?mail|bill|payment|card|details|refund|delivery|plan|balance|request|zip|postcode|flight|claim|subscription|
    prescription);
    let me (?:check|look|pull|see if|transfer|confirm|verify);
    i(?:'ll| will| can) (?:transfer|send|book|help|check|look); (?:sorry|apologi[sz]e) (?:to hear|for the|about that);
    would you (?:like|prefer); for you; please (?:hold|provide|confirm); (?:happy|glad) to (?:help|assist);
    you're (?:welcome|all set); we (?:offer|have|can|will); we'll; bear with; sir; ma'am; one moment; unfortunately;
    have you tried; let (?:us|me) know; (?:love|like|here) to help; (?:our|my) apologies; i(?:'m| am) afraid;
    (?:can|could|would) you (?:please )?(?:confirm|provide|verify|spell|share|try);
    you(?:'ll| will) (?:need|receive|get); ^[\w ,.]{0,40}\w+ speaking
""")
_CALLEE_CUES = _cues(r"""
    my (?:\w+ )?(?:account|order|appointment|booking|reservation|policy|number|address|date of birth|e-?mail|bill|
    payment|card|refund|delivery|plan|balance|flight|claim|subscription|prescription|husband|wife|son|daughter|
    phone|internet|package|parcel|money|car|insurance|doctor);
    i(?:'d like| would like| want| need|'m trying| am trying| wanted) to (?:book|cancel|buy|make|change|schedule|
    reschedule|return|order|pay|report|get|know|speak to a); i(?:'m| am) (?:looking for|having|not interested);
    i (?:bought|ordered|paid|was charged|received|never|need an?|need help); (?:can|could) you help; help me;
    who(?:'s| is) (?:this|calling); how (?:much|long|do i); you (?:guys|people|charged);
    (?:thanks|thank you) for (?:your|the) help; that(?:'s| is) all; that works;
    (?:yes|yeah),? (?:speaking|please|that's); your (?:people|staff|guys?|driver|engineer|company|app|website);
    i(?:'ve| have) been (?:waiting|trying|charged|on hold|calling); i was told;
    (?:who|how) (?:can|do) i (?!help|assist);
    ridiculous; useless; worst; horrible; terrible; nobody; why (?:is|are|do|does|did|was|has|have|can't);
    (?:cost|charged|sent|told|promised|fined) me
""")
_HANDOVER = _cues(r"""
    (?:transfer|connect|hand|pass)\w* (?:you|your call|the call|over); put(?:ting)? you through;
    (?:bring|get)\w* (?:in )?(?:my|a|our) (?:colleague|supervisor|manager); will (?:take over|be with you)
""")
_OUTWARD = _cues("your; our; us; please; sorry; apologi\\w+")
_INWARD = _cues("my(?! name| apolog); mine")
_OPENING = 1500  # characters of each speaker; later talk adds little
_DOUBT = 4  # the lead in cues at which stated roles are worth a second look

_MOST_JOINERS = 8
_SURE = 2  # the lean at which someone speaks as only an agent does

Casting = dict[str | None, Speaker]
_Roles = dict[str | None, Role | None]


def cast(lines: list[Line], agent_label: str | None, agent_name: str | None, *, check: bool) -> tuple[Casting, Sides]:
    """Each label's side, and how it was found. With `check`, stated roles are compared with the speech."""
    spoken: dict[str | None, list[str]] = {}
    for line in lines:
        spoken.setdefault(line.label, []).append(line.text)
    roles, second_agents = _roles(spoken, agent_name)
    agents, callees, unnamed = (
        [label for label in roles if roles[label] == role] for role in ("agent", "callee", None)
    )
    sides: Sides = "stated"

    def talk(label: str | None) -> int:
        return sum(map(len, spoken[label]))

    if chosen := [label for label in roles if label and agent_label and folded_key(label) == folded_key(agent_label)]:
        sides = "chosen"
        agents, callees, unnamed = ([one for one in side if one not in chosen] for side in (agents, callees, unnamed))
        is_inverted = not callees and (not unnamed or roles[chosen[0]] == "callee")
        agents, callees = ([], agents) if is_inverted else (agents, callees)
        agents += chosen
    elif not (agents and callees) and not unnamed and len({folded_key(label or "") for label in agents + callees}) == 2:
        # "Bot" against "Agent", or "User" against "Customer": one of them plays the other part.
        both = sorted(agents + callees, key=talk)[-2:]
        titled = [label for label in both if re.search("agent|assistant", label or "", re.IGNORECASE)]
        if agents and len(titled) == 1 and _converse(lines):
            agents, callees, sides = titled, [label for label in both if label not in titled], "guessed"
        elif pair := _guess(both, spoken, margin=0 if _converse(lines) else 2):
            agents, callees, sides = [pair[0]], [pair[1]], "guessed"
    elif callees and unnamed and not agents:
        agents, sides = [max(unnamed, key=lambda label: (_lean(spoken[label]), talk(label)))], "guessed"
    elif not agents and len(unnamed) > 1:
        if pair := _guess(sorted(unnamed, key=talk, reverse=True)[:4], spoken, margin=0):
            agents, callees, sides = [pair[0]], [pair[1]], "guessed"
    elif check and agents and callees and _look_inverted(spoken[agents[0]], spoken[callees[0]]):
        sides = "doubted"
    placed = {*agents, *callees}
    others = [label for label in unnamed if label not in placed]
    if agents and others and len(others) + len(callees) > 1:
        joined = [label for label in others[-_MOST_JOINERS:] if _joins(label, set(agents), lines)]
        if joined and (callees or joined != others):
            agents, sides = [*agents, *joined], "chosen" if chosen else "guessed"
            others = [label for label in others if label not in joined]
    if agents and others and not callees:
        callees = [max(others, key=lambda one: (len(spoken[one]), talk(one)))]
    casting: Casting = dict.fromkeys(spoken, "unknown")
    casting.update((label, "agent") for label in (*agents, *second_agents))
    casting.update((label, "callee") for label in callees)
    return casting, sides


def _roles(labels: Iterable[str | None], agent_name: str | None) -> tuple[_Roles, list[str | None]]:
    """Each label's role, and the second agents, who are set aside while the two main speakers are told apart."""
    # A silent label that is still here is a "System" that spoke.
    roles: _Roles = {label: "agent" if (role := role_of(label)) == "silent" else role for label in labels}
    second_agents = [label for label, role in roles.items() if role in ("agent", None) and is_second_agent(label)]
    if second_agents and sum(role != "other" for role in roles.values()) - len(second_agents) > 1:
        roles |= dict.fromkeys(second_agents, "other")
    else:
        second_agents = []
    if agent_name and "agent" not in roles.values():
        namesakes = [label for label in roles if label and roles[label] is None and _is_named(label, agent_name)]
        if len(namesakes) == 1:
            roles[namesakes[0]] = "agent"
    return roles, second_agents


def _joins(label: str | None, agents: set[str | None], lines: list[Line]) -> bool:
    """Whether a third voice is the company's: an agent hands the call to it, or it comes before or after them."""
    own = [index for index, line in enumerate(lines) if line.label == label]
    theirs = [index for index, line in enumerate(lines) if line.label in agents]
    lean = _lean([lines[index].text for index in own])
    is_awaited = any(line.label not in agents for line in lines[: own[0]])  # else it is the first to answer
    for line in reversed(lines[max(own[0] - 3, 0) : own[0]]):
        if is_awaited and _HANDOVER.search(line.text.lower()):
            return line.label in agents and lean > -1
    if is_awaited and theirs[-1] < own[0]:
        return lean >= (0 if len(own) > 1 and own[-1] - own[0] >= len(own) else _SURE)
    return own[-1] < theirs[0] and lean >= _SURE


def names_of(lines: list[Line], casting: Casting) -> list[str | None]:
    """Each line's speaker by name. Where only their labels tell several agents apart, the labels serve."""
    names = {label: own_name(label) for label in casting}
    agents = {label for label, side in casting.items() if side == "agent"}
    if len(agents) > 1:
        # "Agent" needs no name, unless it would be taken for more of the turn above.
        follow = {line.label for above, line in pairwise(lines) if above.label in agents and line.label != above.label}
        names |= {one: one for one in agents if not names[one] and (one in follow or folded_key(one or "") != "agent")}
    return [line.name or names[line.label] for line in lines]


def _is_named(label: str, name: str) -> bool:
    """Whether a label is this name, or its first name, or the other way round."""
    return any(f"{one} ".lower().startswith(f"{other} ".lower()) for one, other in ((label, name), (name, label)))


def _converse(lines: list[Line]) -> bool:
    """Whether speakers take turns, as they do not when one hands the call over to the other."""
    return sum(one.label != other.label for one, other in pairwise(lines)) > 1


def _guess(
    labels: list[str | None], spoken: dict[str | None, list[str]], margin: float
) -> tuple[str | None, str | None] | None:
    """The agent and the callee among labels in order of talk, unless the speech gives nothing to go by."""
    leans = {label: _lean(spoken[label]) for label in labels}
    agent, lowest = max(labels, key=leans.__getitem__), min(leans.values())
    if leans[agent] - lowest <= margin:
        return None
    return agent, next(label for label in labels if label != agent and leans[label] <= lowest + 1.5)


def _look_inverted(agent: list[str], callee: list[str]) -> bool:
    speech = " ".join(callee).lower()
    return speech.count(" your ") >= max(1, speech.count(" my ")) and _lean(callee) - _lean(agent) >= _DOUBT


def _lean(texts: list[str]) -> float:
    """How much like an agent someone speaks. Agents also ask more, and talk more of "your" than of "my"."""
    speech = " ".join(" ".join(texts)[:_OPENING].lower().replace("’", "'").split())
    questions = min(speech.count("?"), 9) / 10
    outward = max(-2, min(2, (len(_OUTWARD.findall(speech)) - len(_INWARD.findall(speech))) / 2))
    return len(set(_AGENT_CUES.findall(speech))) - len(set(_CALLEE_CUES.findall(speech))) + questions + outward
