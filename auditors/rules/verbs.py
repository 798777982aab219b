"""Verbs, by what they do in a call."""

from auditors.text.rule import any_of, word_set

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

# Each can open an order. Verbs that more often open a subjectless statement ("hope", "love", "want") are left out.
ORDERING = any_of(
    """accept access acknowledge act activate add address adjust advise agree aim alert align allow amend answer apply
    approach approve arrange arrive ask assemble assign attach attempt attend authenticate authorise authorize avoid
    await back_up be beware bin bleed blow board boil book boot borrow breathe bring browse brush build bump button buy
    bypass calculate calibrate call calm cancel capture carry catch change charge chase chat check chew chill choose
    chuck circle claim clarify clean clear click climb clip close collect come communicate compare complain complete
    compose configure confirm connect consider consult contact continue convert cool copy cough count cover crank
    create cross cut cycle dab deactivate decide declare decline decrease define defrost delete deliver demonstrate
    deposit deregister describe deselect detach detail determine dial dig direct disable discard disclose disconnect
    discontinue discuss dismiss dispose dispute disregard dm double_check double_click double_tap download drag drain
    draw drink drive drop dry e_mail eat edit eject elaborate elevate email empty enable enclose end engage enlarge
    enquire enrol enroll ensure enter erase escalate estimate examine exchange execute exit expand explain explore
    export extend factory_reset fasten fax feed fetch file fill find finish fish fit fix flag flatten flick flip flush
    focus fold follow force forget format forward free_up gather get give go grab guess hand hang hard_reset head
    highlight hit hold hook hop hover hurry identify ignore import inbox include increase indicate inform initial
    initiate input inquire insert inspect install instruct investigate jack jiggle join jot jump keep key knock label
    launch lay lean leave lie lift link list listen load locate lock lodge log login logon logout look loosen lower
    lubricate mail maintain make mark match measure meet mention message mind minimise minimize mix modify monitor
    mount move mute name narrow navigate nip note notify nudge observe obtain open opt order pack pair park pass paste
    pause pay peel perform phone photograph pick ping place plug pm point pop position post pour power prepare present
    press print prise proceed produce pronounce protect provide pry pull pump punch purchase push put quit quote raise
    rate re_add re_book re_check re_connect re_download re_enter re_install re_read re_send re_start re_try reach
    reactivate read rearrange reattach rebook reboot recall recharge recheck recite reconfirm reconnect record redeem
    redial redo redownload reduce reenter refer refill refrain refresh register reinsert reinstall reject relaunch
    relay release reload remain remember remind remove renew reopen repeat rephrase replace replug reply report request
    reschedule reseat resend reserve reset respond restart restate restore resubmit resume resync retake retrieve retry
    return retype revert review right_click ring rinse roll rotate rub run save say scan schedule screenshot screw
    scroll seal search secure seek select send separate set settle shake share shift ship shoot shout show shut sign
    sit skip slide slot slow snap sort speak specify spell spray squeeze stand start state stay steer step stick stir
    stop store straighten submit subscribe suggest summarise summarize supply swallow swap swing swipe switch sync tag
    take talk tap tape tear telephone tell test text think throw tick tidy tie tighten tilt toggle top_up toss touch
    trace track transfer troubleshoot try tuck tune turn tweet twist type unblock uncheck unclip undo undock unfold
    unhook uninstall unlink unload unlock unmute unpack unpair unplug unscrew unsubscribe untick unwrap update upgrade
    upload use validate verify view visit vote wait wake walk warm wash watch wear weigh whack whatsapp wiggle wind
    wipe withdraw work wrap write zoom"""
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
