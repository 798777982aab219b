"""Orders, obligations and blunt challenges: the D of Politeness Weight."""

from auditors.rules.rule import Rule, any_of

# After one of these, "you have to" or "you didn't" is asked or supposed, not asserted, and so is no marker.
EMBEDDING_WORDS = """if when whenever unless whether case sorry hope do did would will have whatever what anything
    everything all that time see understand like help serve assist suit suits"""

_DENIED = any_of("don't didn't can't couldn't won't wouldn't haven't aren't weren't shouldn't")
_FAULTY = any_of(
    """unfair rude vague unclear unreasonable unnecessary inappropriate unhelpful unprofessional offensive misleading
    excessive harsh sloppy careless contradictory broad hard_to_understand uncalled_for"""
)

# It has no phrases of its own: the request rules find the verbs.
IMPERATIVE = Rule(
    id="weight.directive.imperative",
    why="An order.",
    matches=("Sign here.", "Give me your date of birth."),
    ignores=("Have a nice day.", "Could you sign here?", "Take your time."),
)

RULES = (
    IMPERATIVE,
    Rule(
        id="weight.directive.force",
        why="Tells the listener what they are obliged to do.",
        phrases=(
            "(you [really |just |still ](must|have to|need to|gotta)|you'll (have|need) to|you've got to)",
            "(you're (required|supposed|obliged|going to have) to|(you|you'd|you had) better)",
        ),
        unless=("you must (be (so|very|really|tired|frustrated|upset|worried|busy)|feel|have been)",),
        matches=("You must sign.", "You'll have to call back."),
        ignores=("Do you need to change it?", "You must be tired.", "So that I can help you better."),
    ),
    Rule(
        id="weight.directive.demand",
        why="A commanding verb, or an ultimatum.",
        phrases=(
            "((i|we) (demand|insist|(need|expect|require) you to)|i want (you to|(a|my) (refund|money|manager)))",
            "(i'm (telling|warning) you|(last|final) warning|do i make myself clear|you'll be (hearing|sorry))",
            "(i'll|i'm going to) (sue|report you)",
            "or else$",
        ),
        unless=("i (need|want) you to (know|feel|be (happy|comfortable|safe))",),
        matches=("I need you to sign.", "I demand a refund."),
        ignores=("Demand is high.", "Monday, or else Tuesday."),
    ),
    Rule(
        id="weight.directive.prohibition",
        why="Tells the listener what they may not do.",
        phrases=("(you (can't|mustn't|shouldn't)|you're not (allowed|permitted|supposed)|you aren't allowed)",),
        unless=("(you shouldn't (have|need|be charged)|you can't (miss|go wrong))",),
        matches=("You can't do that.",),
        ignores=("If you can't come, we will rebook.", "I'm sorry you can't log in."),
    ),
    Rule(
        id="weight.directive.why",
        why='A bare "why", which calls the listener to account.',
        phrases=(
            "^why",
            "(and|but|so|then) why",
            "why (is|are|was|were|has|have|does|do|did|(would|should|can|could) (you|i|we|anyone)|would|not)",
            "(how come|why (on earth|exactly|in the world|the)|(explain|tell me|tell us) why you)",
        ),
        unless=("(that's|this is|which is|it's) why",),
        matches=("Why did you cancel?", "But why?", "okay why was it late"),
        ignores=("That is why we called.", "May I ask why you called?"),
    ),
    Rule(
        id="weight.directive.negative_question",
        why="A negative question, which implies that the listener should know or do better.",
        phrases=(
            f"[why ]{_DENIED} you",
            "((do|did|can|could|have|are|would) you|(is|does|was) (it|that|this)) not",
            "^(isn't|wasn't|doesn't|shouldn't|wouldn't|aren't) (it|that|this|there|they)",
        ),
        matches=("Didn't you read the letter?", "Why don't you pay online?"),
        ignores=("Did you read the letter?",),
    ),
    Rule(
        id="weight.directive.challenge",
        why="Challenges the listener to justify themselves.",
        phrases=(
            "what (are|were) you (talking about|doing|saying|thinking|on about)",
            "what (do you mean|makes you|gives|exactly (are|do) you|on earth|part of no)",
            "(what in the world|do you (understand|know) what you|what do you expect)",
            "are you (accusing|implying|suggesting)",
            "(how's (that|this) (relevant|my|our|supposed)|is (it|that) (so|that|too) (hard|difficult|much))",
            "^(what|huh)$",
            "what's (the point|your (point|problem))",
            "(what's wrong with|how (can|could|dare) you|who (are you to|do you think|told you|said|says)|since when)",
            "((got|has) to do with you|what (right|grounds|business) (do|have)|where (did|do) you get (that|the idea))",
            "(are you (saying|telling me)|what are you trying to (say|prove|pull))",
            "((so|or) what|who are you)$",
        ),
        matches=("What are you talking about?", "How can you say that?"),
        ignores=("What is your postcode?", "How can I pay?"),
    ),
    Rule(
        id="weight.directive.disbelief",
        why="Casts doubt on the listener's word or good sense.",
        phrases=(
            "(do|did|are|have|can|would) you (really|actually|even|seriously|honestly)",
            "(are you (serious|kidding|joking)|you (really|actually|honestly) (think|believe|want|expect))",
            "((hard|difficult) to believe|(don't|can't) believe you|yeah right|do you (realize|realise))",
            "^[oh ](really|seriously)$",
            "^(obviously|frankly|clearly|seriously|surely)",
            "(you do (know|realise|realize)|is (this|that) [really |some kind of ]a joke|is (this|that|it) really)",
        ),
        matches=("Did you even read it?", "Seriously?"),
        ignores=("That is really useful.", "We take it seriously."),
    ),
    Rule(
        id="weight.directive.accusation",
        why="Lays a fault at the listener's door.",
        phrases=(
            "you [still |just |clearly |obviously ](didn't|haven't|never|failed|forgot|ignored|refused|lied)",
            "you (should|could) have (read|told|said|called|asked|checked|known|paid|thought)",
            "(you (keep|people)|you don't (understand|listen|know|care|get|seem|even))",
            "(you're (not listening|wrong|lying|mistaken|wasting|being)|your [own ](fault|mistake))",
            "(you're (ignoring|making things|pretending|threatening)|you (ruined|broke|messed|screwed))",
            "(accuse|accusing|insult|insulting|threaten|threatening|harass|harassing|lying to|lied to) (me|us|people)",
        ),
        unless=(
            "(not|isn't|wasn't) your (fault|mistake)",
            "(you (didn't|haven't|never) (receive|received|get|got|deserve)|you never know)",
        ),
        matches=("You never sent the form.", "That is your fault."),
        ignores=("If you haven't got it, I will resend it.", "It is not your fault."),
    ),
    Rule(
        id="weight.directive.criticism",
        why="Finds fault with what the listener said or did.",
        phrases=(
            f"(that's|this is|you're|seems|a bit|a little|a little bit|somewhat|rather|too) {_FAULTY}",
            "(bad|terrible|poor|horrible|awful) (idea|form|practice|question|excuse|attitude)",
        ),
        matches=("That's unfair.", "Your answer is a bit vague."),
        ignores=("The line is a bit faint.",),
    ),
    Rule(
        id="weight.directive.dismissal",
        why="Flatly rejects or brushes off what the listener said.",
        phrases=(
            "(that's|this is) [just |simply ](wrong|not true|false|irrelevant|not the point|not what i)",
            "(not (my|our) (problem|fault|job|concern)|(i|we) don't care|who cares|none of your)",
            "(makes no sense|doesn't make [any ]sense|i fail to see|i refuse)",
            "(take it or leave it|leave me alone|not funny)",
            "(i disagree|i don't agree|absolutely not|no i won't|(do|find|read|check|fix|try) it yourself)",
            "(no offen(c|s)e|with [all ][due ]respect|not good enough|beside the point)",
            "^(whatever|too bad|deal with it)$",
        ),
        matches=("That is not my problem.", "That's just wrong."),
        ignores=("Whatever suits you.",),
    ),
    Rule(
        id="weight.directive.impatience",
        why="Shows impatience with the listener.",
        phrases=(
            "((i|i've) (already|just) (told|said|asked|explained)|i told you|(like|as) i (said|already))",
            "(how many times (do|have|must)|for the last time|yet again|for (god's|gods|heaven's|goodness) sake)",
            "(calm down|hurry up|shut up|geez|sheesh|ugh|waste of (my|our)|wasting (my|our))",
            "(you at least|at least (try|tell|read|give|show))",
            "^[oh ]come on$",
        ),
        matches=("I already told you.", "Calm down."),
        ignores=("Can you come on Monday?", "How many times a day?"),
    ),
    Rule(
        id="weight.directive.abuse",
        why="An insult, scorn or swearing.",
        phrases=(
            any_of("stupid idiot idiots idiotic moron dumb liar liars incompetent pathetic ridiculous absurd useless"),
            any_of("nonsense rubbish crap bullshit shit damn fuck fucking wtf the_hell the_heck bloody_hell"),
            any_of("lazy silly pointless garbage bogus arrogant ignorant childish clueless dishonest"),
        ),
        unless=("((stupid|dumb|silly) question|(rubbish|garbage) (bin|can|collection|disposal)|lazy eye)",),
        matches=("This is ridiculous.",),
        ignores=("It may be a stupid question.",),
    ),
)
