"""The text of a Word document, in which meeting tools hand out their transcripts."""

import zipfile
from xml.etree import ElementTree

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.files.input_file import read_whole

WORD_BODY = "word/document.xml"

_MARKS = {"br": "\n", "cr": "\n", "p": "\n", "tab": " ", "noBreakHyphen": "-"}
_UNSEEN = ("pPr", "del", "moveFrom", "Fallback")  # tab stops, tracked deletions and the second copy of a text box


def document_text(archive: zipfile.ZipFile) -> bytes:
    """A line for each paragraph. A row of a table is one line, with tabs between its cells."""
    with archive.open(WORD_BODY) as stream:
        data = read_whole(stream, "a Word document", limits.TEXT_BYTES, "save it as text")
    try:
        return _text(ElementTree.fromstring(data)).encode()
    except (ElementTree.ParseError, RecursionError, LookupError, ValueError):
        raise InputError("the Word document is damaged; save it as text") from None


def _text(element: ElementTree.Element) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag == "t":
        return element.text or ""
    if tag == "tr":
        return "\t".join(" ".join(_text(cell).split()) for cell in element if cell.tag.endswith("}tc")) + "\n"
    return "" if tag in _UNSEEN else "".join(map(_text, element)) + _MARKS.get(tag, "")
