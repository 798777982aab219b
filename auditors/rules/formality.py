"""Titles, courtesy formulas, the passive voice and formal phrasing: the F of Politeness Weight."""

from auditors.rules.rule import Rule, any_of

# These count only before a past participle: a word in "-ed" that is not one of the STATES, or an irregular one.
PASSIVE_AUXILIARIES = "(be|been|being|is|are|was|were)"
PASSIVE_ADVERBS = "not now also already just then still being never successfully automatically currently fully"
IRREGULAR_PARTICIPLES = """sent made given taken paid held shown told kept written chosen seen found put built bought
    brought sold withdrawn drawn known dealt met spent heard begun frozen"""
STATES = """tired interested worried pleased excited annoyed frustrated disappointed confused concerned married supposed
    surprised scared bored stressed satisfied delighted embarrassed ashamed shocked amazed thrilled disgusted pissed
    retired located based closed finished complicated limited detailed advanced related hundred unexpected"""
# In a clause under one of these, a passive only describes ("the plan that was chosen"), and keeps no distance.
SUBORDINATING_WORDS = "that which who what when where why how if whether because since as unless until"

_PRAISE = any_of("good great nice excellent wonderful fantastic lovely brilliant awesome amazing cool interesting")
_HELPING = any_of(
    """taking_the_time letting_me_know letting_us_know bearing_with being_patient being_so pointing getting_back helping
    fixing correcting catching spotting explaining clarifying sharing looking checking reviewing bringing"""
)
_FAVOUR = any_of(
    """help patience understanding kindness cooperation loyalty support feedback reply response advice input effort
    efforts comments suggestions words note tip info heads_up assistance"""
)
# This counts only after one of the THANKING_WORDS.
THANKED_FOR = f"for ([all ](your|the) [kind |quick |prompt |hard ]{_FAVOUR}|{_HELPING})"
THANKING_WORDS = "thanks thank thankyou thx cheers grateful"
_TIME_AHEAD = any_of("day one evening night morning afternoon weekend week trip flight stay time holiday rest_of")

PASSIVE = Rule(
    id="weight.formality.passive",
    why="The passive voice, which keeps a formal distance.",
    phrases=(PASSIVE_AUXILIARIES,),
    matches=("Your refund has been processed.", "A letter will be sent.", "It was not delivered."),
    ignores=(
        "I was tired.",
        "We processed your refund.",
        "The light is red.",
        "It is indeed late.",
        "I know how it is made.",
    ),
)

RULES = (
    Rule(
        id="weight.formality.thanks",
        why="Thanks the listener.",
        phrases=(
            "(thanks|thank (you|u)|thankyou|thx|cheers|much obliged|grateful|thankful)",
            "(appreciate|[is |be ][much |greatly ]appreciated)",
        ),
        unless=("(no thanks to|thanks for nothing|don't appreciate)",),
        matches=("Thank you for waiting.", "I appreciate your patience."),
        ignores=("Thanks for nothing.", "I don't appreciate that."),
    ),
    Rule(
        id="weight.formality.credit",
        why="Names the listener's help or trouble, which makes thanks more than a formula.",
        phrases=(
            THANKED_FOR,
            "(you've been [so |very |really |most |a great ](helpful|patient|kind|help)|(big|great|huge) help)",
        ),
        matches=("Thank you for your patience.", "You've been very helpful."),
        ignores=("Thanks for calling.", "I am waiting for your reply.", "Here is a tool for fixing it."),
    ),
    Rule(
        id="weight.formality.please",
        why='Says "please".',
        phrases=("(please|pls|plz|kindly)",),
        unless=("(hard to please|take kindly)",),
        matches=("Your postcode, please.",),
        ignores=("He is hard to please.",),
    ),
    Rule(
        id="weight.formality.greeting",
        why="A greeting.",
        phrases=(
            "(hello|hi|hiya|howdy|greetings|good (morning|afternoon|evening|day))",
            "^hey",
            "(welcome (to|back)|(nice|good|great|pleased|glad) to (meet|hear from|speak|talk))",
            "(how are you (today|doing)|how have you been|hope (you're|all is) [doing ]well)",
            "how are you$",
        ),
        matches=("Good morning.", "Hi, how are you?"),
        ignores=("How are you paying?", "It is a high fee."),
    ),
    Rule(
        id="weight.formality.good_wishes",
        why="A farewell or a good wish.",
        phrases=(
            f"have a (good|great|nice|wonderful|lovely|fantastic|pleasant|safe) {_TIME_AHEAD}",
            "(goodbye|[good |bye ]bye|good night|good luck|best of luck|all the best|safe travels|enjoy (your|the))",
            "(happy (birthday|holidays|new year)|merry christmas|get well soon|hope (that|this|it) helps)",
            "(take care|regards)$",
        ),
        matches=("Have a great day.", "Take care."),
        ignores=("They take care of billing.",),
    ),
    Rule(
        id="weight.formality.apology",
        why="An apology, or a plea to be excused.",
        phrases=("(sorry|apologi(es|ze|se)|(excuse|pardon|forgive) (me|my|the)|pardon|my (mistake|bad)|we regret)",),
        unless=("(not sorry|you'll be sorry)",),
        matches=("Sorry to keep you.", "Excuse me."),
        ignores=("I'm not sorry.", "That is no excuse."),
    ),
    Rule(
        id="weight.formality.praise",
        why="Praises the listener, or what they said or did.",
        phrases=(
            f"{_PRAISE} (work|job|question|point|idea|choice|answer|catch|find|suggestion|news|stuff|one|start"
            "|effort|thinking|call)",
            "(that's|this is|it's|that was|it was|looks|look|looking|sounds) "
            f"[a |an ][very |really ]({_PRAISE}|perfect|helpful)",
            "^[very ](great|nice|excellent|wonderful|fantastic|lovely|brilliant|awesome|perfect|cool|interesting)",
            "(well done|congratulations|congrats|kind of you|(very|so|really) (helpful|kind))",
            "(i [really ](like|love|liked|loved|enjoyed) (your|yours|it|that|the|this)|impressive|nicely done)",
            "(keep up the|much better|you did (well|great))",
        ),
        unless=("(what|which|any) kind of you",),
        matches=("Good question.", "That's great.", "Perfect, that is booked."),
        ignores=("It costs a great deal.",),
    ),
    Rule(
        id="weight.formality.reassurance",
        why="A gracious reply, which puts the listener at ease.",
        phrases=(
            "(you're [very |most ]welcome|(my|a) pleasure|no worries|not a problem|don't worry|not to worry)",
            "^(no problem|certainly|sure thing)",
            "^of course$",
        ),
        matches=("You're welcome.", "No problem at all."),
        ignores=("There is no problem with the line.",),
    ),
    Rule(
        id="weight.formality.offer",
        why="Offers help.",
        phrases=(
            "(how|what) (can|may) (i|we) (help|assist|do for)",
            "[(i'd|i'll|we'd) be ](happy|glad|pleased|delighted) to",
            "(do you [still ]need [any |some |more ]help|(like|love|want|here) to help|let (me|us) know if)",
            "(anything else (i|we) can|here to help|let me help|i can (help|assist)|(don't|not) hesitate)",
        ),
        unless=("not (happy|pleased) to",),
        matches=("How can I help?", "I'd be happy to check."),
        ignores=("I'm not happy to wait.",),
    ),
    Rule(
        id="weight.formality.acknowledgment",
        why="Shows that the listener has been heard.",
        phrases=(
            "i [completely |totally |fully |do |can ](understand|agree)",
            "(you're [absolutely |quite ]right|fair (enough|point)|that makes sense|i see (what you mean|your point))",
            "(glad (to hear|you|that|it|i)|good to (know|hear))",
        ),
        matches=("I completely understand.", "You're right."),
        ignores=("I don't understand.",),
    ),
    Rule(
        id="weight.formality.honorific",
        why="A title, or a respectful form of address.",
        phrases=("(sir|madam|ma'am|maam|mr|mrs|ms|mx|mister|dr|prof|professor|reverend|your hono[u]r)",),
        matches=("Yes, sir.", "Is that Dr. Okafor?"),
        ignores=("See a doctor.", "Did I miss it?"),
    ),
    PASSIVE,
    Rule(
        id="weight.formality.formal_phrasing",
        why="A formal word or turn of phrase.",
        phrases=(
            any_of("however furthermore moreover nevertheless additionally alternatively accordingly"),
            any_of("regarding concerning assist assistance inquire enquire inquiry enquiry clarify elaborate shortly"),
            "((with|in) (regard|regards|reference|respect) to|on behalf of|in accordance with|prior to|at this time)",
            "(in the event (of|that)|should you (need|have|wish|require)|be advised|inform you)",
        ),
        matches=("I am calling regarding your claim.", "Should you need us, we are open."),
        ignores=("I am calling about your claim.",),
    ),
)
