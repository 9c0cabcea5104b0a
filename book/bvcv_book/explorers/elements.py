"""An explorer's HTML. It is all there before any script runs, so nothing shifts when one does."""

from collections.abc import Iterator
from html import escape
from typing import Any

from docutils import nodes

from bvcv_book.render.html import element

Layout = dict[str, Any]

# In characters, counting three for each button's padding.
_BUTTONS_BESIDE_LABEL = 27
_BUTTONS_ACROSS_A_PHONE = 44
_BUTTONS_AT_MOST = 80


def explorer_element(
    name: str, layout: Layout, still: nodes.Node, alt: str, address: str
) -> nodes.Element:
    panels = layout["panels"]
    heights = sum(panel["height"] for panel in panels)
    # About how many controls' heights all but the charts take up.
    rows = sum(map(_rows, layout["controls"])) + bool(layout["longest_notes"]) + len(panels) / 2
    charts = _tag(
        "div",
        *map(_panel, panels, _whole_rows(panels), strict=True),
        class_="explorer-panels",
        role="img",
        aria_label=alt,
        style=f"--heights:{heights:g};--rows:{rows:g}",
    )
    controls = (_control(f"{name}-control-{n}", c) for n, c in enumerate(layout["controls"]))
    stage = element("div", _raw(charts), still, classes=["explorer-stage"])
    readings = _figures(layout["figures"]) + _note(layout)
    dials = _tag("div", *controls, class_="explorer-controls")
    extras = _table(layout["table"]) + _challenges(name, layout["challenges"])
    return element(
        "div",
        element("div", stage, _raw(readings + dials), classes=["explorer-main"]),
        _raw(_tag("div", extras, class_="explorer-extras") if extras else ""),
        _raw(_tag("p", class_="explorer-status visually-hidden", role="status")),
        classes=["explorer"],
        data_name=name,
        data_frames=address,
    )


def _raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def _tag(tag: str, *html: str, text: str = "", **attributes: object) -> str:
    """`text` and the attributes are escaped. An attribute that is False or None is left out."""
    written = "".join(
        f' {name.strip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for name, value in attributes.items()
        if value is not False and value is not None
    )
    end = "" if tag == "input" else f"</{tag}>"
    return f"<{tag}{written}>{escape(text)}{''.join(html)}{end}"


def _room_for(text: str) -> str:
    """Takes up the room of `text`, and is not seen, read aloud, copied or searched."""
    return _tag("span", class_="explorer-room", data_text=text)


def _whole_rows(panels: list[Layout]) -> Iterator[bool]:
    index = 0
    while index < len(panels):
        pair = panels[index : index + 2]
        is_pair = len(pair) == 2 and not any(panel["wide"] for panel in pair)
        yield from [False, False] if is_pair else [True]
        index += 2 if is_pair else 1


def _panel(panel: Layout, whole_row: bool) -> str:
    names = _tag("b", text=panel["title"]) if panel["title"] else ""
    names += _tag("span", text=f"↑ {panel['y_label']}", class_="y") if panel["y_label"] else ""
    entries = (_tag("span", _room_for(label), class_="entry") for label in panel["longest_key"])
    heading = _tag("div", names, _tag("div", *entries), class_="explorer-room")
    heading += _tag("div", names, _tag("div", class_="key"))
    return _tag(
        "div",
        _tag("div", heading, class_="explorer-heading"),
        _tag("div", class_="explorer-chart"),
        class_="explorer-panel" + " whole-row" * whole_row + " equal" * panel["equal"],
        style=f"--height:{panel['height']:g};--named-rows:{panel['named_rows']}",
    )


def _figures(figures: list[Layout]) -> str:
    def pair(figure: Layout) -> str:
        colour = figure["color"] and f"--colour:{figure['color']}"
        value = _tag("span", text=figure["text"], class_="value") + _room_for(figure["longest"])
        return _tag("div", _tag("dt", text=figure["label"], style=colour), _tag("dd", value))

    return _tag("dl", *map(pair, figures), class_="explorer-figures")


def _note(layout: Layout) -> str:
    if not layout["longest_notes"]:
        return ""
    note = _tag("span", text=layout["note"], class_="value")
    return _tag("p", note, *map(_room_for, layout["longest_notes"]), class_="explorer-note")


def _buttons_length(control: Layout) -> int:
    return sum(len(text) + 3 for text in control["texts"])


def _rows(control: Layout) -> float:
    """On a phone, long buttons go under their label and may wrap."""
    length = _buttons_length(control)
    if control["kind"] == "choice" and _BUTTONS_BESIDE_LABEL < length <= _BUTTONS_AT_MOST:
        return 1.5 + length // _BUTTONS_ACROSS_A_PHONE
    return 1


def _control(identifier: str, control: Layout) -> str:
    label, texts, start = control["label"], control["texts"], control["start"]
    # Without autocomplete="off", a reload can restore a value that the text beside it lacks.
    shared = {"id": identifier, "autocomplete": "off"}
    caption = _tag("label", text=label, for_=identifier)
    if control["kind"] == "toggle":
        box = _tag("input", type="checkbox", checked=bool(start), **shared)
        return _tag("div", box, caption, class_="explorer-control toggle")
    if control["kind"] == "slider":
        value = _tag("span", text=texts[start], class_="value") + _room_for(max(texts, key=len))
        value = _tag("b", value, aria_hidden="true")
        slider = _tag(
            "input",
            type="range",
            min=0,
            max=len(texts) - 1,
            value=start,
            aria_valuetext=texts[start],
            style=f"--filled:{start / (len(texts) - 1):.3f}",
            **shared,
        )
        down, up = (_step_button(label, step) for step in (-1, 1))
        return _tag(
            "div", _tag("div", caption, value), down, slider, up, class_="explorer-control slider"
        )
    length = _buttons_length(control)
    if length > _BUTTONS_AT_MOST:
        options = (
            _tag("option", text=text, value=n, selected=n == start) for n, text in enumerate(texts)
        )
        menu = _tag("select", *options, **shared)
        return _tag("div", caption, menu, class_="explorer-control menu")
    radio = {"type": "radio", "name": identifier, "autocomplete": "off"}
    buttons = (
        _tag("label", _tag("input", value=n, checked=n == start, **radio), _tag("span", text=text))
        for n, text in enumerate(texts)
    )
    return _tag(
        "div",
        _tag("span", text=label, id=identifier),
        _tag("div", *buttons),
        class_="explorer-control choice" + " long" * (length > _BUTTONS_BESIDE_LABEL),
        role="radiogroup",
        aria_labelledby=identifier,
    )


def _step_button(label: str, step: int) -> str:
    """Out of the tab order, since the slider's arrow keys do the same."""
    name = f"{label}: {'next' if step > 0 else 'previous'}"
    return _tag("button", type="button", data_step=step, tabindex=-1, aria_label=name)


def _challenges(name: str, challenges: dict[str, str]) -> str:
    if not challenges:
        return ""
    state = _tag("span", class_="state visually-hidden")
    items = (
        _tag("li", state, _tag("span", text=text), data_key=key) for key, text in challenges.items()
    )
    count = _tag("span", class_="count")
    heading = _tag("p", _tag("b", text="Challenges", id=f"{name}-challenges"), count)
    listed = _tag("ul", *items, aria_labelledby=f"{name}-challenges")
    return _tag("div", heading, listed, class_="explorer-challenges")


def _table(table: Layout | None) -> str:
    if not table:
        return ""
    head = _tag("tr", *(_tag("th", text=text, scope="col") for text in table["headings"]))
    rows = (
        _tag(
            "tr",
            *(_tag("td", text=text) for text in row),
            aria_current="true" if index == table["highlight"] else None,
        )
        for index, row in enumerate(table["rows"])
    )
    return _tag("table", _tag("thead", head), _tag("tbody", *rows), class_="explorer-table")
