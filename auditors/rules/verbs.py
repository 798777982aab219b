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
    drop come pop hit send ask tell let shout keep"""
)

# At the start of a clause these are nouns or names, unless an object such as "the" or "it" follows.
MOSTLY_NOUNS = word_set(
    """access address air alternate angle bag board bookmark box buzz chain charge chase claim comb control correct
    courier cover crack date deposit dim draft dress duck estimate exchange fan file filter grant guide handle
    hose ice issue label lag limit link mark mulch name note order pace pat patch pin pledge preview prime purchase
    quarantine queue quote rake rate record repair request return rock season shelter shield shop shovel shower signal
    silence slice split staple steam step strap study support transfer wheel wire work zip"""
)

# Each can open an order. Verbs that more often open a subjectless statement ("hope", "love", "want") are left out.
ORDERING = any_of(
    """abide accept access accompany acknowledge act activate add address adhere adjust administer advise affix agree
    aim air alert align allow alternate amend angle answer apply appoint approach approve argue arrange arrive ask
    assemble assign attach attempt attend authenticate authorise authorize avoid await back_up bag bake be bear_left
    bear_right behave bend beware bin bleed blink block blow board boil bolt book bookmark boot borrow box break_down
    breathe bring browse brush buckle build bump bundle bung burn button buy buzz bypass calculate calibrate call calm
    cancel capture carry catch certify chain change charge chase chat check chew chill choose chop chuck circle claim
    clamp clarify clasp clean clear click climb clip close collect comb come commit communicate compare complain
    complete comply compose compress concentrate configure confirm connect consider consult contact continue control
    convert cook cool cooperate copy cordon correct cough count countersign courier cover crack crank crawl create cross
    customise customize cut cycle dab dampen date deactivate deal_with decant decide declare decline decrease define
    deflate defrost delete deliver demonstrate deposit deregister descale describe deselect destroy detach detail
    determine dial dictate dig dilute dim dip direct disable disarm discard disclose disconnect discontinue discover
    discuss disengage dismantle dismiss dispose dispute disregard dissolve dive_into dm donate double_check
    double_click double_tap download draft drag drain drape draw dress drink drive drop dry duck dust e_mail ease eat
    edit eject elaborate elevate email empty enable enclose end endorse engage enlarge enquire enrol enroll ensure enter
    erase escalate escort estimate evacuate examine exchange execute exhale exit expand explain explore export expose
    extend factory_reset fan fasten fax feed feel_for fetch figure_out file fill filter find finish fire fish fit fix
    flag flash flatten flick fling flip flush focus fold follow force forget fork_out format forward free_up freeze
    furnish gargle gather get gimme give glance glue go grab grant grease grip guide hand handle hang hard_reset head
    heat heed hide highlight hit hold honor honour hook hop hose hover hunt hurry hydrate ice identify ignore import
    inbox include increase indicate inflate inform inhale initial initiate inject input inquire insert inspect install
    instruct interrupt intimate investigate isolate issue itemise itemize jack jam jiggle jog join jot jump jump_start
    keep key kick knead kneel knock label lag lather launch lay layer lean leave liaise lick lie lift limit line_up link
    list listen load locate lock lodge log login logon logout look loosen lower lubricate mail maintain make manage mark
    mash massage match measure meet mention merge message minimise minimize mix modify moisturise moisturize monitor
    mount move mow mulch mute name narrow navigate nip nominate notarise notarize note notify nudge obey observe obtain
    omit open opt order organise organize outline overfill overwrite own_up pace pack paint pair park pass paste pat
    patch pause pay peel perform phone photocopy photograph pick pin pinch ping pipe_down pitch place plan_to pledge
    plug pm point polish pony_up pop position post postpone pour power practise prefix preheat prepare prepay present
    preserve press preview prick prime print prise proceed produce pronounce prop protect prove provide prune pry pull
    pump punch purchase push put quarantine queue quieten quit quote raise rake rate rattle_off re_add re_book re_check
    re_connect re_download re_enter re_install re_read re_send re_start re_try reach reactivate read reapply rearrange
    reassemble reattach rebook reboot recall recharge recheck recite reconfirm reconnect record recount recover redeem
    redial redirect redo redownload reduce reenter refer refile refill refit reformat refrain refreeze refresh
    refrigerate refuel register reheat reimburse reinsert reinstall reinstate reject relaunch relax relay release
    relight reload relocate remain remember remind remit remove rename renew reopen reorder repack repackage repair
    repay repeat rephrase replace replenish replug reply report reposition reprint request rescan reschedule reseat
    resend reserve reset resign resolve respell respond rest restart restate restock restore restrain restrict resubmit
    resume resync retain retake retape retighten retreat retrieve retry retune return retype reverse revert review
    revisit revoke rewind rewire reword rewrite right_click ring rinse rip rock roll rotate rub run sanitise save say
    scan schedule scrape screenshot screw scribble scroll scrub seal sear search season secure seek select send separate
    set settle shake share shelter shield shift shine ship shoot shop shorten shout shove shovel show shower shred shut
    sift sign signal silence simmer sip sit sketch skip sleep slice slide slip slot slow snap snip soak sort spare_me
    spare_us speak specify speed_up spell spend spin spit split spray spread sprinkle square_up squeeze stack stand
    staple start state stay steam steer step sterilise sterilize stick stir stop store stow straighten strap stretch
    strip study submit subscribe suck suggest summarise summarize summon supply support surrender swab swallow swap
    swear sweep swim swing swipe swish switch sync tag take talk tally tamper tap tape tear telephone tell terminate
    test tether text thaw think_about think_back think_of thread throw tick tidy tie tighten tilt tip toggle tone_it
    top_up toss touch trace track transcribe transfer transmit treat trim troubleshoot try tuck tug tune turn tweak
    tweet twist type unblock unbolt uncheck unclip uncover underline undo undock unfasten unfold unhook uninstall
    unlatch unlink unload unlock unmount unmute unpack unpair unpin unplug unroll unscrew unseal unsnap unstick
    unsubscribe untangle untick untie unwrap unzip update upgrade upload use vacate vacuum validate veer ventilate
    verify view visit vote wait wake walk warm warn wash watch wave wear wedge weigh whack whatsapp wheel whisk whisper
    widen wiggle wind wipe wire withdraw withhold work wrap wring write yank zip zoom"""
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
