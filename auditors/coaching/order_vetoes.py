"""The orders that no "please" can mend: rude ones, broken ones, and sentences that only look like orders."""

from auditors.coaching.order_patterns import any_of, pattern

_RUDE_ORDER = any_of(r"""shut up, shut it\W*$, shut your mouth, calm down, settle down, pipe down, be quiet, hurry,
    relax\W*$, grow up, get lost, get over it, get on with it, get a grip, go away, go to hell, deal with it,
    spit it out, take it or leave, pay attention, watch your (tone|language|mouth)""")
_RUDE_AFTER_STOP = any_of(
    "complaining, whining, moaning, talking, shouting, yelling, arguing, wasting, interrupting, being, lying"
)
_RUDE_AFTER_DO_NOT = any_of("you dare, argue, lie to, mumble, waste, be (silly|stupid|ridiculous|difficult|rude)")
_RUDE_ANYWHERE = any_of(r"damn, bloody, stupid, idiot, fuck\w*, shit\w*, got all day, or else\W*$, a good (girl|boy)")
_RUDE = pattern(rf"""
    (^ | ,\s* | \b(and|but|so)\s+)  # at the start of a clause
        ({_RUDE_ORDER} | (stop|quit) \s+ {_RUDE_AFTER_STOP} | (don'?t|do\s+not) \s+ {_RUDE_AFTER_DO_NOT})
    | \b {_RUDE_ANYWHERE} \b""")

_FOLLOWS_A_VERB = any_of("""me, us, it, them, that, this, the, your, you, a, an, sure, if, what, whether, which, who,
    where, how, when, there""")
_TAKES_A_CLAUSE = any_of("confirm, check, ensure, verify, remember, say, show, prove, don")  # "confirm you are there"
_SET_PHRASE = any_of(r"(copy|roger) that\W*$, say some(one|body), mind \w+ing, take (care|good care) of yourself")
_NOT_AN_ORDER = pattern(rf"""^(
      \w+ (\s+ (?!{_FOLLOWS_A_VERB}\b) [\w-]+){{0,2}}  # the verb is a noun: "call charges are high"
          \s+ (still\s+)? {any_of("is, are, was, were, has, will, needs? to")}
    | (?!{_TAKES_A_CLAUSE}\b) \w+ (\s+ (it|them|that|this) \s+ (to|for))? \s+ you  # "I" is lost: "send it to you"
    | {_SET_PHRASE}
    | \w*_\w*  # a placeholder
    )\b""")

_QUESTION = any_of(r"(do|did|are|can|could|would|will) you, (is|are) there any\w*")
_BROKEN = pattern(rf"""
      (\b{any_of("the, a, an, your, my, our, and, or, but")} | [,-] | \.\.\. | …) \W*$  # cut off
    | ,\s* {any_of("you know, i mean, like")} \s*,  # begun afresh
    | \b(?P<stutter> {any_of("the, a, an, your, my, to, i, we, and")}) ,?\s+ (?P=stutter)\b
    | \b1/(?P<messages>\d) \s+ (2/(?P=messages) | (?-i:[A-Z][a-z])) | >>\s*>>  # messages joined at "1/2 2/2" or ">>"
    | \w\s+ {_QUESTION} \b  # runs into a question
    """)


def is_beyond_mending(head: str, order: str) -> bool:
    """Whether an order, from its verb on, or the words before it, rule a rewrite out."""
    return bool(_RUDE.search(head) or _RUDE.search(order) or _NOT_AN_ORDER.search(order) or _BROKEN.search(order))
