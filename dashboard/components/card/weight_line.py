"""The weight of each turn along one call."""

import altair as alt
import pandas as pd
import streamlit as st

from auditors import labels
from auditors.card import Card
from auditors.labels import shortened
from auditors.output.charts import style
from auditors.rules.profiles import SCALES

_SIDES = [labels.SPEAKERS["agent"], labels.SPEAKERS["callee"]]
_EXCERPT = 80  # characters
_MOST_POINTS = 60
_HEIGHT = 80


def weight_line(card: Card) -> None:
    """A line for each side, over the neutral line."""
    rows = pd.DataFrame(
        {
            "turn": weighed.turn_index,
            "side": labels.SPEAKERS[turn.speaker],
            "weight": round(weighed.score, 3),
            "words": shortened(turn.text, _EXCERPT),
        }
        for weighed in card.weight.turns
        if (turn := card.turns[weighed.turn_index]).speaker != "unknown"
    )
    legend = {"title": None, "orient": "top", "offset": 2}
    sides = alt.Chart().encode(
        x=alt.X(
            "turn:Q",
            title="Turn",
            scale={"nice": False},
            axis={"grid": False, "tickMinStep": 1, "format": "d", "titlePadding": 2},
        ),
        y=alt.Y("weight:Q", title=None, scale={"domain": list(SCALES[card.weight.scale])}, axis={"tickCount": 2}),
        color=alt.Color("side:N", scale={"domain": _SIDES, "range": [labels.BLUE, labels.PALE_GREY]}, legend=legend),
    )
    points = sides.mark_point(filled=True, opacity=1, size=36 if len(rows) <= _MOST_POINTS else 8).encode(
        shape=alt.Shape("side:N", scale={"domain": _SIDES, "range": ["circle", "square"]}, legend=legend),
        tooltip=style.tooltips(turn="Turn", side="Side", weight="Weight", words="Said"),
    )
    neutral = alt.Chart().transform_aggregate(turns="count()").mark_rule(color=style.INK, strokeDash=[4, 4])
    layers = [neutral.encode(y=alt.YDatum(card.weight.neutral)), sides.mark_line(strokeWidth=1.5), points]
    st.altair_chart(style.finished(rows, layers, _HEIGHT), width="stretch", alt="The weight of each turn, by side")
