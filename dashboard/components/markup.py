"""Small pieces of HTML for `st.html`, in which whatever is not `Markup` is escaped.

Users' text goes through these or `st.text`. Most of Streamlit's labels are Markdown, which would fetch an image that a
transcript names.
"""

from collections.abc import Iterable

from markupsafe import Markup, escape

from auditors.labels import Label


def element(tag: str, classes: str, *children: object, **attributes: object) -> Markup:
    """An element whose children and attribute values are shown as text, unless they are themselves markup."""
    named = {"class": classes, **attributes}
    opening = Markup().join(Markup(' {}="{}"').format(name, value) for name, value in named.items() if value)
    return Markup("<{0}{1}>{2}</{0}>").format(tag, opening, Markup().join(escape(child) for child in children if child))


def div(classes: str, *children: object, **attributes: object) -> Markup:
    return element("div", classes, *children, **attributes)


def strong(*children: object) -> Markup:
    return element("strong", "", *children)


def note(*children: object) -> Markup:
    """Text in the manner of a caption."""
    return div("note users-text", *children)


def tinted(label: Label) -> str:
    """The style that gives an element, and all within it, a label's colour."""
    return f"--tint: {label.colour}"


def chip(label: Label, *, classes: str = "") -> Markup:
    """A verdict's symbol and plain words. Its tooltip has the meaning."""
    symbol = label.symbol and element("span", "symbol", label.symbol, **{"aria-hidden": "true"})
    return element("span", f"chip {classes}", symbol, label.text, style=tinted(label), title=label.meaning)


def dotted(parts: Iterable[object]) -> Markup:
    """Short facts on one line."""
    return note(Markup(" · ").join(element("bdi", "", part) for part in parts if part))


def tick(present: bool, *children: object, title: str = "") -> Markup:
    """One line of a checklist."""
    box = element("span", "box", "✓" if present else "✕", role="img", **{"aria-label": "Yes" if present else "No"})
    return element("li", "present" if present else "missing", box, element("span", "", *children), title=title)
