"""Settings of the whole server process that take work off every run of a page."""

import gc
from functools import cache

from altair.utils import schemapi


@cache
def tune_process() -> None:
    """Call it once the libraries are imported, and before any calls are loaded."""
    # Streamlit collects garbage after each run, which would walk every object of every library again.
    gc.freeze()
    # Altair would check each part of each chart against its schema. The charts' own tests do that.
    schemapi.disable_debug_mode()
