"""How much text a spreadsheet's cell holds."""

_CELL_LIMIT = 32_767  # in UTF-16 code units
_ROOM_FOR_A_NOTE = 100


def split_cell(text: str) -> list[str]:
    """The text whole if it fits a cell, else in pieces that each fit with a short note."""
    if len(text) <= _CELL_LIMIT // 2:
        return [text]
    units = len(text.encode("utf-16-le")) // 2
    if units <= _CELL_LIMIT:
        return [text]
    length = (_CELL_LIMIT - _ROOM_FOR_A_NOTE) // (1 if units == len(text) else 2)
    return [text[start : start + length] for start in range(0, len(text), length)]
