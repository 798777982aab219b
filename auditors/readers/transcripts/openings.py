"""How a line of a transcript opens: stamps and labels. Every repeat is bounded, so a line takes linear time."""

import re

_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,9})?(?: ?[AaPp][Mm]\b)?"  # 1:05, 00:01:05.250, 1:05 PM
_ZONE = r"(?:Z|[+-]\d\d:?\d\d(?![:.\d])| UTC)"
_TIME = rf"(?:{_DATE}(?:T|,? ))?{_CLOCK}{_ZONE}?"
_SECONDS = r"\+?\d{1,6}(?:\.\d{1,6})? ?s\b|\d{1,6}\.\d{1,6}"  # +12s, 12.5
SPELLED = (
    r"(?:\d{1,3} ?(?:h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z]),? ?){1,3}"  # 1m 14s, 2 minutes
)
_MOMENT = rf"(?:{_TIME}|{_SECONDS}|{SPELLED})"
_UNTIL = rf"(?: ?(?:-->|->|[-–—→]) ?{_MOMENT})?"
_STAMP = rf"(?:[\[(] ?(?P<inside>{_MOMENT}){_UNTIL} ?[\])]|(?P<bare>{_TIME}){_UNTIL})"  # [12.5 - 14.0], or 1:05
_STAMP_AFTER_NAME = _STAMP.replace("inside", "inside_after").replace("bare", "bare_after")

_GIVEN_NAME = r"(?:, [A-Z][a-z][\w'’-]{0,20}(?: [A-Z]\w{0,20}\.?)?)??"  # as in "Lund, Ida"
_ROLE = r"(?: ?\([^()]{1,60}\)| \[[^\[\]]{1,40}\])??"  # as in "Ida (Agent)"
_NAME = rf"[^\W_][\w.'’&/#@+ -]{{0,39}}?{_GIVEN_NAME}{_ROLE}"
_BULLET = r"[^\w\[(<\"“'‘]"  # any sign that opens no bracket or quotation
_TURN_NUMBER = r"(?:(?:Turn )?\d{1,4}(?:[.):]| -) |\[(?i:turn )?\d{1,4}\] )"
_BOXED_OR_BARE_NAME = rf"(?:[\[<](?P<boxed>{_NAME}) ?[\]>]|(?P<name>{_NAME}))"
_LABEL = rf"{_BULLET}{{0,4}}{_BOXED_OR_BARE_NAME}(?:[ ,|@–—-]{{0,3}}(?<![\d:]){_STAMP_AFTER_NAME})?"
_COLON = r" ?(?P<colon>[:：])(?!//|(?<=\d:)\d)"  # not that of a link or a clock

# "- 3. [00:12] "
BEFORE_LABEL = re.compile(rf"{_BULLET}{{0,8}}{_TURN_NUMBER}?(?:{_STAMP}[ |:–—-]{{0,4}})?")
# "Ida (Agent) 00:12:"
LABEL_AND_COLON = re.compile(_LABEL + _COLON)
# Also "Ida - ", "Ida > ", "[Ida] ", and "Ida" alone on its line
LABEL_AND_ANY_MARK = re.compile(rf"{_LABEL}(?:{_COLON}| [–—|-] | ?[-=]?> |$|(?<=[\])>]) (?![-=]> ))")
# "[00:12 Ida] " or "(Ida, 00:12): "
ALL_IN_BRACKETS = re.compile(
    rf"[\[(](?:({_MOMENT})[ ,|–—-]{{1,3}})?({_NAME})(?:[ ,|@–—-]{{1,3}}({_MOMENT}))?[\])]:? (?=.)"
)
BRACKETED_STAMP = re.compile(rf"[\[(]({_TIME}){_UNTIL}[\])] ?")
CLOSING_STAMP = re.compile(rf" (?:[#<\[(]({_TIME})(?:-\d\d?|{_UNTIL})[#>\])]|(\d\d?:\d\d:\d\d))$")
ASIDE = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|\*[^*]+\*")  # [laughs], (pause), *sighs*

# Where turns share a line: the gap before "[00:12] Ida:", and before "Speaker 2: "
BEFORE_STAMPED_LABEL = re.compile(rf" (?=(?:\[{_TIME}\]|\( {SPELLED}\)) ?{_NAME} ?:)")
BEFORE_INLINE_LABEL = re.compile(r"(?: [|/;])? (?=(\[?[^\W\d]{1,20}(?:[ _]?\d\d?)?\]?) ?: )")
