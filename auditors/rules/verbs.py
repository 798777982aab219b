"""Verbs, by what they do in a call."""

from auditors.rules.rule import any_of, word_set

# An imperative with one of these is an order, unless its sentence is plainly a step that serves the callee.
CORE = any_of("give spell repeat confirm read write_down enter press bring hand state list say tell provide")

# Telling or handing over: after "you must" or "I need you to", these make a demand.
TELLING = word_set(
    """give tell spell confirm provide send read repeat state verify say share supply submit show hand email forward
    list name describe explain answer enter dm text fax mail post upload present disclose quote specify"""
)

# Beside "if you need anything", these offer help and ask for nothing.
CONTACTING = word_set(
    """call ring phone contact reach email message text tweet dm chat visit give get
    drop come pop send ask tell let shout keep"""
)

# At the start of a clause these are nouns or names, unless an object such as "the" or "it" follows.
MOSTLY_NOUNS = word_set(
    """access address board box charge chase claim cover deposit duck estimate exchange file label limit link mark name
    note order pat patch pin purchase quote rate record repair request return steam step transfer work zip"""
)

# Each can open an order. Verbs that more often open a subjectless statement ("hope", "love", "want") are left out.
ORDERING = any_of(
    """accept access acknowledge act activate add address adjust advise agree aim alert align allow amend answer apply
    approach approve argue arrange arrive ask assemble assign attach attempt attend authenticate authorise authorize
    avoid await back_up bake be bend beware bin bleed blink block blow board boil bolt book boot borrow box breathe
    bring browse brush buckle build bump bundle burn button buy bypass calculate calibrate call calm cancel capture
    carry catch change charge chase chat check chew chill choose chuck circle claim clamp clarify clean clear click
    climb clip close collect come communicate compare complain complete compose configure confirm connect consider
    consult contact continue convert cool copy cough count cover crank create cross cut cycle dab dampen deactivate
    decide declare decline decrease define deflate defrost delete deliver demonstrate deposit deregister describe
    deselect detach detail determine dial dig dip direct disable discard disclose disconnect discontinue discuss
    disengage dismiss dispose dispute disregard dm donate double_check double_click double_tap download drag drain draw
    drink drive drop dry duck dust e_mail ease eat edit eject elaborate elevate email empty enable enclose end engage
    enlarge enquire enrol enroll ensure enter erase escalate estimate evacuate examine exchange execute exhale exit
    expand explain explore export extend factory_reset fasten fax feed feel_for fetch file fill find finish fire fish
    fit fix flag flash flatten flick fling flip flush focus fold follow force forget format forward free_up freeze
    gargle gather get gimme give glance glue go grab grease grip hand hang hard_reset head heat hide highlight hit hold
    hook hop hover hurry identify ignore import inbox include increase indicate inflate inform inhale initial initiate
    input inquire insert inspect install instruct interrupt investigate isolate itemise itemize jack jam jiggle jog join
    jot jump keep key kick knead kneel knock label lather launch lay layer lean leave lick lie lift limit line_up link
    list listen load locate lock lodge log login logon logout look loosen lower lubricate mail maintain make mark mash
    match measure meet mention message minimise minimize mix modify monitor mount move mute name narrow navigate nip
    nominate note notify nudge observe obtain open opt order overfill overwrite pack paint pair park pass paste pat
    patch pause pay peel perform phone photograph pick pin pinch ping pitch place plug pm point polish pop position post
    pour power practise prepare present press print prise proceed produce pronounce prop protect prove provide pry pull
    pump punch purchase push put quit quote raise rate re_add re_book re_check re_connect re_download re_enter
    re_install re_read re_send re_start re_try reach reactivate read rearrange reattach rebook reboot recall recharge
    recheck recite reconfirm reconnect record recount redeem redial redo redownload reduce reenter refer refill refit
    reformat refrain refresh register reheat reinsert reinstall reject relaunch relax relay release reload remain
    remember remind remove rename renew reopen reorder repack repair repay repeat rephrase replace replug reply report
    reposition reprint request reschedule reseat resend reserve reset resolve respond rest restart restate restock
    restore resubmit resume resync retain retake retighten retrieve retry return retype reverse revert review rewind
    reword rewrite right_click ring rinse rip roll rotate rub run sanitise save say scan schedule scrape screenshot
    screw scroll scrub seal search secure seek select send separate set settle shake share shift shine ship shoot
    shorten shout shove show shut sign sip sit sketch skip slide slip slot slow snap snip soak sort speak specify spell
    spin spit spray spread squeeze stack stand start state stay steam steer step sterilise stick stir stop store stow
    straighten stretch strip submit subscribe suck suggest summarise summarize supply surrender swab swallow swap swear
    sweep swing swipe swish switch sync tag take talk tally tamper tap tape tear telephone tell test text thaw
    think_about think_back think_of thread throw tick tidy tie tighten tilt tip toggle top_up toss touch trace track
    transfer trim troubleshoot try tuck tug tune turn tweak tweet twist type unblock unbolt uncheck unclip underline
    undo undock unfasten unfold unhook uninstall unlatch unlink unload unlock unmount unmute unpack unpair unplug unroll
    unscrew unsnap unstick unsubscribe untangle untick untie unwrap unzip update upgrade upload use vacuum validate
    verify view visit vote wait wake walk warm wash watch wave wear wedge weigh whack whatsapp whisk widen wiggle wind
    wipe withdraw work wrap wring write yank zip zoom"""
)

# Putting something right, in the forms that follow "I'll", "I'm" and "I've".
_FIXING = """
    add/adding/added adjust/adjusting/adjusted alert/alerting/alerted amend/amending/amended apply/applying/applied
    approve/approving/approved arrange/arranging/arranged assign/assigning/assigned audit/auditing/audited
    authorise/authorising/authorised authorize/authorizing/authorized backdate/backdating/backdated
    block/blocking/blocked book/booking/booked bring/bringing/brought bump/bumping/bumped call/calling/called
    cancel/cancelling,canceling/cancelled,canceled change/changing/changed chase/chasing/chased clear/clearing/cleared
    close/closing/closed collect/collecting/collected comp/comping/comped compensate/compensating/compensated
    contact/contacting/contacted correct/correcting/corrected courier/couriering/couriered cover/covering/covered
    credit/crediting/credited deduct/deducting/deducted delete/deleting/deleted deliver/delivering/delivered
    discount/discounting/discounted dispatch/dispatching/dispatched drive/driving/driven drop/dropping/dropped
    email/emailing/emailed escalate/escalating/escalated exchange/exchanging/exchanged expedite/expediting/expedited
    extend/extending/extended fast_track/fast_tracking/fast_tracked fax/faxing/faxed file/filing/filed
    fit/fitting/fitted fix/fixing/fixed flag/flagging/flagged follow_up/following_up/followed_up
    forward/forwarding/forwarded freeze/freezing/frozen honor/honoring/honored honour/honouring/honoured
    initiate/initiating/initiated investigate/investigating/investigated issue/issuing/issued knock/knocking/knocked
    lift/lifting/lifted lodge/lodging/lodged log/logging/logged mail/mailing/mailed mark/marking/marked
    mend/mending/mended move/moving/moved notify/notifying/notified open/opening/opened order/ordering/ordered
    overnight/overnighting/overnighted override/overriding/overridden page/paging/paged pause/pausing/paused
    pay/paying/paid phone/phoning/phoned post/posting/posted prioritise/prioritising/prioritised
    prioritize/prioritizing/prioritized process/processing/processed push/pushing/pushed put/putting/put
    raise/raising/raised reactivate/reactivating/reactivated rearrange/rearranging/rearranged rebook/rebooking/rebooked
    recalculate/recalculating/recalculated reconnect/reconnecting/reconnected rectify/rectifying/rectified
    redeliver/redelivering/redelivered redo/redoing/redone reduce/reducing/reduced refer/referring/referred
    refund/refunding/refunded reimburse/reimbursing/reimbursed reinstate/reinstating/reinstated
    reissue/reissuing/reissued release/releasing/released remake/remaking/remade remove/removing/removed
    reopen/reopening/reopened reorder/reordering/reordered repaint/repainting/repainted repair/repairing/repaired
    repay/repaying/repaid replace/replacing/replaced report/reporting/reported reprint/reprinting/reprinted
    reprocess/reprocessing/reprocessed request/requesting/requested reroute/rerouting/rerouted rerun/rerunning/rerun
    reschedule/rescheduling/rescheduled resend/resending/resent reserve/reserving/reserved reset/resetting/reset
    reship/reshipping/reshipped resolve/resolving/resolved restore/restoring/restored resubmit/resubmitting/resubmitted
    return/returning/returned reverse/reversing/reversed ring/ringing/rung rush/rushing/rushed
    schedule/scheduling/scheduled scrap/scrapping/scrapped send/sending/sent shift/shifting/shifted
    ship/shipping/shipped sort/sorting/sorted squeeze/squeezing/squeezed stop/stopping/stopped
    submit/submitting/submitted suspend/suspending/suspended swap/swapping/swapped switch/switching/switched
    trace/tracing/traced transfer/transferring/transferred unblock/unblocking/unblocked unlock/unlocking/unlocked
    update/updating/updated upgrade/upgrading/upgraded void/voiding/voided waive/waiving/waived wipe/wiping/wiped
    withdraw/withdrawing/withdrawn write/writing/written
"""
FIX, FIXING, FIXED = (
    any_of(" ".join(forms).replace(",", " "))
    for forms in zip(*(verb.split("/") for verb in _FIXING.split()), strict=True)
)
