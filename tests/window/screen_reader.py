"""An AT-SPI client for the window tests, which drive it through screen_reader.rs.

Each line of input is a JSON list: a command and its arguments. Each is answered by a line of JSON.
A widget is named by its role and the start of its name. The answer is null while there is none.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

import pyatspi  # type: ignore[import-not-found]
from gi.repository import GLib  # type: ignore[import-not-found]

EVENTS = ("object:text-changed", "object:text-caret-moved", "object:state-changed:focused")

# pyatspi has no type information.
Accessible = Any


def descendants(node: Accessible) -> Iterator[Accessible]:
    for child in filter(lambda child: child is not None, node):
        yield child
        yield from descendants(child)


def find(role: str, name: str) -> Accessible | None:
    nodes = descendants(pyatspi.Registry.getDesktop(0))
    return next((node for node in nodes if node.name.startswith(name) and node.getRoleName() == role), None)


def describe(node: Accessible) -> dict[str, object]:
    interfaces = pyatspi.listInterfaces(node)
    found: dict[str, object] = {
        "name": node.name,
        "states": [pyatspi.stateToString(state) for state in node.getState().getStates()],
        "bounds": list(node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)),
        "screen bounds": list(node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)),
    }
    if "Text" in interfaces:
        text = node.queryText()
        found["text"] = text.getText(0, -1)
        found["caret"] = text.caretOffset
        found["selections"] = [list(text.getSelection(index)) for index in range(text.getNSelections())]
        found["characters"] = [
            list(text.getCharacterExtents(index, pyatspi.WINDOW_COORDS))
            for index in range(text.characterCount)
        ]
    if "Value" in interfaces:
        value = node.queryValue()
        found["value"] = value.currentValue
        found["range"] = [value.minimumValue, value.maximumValue]
    return found


def perform(command: str, node: Accessible, arguments: list[float]) -> object:
    match command:
        case "describe":
            return describe(node)
        case "press":
            return node.queryAction().doAction(0)
        case "focus":
            return node.queryComponent().grabFocus()
        case "select":
            return node.queryText().setSelection(0, *arguments)
        case "set":
            node.queryValue().currentValue = arguments[0]
            return True
    raise ValueError(f"no such command: {command}")


def main() -> None:
    heard: list[str] = []

    def hear(event: Any) -> None:
        detail = event.any_data if event.type.major == "text-changed" else event.detail1
        heard.append(f"{event.source.name}: {event.type} {detail}")

    pyatspi.Registry.registerEventListener(hear, *EVENTS)
    for line in sys.stdin:
        while GLib.MainContext.default().iteration(False):
            pass
        command, *arguments = json.loads(line)
        if command == "heard":
            answer: object = heard
        else:
            node = find(*arguments[:2])
            answer = None if node is None else perform(command, node, arguments[2:])
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
