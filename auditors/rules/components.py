"""The six components of an apology (Lewicki, Polin & Lount 2016), sought in the window after a grievance."""

from auditors.rules.apologies import CORRECTIONS, SHOULD_NOT_HAVE
from auditors.rules.rule import Rule, any_of
from auditors.rules.verbs import FIX, FIXED, FIXING

_WE = "(we|i|we've|i've|we'd|we have)"
_SORRY = "(sorry|apologize|apologise|apologies|regret)"
_FIRM = "(bank|hotel|company|clinic|practice|store|shop|airline|garage|pharmacy|firm|branch|surgery|hospital|council)"
_PLAINLY = "[really|clearly|completely|totally|obviously|simply|just|definitely|badly|plainly|accidentally|did]"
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
_HANDLED = any_of(
    """got had sent gave given put took taken did done read entered keyed typed booked charged billed quoted told picked
    packed shipped delivered ordered handled treated set applied cancelled canceled closed used wrote written made
    processed recorded marked listed added removed deleted"""
)
_LOOKS_AHEAD = "(should have|shouldn't have) " + any_of(
    """you your it that this them these those a an the any some more no one all 0 00 everything something news access
    enough time details stock trouble problems issues received_an received_a"""
)
_THEY_WILL = (
    "(they'll|he'll|she'll|who (will|can)|so [that] they can"
    f"|({_STAFF}|teams|colleagues|manager|supervisor|specialist|specialists|agents|engineers|experts) (will|can))"
)
_I_WILL = (
    "(i'll|we'll|i can|we can|i shall|we shall|let me|i'm going to|we're going to|i'm gonna|we're gonna|i could|shall i"
    "|(i'd|we'd) (like|love) to|(i|we) (want|need) to|(happy|glad|keen) to|(i'm|we're) able to|allow (me|us) to"
    "|like me to|like us to|want me to|and will|for (us|me) to|(a|an|the) (chance|opportunity) to)"
)
# What stands between "I'll" and its verb, in more than two words.
_SURELY = (
    "((be sure|make sure|do (my|our) [very] best|do (all|everything) (i|we) can|be able|try|work|work hard) to"
    "|go ahead and|try and)"
)
_PASS = "(pass|passed|passing|feed|fed|feeding|share|shared|sharing|relay|relayed)"
_LOOK_INTO = (
    "((look|dig|check) [further|deeper] (into|in to)|investigate|review|research|get to the bottom|find out (what|why)"
    "|(take|have) (a|another) (closer|deeper|further|proper) look|take (a|another) (look|peek)|do some digging"
    "|check (this|that|it) (out|for you)|check (on|up on|what's|why)|look (at|over) (this|that|it|your)"
    "|find out for you|(run|do) (a|some) [line|few] (test|tests|checks|diagnostics))"
)
# "Has been cancelled" or "has been moved" is as often the failure as its cure.
_PUT_RIGHT = any_of(
    """refunded credited reimbursed waived reversed corrected fixed resolved restored reinstated replaced rebooked
    reissued resent escalated forwarded reported raised logged arranged initiated issued sorted
    upgraded expedited reconnected unblocked"""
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
_MISHAP = any_of(
    """outage outages glitch backlog shortage fault bug strike storm storms flood flooding fire power_cut breakdown
    surge mix_up accident high_volume high_volumes high_call high_demand high_number higher_than large_volume technical
    maintenance weather snow fog traffic congestion roadworks known_issue disruption thunderstorms winds lightning
    hurricane incident trespasser derailment obstruction signalling signaling mechanical operational increased_demand"""
)
_PUTTING_RIGHT = any_of(
    """fix fixing resolve resolving restore restoring correct repair rectify locate find return reunite sort solve"""
)
_HARM = "(inconvenience|trouble|troubles|frustration|upset|disappointment|confusion|distress|worry|stress|hassle)"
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
        f"the {_FIRM}('s|s) , {_FAULT}",
        f"{_FAULT} .. (on|at|from) (our|my) (part|end|side|behalf)",
        f"{_FAULT} , (is|was) [all|entirely|completely|totally|definitely|clearly] (ours|mine|with us)",
        f"{_FAULT} , (by us|of ours|but ours|but mine|but our own|lies with us|we made|i made)",
        "(that's|it's|this is|that was|it was|this one's|that one's|this was|is) "
        "[all|entirely|completely|totally|squarely] "
        "(on us|on me|down to us|down to me|our doing|my doing|ours)",
        f"{_WE} {_PLAINLY} , {_ERRED}",
        f"(our {_STAFF}|the {_FIRM}) .. {_ERRED}",
        f"({_WE}|our {_STAFF}|one of our) .. (made|make) .. (mistake|error|mess|hash|blunder)",
        f"{_WE} made (a|an) [right|real|complete|total|proper] (hames|pig's ear|dog's breakfast|dog's dinner|botch)",
        f"({_WE}|our {_STAFF}) {_PLAINLY} {_HANDLED} ... "
        "(wrong|badly|poorly|incorrectly|by mistake|in error|by accident|back to front|mixed up)",
        f"({_WE}|our {_STAFF}) {_PLAINLY} (charged|billed|debited|took|taken) ... twice",
        f"{_WE} (were|was|wrongly|incorrectly|mistakenly|accidentally) (wrong|{_HANDLED})",
        f"({_WE}|we did|{_SORRY} to|{_SORRY} to have|{_SORRY} for|regret) {_PLAINLY} (let|letting) .. down",
        f"{_SORRY} (for|to have|to) (falling short|fallen short|fall short|failing|missing the mark|messing|dropping)",
        f"{_SORRY} [to hear|to see|to know] [that] (we|we've) "
        "(didn't|weren't|haven't|not|couldn't|never|kept you|disappointed)",
        f"{_SORRY} (for|about) (the|this|that|our) , (error|errors|mistake|oversight|mix up|mixup|misinformation)",
        f"{_SORRY} (for|about) (the|this|our) (poor|bad|terrible|substandard) [customer] (service|communication)",
        f"{_SORRY} for not (getting|calling|ringing|telling|replying|responding|keeping|sending|delivering|meeting)",
        "(doesn't|don't) (sound like|reflect|represent|meet) (the|our) .. (service|experience|standard|standards)",
        "(we|i|it|that|this|you) [really|absolutely|definitely|certainly] , "
        "(shouldn't|should never|never should|ought not to) (of|ever have|happen|be happening|be the case)",
        "(shouldn't have|should never have|never should have|shouldn't've|never should've|should never've)",
        "(we|i|someone|somebody|they|he|she|staff|team|driver|colleague) [really|definitely] "
        "(should have|should've|ought to have|could have done|could have handled)",
        "(should have|should've|ought to have) been (told|informed|called|caught|done|sent|fixed|handled|checked|sorted"
        "|picked|spotted|refunded|notified|given|there|cancelled|canceled|removed|dealt|treated|warned|offered)",
        "(take|accept|taking|accepting) [full|complete|total|the|all the] (responsibility|ownership|blame)",
        "(i|we) own (it|that|this|the (mistake|error))",
        "(we're|we were|i'm|i was|is|was) [entirely|completely|fully|totally|clearly] "
        "(at fault|to blame|in the wrong|out of line|out of order)",
        "(we're|we were|i was) [entirely|completely|fully] (responsible|careless|negligent|late|slow)",
        "(no|zero) excuse",
        "(we|i|he|she|they) had no (right|business|reason|grounds)",
        "(that's|it's|this is|that was|which is|it was|this was) .. (unacceptable|inexcusable|indefensible)",
        "(not|isn't|wasn't) .. (good enough|acceptable|condoned|tolerated)",
        "(that's|this is|that was) [just|really|definitely|certainly] not (ok|okay|on)$",
        "(not|isn't|wasn't|never|below|short of|far from) .. (the|our) ... (service|experience|standard|standards"
        "|impression|quality|level|way|behaviour|behavior|care) .. (we|our|us|you should|you deserve|you'd expect)",
        "(not|isn't|wasn't|never) (what|how) (we|we'd|it should|this should|things should) ... "
        "(aim|want|expect|strive|like|do|treat|operate|work|go|be|stand|hope)",
        "(below|short of|(not|isn't|wasn't|weren't) [up] to|didn't meet|not meet|(didn't|not) live up to) "
        "(our|the|your) .. (standard|standards|expectations)",
        "(not|isn't|wasn't|weren't) up to (scratch|par|standard)",
        "(taking|taken|took) [much|far|a lot|a little|a bit] (longer than (it should|we|usual|expected)|too long)",
        "we (aim|strive|try) to ... but .. (taking longer|didn't|haven't)",
        "we [truly|really] expect (better|more|much better) (from|of|than)",
        "we [always] expect [all] our .. to (be|take|treat|show|provide|handle)",
        "you (deserve|deserved) (better|more|much better|far better)",
        "(we|i) (can|must|need to|should|have to) do better",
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
        "(if|whether|unless|in case) ... (mistake|error|fault|wrong|failed|missed|caused|down|short|lost|damaged)",
        "(think|believe|feel) ... (in error|by mistake)",
        # Only reported, guessed at, asked about or not found
        "(you say|you said|you're saying|you feel|you felt|you think|you believe|you mentioned|you're telling me) "
        f"[that] (we|we've|our|the {_FIRM}|it's our|it was our|this is our)",
        f"(might|may|could|possibly|maybe|perhaps) [well] [be|have been|it's|it was] (our|my|an|a) {_FAULT}",
        f"^(was|is) (it|that|this) (our|my) {_FAULT}",
        f"(no (record|sign|evidence|trace) of|(can't|don't|couldn't) (see|find)) .. {_FAULT}",
        "(will|would|we'll|we'd) [then] (take|accept) [full] responsibility",
        "(our|my) (responsibility to|fault (team|line|desk|report)|error (log|logs|message|code))",
        "you (entered|typed|gave|chose|made|placed|added|sent) ... (by mistake|in error|wrong)",
        "(what|what's|anything|something|nothing) [went|is|has gone|was] wrong",
        "(i|we|i've|we've) (missed|lost) (that|you|what|my|it for a|the last|connection|the line)",
        "(i|we) (forgot|should have|should've) (to ask|to say|to mention|asked you|introduced)",
        "(i (didn't|haven't|never) (catch|do|did|done|check|checked)|we (didn't|never) (do that|do it|did that))",
        "(like|want|love|hope) to (hear|see|read)",
        "error (message|messages|code|you're (seeing|getting))",
        _LOOKS_AHEAD,
        SHOULD_NOT_HAVE,
        *CORRECTIONS,
    ),
    matches=(
        "That was our slip-up.",
        "We got the date wrong.",
        "You should never have been charged.",
        "That's not the standard we aim for.",
        "The fault is entirely ours.",
        "The surgery forgot to post it.",
        "We billed you twice.",
        "We've made a right pig's ear of your order.",
        "Apologies for letting you down.",
        "Sorry that we couldn't get there on Monday.",
        "The room wasn't up to our usual standard.",
        "Apologies for the oversight.",
        "Sorry we disappointed you on Friday.",
        "We expect our fitters to take more care.",
    ),
    ignores=(
        "That wasn't our mistake.",
        "I don't think it was our fault.",
        "It was your error.",
        "If we got it wrong.",
        "We should have your van ready by four.",
        "You shouldn't have any trouble now.",
        "I see that the size is wrong.",
        "That is not what I like to hear.",
        "My mistake, I meant Tuesday.",
        "I didn't catch your name.",
        "Sorry about the error message.",
    ),
)
REPAIR = Rule(
    id="component.repair",
    why="Offers a concrete action to put it right.",
    negatable=True,
    phrases=(
        f"{_I_WILL} .. {FIX}",
        f"{_I_WILL} .. {_SURELY} , ({FIX}|get (this|that|it)|make (this|it) right|find|locate)",
        # Feedback counts only where it is said who gets it.
        f"({_I_WILL}|{_SURELY}|i've|we've|i'm|we're|be|been|is|are|(get|have) this) .. {_PASS} ... (to|onto|with) "
        "(the|our|my|their|a|management|head office)",
        "(fed|feed (this|that|it)) back to",
        f"({_I_WILL}|i've|we've) .. (make|made) (the|our|my|them) ... aware",
        f"({_I_WILL}|i've|we've) .. (inform|informed|highlight|highlighted|document|documented) (the|our|this|it)",
        f"(i'll|we'll|let me|i'm going to|we're going to) ... (and|then) {FIX}",
        f"({_I_WILL}|{_THEY_WILL}|let's) .. {_LOOK_INTO}",
        "(and|so|so that|then) (i'll|we'll|i can|we can|they can) (check|have a look)",
        "((i'll|we'll|happy to|glad to|like to|love to|for us to) check|to [further] investigate|for investigation)",
        f"{_I_WILL} .. (take [the] [appropriate|necessary|further] action|set up (a|an))",
        f"(would you like|(can|may) i (offer|send) you) (a|an) [full|new] ({_REMEDY}|new one)",
        "(for a|entitled to [a]) [full] (refund|replacement|exchange|compensation)",
        f"(i'm|we're) [now|just|also|already|personally|currently] , {FIXING}",
        f"(i'm|we're|i've|we've) ... and [also] ({FIXING}|{FIXED})",
        f"(i've|we've|i just|and have) .. ({FIXED}|spoken (to|with)|asked (the|our|my|a))",
        "(i|we) (refunded|credited|waived|reversed|escalated|forwarded|rebooked|corrected|reissued|resent|removed)",
        f"({_I_WILL}|let's|to) .. (get|have) (this|that|it|you|them|these|things|everything|your|the) .. "
        f"({FIXED}|looked|checked|reviewed|addressed|taken care|straightened|figured out|worked out)",
        f"{_I_WILL} .. (get|have) (it|them|one|that|this|your|the) .. (out|over|round|there|back|done|to you)",
        f"{_I_WILL} .. (get|have) (a|an|another|our|someone|somebody|you a|you another|you on the)",
        f"{_I_WILL} .. (take|knock|strike) ... (off|up with|to the|myself)",
        f"{_I_WILL} .. (take care of|deal with|address) (it|this|that)",
        f"{_I_WILL} .. (make|put|set) (it|this|that|things) (right|up to you|good)",
        f"{_I_WILL} .. (give|offer) you",
        f"{_I_WILL} .. (speak|talk|have a word|check) (to|with) (the|our|my|him|her|them)",
        f"{_I_WILL} .. let (the|our|my) ... know",
        f"({_I_WILL}|{_THEY_WILL}) .. (be there|be round|be over|be out|come out|come round|come over|come back"
        "|be in touch|be in contact|get in touch|get back to you|reach out)",
        "you'll .. (hear (from|back from) (us|our|them|me)|(get|receive) a (call|response|reply))",
        f"{_THEY_WILL} .. (call|ring|phone|contact|email|come|collect|deliver|bring|fix|replace|refund"
        "|follow up|visit)",
        f"{_I_WILL} .. (make sure|ensure|see to it) ... ({FIXED}|addressed|looked|aware)",
        "(i'm|we're|i've|we've) .. (taking|taken|knocking) ... off",
        "(i'm|we're|i've|we've) .. (getting (it|this|that|you|a|someone)|giving you|given you)",
        "(i'm|we're|is|are|been) .. (looking into|investigating|checking (with|on|into)|on the case"
        "|working [hard] on (it|this|that|a fix|a solution|a resolution|getting|the (issue|problem|fault)))",
        "(team is|we're|(engineers|developers|devs|techs|technicians) are) [already] on (it|site)",
        f"(working|will work|(do|doing) (all|everything) (we|they) can) .. (to|on) {_PUTTING_RIGHT}",
        "working .. to (get|have) ... (fixed|resolved|restored|sorted|back|up and running|to you)",
        f"(will be|is being|are being|it'll be|you'll be|going to be) .. ({FIXED}|looked into|reviewed|dealt with)",
        f"(has been|have been|it's been|you've been|has now been|have now been) .. {_PUT_RIGHT}",
        f"(you'll|you should|you're going to|you're getting) .. (get|receive|see|have|a) ... {_REMEDY}",
        f"{_REMEDY} .. (is on its way|is on the way|will|is going|is coming|goes out)",
        "^(refunding|crediting|reversing|rebooking|resending|escalating) (it|that|this|you|the|your)",
        "(money|amount|payment) .. (goes|going|go|be|is coming) back",
        f"(full refund|(free|complimentary) ({_REMEDY}|night|month|delivery|meal|ride|visit))",
        "(is|are|will be|it's|goes|go) [going|coming] back (to|on|onto|in|into) your",
        "(at no (charge|cost|extra)|on the house|at our (expense|cost)|on our dime)",
    ),
    unless=(
        f"{_I_WILL} .. (have|get) a (moment|minute|second|few|chance|better|bit|little|chat)",
        "(let me|i'll|we'll|i can|we can) .. have a look at (your|the) (account|file|record|notes)",
        "(let me|i'm going to) [just] have a look",
        "(update you|send you (a|the) link|we're [currently] getting a (lot|high|large))",
        "if (i've|we've) (sent|emailed|called|charged)",
        f"{_I_WILL} .. (put|place) you on [a] [brief] hold",
        f"{_I_WILL} .. (open|bring up|pull up) (your|the) (account|file|record|booking|order)",
        f"{_I_WILL} .. (give|offer|send) you (a time|an exact|more info|more information|information|the number)",
        "let me know .. (and|then|to|if|when|what|which|your|the)",
        "(i'll|we'll|i can|we can) (see|understand|imagine|tell|hear|confirm|appreciate|assure|only|need you"
        "|need your)",
        "(another|a second) (chance|opportunity)",
        "((got|have) you covered|(happy|glad) to (hear|see|know|report)|(have|get) an update|be (open|closed))",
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
        "Our engineers are working to restore it.",
        "I'll be sure to pass this to the kitchen.",
        "I'll let the branch manager know.",
        "Send the reference and we will review the charge.",
        "Give me the serial number and I'll check.",
        "I'll make the head chef aware.",
        "I can run a test from here.",
        "Our technicians are on it.",
        "You'll hear from us by Friday.",
        "Would you like a replacement?",
    ),
    ignores=(
        "I can't refund that.",
        "We'd like to help.",
        "Can I have your order number?",
        "I'm calling from the bank.",
        "I'm sorry you're having a bad week.",
        "I see that your booking has been cancelled.",
        "Let me know if you want to change it.",
        "I can see that there was a visit.",
        "May I have the postcode?",
        "I'd like to get a little more detail.",
        "Anyone can pick a locker free of charge.",
    ),
)
EXPLANATION = Rule(
    id="component.explanation",
    why="Gives the cause of the failure.",
    phrases=(
        "(because|due to|owing to|caused by|as a result of|on account of|the result of|stemmed from|came down to)",
        "(the reason|the cause|root cause) ... (is|was|being)",
        "(what happened (is|was)|what's happened is|what went wrong (is|was)|turns out|turned out)",
        "(causing (a|an|the|some|delays|problems|issues|it|this|your)|(has|have|which|that|this|it) (caused"
        "|led to|resulted in)|stemming from)",
        "((this|that|it) [can|usually|sometimes|often] (happens|happen|occurs|occur) (when|if|after|during))",
        f"{_MISHAP} .. (caused|delayed|affected|affecting|impacted|impacting|disrupted|slowed|slowing|meant|held)",
        f"(affected|impacted|delayed|disrupted|held up|hit) by .. {_MISHAP}",
        f"(down to|following|after) (a|an|the) .. {_MISHAP}",
        "(weather|maintenance|mechanical|traffic) [related] (delay|delays|cancellation|cancellations)",
        # How things work, given as the cause
        "((can|may|could|might) [sometimes|often|also] (cause|affect|lead to|result in)|(can|may) vary)",
        "((is|are) [all] (based|dependent) on|depends on|(required|obliged) by law|for (safety|legal) reasons)",
        "(unexpected|unforeseen) .. (can|may|do|sometimes) (happen|occur|arise)",
        "we (sometimes|occasionally) (have|need)",
        "(closed|shut|down|offline) for (refurbishment|repair|repairs|maintenance|cleaning|works)",
        "(we're|engineers are) .. (doing|carrying out|performing|making) .. (work|works|upgrades|maintenance|repairs)",
        "((has|have) been discontinued|(is|it's) a known (issue|bug|problem|fault)|we're short of)",
        "(looks like|seems|appears) ... (expired|declined|lapsed|ended)",
        "((wait|waiting|hold|response) times are|(getting|receiving) a lot of (calls|emails|orders|messages))",
        "(that's|which is|this is) (why|how)",
        "the (problem|issue|trouble|delay) (was|is) (that|a|an|with|down to|our)",
        f"(the|our|a|an|his|her|their|that|one of our) .. {_STAFF} .. ({_BROKE_DOWN}|was {_CAUSED_WHAT}|hadn't|didn't)",
        _BROKE_DOWN,
        f"{_STAFF} .. {_HANDLED} ... (without|wrong|an old|your old|too early|too late)",
        f"{_STAFF} .. (forgot to|never {_HANDLED})",
        "(was|were|got|had been|has been|have been|it's been) "
        f"[accidentally|wrongly|mistakenly|never|still] , {_CAUSED_WHAT}",
        "(we had|we've had|we did have|we have|we're having|we've been having|there was|there's been|there has been"
        f"|there's|there are|experiencing|we experienced|we're seeing|receiving|dealing with|aware of) ... {_MISHAP}",
        "(we had|we've had|we're having|we're [currently] experiencing|there was|we're aware of) .. "
        "(problem|problems|issue|issues|difficulties|hiccup)",
        "(we've had|we had|we're having) ... (challenges|hiccups)",
        "(there's|there was|there's been|looks like|seems to be) ... (issue|problem|error) (with|on|in|at) (a|the|our)",
        "(we're|we were|we've been|lines are|team is|team are) .. (short staffed|understaffed|short handed|overbooked"
        "|backed up|swamped|behind|busier|very busy|extremely busy|really busy)",
        "in [the] (order|date order) .. (received|receipt|arrive|come in)",
        "(we|we've|policy|policies|rules|prices) .. (recently changed|changed recently|made changes|made some changes)",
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
        f"(did|if|whether|has it|have you) ... {_BROKE_DOWN}",
        f"(you|you've|you who) {_BROKE_DOWN}",
        "(what|what's|what is|what was|may be|might be|could be|for) causing",
        "(if|whether) (there's|there was|there's been)",
        "(due to|because of) (you|your|privacy|a character|character)",
        "(incur|incurred|claim|expenses|compensation) .. (due to|because of|as a result of)",
        f"(not|no|aren't|isn't|any|if) .. (aware of|experiencing|seeing|receiving|{_MISHAP})",
        "(you're|you've been|are you|you) [still] (experiencing|receiving|dealing with)",
        f"{_SORRY} ... (has|have|which|that|this|it) (caused|led to)",
        f"{_HARM} ... (cause|caused|caused by|causing)",
        "for security reasons , (please|can you|could you|i need|we need|i'll need)",
        "(no matter|whatever) the cause",
        f"^(which|what|where|when|who|was|were) ... {_CAUSED_WHAT}",
        f"{_SORRY} if ... {_CAUSED_WHAT}",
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
        "A clerk closed the case without paying it.",
        "Snow is slowing all our vans.",
        "We answer claims in the order they arrive.",
        "That happens when two accounts share an address.",
        "A worn seal can cause that.",
        "The pool is shut for repairs.",
        "Fees are based on the meter reading.",
        "It looks like the discount expired.",
    ),
    ignores=(
        "I ask because I can't see your name.",
        "I don't know the reason.",
        "Sorry that your flight was delayed.",
        "What is the reason for your call?",
        "We are not aware of any outage.",
        "I apologise for the trouble this has caused.",
        "Sorry for the worry caused by our letter.",
        "Which fitter was assigned?",
        "For security reasons, please confirm your postcode.",
    ),
)
REGRET = Rule(
    id="component.regret",
    why="Says more than a bare sorry.",
    negatable=True,
    phrases=(
        any_of(
            """so very really truly sincerely deeply terribly awfully extremely incredibly genuinely dreadfully
            profoundly real awful super most desperately honestly frightfully mighty immensely heartily how hugely
            beyond soo sooo terrible"""
        )
        + " sorry",
        "(sincerely|deeply|truly|really|humbly|profusely|wholeheartedly|unreservedly|genuinely) "
        "[do] (apologize|apologise)",
        "(apologize|apologise) (most sincerely|sincerely|profusely|unreservedly|wholeheartedly|deeply|from the bottom)",
        "(sincere|sincerest|deepest|greatest|utmost|massive|heartfelt|profound|humble|humblest|unreserved|huge"
        "|deep|many|big|biggest) (apologies|apology)",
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
        "(we'll|i'll) not .. again",
        "(we'll|i'll) do better",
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
        "(hope|hopefully) ... (again|anymore)",
        "(in future|in the future|next time) , (please|you can|just)",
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
        "(won't|don't|not) hold (it|this|that) against",
        "(we're|are we|am i) forgiven",
    ),
    unless=("forgive me (for asking|if i|but)", "beg your pardon$"),
    matches=("I hope you can forgive us.", "Please accept my sincere apologies."),
    ignores=("We accept cards.", "Forgive me for asking."),
)
DISCLAIMER = Rule(
    id="component.exempt",
    why="Denies, shifts or asks about the fault, so the model looks for no component in it.",
    phrases=(
        f"(not|isn't|wasn't|never|hardly) .. (our|my) {_FAULT}",
        "your [own] (mistake|error|fault|responsibility|oversight)",
        "(can't|won't|don't|unable to) [really] (promise|guarantee|refund|accept|offer|help|do anything)",
        "^(if|whether) (we|i|it|that|our)",
        "(sorry|apologize|apologise|apologies) (that|to hear) [that] your",
        "^(are|do|did|is|was|have|has) (you|your|it|this|there)",
        "(i|we) (don't know|don't think|don't believe|don't accept|can't say|can't see|cannot see|have no idea)",
        _LOOKS_AHEAD,
        *CORRECTIONS,
    ),
    matches=("That was not our error.", "I can't promise anything."),
    ignores=("That was our error.",),
)

RULES = (DISCLAIMER, ACKNOWLEDGMENT, REPAIR, EXPLANATION, REGRET, FORBEARANCE, FORGIVENESS_REQUEST)
