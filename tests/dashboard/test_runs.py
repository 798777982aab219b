import gc
import weakref

from auditors.analytics import Filters
from auditors.call import Call, Turn
from dashboard.components.view import View, page_run


def test_a_view_kept_by_a_callback_lets_go_of_its_calls_and_sees_new_ones(store):
    store.save(Call((Turn("agent", "Sign here."),), "first"))
    view = View(store, False, Filters())
    with page_run("Overview"):
        assert len(view.calls) == 1
        snapshot = weakref.ref(view.data)
    store.save(Call((Turn("agent", "Sign there."),), "second"))
    assert len(view.calls) == 2
    gc.collect()
    assert snapshot() is None
