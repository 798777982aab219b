import sys

import pytest

from auditors.readers import Upload, preview_table
from auditors.readers.fields.values import folded_key


@pytest.mark.parametrize(
    "text", ["Agent: Ring\nZq 555 010 4477: my desk\nUser: Yes", "role,text\nuser,Zq 555 010 4477"]
)
def test_no_cache_keeps_speech_after_a_read(load, text):
    assert load(text).call.turns
    preview_table(Upload("a.csv", text.encode()))
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("auditors.readers")]
    caches = [each for module in modules for each in vars(module).values() if type(each) is type(folded_key)]
    ours = [cache for cache in caches if cache.__module__.startswith("auditors.readers")]
    assert folded_key in ours
    assert [cache for cache in ours if cache.cache_info().currsize] == []
