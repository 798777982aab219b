"""The six components of an apology (Lewicki, Polin & Lount 2016), sought in the window after a grievance."""

from auditors.rules.rule import Rule, any_of
from auditors.rules.verbs import FIX, FIXED, FIXING

_WE = "(we|i|we've|i've|we'd|we have)"
_FAULT = any_of(
    """mistake mistakes error errors fault failure failing failings oversight blunder slip slip_up mix_up mixup lapse
    negligence carelessness mess mess_up screw_up stuff_up cock_up foul_up goof bad miss omission breach shortcoming
    responsibility wrongdoing typo miscommunication miscalculation"""
)
_STAFF = any_of(
    """driver drivers engineer technician tech team crew staff agent colleague rep representative courier fitter
    installer clerk receptionist nurse doctor pharmacist porter contractor supplier warehouse depot kitchen office lab
    system systems server servers software computer portal website app machine printer van truck carrier vendor
    dispatcher picker packer someone somebody mechanic plumber adviser advisor operator scanner database network"""
)
_ERRED = any_of(
    """messed_up screwed_up slipped_up stuffed_up mucked_up fouled_up goofed blundered erred failed dropped_the_ball
    fell_short fallen_short missed_the_mark let_you_down let_you_both_down overcharged double_charged double_billed
    double_booked overbooked miscounted miscalculated misread misfiled mishandled misplaced misinformed misled
    mislabelled mislabeled misquoted mistyped overlooked neglected forgot forgotten botched bungled mixed_up caused
    wronged shortchanged broke broken damaged lost missed ignored"""
)
_WE_WILL = (
    "(i'll|we'll|i can|we can|i shall|we shall|let me|let us|i'm going to|we're going to|i'm gonna|we're gonna|i could"
    "|i'd like to|we'd like to|i'd love to|we'd love to|i want to|we want to|happy to|glad to|allow me to|shall i|may i"
    "|like me to|like us to|want me to|let's|we need to|i need to|i am able to|i'm able to|and will)"
)
_REMEDY = any_of(
    """refund replacement credit voucher discount compensation reimbursement upgrade callback call_back gift_card
    goodwill redelivery investigation miles points coupon"""
)
_CAUSED_WHAT = any_of(
    """down offline out_of_stock out_of_service short_staffed understaffed overloaded backed_up held held_up stuck
    delayed misrouted routed rerouted mislabelled mislabeled misfiled misread mistyped keyed entered logged filed loaded
    scanned skipped dropped flagged marked coded linked merged duplicated swapped switched mixed_up left overbooked
    double_booked sick ill off_sick closed flooded grounded diverted interrupted cut corrupted deleted lost overwritten
    recorded assigned listed attached put set saved sent_to matched triggered blocked"""
)
_BROKE_DOWN = any_of(
    """crashed failed broke broke_down broken_down froze glitched malfunctioned jammed went_down gone_down went_out
    went_offline timed_out ran_out run_out ran_over ran_late overran went_off_sick called_in_sick called_out quit
    knocked_out flooded burst dropped_off fell_off fell_through went_into went_to_the_wrong went_to_an_old went_to_spam
    got_stuck got_lost got_mixed got_held got_sent got_routed got_missed got_put got_left got_dropped got_deleted
    didn't_sync didn't_update didn't_print didn't_save didn't_transfer didn't_carry didn't_go_through didn't_process
    didn't_register didn't_reach didn't_run didn't_load didn't_post never_reached never_synced never_updated
    keyed typed mistyped misread miskeyed transposed duplicated ran_twice"""
)

ACKNOWLEDGMENT = Rule(
    id="component.acknowledgment",
    why="Accepts that the company was at fault or fell short.",
    negatable=True,
    phrases=(
        f"(our|my) [own|big|silly|billing|clerical|admin|careless|honest|system|booking|internal] , {_FAULT}",
        f"our {_STAFF}('s|s) , {_FAULT}",
        f"the (bank|hotel|company|clinic|practice|store|shop|airline|garage|pharmacy|firm)('s|s) , {_FAULT}",
        f"{_FAULT} .. (on|at|from) (our|my) (part|end|side|behalf)",
        f"{_FAULT} , (is|was) [all|entirely|completely|totally|definitely|clearly] (ours|mine|with us)",
        f"{_FAULT} , (by us|of ours|but ours|but mine|but our own|lies with us|we made|i made)",
        "(that's|it's|this is|that was|it was|this one's|that one's|this was|is) "
        "[all|entirely|completely|totally|squarely] "
        "(on us|on me|down to us|down to me|our doing|my doing|ours)",
        f"{_WE} [really|clearly|completely|totally|obviously|simply|just|definitely|badly|plainly] , {_ERRED}",
        f"our {_STAFF} .. {_ERRED}",
        f"{_WE} .. (made|make) .. (mistake|error|mess|hash|blunder)",
        f"{_WE} ... (wrong|badly|poorly|incorrectly|wrongly|by mistake|in error|by accident|back to front|mixed up)",
        f"{_WE} (let|have let) .. down",
        "(we|i|they|he|she|it|that|this|someone|somebody|you|which|call|charge|fee|letter) "
        "[really|absolutely|definitely] , "
        "(shouldn't|should never|never should|ought not to) (have|of|ever have|happen)",
        "(shouldn't have|should never have|never should have|shouldn't've|never should've|should never've)",
        "(we|i|someone|somebody|they|he|she) [really|definitely] (should have|should've|ought to have|could have done)",
        "(should have|should've|ought to have) been (told|informed|called|caught|done|sent|fixed|handled|checked|sorted"
        "|picked|spotted|refunded|notified|given|there|cancelled|canceled|removed|dealt|treated|warned|offered)",
        "(take|accept|taking|accepting) [full|complete|total|the|all the] (responsibility|ownership|blame)",
        "(i|we) own (it|that|this|the)",
        "(we're|we were|i'm|i was|is|was) [entirely|completely|fully|totally|clearly] "
        "(at fault|to blame|in the wrong|out of line|out of order)",
        "(we're|we were|i was) [entirely|completely|fully] (responsible|careless|negligent|late|slow)",
        "(no|zero) excuse",
        "(we|i|he|she|they) had no (right|business|reason|grounds)",
        "(that's|it's|this is|that was|which is|it was|this was) .. (unacceptable|inexcusable|indefensible)",
        "(not|isn't|wasn't) .. (good enough|acceptable)",
        "(not|isn't|wasn't|never|below|short of) .. (the|our) .. (service|experience|standard|standards|impression"
        "|quality|level|way) ... (we|our|us)",
        "(not|isn't|wasn't|never) (what|how) (we|it should|this should|things should) ... "
        "(aim|want|expect|strive|like|do|treat|operate|work|go|be|stand|hope)",
        "(below|short of|not up to|didn't meet|not meet|didn't live up to) (our|the|your) .. "
        "(standard|standards|expectations)",
        "(taking|taken|took) [much|far|a lot] (longer than (it should|we|usual|expected)|too long)",
        "you (deserve|deserved) (better|more|much better|far better)",
        "(we|i) (can|must|need to|should) do better",
        "(we|i) [simply|just|clearly] (didn't|never|haven't|hadn't|weren't) , "
        "(do|pass|tell|send|call|check|follow|deliver|keep|act|honour|honor|update|process|notice|catch|spot"
        "|listen|warn"
        "|inform|told|sent|called|checked|followed|passed|kept|did|done|got back|get back|checking|come|came"
        "|show|turn)",
        "(charged|billed|sent|placed|added|cancelled|canceled|closed|applied|issued|taken|made) "
        ".. (in error|by mistake)",
        f"(a|an) (serious|clear|real|bad|terrible|genuine|major) , {_FAULT}",
    ),
    unless=(
        "(if|whether) (we|i|it|that|our|there|this) ... (mistake|error|fault|wrong|failed|missed|caused|down)",
        "(our|my) responsibility to",
        "you (entered|typed|gave|chose) ... (by mistake|in error|wrong)",
        f"{_WE} (understand|know|see|hear|think|hope|can|will|want|need|am|are) ... (wrong|badly|poorly|incorrectly)",
        "(what|what's|anything|something|nothing) [went|is|has gone|was] wrong",
        "(i|we) (missed|lost) (that|you|what)",
        "^you (shouldn't have|should never have) (used|done|left|opened|paid|ignored|waited so|parked|clicked)",
    ),
    matches=(
        "That was our slip-up.",
        "We got the date wrong.",
        "You should never have been charged.",
        "That's not the standard we aim for.",
        "The fault is entirely ours.",
    ),
    ignores=(
        "That wasn't our mistake.",
        "I don't think it was our fault.",
        "It was your error.",
        "If we got it wrong.",
    ),
)
REPAIR = Rule(
    id="component.repair",
    why="Offers a concrete action to put it right.",
    negatable=True,
    phrases=(
        f"{_WE_WILL} .. {FIX}",
        f"{_WE_WILL} ... (and|then|to) {FIX}",
        f"(i'm|we're|and|also) [now|just|also|already|personally|currently] , {FIXING}",
        f"(i've|we've|i just|i have now|i've just|i've already|we've already|i've now|i've also|and have) .. {FIXED}",
        "(i|we) (refunded|credited|waived|reversed|escalated|forwarded|rebooked|corrected|reissued|resent|removed)",
        f"{_WE_WILL} .. (get|have|see) ... ({FIXED}|out|over|round|there|back|looked|done|taken|on the|to you)",
        f"{_WE_WILL} .. (get|have) (a|an|another|our|someone|somebody|the|you a|you another|you on|you in)",
        f"{_WE_WILL} .. (look|looking|dig|check) (into|in to)",
        f"{_WE_WILL} .. take (a|another) [closer|deeper|further] look",
        f"{_WE_WILL} .. (take|knock|strike) ... (off|up with|to the|myself|care of)",
        f"{_WE_WILL} .. (make|put|set) (it|this|that|things) (right|up to you|good)",
        f"{_WE_WILL} .. (give|offer) you",
        f"{_WE_WILL} .. (pass|feed|share) ... (on|back|along|feedback|comments|team)",
        f"{_WE_WILL} .. (speak|talk|have a word|check) (to|with) (the|our|my|him|her|them)",
        f"{_WE_WILL} .. (be there|be round|be over|be out|come out|come round|come over|come back|be in touch)",
        f"{_WE_WILL} (make sure|ensure|see to it) ... {FIXED}",
        "(i'm|we're|i've|we've) .. (taking|taken|knocking) ... off",
        "(i'm|we're|i've|we've) .. (getting|having|giving|given|passing|passed|looking into)",
        f"(will be|has been|have been|is being|are being|it'll be|you'll be|going to be|it's been|being) .. {FIXED}",
        f"(you'll|you should|you're going to|you're getting) .. (get|receive|see|have|a) ... {_REMEDY}",
        f"{_REMEDY} .. (is on its way|is on the way|will|is going|is coming|goes out|today)",
        f"(full|free|complimentary) ({_REMEDY}|night|month|delivery|meal|ride|visit)",
        f"({_STAFF}|manager|supervisor|specialist|he|she|they) will .. "
        "(call|ring|phone|contact|come|be there|be out|be with|be round|be in touch|get in touch|reach out"
        "|collect|deliver"
        "|bring|fix|replace|investigate|get back|follow up|look into|visit)",
        "(is|are|will be|it's|goes|go) [going|coming] back (to|on|onto|in|into) your",
        "(at no (charge|cost|extra)|free of charge|on the house|at our (expense|cost)|on our dime)",
        "so (i|we) can .. (investigate|look into|refund|replace|escalate)",
    ),
    unless=(
        f"{_WE_WILL} .. (have|get) (your|the) [full] (name|number|order|account|address|details|postcode|reference)",
        f"{_WE_WILL} .. (have|get) a (look|moment|minute|second|few)",
        f"{_WE_WILL} .. (put|place) you on [a] [brief] hold",
        f"{_WE_WILL} .. (open|bring up|pull up) (your|the) (account|file|record|booking|order)",
        "(i'll|we'll|i'd|we'd) (have to|need to) (ask|take|get|have)",
        "(i'm|we're) (calling|ringing|phoning) (from|about|to|because|on behalf)",
        "(i'm|we're) having (trouble|issues|problems|difficulty|a)",
        f"(should|shouldn't|never|must|may|might|could|would) have been .. {FIXED}",
        f"{_WE} .. {FIXED} ... (wrong|twice|by mistake|in error)",
    ),
    matches=(
        "I'll waive the fee.",
        "I'm sending a plumber now.",
        "We've credited your account.",
        "A manager will ring you today.",
        "Let me get that looked at.",
    ),
    ignores=(
        "I can't refund that.",
        "We'd like to help.",
        "Can I have your order number?",
        "I'm calling from the bank.",
    ),
)
EXPLANATION = Rule(
    id="component.explanation",
    why="Gives the cause of the failure.",
    phrases=(
        "(because|due to|owing to|caused by|as a result of|on account of|the result of|stemmed from|came down to)",
        "(the reason|the cause|root cause|what happened (is|was)|what went wrong (is|was)|turns out|turned out)",
        "(that's|which is|this is) (why|how)",
        "the (problem|issue|trouble|delay) (was|is) (that|a|an|with|down to|our)",
        f"(the|our|a|an|his|her|their|that|one of our) .. {_STAFF} .. ({_BROKE_DOWN}|was {_CAUSED_WHAT}|hadn't|didn't)",
        _BROKE_DOWN,
        "(was|were|got|had been|has been|have been|it's been) "
        f"[accidentally|wrongly|mistakenly|never|still] , {_CAUSED_WHAT}",
        "(we had|we've had|we're having|there was|there's been|there has been|we're experiencing|we experienced"
        "|there is) .. "
        "(outage|glitch|backlog|shortage|fault|bug|strike|storm|flood|fire|power cut|breakdown|surge|mix up|accident"
        "|high volume|high demand|higher than|technical|maintenance)",
        "(we're|we were|we've been) .. (short staffed|understaffed|short handed|overbooked|backed up|swamped|behind)",
        "(software|system|billing|computer|technical|database|printing|scheduling|routing|network) "
        "(glitch|bug|error|fault|outage|upgrade|update|migration|failure|change|changeover)",
        "(backlog|busiest|busy period|peak season|bad weather|signal failure|engineering works|for security reasons)",
        "(when|after|since) we (changed|moved|switched|migrated|upgraded|updated|merged)",
        "(was|were|got|hadn't|didn't|wasn't|never|had) ... so (it|the|your|they|he|she|we|you|nobody|no one) .. "
        "(was|were|didn't|never|got|went|showed|wasn't|couldn't|missed|ended|sat|kept|thought|are)",
        "(went|sent|routed|delivered|filed|put|booked|loaded|keyed|entered) ... instead of",
    ),
    unless=(
        "because (i|we) (can't|need|want|don't|have to|would|will|value|care)",
        "(just because|because you|because it's (important|policy))",
        "(we|i|we've|i've) [have|clearly|really] (failed|broke)",
        "(that's|which is|this is) (why|how) (i'm|i'll|i|we're|we'll|you|it came)",
        "(is|was|are|it's|you're|payment) due to (arrive|be|go|come|leave|start|expire|renew)",
        "(don't know|not sure|find out|can't say|can't see|look into|investigate|identify|determine) "
        ".. (the reason|the cause)",
        "(sorry|apologize|apologise|apologies) (that|to hear|the|your|it|you) "
        f"... ({_BROKE_DOWN}|(was|were|got|has been) {_CAUSED_WHAT})",
        f"(shouldn't|should never|never should|should) have been , {_CAUSED_WHAT}",
    ),
    matches=(
        "It was held up because the bridge was shut.",
        "Our card machine went down at noon.",
        "We had a power cut at the depot.",
        "The label was misread, so it went north.",
    ),
    ignores=("I ask because I can't see your name.", "I don't know the reason.", "Sorry that your flight was delayed."),
)
REGRET = Rule(
    id="component.regret",
    why="Says more than a bare sorry.",
    negatable=True,
    phrases=(
        any_of(
            """so very really truly sincerely deeply terribly awfully extremely incredibly genuinely dreadfully
            profoundly real awful super most desperately honestly frightfully mighty immensely heartily how hugely
            beyond"""
        )
        + " sorry",
        "(sincerely|deeply|truly|really|humbly|profusely|wholeheartedly|unreservedly|genuinely) "
        "[do] (apologize|apologise)",
        "(apologize|apologise) (most sincerely|sincerely|profusely|unreservedly|wholeheartedly|deeply|from the bottom)",
        "(sincere|sincerest|deepest|heartfelt|profound|humble|humblest|unreserved|huge|deep|many) (apologies|apology)",
        "(i|we) .. regret",
        "((real|deep|great) regret|(really|truly) (am|are) sorry)",
        "(i|we) feel (terrible|awful|dreadful|horrible|so bad|really bad)",
        "(i'm|we're) [so|truly] (mortified|ashamed|gutted|appalled|horrified)",
        "(can't|couldn't) (apologize enough|apologise enough|be more sorry|be sorrier|tell you how sorry)",
    ),
    unless=("(so|very|really|truly|deeply|terribly) sorry (for|about|to hear about|to hear of) your loss",),
    matches=("I'm terribly sorry.", "Our sincere apologies.", "We regret the delay."),
    ignores=("Sorry about that.", "I'm not really sorry."),
)
FORBEARANCE = Rule(
    id="component.forbearance",
    why="Says that it will not recur, or what is changing so that it won't.",
    negatable=True,
    phrases=(
        "(won't|will never|never|doesn't|can't|not going to|isn't going to|shall not|don't|you'll never|no one|nobody)"
        " ... (again|anymore|any more)",
        "(won't|will never|doesn't|never) .. (recur|reoccur|be repeated|repeat itself)",
        "(won't|will not) (get|receive|be getting|hear|have) (any more|any further|another)",
        "(no more|no further) (calls|letters|texts|emails|charges|messages|reminders)",
        "(prevent|stop|avoid|keep) .. (happening|recurring|recurrence|repeat|reoccurring|in future|in the future)",
        "(from now on|going forward|moving forward|from here on|in future|in the future|next time|henceforth) ... "
        "(we|we'll|i'll|you'll|will|every|all|gets|our|we're)",
        "(we'll|i'll|will|we're) ... (from now on|going forward|moving forward|in future|in the future)",
        "(we're|we've|we'll|i've|i'm|i'll|being|be|been) .. (retraining|retrained|retrain|coaching|coached)",
        "(we're|we've|we'll|i've|i'm|i'll) .. (changing|changed|change|reviewing|reviewed|updating|updated|tightening"
        "|tightened|fixing|fixed|improving) (our|the) "
        ".. (process|processes|procedure|procedures|policy|checks|training)",
        "(we're|we've|we'll|i've|i'm|i'll) .. (putting|put|added|adding|introduced|introducing|bringing in"
        "|brought in) ... "
        "(safeguard|safeguards|measures|checks|second check|extra check|in place|permanent)",
    ),
    unless=(
        "(can't|won't|don't|not|no) [really] (promise|guarantee|say|be sure) ... (again|anymore|recur)",
        "(don't|never) (hesitate|worry|want|try|call|do|use|press|need) ... (again|anymore)",
        "(sorry|apologies|apologize|apologise|thanks|thank you|try|once|say that|say it|us) again",
        "(can't|don't|doesn't) (offer|sell|stock|have|support|see|find|access|refund|make|do) "
        "... (anymore|any more|again)",
        "(help|assist|serve|see|welcome|anything|questions|hear from) ... (in future|in the future|next time)",
    ),
    matches=(
        "It won't happen again.",
        "From now on we check every label.",
        "We're retraining the night staff.",
        "I've blocked it to stop this recurring.",
    ),
    ignores=("I can't guarantee it won't happen again.", "Don't hesitate to call again.", "Sorry again."),
)
FORGIVENESS_REQUEST = Rule(
    id="component.forgiveness_request",
    why="Asks to be forgiven, or for the apology to be accepted.",
    phrases=(
        "forgive (us|me|our|my|the|this|that)",
        "(your|for) (forgiveness|pardon)",
        "(kindly|please) forgive",
        "accept (my|our|this|an|the) .. (apology|apologies)",
        "(kindly|please|do) (excuse|pardon) (us|our|the|this)",
        "(give us|giving us) (another|a second|one more) chance",
        "(won't|don't|not) hold (it|this|that) against",
        "(we're|are we|am i) forgiven",
    ),
    unless=("forgive me (for asking|if i|but)", "beg your pardon$"),
    matches=("I hope you can forgive us.", "Please accept my sincere apologies."),
    ignores=("We accept cards.", "Forgive me for asking."),
)
DISCLAIMER = Rule(
    id="component.exempt",
    why="Denies, shifts or only asks about the fault, so the fitted tables look for no component in the sentence.",
    phrases=(
        f"(not|isn't|wasn't|never|hardly) .. (our|my) {_FAULT}",
        "your [own] (mistake|error|fault|responsibility|oversight)",
        "(can't|won't|don't|unable to) [really] (promise|guarantee|refund|accept|offer|help|do anything)",
        "^(if|whether) (we|i|it|that|our)",
        "(sorry|apologize|apologise|apologies) (that|to hear) [that] your",
        "^(are|do|did|is|was|have|has) (you|your|it|this|there)",
        "(i|we) (don't know|don't think|don't believe|don't accept|can't say|can't see|cannot see|have no idea)",
    ),
    matches=("That was not our error.", "I can't promise anything."),
    ignores=("That was our error.",),
)

RULES = (DISCLAIMER, ACKNOWLEDGMENT, REPAIR, EXPLANATION, REGRET, FORBEARANCE, FORGIVENESS_REQUEST)
