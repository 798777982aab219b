from .analytics import Dataset as Dataset, Filters as Filters, compare as compare, estimates as estimates
from .analytics import audit as audit, auditable as auditable, overview as overview, ranking as ranking
from .analytics.coaching_results import coaching_result as coaching_result, note_coaching as note_coaching
from .analytics.gate import check_calls as check_calls
from .analytics.recurring import recurring as recurring
from .analytics.scorecards import scorecard as scorecard
from .api import SkippedInput as SkippedInput, analyze as analyze, grade as grade, read as read, weigh as weigh
from .call import Call as Call, Turn as Turn
from .card import Card as Card
from .coaching.drafts import grade_reply as grade_reply, grade_script as grade_script
from .coaching.fixes import fixes_for as fixes_for
from .coaching.goals import craft as craft, goal_from as goal_from
from .coaching.rewrite import rewrite as rewrite
from .errors import AuditorsError as AuditorsError
from .grader import Grader as Grader
from .grader.next_step import next_step as next_step
from .output.exports import write_cards as write_cards
from .output.exports.stored import export_calls as export_calls
from .output.exports.table import to_dataframe as to_dataframe
from .output.notices import notify as notify
from .output.report import report_html as report_html
from .readers import Columns as Columns, ReadOptions as ReadOptions, Upload as Upload
from .rules.checks import Check as Check
from .settings import Phrases as Phrases, Settings as Settings
from .sources.health import forget_source as forget_source, source_health as source_health
from .sources.syncing import keep_syncing as keep_syncing, sync as sync
from .sources.webhook import listen as listen
from .store import Store as Store, import_calls as import_calls, preview_regrade as preview_regrade, regrade as regrade
from .store.coaching_notes import CoachingNote as CoachingNote
from .store.undoing import preview_undo as preview_undo, undo_import as undo_import
