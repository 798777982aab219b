"""Finding the calls in parsed JSON, however it is wrapped."""

from collections import Counter
from itertools import islice
from typing import Any

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Draft, Found, Problem
from auditors.readers.fields.names import WHOLE_TRANSCRIPT, describe
from auditors.readers.fields.values import Record, as_name, as_text
from auditors.readers.json import homemade
from auditors.readers.json.parsing import TOO_DEEP, literal, looks_like_json
from auditors.readers.json.turns import is_tool_step, is_turn, is_turn_list, lines_of
from auditors.readers.platforms import read_platform
from auditors.readers.speech import shared_words
from auditors.readers.transcripts.dialogue import is_dialogue

NO_CALL = "no transcript was found"

_MOST_COPIES = 8
_COPY_SHARE = 0.9


def find(value: Any, depth: int = 0) -> list[Found]:
    """Every call in a value; none if it holds nothing that we know."""
    try:
        if depth > limits.JSON_NESTING:
            raise InputError(TOO_DEEP)
        if isinstance(value, dict):
            return _in_record(value, depth)
        if isinstance(value, list):
            return _in_list(value, depth)
        return find(literal(value), depth + 1) if isinstance(value, str) and looks_like_json(value) else []
    except InputError as error:
        return [Problem(str(error))]
    except RecursionError:
        return [Problem(TOO_DEEP)]


def gather(found: list[Found]) -> list[Found]:
    """Join loose turns and pages into calls by id. One without belongs to the call before it, or else to the first."""
    loose = sum(isinstance(item, Draft) and item.loose for item in found)
    if not loose:
        return found
    is_log = loose >= sum(isinstance(item, Draft) and not item.loose for item in found)
    gathered: list[Found] = []
    calls: dict[str | None, Draft] = {}
    speaking = (item for item in found if isinstance(item, Draft) and item.loose and item.lines and item.call_id)
    key = as_name(next(speaking, Draft([])).call_id)
    for item in found:
        if isinstance(item, Problem):
            if not (is_log and item.cause == NO_CALL):  # a log has other events between its turns
                gathered.append(item)
        elif not item.loose:
            if (pages := calls.get(own := as_name(item.call_id) or key)) and pages.note and item.from_platform:
                _go_on(calls.pop(own), item)  # the last page
            else:
                gathered.append(item)
        elif (key := as_name(item.call_id) or key) in calls:
            _go_on(calls[key], item)
        else:
            item.loose = False
            calls[key] = item
            gathered.append(item)
    return gathered


def _go_on(call: Draft, more: Draft) -> None:
    call.lines += more.lines
    call.fill_from(more)
    if more.lines or not more.loose:
        call.finished, call.note = more.finished, more.note


def in_items(items: list[tuple[str, Any]], depth: int = 0) -> list[Found]:
    """The calls among the items of a list or the lines of a file, each given with its place."""
    found: list[Found] = []
    shared_ids = _shared_ids([value for _, value in items])
    turn_keys: set[str] = next((set(value) for _, value in items[:50] if is_turn(value)), set())
    for place, value in items:
        inside: list[Found] = [value] if isinstance(value, Problem) else find(value, depth + 1)
        if not inside and isinstance(value, dict) and value.keys() < turn_keys:  # a turn that lacks its speaker
            inside = [homemade.loose_turn(value)]
        for item in inside or [Problem(NO_CALL)]:
            item.place = f"{place}, {item.place}" if item.place and place else place or item.place
            if shared_ids and isinstance(item, Draft) and item.loose and item.call_id is None:
                item.call_id = value.get("id")
            found.append(item)
    calls = gather(found)
    if len(calls) == 1 and isinstance(call := calls[0], Draft) and len(items) > 1:
        for _, value in items[:1] + items[-1:]:  # a log may open or close with the details of its call
            if isinstance(value, dict) and not (is_turn(value) or is_tool_step(value)) and not find(value, depth + 1):
                call.fill_from(describe(value))
    return calls


def _shared_ids(values: list[Any]) -> bool:
    """Whether the "id" of these records is that of their call, as shows when several turns have each."""
    ids = Counter(as_text(value.get("id")) for value in values if isinstance(value, dict))
    return "" not in ids and ids.total() == len(values) and len(ids) * 2 <= len(values)


def _in_list(values: list[Any], depth: int) -> list[Found]:
    if not any(
        isinstance(value, dict | list) or (isinstance(value, str) and looks_like_json(value)) for value in values
    ):
        texts = [value for value in values if isinstance(value, str)]
        if texts and all(map(is_dialogue, texts[:5])):
            return [Draft(lines_of(text)) for text in texts]
        return [Draft(lines_of(texts))] if is_dialogue("\n".join(texts[:20])) else []
    opens_with_a_pair = isinstance(values[0], list) and isinstance(next(iter(values[0]), None), str)
    if opens_with_a_pair and is_turn_list(values, named=False):
        return [Draft(lines_of(values))]
    if len(values) > limits.CALL_TURNS and not any(find(value, depth + 1) for value in values[:1000]):
        return []  # some other long list, not worth a message for each item
    found = in_items([(f"item {number}", value) for number, value in enumerate(values, 1)], depth)
    if all(isinstance(item, Problem) and item.cause == NO_CALL for item in found):
        return [Draft(lines_of(values))] if depth == 0 and is_turn_list(values, named=True) else []
    return found


def _in_record(record: Record, depth: int) -> list[Found]:
    if (drafts := read_platform(record)) is not None:
        return list(drafts)
    if card := homemade.exported_card(record):
        return [card]
    if is_tool_step(record):
        return []
    if turns := homemade.turns_in_columns(record):
        record = {key: value for key, value in record.items() if key not in turns[0]} | {"turns": turns}
    if is_turn(record) and not any(is_turn_list(value, named=False) for key, value in record.items() if key != "words"):
        return [homemade.loose_turn(record)]
    if len(record) > 1 and all(map(is_turn, record.values())):  # a list that a database keeps under numbered keys
        return _in_list(list(record.values()), depth)
    listed = None if any(map(_spans_calls, record.values())) else homemade.listed_call(record)
    if listed and any(line.label for line in listed.lines):
        return [listed]
    if not homemade.has_written_dialogue(record) and (inside := _in_wrapper(record, depth)):
        return inside
    draft = listed or homemade.written_call(record) or (homemade.unlabelled_call(record) if depth == 0 else None)
    return [draft] if draft else []


def _spans_calls(value: Any) -> bool:
    """Whether a list's turns carry call ids that differ, so that it is not one call's transcript."""
    if not (isinstance(value, list) and value and is_turn(value[0]) and homemade.loose_turn(value[0]).call_id):
        return False
    return len({homemade.loose_turn(item).call_id for item in value if is_turn(item)} - {None}) > 1


def _twin(key: str, draft: Draft, held: dict[str, Draft], record: Record) -> Draft | None:
    """The call under an earlier key of which this is a copy or, in the record of one call, a version or an extract."""
    for other_key, other in islice(held.items(), _MOST_COPIES):
        are_ids = not draft.call_id and all(any(map(str.isdigit, name)) for name in (key, other_key))
        if are_ids or not (other.call_id == draft.call_id or None in (other.call_id, draft.call_id)):
            continue
        share = shared_words(draft.lines, other.lines)
        if _said(draft) == _said(other) or (share >= _COPY_SHARE and describe(record).call_id):
            return other
    return None


def _said(draft: Draft) -> str:
    return " ".join(line.text for line in draft.lines)


def _in_wrapper(record: Record, depth: int) -> list[Found]:
    """The calls under a record's keys, each once, with the details that only the wrapper gives."""
    found: list[Found] = []
    held: dict[str, Draft] = {}
    for key, value in record.items():
        inside = find(value, depth + 1) if value else []
        if (
            not inside
            and key in WHOLE_TRANSCRIPT
            and isinstance(value, dict)
            and (bare := homemade.unlabelled_call(value))
        ):
            inside = [bare]
        if len(inside) == 1 and isinstance(only := inside[0], Draft):
            if twin := _twin(key, only, held, record):
                twin.fill_from(only)
                twin.lines = only.lines if len(only.lines) >= 2 * len(twin.lines) else twin.lines
                twin.loose = twin.loose and only.loose
                continue
            held[key] = only
        found += inside
    if any(isinstance(item, Draft) and item.lines and not item.loose for item in found):
        # Beside a transcript, a lone message or an empty list is a detail of the call.
        found = [
            item for item in found if isinstance(item, Problem) or (not item.loose and (item.lines or item.call_id))
        ]
    elif found and homemade.any_speech(record):
        return []
    outer = describe(record) if found else Draft([])
    if len(found) > 1:
        outer = outer.shared_details()
        for key, draft in held.items():
            draft.call_id = draft.call_id or key
    for item in found:
        if isinstance(item, Draft) and not item.from_platform:
            if item.loose and not item.lines:  # a session opens, in a log that has ids of its own
                item.call_id = outer.call_id or item.call_id
            item.fill_from(outer)
        elif isinstance(item, Draft):
            item.fill_from(Draft([], call_id=outer.call_id, campaign=outer.campaign, fields=outer.fields))
    return found
