"""The shapes of sentence that `orders` tells apart. They see one sentence that is already known to be an order."""

import re


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("'", "['’]"), re.IGNORECASE | re.VERBOSE)


_FINITE = r"""(?:is|are|was|were|has|does|will|won'?t|would|should|can|can'?t|cannot|could|may|might|must
    |\w+'(?:ll|re|m|ve|d))"""
_SUBJECT = r"(?:i|we|you|he|she|they|it|that|there|someone|somebody|well|its)"
_SUBORDINATOR = r"(?:if|whether|what|when|where|which|how|that|so|until|sure|as|before|after|once|because|while)"
_NOT = r"(?:do\s+not|don'?t|never)"

# Where the order starts

DEMAND = _pattern(r"""
    \b(?: you (?:'ll|'re|'ve|'d|\s+will|\s+are|\s+do|\s+have)? (?:\s+(?:really|also|still|first|now|then|simply))?
            (?:\s+(?:going\s+to|gonna))?
            \s+ (?:must|gotta|(?:have|need|got|required|supposed)\s+to)
      | (?:i|we) (?:'ll|'m|'re|'d|\s+will|\s+am|\s+are|\s+do|\s+would)? (?:\s+(?:really|also|still|first|now|then))?
            (?:\s+(?:going\s+to|gonna))?
            \s+ (?:need|want|require|expect) (?:\s+for)? \s+you\s+to
    ) \s+""")
CHAINED_DEMAND = re.compile(rf"(?<=\band\s){DEMAND.pattern}", DEMAND.flags)
# Words before the verb that belong to the order, and so must come after "please".
PART_OF_ORDER = _pattern(rf"""
    \b (?: (?: {_NOT} (?:\s*,[^,]+,|\s+ever|\s+under\s+any\s+circumstances)? | do | always | simply | you
             | go\s+ahead(?:\s+and)? | (?:be|make)\s+sure\s+(?:to|and)
             | gently | carefully | slowly | quickly | firmly | immediately ) \s+ )+ $""")
PADDING = _pattern(r"^(?: (?:you|simply|go\s+ahead\s+and|(?:look|listen(?:\s+to\s+me)?|come\s+on)\s*,) \s+ )+")

# What comes before it

GLUED = _pattern(r"""[\[(*_/"“#@]$""")
DROPPED_OPENER = _pattern(r"\b(?:look|listen|unfortunately|obviously)\b[,\s]*$")
OPENS_PHRASE = _pattern(r"""
    (?: if|once|when|whenever|after|before|while|until|unless|as|since
      | to|for|in|on|at|with|from|by|under|next|this )\b""")
JOINING_WORD = _pattern(r"\b(?:and|but|so|then|or)$")
STATEMENT = _pattern(rf"""
      (?:i|we|you|it|that|this|there|they)(?:'\w+)?(?:\s+\S+){{3}}
    | (?:the|our|your|my) (?:\s+\w+){{1,2}} \s+ (?:{_FINITE}\s+\w | \w+s\s+(?:at|in|on)\b)""")
SENTENCE_OVER = _pattern(r"^[\W\d]*$|(?:[.!:\]]|https?:\S+)\s$")
# After these a verb is part of a larger sentence, or is being forbidden.
EMBEDS = _pattern(rf"""
      \b(?: because|why|which|what|if|when|as|since|think|said|says?|means?|afraid|to|is|are|was|can|will|i|we|they
          | (?:sa(?:ys?|id)|means?|is|aware|note|know|so|states?|afraid)\s+that | (?<!if\s)not | so\s+no )$
    | \b(?:under|on|at)\s+no\s | (?:^|,\s*){_NOT}\b(?!\s+(?:worry|panic|mind))""")

# Orders that cannot be mended

RUDE = _pattern(r"""
    (?:^|,\s*|\b(?:and|but|so)\s+)
    (?: shut\s+(?:up|it\W*$|your\s+mouth) | (?:calm|settle|pipe)\s+down | be\s+quiet | hurry | relax\W*$ | grow\s+up
      | get\s+(?:lost|over\s+it|on\s+with\s+it|a\s+grip) | go\s+(?:away|to\s+hell) | deal\s+with\s+it
      | spit\s+it\s+out | take\s+it\s+or\s+leave | pay\s+attention | watch\s+your\s+(?:tone|language|mouth)
      | (?:stop|quit)\s+(?:complaining|whining|moaning|talking|shouting|yelling|arguing
                          |wasting|interrupting|being|lying)
      | (?:don'?t|do\s+not)\s+(?:you\s+dare|argue|lie\s+to|mumble|waste
                               |be\s+(?:silly|stupid|ridiculous|difficult|rude)) )
    | \b(?:damn|bloody|stupid|idiot|fuck\w*|shit\w*|got\s+all\s+day|or\s+else\W*$|a\s+good\s+(?:girl|boy))\b""")
NOUN_FIRST = _pattern(r"""
    ^\w+ (?:\s+(?!(?:me|us|it|them|that|this|the|your|you|a|an|sure|if|what|whether|which|who|where|how|when|there)\b)
             [\w-]+){0,2}
    \s+ (?:still\s+)? (?:is|are|was|were|has|will|needs?\s+to)\b""")
# Statements that lost their subject (no order has "you" as its object), set phrases and placeholders.
NOT_AN_ORDER = _pattern(r"""
    ^(?: (?!(?:confirm|check|ensure|verify|remember|say|show|prove|don)\b) \w+
            (?:\s+(?:it|them|that|this)\s+(?:to|for))? \s+you
       | (?:copy|roger)\s+that\W*$ | say\s+some(?:one|body) | mind\s+\w+ing | take\s+(?:good\s+)?care\s+of\s+yourself
       | \w*_\w* ) \b""")
CUT_OFF = _pattern(r"(?:\b(?:the|a|an|your|my|our|and|or|but)|[,-]|\.\.\.|…)\W*$")
# Speech that starts afresh in mid-order, and messages joined at their "1/2 2/2" or ">>".
BROKEN_UP = _pattern(r"""
      ,\s*(?:you\s+know|i\s+mean|like)\s*, | \b(?P<stutter>the|an?|your|my|to|i|we|and),?\s+(?P=stutter)\b
    | \b1/(?P<parts>\d)\s+(?:2/(?P=parts)|(?-i:[A-Z][a-z])) | >>\s*>>""")
RUNS_INTO_QUESTION = _pattern(r"\w\s+(?:(?:do|did|are|can|could|would|will)\s+you|(?:is|are)\s+there\s+any\w*)\b")

# Orders that take "please", but make poor questions

# Prohibitions, pointers, states of mind and emergencies.
NOT_A_QUESTION = _pattern(r"""
      ^(?: do|don'?t|never|always|be|see|note|remember|expect|consider|refer|allow|find\s+(?:attached|below)
         | (?:keep|bear)\s+in\s+mind | let\s+(?!me|us) \w+ ) \b
    | \b(?:(?:call|dial|ring)\s+(?:9-?1-?1|999|112)|emergency|ambulance|seek\s+medical)\b""")
# A question mark would stick to a link, a signature or an emoji, or end the sentence that follows a link.
NOT_WORDS = _pattern(r"""
    https?: | www\. | \[\w+\]\W*$ | \[(?:link|url)\]\s+(?-i:[A-Z])
    | \^ | \d/\d\W*$ | [^\w.!"”’\x27)%#*]$ | [\u2190-\U0001ffff]""")
NEW_CLAUSE = _pattern(rf"""
      (?:,|\b(?:and|or|then|otherwise)\b) \s*
          (?: {_SUBJECT}\b | (?:{_NOT}|if|once|when)\b | (?:the|your|our|an?)\s+\w+\s+\w+s\b
            | (?:(?!\b{_SUBORDINATOR}\b).)*? \b{_FINITE}\b )
    | [;:—–>?!] | \s-+\s | \b(?:but|because)\b | \.\s""")

# Where the order ends

TAG = _pattern(r"(?:,\s*(?:ok|okay|alright|all\s+right|yeah|right|will\s+you)|\s+already)$")
PROMISE = _pattern(r",?\s+and\s+(?:then\s+)?(?=(?:i|we)(?:'ll|\s+will|\s+can)\s)")
# In speech with no punctuation: the word before a new sentence, which is plain to see or only possible.
_LAST_WORD = rf"\b(?!(?:{_SUBORDINATOR}|and|or|but|then|to|you|say|me|us)\b)[\w#]+"
RUN_ON = _pattern(rf"""
    {_LAST_WORD} (?=\s+(?: (?P<plain> (?:i|we)(?:'ll|\s+will) | (?:it|that)(?:'s|\s+is)\s+for | have\s+a\s+\w+\s+day )
                         | i|we|they|okay|ok|bye|goodbye | (?:it|that|there|what)'s | (?:{_SUBJECT}|what)\s+{_FINITE}
                       ) \b)""")
NEW_STATEMENT = _pattern(rf"(?:,|{_LAST_WORD})\s+(?:i|we|they|(?:it|that|there)'s)\b")
TRAILING_CLAUSE = _pattern(r",|\b(?:and|if|so|when|until|till|before|while)\b")

# Recognised speech

HESITATION = _pattern(r",?\s*\b(?:uh|um|erm)\b(?!-),?")
BARE_CONTRACTION = re.compile(r"\b(?:(don|can|won|isn|doesn|didn)(t)|(i)(m|ve)|(you|they)(re|ll)|(that|what)(s))\b")
