#!/usr/bin/env python3
"""Records Chromium's answers for scenes: rewrites `expected` in NAME.json, and NAME.png beside it."""

import argparse
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Error, sync_playwright

Json = dict[str, Any]

# Software raster in sRGB, and no traffic of the browser's own.
SWITCHES = "disable-gpu force-color-profile=srgb disable-background-networking disable-component-update"

PAGE = """<!doctype html>
<style>
  html { background: white; overflow: hidden }
  body { margin: 0 }
  div { box-sizing: border-box; display: flex; border: solid 0; scrollbar-width: none }
  body > div { isolation: isolate }
</style>
<body>"""

# One task builds and scrolls the boxes, so that no frame is drawn with them unscrolled.
# The scale is a zoom, because that snaps edges to device pixels as a dense screen does.
SCRIPT = """({ root, scale, probes }) => {
  document.documentElement.style.zoom = scale;
  const made = [];
  const build = (parent, { id, css, scroll, children }) => {
    if (id !== made.length) throw Error(`box ${id} should have the id ${made.length}`);
    const div = parent.appendChild(document.createElement("div"));
    made.push({ div, scroll });
    for (const [property, text] of css) {
      if (!CSS.supports(property, text)) throw Error(`box ${id}: "${property}: ${text}" is not CSS`);
      div.style.setProperty(property, text);
    }
    children.forEach((child) => build(div, child));
  };
  build(document.body, root);
  made.forEach(({ div, scroll }) => scroll && div.scrollTo(...scroll));
  return {
    rects: made.map(({ div }) => {
      const bounds = div.getBoundingClientRect();
      return ["x", "y", "width", "height"].map((key) => Math.round(100 * (bounds[key] / scale)) / 100);
    }),
    hits: probes.map(([x, y]) => {
      const top = document.elementFromPoint(scale * x, scale * y);
      const id = made.findIndex(({ div }) => div === top);
      return id < 0 ? null : id;
    }),
  };
}"""

# Any other field is the CSS property of its own name.
RENAMED = {
    "auto_flow": "grid-auto-flow",
    "auto_rows": "grid-auto-rows",
    "backface_hidden": "backface-visibility",
    "background": "background-color",
    "basis": "flex-basis",
    "blend": "mix-blend-mode",
    "border": "border-width",
    "column": "grid-column",
    "columns": "grid-template-columns",
    "direction": "flex-direction",
    "gradient": "background-image",
    "grow": "flex-grow",
    "isolate": "isolation",
    "mask": "mask-image",
    "origin": "transform-origin",
    "preserve_3d": "transform-style",
    "radius": "border-radius",
    "reflect": "-webkit-box-reflect",
    "row": "grid-row",
    "rows": "grid-template-rows",
    "shadows": "box-shadow",
    "shrink": "flex-shrink",
    "wrap": "flex-wrap",
}


def term(value: Any, unit: str = "px") -> str:
    """A keyword, a length, a track, or a list of those. A bare number gets `unit`."""
    if isinstance(value, str):
        return value.replace("_", "-")
    if isinstance(value, list):
        return " ".join(term(item, unit) for item in value)
    if not isinstance(value, dict):
        return f"{value}{unit}"
    if "minmax" in value:
        return call("minmax", map(term, value["minmax"]))
    return term(value["fr"], "fr") if "fr" in value else term(value["pct"], "%")


def call(name: str, arguments: Iterable[object]) -> str:
    return f"{name}({', '.join(map(str, arguments))})"


def shadow(spec: Json, *sizes: str) -> str:
    parts = [term([spec[key] for key in ("x", "y", *sizes)]), call("rgba", spec["color"])]
    return " ".join([*parts, "inset"] if spec.get("inset") else parts)


def gradient(tagged: Json) -> str:
    [(kind, spec)] = tagged.items()
    extent = term(spec["radius"]) if kind == "radial" else term(spec["angle"], "deg")
    if kind != "linear":
        extent = f"{'from' if kind == 'conic' else 'ellipse'} {extent} at {term(spec['center'])}"
    stops = [f"{call('rgba', color)} {100 * offset:g}%" for offset, color in spec["stops"]]
    return call(f"{kind}-gradient", [extent, *stops])


def function(tagged: Json) -> str:
    """A transform step or a filter."""
    [(name, value)] = tagged.items()
    if name == "drop_shadow":
        return call("drop-shadow", [shadow(value, "sigma")])
    unit = ""
    if "rotate" in name or name == "skew":
        unit = "deg"
    elif name.startswith("translate") or name in ("blur", "perspective"):
        unit = "px"
    # CSS ignores case, so rotate_x may become rotatex.
    css_name = "hue-rotate" if name == "hue_rotate" else name.replace("_", "")
    return call(css_name, (term(item, unit) for item in (value if isinstance(value, list) else [value])))


def css_value(field: str, box: Json) -> str:
    value = box[field]
    match field:
        case "aspect_ratio" | "grow" | "opacity" | "shrink" | "z_index":
            return str(value)
        case "auto_flow":
            return " ".join(value.split("_"))
        case "backface_hidden":
            return "hidden" if value else "visible"
        case "isolate":
            return "isolate" if value else "auto"
        case "preserve_3d":
            return "preserve-3d" if value else "flat"
        case "background":
            return call("rgba", value)
        case "border_color":
            return " ".join(call("rgba", side) for side in value)
        case "column" | "row":
            return f"{value.get('start') or 'auto'} / span {value['span']}"
        case "gradient" | "mask":
            return gradient(value)
        case "radius":
            return term([value, "/", box.get("radius_y", value)])
        case "reflect":
            fade = [gradient(value["mask"])] if "mask" in value else []
            return " ".join([value["side"], term(value["gap"]), *fade])
        case "shadows":
            return ", ".join(shadow(each, "blur", "spread") for each in value)
        case "transform" | "filter" | "backdrop_filter":
            return " ".join(map(function, value))
        case _:
            return term(value)


def declarations(box: Json) -> Iterator[list[str]]:
    for field in box:
        if field not in {"children", "id", "radius_y", "scroll"}:
            yield [RENAMED.get(field, term(field)), css_value(field, box)]


def translated(box: Json) -> Json:
    """The tree in the form that SCRIPT builds."""
    children = [translated(child) for child in box.get("children", [])]
    return {
        "id": box["id"],
        "css": list(declarations(box)),
        "scroll": box.get("scroll"),
        "children": children,
    }


def record(browser: Browser, file: Path) -> None:
    scene = json.loads(file.read_text(encoding="utf-8"))
    request = {"root": translated(scene["root"]), "scale": scene["scale"], "probes": scene["probes"]}
    width, height = (round(side * scene["scale"]) for side in scene["viewport"])
    with browser.new_page(viewport={"width": width, "height": height}) as page:
        page.set_content(PAGE)
        scene["expected"] = page.evaluate(SCRIPT, request)
        file.with_suffix(".png").write_bytes(page.screenshot())
    file.write_text(json.dumps(scene, separators=(",", ":")) + "\n", encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path, metavar="NAME.json")
    parser.add_argument("--chromium", default="chromium", help="a name on PATH or a path (default: chromium)")
    options = parser.parse_args()
    program = shutil.which(options.chromium)
    if program is None:
        parser.error(f"cannot find {options.chromium}; install it, or name it with --chromium")

    status = 0
    switches = [f"--{switch}" for switch in SWITCHES.split()]
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=program, args=switches) as browser,
    ):
        for file in options.scenes:
            try:
                record(browser, file)
            except (Error, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
                reason = f"the field {error} is missing" if isinstance(error, KeyError) else str(error)
                print(f"{file}:", reason.partition("\n")[0], file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
