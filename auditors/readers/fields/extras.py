"""A call's other short details, such as its team or its satisfaction score, and the link to its recording."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from auditors.readers import limits
from auditors.readers.fields.caches import memo
from auditors.readers.fields.values import as_name, is_blank
from auditors.text.field_names import words_of

_PLUMBING = re.compile(
    r"""\b(?: costs? | tokens? | keys? | apikey | secrets? | passwords? | credentials? | auth | authorization | bearer
            | signature | cookies? | headers? | webhooks? | callback\ url | ur[il]s? | endpoint | path | sip | sid
            | trace | latency | confidence | sdk | prompt | instructions | transcripts? | history | cursor | pages? )\b
        | ^(?:system|lk|twilio|x)[ ]
        | ^(?:object|event|(?:org|request|event)\ id|count|total(?:\ items)?|limit|has\ more)$""",
    re.VERBOSE,
)
_OPAQUE = re.compile(r"://|^[\[{]|(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20}", re.IGNORECASE)  # an address, JSON or a key
_LINK = re.compile(r"(?:https?|s3|gs)://[^\s<>\"]{1,4000}", re.IGNORECASE)


@memo
def is_extra(key: str) -> bool:
    """Whether a key or a header may tell of the call, and not of the machinery that made it."""
    return len(key) <= limits.FIELD_NAME_CHARACTERS and not _PLUMBING.search(" ".join(words_of(key)))


def extras(record: Mapping[str, Any], keys: Iterable[str]) -> dict[str, str]:
    """The details under those of these keys that are worth keeping, though nobody asked for them."""
    given = short_details({key: record.get(key) for key in keys if is_extra(key)})
    return {key: value for key, value in given.items() if not _OPAQUE.search(value)}


def short_details(given: Mapping[str, Any]) -> dict[str, str]:
    """Single values as text, within the limits on their length and number."""
    spelled = ((as_name(key), as_name(value)) for key, value in given.items() if not is_blank(value))
    short = (
        (key, value)
        for key, value in spelled
        if key and value and len(key) <= limits.FIELD_NAME_CHARACTERS and len(value) <= limits.FIELD_CHARACTERS
    )
    return dict(islice(short, limits.CALL_FIELDS))


def as_link(value: Any) -> str | None:
    """An address on the web or in a bucket. A path on someone's disk would lead nowhere."""
    return link if (link := as_name(value)) and _LINK.fullmatch(link) else None
