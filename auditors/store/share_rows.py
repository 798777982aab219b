"""The agents' shares of calls as the pages count them: under the roster's names, and with reviews applied."""

from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.card import SignalKind
from auditors.store.field_columns import agents_details, categorical, filled, renamed
from auditors.store.packing import CHOICES
from auditors.store.roster import Roster

_FAULTLESS = {"politeness": ["NO_AGENT_REQUESTS", "COURTEOUS"], "apology": ["NO_GRIEVANCE"], "conduct": ["CIVIL"]}


def shown_shares(shares: pd.DataFrame, calls: pd.DataFrame, roster: Roster) -> pd.DataFrame:
    """`calls` are the facts as they are shown. A column that the result lacks is the same as the call's."""
    places = np.searchsorted(calls["key"].to_numpy(), shares["key"].to_numpy())

    def whole(column: str) -> Any:
        return calls[column].array.take(places)

    # The details on a call are those of its main agent, so for the others the roster comes first.
    others: Any = shares["agent"].array.copy()
    others[shares["is_main"].to_numpy()] = None
    main = whole("agent")
    main[~shares["is_main"].to_numpy()] = None
    columns = {name: filled(theirs, whole(name)) for name, theirs in agents_details(others, roster).items()}
    columns["agent"] = filled(renamed(others, roster), main)
    for auditor in _FAULTLESS:
        columns[auditor] = _reviewed(auditor, shares, whole)
    for kind in get_args(SignalKind):
        columns[kind] = shares[f"machine_{kind}"].to_numpy() & np.asarray(whole(kind))
    return shares.assign(**columns)


def _reviewed(auditor: str, shares: pd.DataFrame, whole: Any) -> Any:
    """A reviewer's verdict replaces that of the agents at fault or, if the machine found none, the main agent's."""
    choices = CHOICES[f"machine_{auditor}"]
    faultless = [-1, *map(choices.index, _FAULTLESS[auditor])]
    own: NDArray[Any] = shares[f"machine_{auditor}"].cat.codes.to_numpy()
    machine, theirs = whole(f"machine_{auditor}").codes, whole(auditor).codes
    at_fault = ~np.isin(own, faultless)
    if auditor == "apology":  # the verdict is on the first complaint's answer, unless there was no complaint at all
        is_that_answer = shares["no_chance_to_reply"].to_numpy() == np.asarray(whole("no_chance_to_reply"))
        at_fault &= np.isin(theirs, faultless) | ((own == machine) & is_that_answer)
    concerned = np.where(np.isin(machine, faultless), shares["is_main"], at_fault)
    return categorical(np.where(concerned & (theirs != machine), theirs, own), choices)
