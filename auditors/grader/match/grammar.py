"""Small tests of the words around a cue, which stand in for a parser."""

import re

from auditors.rules.rule import word_set
from auditors.rules.verbs import MOSTLY_NOUNS
from auditors.text.folding import word_list
from auditors.text.script import Script

_LIST_MARKER = re.compile(rb"(?:\b\d[.)] | , )$")
_BOLD_LABELS = (b"**", b"** ", b"**: ")
_A_WHILE = re.compile(
    rb"(?:Give|Allow) (?:Me|Us) (?!The |Your )(?:\w+ ){1,4}?(?:Moment|Second|Sec|Minute|Min|Mo|Tick|Bit|While|Jiffy)s? "
    rb"(?!Of |Number |Phone |Contact |Name |Card |More (?:Detail|Info))"
)
_MENU_HEADING = re.compile(
    rb"\b(?:you can|you could|options?|i will|i'll|i can|we can|like to|summary|details)\b[^.:?!]{0,60}: (?:1[.)]|,|\*)"
)
_STOP = ord(".")
_OBJECTS = word_set(
    "the a an your me us my our it them him her his their these those any all both each another some yourself sure"
)
_PARTICLES = word_set("this that to up out over back down off in it online away")
_ASIDES = (b"go on", b"carry on", b"look at that", b"forget it")  # as a whole clause
_ONLY_BEFORE_A_VERB = (b"Please ", b"Kindly ", b"Don'T ", b"Dont ", b"Do Not ")
_THINGS = word_set("it that this them those")
_AFTER_A_WAIT = word_set("please okay ok um uh sir maam madam i ill im let thank thanks")
_FINITE_VERBS = word_set(
    """is are was were has have had will would can could may might should must isnt arent wasnt werent hasnt havent wont
    cant doesnt didnt does did rose fell went came took got begins starts ends opens closes takes costs shows says
    seems looks sounds works comes goes runs depends varies vary includes means remains applies happens needs gets
    leaves arrives departs finishes requires dont speaking here"""
)
_PLURAL_VERBS = word_set(
    "come go take start vary apply cost run open arrive need include remain last work end begin tend depend usually"
)
_TAKES_A_PARTICIPLE = word_set(
    """keep stop start try avoid continue get go come consider finish quit forget remember be stay remain resume
    select choose click tap press hit type text say reply mark write tick enter open check pick"""
)
_STATUSES = word_set("going coming arriving landing rolling heading pending due underway sent done made paid")
_AFTER_A_STATUS = word_set("out in on for to by at within from and so now today tonight tomorrow this next soon")
_CLAUSE_LINKS = word_set(
    """that if when what which where who why how and or so until till because once while whether before after as you i
    we it they there he she youre youve youll its whats whatever whenever"""
)
_NEVER_AFTER_A_VERB = word_set("of is are was were has will number numbers you")
_STANDS_ALONE = word_set(
    "stop repeat continue proceed speak confirm hurry retry restart reboot reply answer explain listen"
)
_SUBORDINATORS = word_set("if when once whenever after before while until unless as to for in")
_GOVERNS_A_LIST = word_set("can could will ill would may might shall lets let gonna going")
_SUBJECTS = word_set("i we you they he she it")
_SPEAKERS = word_set("i im ive ill we weve were well its thats")
_ATTENTION_GETTERS = (b"Look", b"Listen", b"Say", b"See", b"Shoot", b"Wait")
_LIST_LINKS = word_set("and or")
_TAKES_A_VERB = word_set(
    """to you i we they he she who that which can could will would may might should must shall ill well youll theyll
    and or not never dont didnt doesnt cant wont cannot also then just me us lets the a an your my our their this
    always usually often do does did gonna wanna help please people customers u simply now first quickly ive weve youve
    theyve have has had id wed be been im already shouldnt wouldnt couldnt mustnt"""
)
_NOT_BEFORE_A_QUESTION = word_set("to you i we they ill well weve ive can will would should do so nor neither as than")
_TAKES_YOU_AS_OBJECT = word_set("thank for to with help assist send give tell got")
_EMBEDS_A_QUESTION = _NOT_BEFORE_A_QUESTION | word_set(
    """know see check tell me us is was thats its it that this there he she which who what out sure about of on need
    have do not dont if for"""
)
_DETAILS = word_set("number name address one price time phone code postcode reference id fee type here")
_ASKING_WORDS = (b"What", b"How ", b"Any")
_RELATIVE_PRONOUNS = (b"Which ", b"Who", b"Where ", b"When ", b"Is ", b"Was ", b"Has ", b"Have ", b"Are ")
# In mid-clause these mostly go on with a statement: "Friday is the first free day", "the nurse who does it".
_AFTER_A_SUBJECT = re.compile(
    rb"(?:Is|Was|Are|Were|Has) (?!(?:It|That|This|There|They|These|Those|He|She|We|I|Anyone) )"
    rb"|(?:Who'S|Whos|(?:Who|Which) (?:Is|Was|Has|Does|Will|Can|Are|Were)) (?!(?:Calling|Speaking|This|It|Your) )"
    rb"|What'?[Ss] (?:On|Going) "
)
_BEFORE_A_NOUN = word_set(
    """the a an of with and or no some any your my his her our their contains contain add in on for more less much low
    high brown raw is was are be very too so not take like use eat avoid cut without to s that this called"""
)


def is_wait(script: Script, start: int, end: int) -> bool:
    """Whether a verb only asks for a moment: a bare "hold" or "wait", or "give me two seconds"."""
    if script.words[start:end] in (b"Hold", b"Wait"):
        return _AFTER_A_WAIT.issuperset(script.words_after(end, 20)[:1])
    return bool(_A_WHILE.match(script.words, start))


def is_imperative(script: Script, lead_start: int, start: int, end: int) -> bool:
    """Whether a verb that opens a clause gives an order. It may also be a noun, or one item in a list of offers."""
    if script.text[start - 1] == "[" or _is_menu_item(script, start):
        return False  # a redaction such as [EMAIL_ADDRESS], or one of the things on offer
    if script.words.endswith(_ONLY_BEFORE_A_VERB, 0, start):
        return True
    verb, after = script.words[start:end].lower(), script.words_after(end)
    if verb in MOSTLY_NOUNS and not (after and (after[0] in _OBJECTS or after[0] in _PARTICLES)):
        return False
    if not after:
        if script.text[end : end + 3].lstrip(": ")[:1] in ("[", "*"):
            return True  # "Visit [link]", "Press *"
        return verb in _STANDS_ALONE and b"," not in script.breaks[end : end + 2]
    if after[0] in _SPEAKERS and script.words[start:end] in _ATTENTION_GETTERS:
        return False
    if b" ".join([verb, *after]) in _ASIDES or _is_done_for_the_callee(after):
        return False
    if after[0] in _OBJECTS:
        if after == [b"me"] and script.words[start:end] == b"Tell" and b"," in script.breaks[end : end + 5]:
            return False
    elif after[0] in _NEVER_AFTER_A_VERB or _is_subject(after) or _heads_a_status(verb, after):
        return False
    return not _continues_a_list(script, lead_start, start, after)


def _is_menu_item(script: Script, start: int) -> bool:
    """Whether a verb heads an item in a typed list of options or planned actions, and not of steps to take."""
    if script.folded.endswith(_BOLD_LABELS, 0, start):
        return True
    if not _LIST_MARKER.search(script.folded, max(start - 6, 0), start):
        return False
    turn_start = script.turn_starts[script.turn_at(start)]
    return bool(_MENU_HEADING.search(script.folded, max(start - 1000, turn_start), start))


def _is_done_for_the_callee(after: list[bytes]) -> bool:
    """In "Send it over to you" and "Check that for you", the agent has left out "I'll"."""
    return after[0] in _THINGS and any(
        after[place : place + 2] in ([b"to", b"you"], [b"for", b"you"]) for place in (1, 2)
    )


def _is_subject(after: list[bytes]) -> bool:
    if len(after) > 1 and after[1] in _PLURAL_VERBS and after[0].endswith(b"s") and after[0] != b"this":
        return True
    for word in after[1:5] if after[0] == b"and" else after[:5]:  # "Wear and tear is..."
        if word in _CLAUSE_LINKS:
            return False
        if word in _FINITE_VERBS:
            return word != b"here" or (len(after) == 2 and after[0] not in (b"right", b"in", b"up", b"over", b"more"))
    return len(after) <= 2 and _is_participle(after[-1])


def _is_participle(word: bytes) -> bool:
    return word.endswith(b"ed") and not word.endswith(b"eed") and len(word) > 4


def _heads_a_status(verb: bytes, after: list[bytes]) -> bool:
    """In "fix going out tonight" and "call booked for Monday", the agent has left out "is"."""
    if verb in _TAKES_A_PARTICIPLE:
        return False
    first, *rest = after[1:] if after[0] in (b"now", b"already", b"still", b"all") and after[1:] else after
    if first == b"being" or (first, *rest[:2]) in ((b"on", b"its", b"way"), (b"on", b"the", b"way")):
        return True
    return (_is_participle(first) or first in _STATUSES) and _AFTER_A_STATUS.issuperset(rest[:1])


def _continues_a_list(script: Script, lead_start: int, start: int, after: list[bytes]) -> bool:
    if _opens_sentence(script, lead_start):
        return False
    floor = max(lead_start - 200, 0)
    sentence_start = max(script.breaks.rfind(b".", floor, lead_start) + 1, floor)
    earlier = word_list(before := script.words[sentence_start:lead_start])
    # Without its apostrophe, "we'll" is "well".
    if len(earlier) < 3 or (_GOVERNS_A_LIST.isdisjoint(earlier) and b"We'Ll" not in before):
        return False
    if earlier[-2:] == [b"do", b"is"]:
        return True  # "What I'll do is, send a new one"
    lead_in = script.words[lead_start:start].lower().split()
    if b"please" in lead_in or (
        earlier[0] in _SUBORDINATORS and b"," not in script.breaks[sentence_start : lead_start - 2]
    ):
        return False
    if lead_in:
        return lead_in[0] in _LIST_LINKS or lead_in[0] == b"then"
    if after[0] in (b"me", b"us"):
        return False
    rest = script.breaks[start : start + 200].partition(b".")[0]
    return not _LIST_LINKS.isdisjoint(script.words[start : start + len(rest)].lower().split())


def _opens_sentence(script: Script, start: int) -> bool:
    return _STOP in (script.breaks[start - 2], script.breaks[start - 1])


def _is_unpunctuated(script: Script, position: int) -> bool:
    stop = script.sentence_starts[script.sentence_at(position) + 1] - 1
    return script.text[stop] == "\n"


def opens_run_on_order(script: Script, start: int) -> bool:
    """Whether a verb in mid-clause starts an order, where a comma or full stop was left out before it."""
    before = script.words_before(start, 150)
    if before[-1:] == [b"well"]:  # or "we'll", which nobody says before "give me"
        return script.words_after(start, 20)[1:2] == [b"me"]
    if not before or before[-1] in _TAKES_A_VERB:
        return False
    if before[0] in _SUBORDINATORS or before[0] in (b"hi", b"hello", b"hey", b"mr", b"mrs", b"ms"):
        return before[-1] not in _SUBJECTS and len(before) > 1
    return _is_unpunctuated(script, start)


def is_inverted(script: Script, start: int, end: int) -> bool:
    """Whether "do you" or the like, in mid-clause, is a question's word order. A longer stem always is."""
    if script.words.count(b" ", start, end) > 1:
        return True
    before = script.words_before(start, 20)
    return _ends_in_an_object(before) or _NOT_BEFORE_A_QUESTION.isdisjoint(before[-1:])


def _ends_in_an_object(words: list[bytes]) -> bool:
    """As "thank you" does, which leaves a new clause free to start."""
    return words[-1:] == [b"you"] and not _TAKES_YOU_AS_OBJECT.isdisjoint(words[-2:-1])


def is_unmarked_question(script: Script, lead_start: int, start: int, opens_clause: bool) -> bool:
    """Whether "which is", "what time" or the like asks something. In mid-sentence it often only links clauses."""
    if _is_unpunctuated(script, start):
        return opens_clause or not _links_clauses(script, start)
    if not opens_clause:
        return False
    return _opens_sentence(script, lead_start) or not script.words.startswith(_RELATIVE_PRONOUNS, start)


def _links_clauses(script: Script, start: int) -> bool:
    before = script.words_before(start, 20)
    is_embedded = not (_EMBEDS_A_QUESTION.isdisjoint(before[-1:]) or _ends_in_an_object(before))
    is_its_verb = not (_DETAILS.isdisjoint(before[-1:]) or script.words.startswith(_ASKING_WORDS, start))
    return is_embedded or is_its_verb or bool(_AFTER_A_SUBJECT.match(script.words, start))


def is_whole_sentence(script: Script, lead_start: int, end: int) -> bool:
    """Whether some words are all of their sentence, but for an "okay" or "thank you" before them."""
    start, stop = script.sentence_span(script.sentence_at(lead_start))
    return stop - end < 4 and not script.words[end:stop].strip() and lead_start - start < len("Okay, thank you, ")


def is_addressed(script: Script, start: int, end: int, opens_clause: bool) -> bool:
    """Whether a word such as "honey" is what the speaker calls the listener."""
    if not script.ends_clause(end):
        following = script.words_after(end)[:1]
        return opens_clause and (
            not _SUBJECTS.isdisjoint(following)
            or (
                _is_unpunctuated(script, start)
                and _FINITE_VERBS.isdisjoint(following)
                and b"Dear" not in script.words[start:end]
            )
        )
    if not opens_clause:
        return _BEFORE_A_NOUN.isdisjoint(script.words_before(start)[-1:])
    comma = script.breaks.find(b",", end, end + 2)
    if script.words[start:end] not in (b"Sugar", b"Honey") or comma < 0:
        return _LIST_LINKS.isdisjoint(script.words_before(start)[-1:])
    next_clause = script.words_after(comma + 1)
    return not next_clause or (next_clause[0] not in _LIST_LINKS and len(next_clause) > 1)
