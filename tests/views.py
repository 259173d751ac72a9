"""Stands in for the browser's views: it reads their messages and sends their reports."""

import json
from itertools import count

from streamlit.proto.WidgetStates_pb2 import WidgetState

_numbers = count(1)


def unpacked(data):
    """Without its arrays."""
    message = {}
    while data:
        text, arrays = int.from_bytes(data[:4]), int.from_bytes(data[4:8])
        message |= json.loads(data[8 : 8 + text])
        data = data[8 + text + arrays :]
    return message


def numbered(view, report):
    return report | {"view": view, "number": next(_numbers)}


def carrying(carrier, reports):
    """What a browser adds to its widgets' values. `carrier` is the id of the `tab` view."""
    events = json.dumps([{"event": "reports", "value": reports}])
    return WidgetState(id=f"$$STREAMLIT_INTERNAL_KEY_{carrier}__events", json_trigger_value=events)


def controls_in(messages):
    """Each control by its label, with the key of its view."""
    return {
        control["label"]: control | {"view": key}
        for key, message in messages.items()
        for control in (*message.get("controls", ()), *message.get("switches", ()))
    }


def setting(messages, label, value):
    """The report of a control that is given a value, as a link writes it."""
    found = controls_in(messages)
    control = found[label]
    report = {"kind": "set", "name": control["name"], "value": str(value)}
    if "place" in control:
        places = sum(other["name"] == control["name"] for other in found.values())
        report |= {"place": control["place"], "of": places}
    return numbered(control["view"], report)


def buttons_in(messages):
    """The presets and the verdict's button, by their words: the view, and what it would report."""
    found = {}
    for key, message in messages.items():
        for preset in message.get("buttons", ()):
            found[preset["title"]] = key, {"kind": "preset", "title": preset["title"]}
        if words := (message.get("verdict") or {}).get("button"):
            found[words] = key, {"kind": "cure"}
    return found


def words_in(messages):
    """Those of the verdicts, and the controls' notes."""
    verdicts = [message["verdict"] for message in messages.values() if message.get("verdict")]
    parts = "headline", "detail", "summary", "evidence"
    notes = [control["note"] or "" for control in controls_in(messages).values()]
    return [*(" ".join(verdict[part] for part in parts) for verdict in verdicts), *notes]
