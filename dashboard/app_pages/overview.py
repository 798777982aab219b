"""How are we doing against the period before, and what got worse?"""

from dashboard.components.page import coverage, open_page, require_calls

view = open_page("Overview", "How are we doing, and what changed?")
require_calls(view)
coverage(view)
