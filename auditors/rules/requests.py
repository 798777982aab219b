"""The cues from which `auditors.grader.cues` tells that a sentence asks for something."""

from auditors.rules.rule import DIGIT, WEEKDAY, Rule, any_of, word_set
from auditors.rules.verbs import ORDERING

_WH = "(what|which|when|where|who|why|how|whose)"
_AUX_YOU = "(do|did|don't|didn't|are|aren't|were|have|haven't|can|could|would|will|wouldn't|won't|may|might) (you|u)"
_STILL = "[just|also|first|now|still|really|do|actually|simply|only]"
_GOING_TO = "[just|also|still] (going to|gonna)"
_I_WILL = f"((i|we|i'll|we'll|i'd|we'd) {_STILL}|(i'm|we're) {_GOING_TO})"
_DAY = f"(today|tomorrow|{WEEKDAY})"
_DETAIL = any_of(
    """zip_code postcode post_code postal_code date_of_birth surname first_name last_name full_name name_and_address
    phone_number telephone_number contact_number account_number order_number policy_number email_address"""
)
_YOUR_DETAIL = f"your ({_DETAIL}|name|address|email|number)"

# As a sentence of its own after another, one of these only checks that the customer is following.
TAGS = word_set("okay ok alright allright")

QUESTION_MARK = Rule(
    id="request.question",
    why="A question leaves the customer room to answer.",
    matches=(
        "Postcode?",
        "Tell me, which branch is nearest?",
        "Is it the blue one?!",
        "Okay?",
        "The capital of Peru is ____.",
    ),
    ignores=("It is the blue one.", "Regards. ________", "That is all done. All right?"),
)
ORDER = Rule(
    id="request.order",
    why="An order: the sentence opens with a bare verb.",
    phrases=(
        ORDERING,
        "have (your|the|a look|a quick look|a quick go|a go|a try|a think|a read|a word|a check|a seat|it|them|him|her"
        "|someone|that ready|a light|a glass|something to)",
        "do (a|an|it|so|this|that|the same|me a favour|me a favor)",
        "let (it|them|the|him|her|your|our|a|go|me have the|us have your|us have the|me finish|me speak)",
        "see , (if|whether|the|your|our|a|below|what|here|link)",
        "learn (more|how|about)",
        "call again (later|tomorrow|after|at|during|in|on|next|when)",
        "(hang|hold) on to",
        "(help (me|us)|hear (me|us) out)",
        "(light (it|the|a)|stay well (away|back|clear)|see (to it|page)|do as)",
        "don't (miss|waste)",
        "mind (the|your)",
    ),
    unless=(
        "hand (luggage|baggage|wash|delivery|sanitiser|sanitizer)",
        "state (law|laws|pension|tax|taxes|farm|regulations|rules|minimum|minimums)",
        "state (bank|university|college|street|of)",
        "(list price|repeat prescription|repeat prescriptions|press office|press release|read receipts|head office)",
        "(pay as you go|pay per view|pay day|pay slip|pay monthly plans)",
        "(check in|check out|pick up|drop off|sign up|set up|top up) (time|times|desk|desks|fee|fees|date|point)",
        "say (somebody|someone|for example|for instance|we|if|there|they)",
    ),
    matches=(
        "Unplug the kettle.",
        "Right, so now read out the serial number.",
        "If nothing happens, hold the red button down.",
        "Have your card ready.",
        "Don't touch the cable.",
        "Select Settings.",
        "Come and see us on Monday with your passport.",
        "Vacate the flat by Friday.",
        "Wire the deposit to our account.",
        "Don't miss the next visit.",
        "Here are the steps: 1. Open the lid.",
    ),
    ignores=(
        "Order volumes have been high.",
        "Check in is at three.",
        "Payment received.",
        "well replace the lock today",
        "look i know it is late",
        "Look, that is the price.",
        "You have two options: 1. Keep the booking. 2. Cancel the booking.",
        "Transfer fees don't apply.",
        "I can cancel it, send a new one, or refund you.",
        "Hand luggage is free.",
        "Wire transfers take two days.",
        "Correct, that one.",
        "Fix going out tonight.",
        "Call booked for Monday.",
        "State law requires a signature.",
        "Wear and tear isn't covered.",
        "We'll collect it, mend it and pay the postage.",
        "Return flight on the ninth.",
        "Send it over to you tonight.",
        "Say somebody scrapes the car, we pay.",
        "Give me about thirty seconds.",
        "Please hold.",
        "**Change the cabin:** this costs nothing.",
    ),
)
RUN_ON_ORDER = Rule(
    id="request.order.run_on",
    why="An order inside speech that has no commas.",
    phrases=(
        "(give|tell|send|read|show|text|email|dm|call|message|ring|contact|drop|shoot) (me|us)",
        "(spell|confirm|repeat|verify|enter|press|restart|reboot|unplug|try|provide|state|bring|sign|click|select|tap"
        "|reset|send|turn|type|check|use|visit|contact|call|follow|hold|open|take|keep|give) "
        "(your|the|that|it|our)",
        "(call|ring|check) back (in|when|after|tomorrow|later|on|with)",
        "(say [that] again|say your|go and|try to|try again|dial the|turn left|turn right|(send|fax|email|post) over)",
        "stop (calling|ringing|shouting|talking|interrupting)",
        f"(press|dial|text) ({DIGIT}|star)",
        "(upload|download|uninstall|install|choose|swipe|throw|leave|reseat|remove|disconnect|attach|pay) "
        "(your|the|it)",
        "(fill|pull|jot|write|plug|switch|clear|log|read|sign) (out|in|down|off)",
        "(see here|make sure|sign in|log in|log out|reach out|go to|head to|follow us|get in touch)",
    ),
    matches=(
        "that is booked give me your surname",
        "well give me your surname",
        "If it freezes again restart the tablet.",
        "i can find no payment send over the receipt",
        "for opening hours press six",
    ),
    ignores=(
        "the driver will call us",
        "they never tell me anything",
        "ive sent it back",
        "the clerk read the wrong line",
        "Our agents verify your details first.",
    ),
)
DEMAND = Rule(
    id="request.demand",
    why="A demand: it tells the customer what they must hand over.",
    # A verb of telling or handing over must follow. Before any other verb, these words only state a need.
    phrases=(
        "you [just|also|first|now|still|really|simply|urgently] [do] (must|have to|need to|gotta|got to)",
        "(you've got to|you're required to)",
        f"(i|we) {_STILL} (want|require) you to",
        f"{_I_WILL} need you to",
    ),
    matches=("You have to give me the reference.", "We'll still need you to send the form back."),
    ignores=("You need to rest the knee.", "You don't have to tell me."),
)
OPENING_QUESTION = Rule(
    id="request.question.unmarked",
    why="Worded as a question, though it has no question mark.",
    phrases=(
        "(is|isn't|was|does|doesn't|did|has|will|would|could|can|should) (it|that|this|there|he|she|the|your|anyone)",
        "(are|were|do|did|have|will|would|can|should|shall) (they|there|these|those|we|i|any)",
        "(am|was|may|might|could) (i|we)",
        "(is|was|has|does|would|will) (any|anybody|anything|somebody|someone|something|everything)",
        f"(is|does|would) (now|{_DAY})",
        "would (another|0|00|ten|eleven|twelve)",
        "and you said",
        f"{_WH} am i",
        "(do|are|were) (the|your)",
        f"{_WH} (is|are|was|were|do|does|did|can|could|would|will|should|shall|may|has|have|about|else|exactly)",
        "(what's|where's|who's|how's|when's)",
        "[for|at|on|in|to|from|under|by] (what|which) "
        + any_of(
            """time day date name area type kind sort size price number part one colour color address city station
            hotel restaurant food store branch model make version device card year month floor destination seems
            place venue location cuisine days times other"""
        ),
        "[for] how (many|much|long|often|soon|old|far)",
        "(any|anything) (preference|preferences|particular|specific|special|luck|other questions)",
        "([need|want] anything else|where to|where from)",
        # Speech often drops the "do" or "are".
        "([you] want me to|so you (want|need|are looking|looking)|any (price range|area|day or time))",
        "can help you with (anything|something) else",
        "where you (leaving|departing|going|heading|headed|travelling|traveling)",
        "what (name's|time's|day's|number's)",
    ),
    unless=(
        "should (it|this|that|there|the|your) (happen|recur|fail|persist|continue|be any|problem|issue)",
        "so (do we|are we|do i|am i)",
    ),
    matches=(
        "and is that for two adults",
        "what size would suit",
        "How many nights.",
        "is friday better",
        "And you said two cars.",
        "want me to hold the seat",
        "mmhmm and where you heading",
        "what name's it booked in",
        "thank you what day suits",
        "enjoy your time anything else",
    ),
    ignores=(
        "What a lovely day.",
        "When the van arrives it will beep.",
        "That is how much it costs.",
        "You want it fixed, and so do we.",
        "i can ring if you want me to",
        "friday is the first free day",
        "ive asked the fitter who does that street",
    ),
)
FRAGMENT = Rule(
    id="request.question.fragment",
    why="Asks for a detail by naming it.",
    phrases=(_DETAIL, _YOUR_DETAIL, f"and the ({_DETAIL}|name)"),
    matches=("Zip code.", "Okay, and your date of birth.", "and the surname"),
    ignores=("Your address is on file.", "It shows the branch, the date, your name."),
)
RUN_ON_QUESTION = Rule(
    id="request.question.run_on",
    why="Worded as a question, though it has no question mark.",
    phrases=(
        _AUX_YOU,
        "(may|can|could|shall) i",
        "(may|can|could|shall|should) i (have|get|take|confirm|help|ask|know|book|go ahead)",
        "(would you like|do you (want|need)|did you want|how you doing|how ya going|what brings you)",
        "anything else [that] (i|we) can",
        f"(would|will|does) (that time|that day|another|{_DAY}) [time|day] (work|suit)",
        "[tell me] (how|what) [else] (can|may|could) (i|we)",
        "do (y'all|y' all|ya)",
        "(is there|will there be) (anything|something|any|a)",
        "(is|does|would|will) (that|this|it) (ok|okay|right|correct|alright|all right|fine|all|work|suit|sound|be)",
        "(what's|what was|what about|how about) your",
        f"[tell me] {_WH} (do|would|are|will|did|can) you",
    ),
    unless=("(isn't|wasn't|not|there's|there is) anything else",),
    matches=(
        "the table is free would you like it",
        "Thanks Jo can you send a photo.",
        "i hope it goes well is there anything else",
        "you will love it anything else i can do",
        "they can seat you can i book it",
        "would friday suit",
    ),
    ignores=(
        "whatever you do you will be covered",
        "Sorry to have you waiting.",
        "There isn't anything else I can do.",
    ),
)
INDIRECT = Rule(
    id="request.indirect",
    why="Asks in a roundabout way.",
    phrases=(
        "if (you|u) (would|could|can|wouldn't mind)",
        "if you [just] (dm|send|give|tell|drop|email|message|read|show|text) (me|us)",
        "if you [just] (reach out|get in touch|pop|confirm|provide)",
        "if you'd (just|kindly|be so kind|care to|like to send|like to dm)",
        "(i|we) (was|were) [just] wondering (if|whether|what|when|which|how)",
        "(i wonder|i'm wondering|just wondering) (if|whether)",
        "if i (could|can|may) [just] (take|get|have|grab|ask for) your",
        "(might i ask|would you mind|be so kind as to|let me have your|trouble you for)",
        f"let me [just] (get|take|grab) {_YOUR_DETAIL}",
        "(i|we) (was|were) hoping you",
        "(i'd|we'd) [just|also|really] (like|love|prefer) [for] you to",
        "(i'd|we'd) [really] (appreciate it|be grateful) if",
        "(it'd|that'd) (help|be helpful|be useful|be great) (to have|to know|if you)",
        "((i'd|we'd) [just] like|i [just] want) to (ask|know|confirm your|get your|have your)",
        "you (can|could) [just] (give|tell|send) me (your|the)",
        "let (me|us) know",
        "feel free to (dm|send|give|tell|share|provide|message) [me|us] [a dm|a message] [with|over] your",
        "keep (me|us) (posted|updated|informed|in the loop)",
    ),
    unless=(
        "(see|check|ask|know|unsure|sure) if (you|i) (can|could|would)",
        "if you (would|could|can) [just] (like|prefer|rather|not|bear with|hold on|give me a moment)",
        "(to|will|can|you|they|who) let (me|us) know",
    ),
    matches=(
        "If you could read me the code.",
        "Let us know which store it was.",
        "I wonder if noon suits you.",
        "Feel free to send us your receipt.",
        "you can tell me the day",
    ),
    ignores=("If you would like, there is a later train.", "I will check if you can upgrade."),
)
NEED = Rule(
    id="request.need",
    why="States a need, and leaves the customer to meet it.",
    phrases=(
        f"{_I_WILL} need",
        "(i|we|i'll|we'll|i'd|we'd) require",
        f"{_I_WILL} need to (know|see|ask|collect|(get|have|grab|verify|confirm|take) (your|a few|some))",
        f"(you'll|you'd|you may|you might|you're {_GOING_TO}) {_STILL} (need to|have to)",
        "(i|we|i'd|we'd) [do|kindly] (want|ask|request|urge|encourage) (you to|that you)",
        "((all|what) (i|we) need [from you] is|request you to)",
        "(i|we) [do|would|will|just] have to (ask|collect|have your|have a|get your|take your|verify your)",
    ),
    unless=(
        "(if|when|whenever|should|anything|whatever|everything|all|what|unless|case|that|why|whether|know|understand"
        "|sorry|time|information|details) (you|i|we) [still|also|do|really] (need|have to|need to|must)",
        f"{_I_WILL} need to",
        "(i|we) [just|really|do] want you to (know|feel|have|be|enjoy)",
        "(i|we) need (about|around|up to|more time|time|a little time|some time)",
        "(i|we) need (a|one|two|0|a few) (day|days|hour|hours|week|weeks)",
        "(i|we|i'll) [just] need (a|one|a few) (moment|second|minute|moments|minutes)",
        "you must (be|have been|have had|feel)",
    ),
    matches=(
        "I need the name on the card.",
        "I'm afraid I'll still need your number.",
        "We're also going to need to confirm your age.",
        "You'll have to post us the original.",
        "You need to rest it.",
    ),
    ignores=(
        "I'll still need to check with the depot.",
        "If you still need to cancel, it is free.",
        "You must be tired.",
        "We want you to feel at home.",
    ),
)
ADVICE = Rule(
    id="request.advice",
    why="Advice: it asks for something, but not as an order.",
    phrases=(
        "(i|we|i'd|we'd) [do|strongly|highly|also|still|always|really] (suggest|recommend|advise)",
        "let's "
        + any_of(
            """try start begin restart reboot reset run do_a give power unplug make_sure continue carry_on move_to
            move_this clear reinstall update turn switch remove test follow chat take_this meet hop head go_to
            go_through rule_out"""
        ),
        "you should",
        "you (could|can) try",
        "you might want to",
        "(it might|it may) be an idea to",
        "(it's|it'd be|it may be|it might be) (best to|worth|advisable|recommended|a good idea)",
        "your best (bet|option) (is|would be)",
    ),
    unless=(
        "you should [also|just|then|now|still|soon|already|only|probably] "
        "(be|get|find|see|hear|have|receive|arrive|notice|feel|expect|know|not|never|no|start (seeing|to|getting))",
        "(if|what|whether|than|that|thank|to|for) you should",
    ),
    matches=("We'd recommend clearing the cache.", "Let's try the other socket.", "You should call the airline."),
    ignores=("Let's see.", "You should receive it by Friday."),
)
PLEASE = Rule(
    id="request.please",
    why='"Please" makes the sentence a request.',
    phrases=("(please|kindly|pls|plz)", "please note (down|it down|this down|that down)"),
    matches=("Your surname, please.", "Please defragment the drive."),
    ignores=("One moment, please.", "Please don't worry.", "Yes, please."),
)
NOT_ASKING = Rule(
    id="request.exempt.formula",
    why="A wait, a wish or a set phrase, which asks for nothing.",
    phrases=(
        "(hold|hang) (on|tight|in there)",
        "(hold|wait) , please",
        "(copy that|roger that|stay on the line while|remain on the line while|be reminded)",
        "(sit tight|stand by|bear with|bare with|allow me|allow us|wait while|hold while)",
        "[wait|wait for|hold|hold for] [just] (a|one|0) (moment|second|sec|minute)",
        "(give|allow|provide) (me|us) (some|a bit more|bit more|a little more|some more|more) time",
        "(don't|never) (worry|you worry|panic|mention it|fret|apologise|apologize|stress|mind|be sorry)",
        "(rest assured|be assured|be advised|be aware|be informed|be patient|be well|be safe|be right|be happy"
        "|be glad)",
        "(note that|please note|please know|please understand|keep in mind|bear in mind|remember that)",
        "(take care|take good care|take it easy|take your time|look after yourself|keep up the good|have fun)",
        "(make it a (great|good)|be careful out there)",
        "(stay|keep) (safe|well|warm|healthy|tuned|dry|smiling)",
        "drive (safe|safely|carefully)",
        "(get well|come again|come back soon|call again|go well|mind how you go|mind providing|mind you)",
        "(talk|speak|chat|catch) (soon|later|to you|with you|you later)",
        "have (a|an|yourself a) (good|great|nice|lovely|wonderful|safe|pleasant|fantastic|happy|blessed|excellent)",
        "(please enjoy|look forward|make sense|call it|call me back any)",
        "accept (my|our)",
        "(forgive|excuse|pardon) (me|us|the|my|our)",
        "(say no more|come to think|consider it|mind if|watch this space|put simply|ask away|count on (us|me|it)"
        "|leave it with|leave that with|leave it to|consider it done|trust me|believe me"
        "|tell you what)",
        "(please let me|please let us|let me) (check|see|look|pull|verify|confirm|find|transfer|connect|help)",
        "((call|tweet|ring|contact|message) us [back]|give us a (shout|call|ring)|reach out) (anytime|any time)",
        "((give|send) [him|her|them] (my|our) (best|love|regards)|(say|tell him|tell her|tell them) (hi|hello|happy))",
        "(come [back] [and] see us (again|soon)|keep them coming|(look|watch) out for (a|an|our) (email|letter|text))",
        "(don't get me wrong|take it from me|mark my words|count (me|us) in|(hold|stay) (for|with) me)",
    ),
    matches=(
        "Hang on a second.",
        "Take care now.",
        "Please accept our apologies.",
        "Give him our regards.",
        "Come and see us again.",
        "Give us a ring anytime.",
    ),
)
CLOSING_OFFER = Rule(
    id="request.exempt.offer",
    why="An offer of more help, which asks for nothing.",
    phrases=(
        "feel free",
        "(don't|never) hesitate",
        "(if|should) you [ever|do|still] (need|require) (anything|any|further|more|additional|help|us|assistance)",
        "((if|should) you [ever|do] have|if there are [still]) [any] [other|further|more|additional] "
        "(questions|queries|concerns|problems|issues|trouble)",
        "if (there's|there is) anything",
        "if anything (else|changes|comes up)",
        "if (i|we) can [ever] (help|assist|be of|do anything)",
        "(how|what) else (i|we) can",
    ),
    matches=("Call us if you need anything else.", "If you have any questions, please let me know."),
)
LEAD_IN = Rule(
    id="request.exempt.lead_in",
    why="Words that come before the request proper.",
    phrases=(
        any_of(
            """now and then but or first firstly second next also just simply great good perfect lovely fine cool
            thanks thank_you yes yeah yep sure right hi hello hey sorry sir ma'am madam maybe perhaps oh ah hmm mm mhm
            mm_hm mm_hmm uh_huh go_ahead_and in_that_case for_now in_the_meantime meanwhile do don't never always
            otherwise instead finally lastly afterwards after_that again actually anyway quickly carefully gently
            slowly either first_things_first thanks_for_that sorry_about_that next_time failing_that if_in_doubt
            possibly no_worries grand got_it i_see course of_course no_problem certainly absolutely if_so if_not
            you_just good_morning good_afternoon good_evening definitely go_ahead for_more_information for_more_info
            for_more_details i_mean so_like right_well no_no mmhmm mhmm hm at_least righto kay alrighty basically
            first_off"""
        ),
    ),
    matches=("Now sign it.",),
)
RESTART = Rule(
    id="request.exempt.restart",
    why="In speech without punctuation, a new clause starts after these.",
    phrases=("(okay|ok|alright|all right|so|um|uh|er|erm)",),
    matches=("that is booked um sign it", "it is overdue so settle it today"),
)

# Where two rules share a wording, the earlier keeps it.
RULES = (
    QUESTION_MARK,
    NOT_ASKING,
    CLOSING_OFFER,
    DEMAND,
    INDIRECT,
    ADVICE,
    NEED,
    RUN_ON_QUESTION,
    OPENING_QUESTION,
    FRAGMENT,
    RUN_ON_ORDER,
    ORDER,
    PLEASE,
    RESTART,
    LEAD_IN,
)
