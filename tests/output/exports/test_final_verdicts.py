import io
from functools import partial

import pandas as pd
import pytest

from auditors.output.exports.stored import export_calls
from auditors.store import Store
from tests.dashboard.cards import LAWYER, THREAT, add_scripts
from tests.scripted_calls import BALD, HUNG_UP, UNADDRESSED

READERS = {"csv": pd.read_csv, "xlsx": partial(pd.read_excel, engine="calamine"), "parquet": pd.read_parquet}


@pytest.mark.parametrize("format", READERS)
def test_a_table_gives_the_verdicts_that_count_in_the_screens_words(format):
    with Store.open() as store:
        threat = [("callee", LAWYER), ("agent", THREAT)]
        keys = add_scripts(store, bald=BALD, cut=HUNG_UP, ignored=UNADDRESSED, threat=threat, alone=BALD[:1], empty=[])
        store.review(keys["bald"], politeness="COURTEOUS")
        store.review(keys["ignored"], apology="NO_GRIEVANCE")
        store.review(keys["threat"], conduct="RUDE", dismissed=["legal"])
        export_calls(store, format, file := io.BytesIO(), jobs=1)
    rows = READERS[format](io.BytesIO(file.getvalue())).set_index("call_id").astype(object).fillna("")
    assert rows.loc["bald", ["final_politeness", "next_step"]].tolist() == ["No bare orders", "Proceed"]
    assert rows.loc["bald", "politeness_verdict"] == "MIXED"
    assert rows.loc["threat", ["final_conduct", "final_signals", "signal_kinds"]].tolist() == ["Rude", "", "legal"]
    assert rows.loc[["cut", "ignored", "alone", "empty"], "final_apology"].tolist() == [
        "No chance to reply",
        "No complaint",
        "Customer never spoke",
        "No speech",
    ]
