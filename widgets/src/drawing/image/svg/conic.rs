//! Figma saves an angular gradient as a `<foreignObject>` with a CSS background. It becomes a fan of plain wedges.

use std::fmt::Write;

use color::{ColorSpaceTag, DynamicColor, HueDirection, parse_color};
use resvg::usvg::roxmltree::Node;
use tilepane_core::glam::{Vec2, vec2};

use super::css;
use super::values::{Scope, hex};

const WEDGES: u16 = 360;

/// It is `None`, with nothing written, for any other object.
pub(super) fn write(out: &mut String, object: Node, scope: &Scope) -> Option<()> {
    let block = object.first_element_child().filter(|block| !block.has_children())?;
    let get = |name| css::declarations(block.attribute("style")?).find(|it| it.name == name);
    let background = scope.value("background", get("background")?.value)?;
    let (start, stops) = parse(background.strip_prefix("conic-gradient(")?.strip_suffix(')')?)?;
    let opacity: f32 = get("opacity").and_then(|it| it.value.parse().ok()).unwrap_or(1.0);
    let [x, y, width, height] = ["x", "y", "width", "height"]
        .map(|name| object.attribute(name).and_then(|it| it.parse::<f32>().ok()).unwrap_or(0.0));

    let size = vec2(width, height);
    let rim = |wedge: u16| {
        let degrees = start - 90.0 + 360.0 * f32::from(wedge % WEDGES) / f32::from(WEDGES);
        size / 2.0 + Vec2::from_angle(degrees.to_radians()) * size.length()
    };
    // Without antialiasing the wedges meet with no seams.
    _ = write!(
        out,
        r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" fill-opacity="{opacity}" stroke="none" shape-rendering="crispEdges">"#
    );
    for wedge in 0..WEDGES {
        let color = hex(color_at(&stops, 360.0 * (f32::from(wedge) + 0.5) / f32::from(WEDGES)));
        let [middle, from, to] =
            [size / 2.0, rim(wedge), rim(wedge + 1)].map(|at| format!("{} {}", at.x, at.y));
        _ = write!(out, r#"<path d="M{middle} {from} {to}z" fill="{color}"/>"#);
    }
    *out += "</svg>";
    Some(())
}

/// Takes arguments such as `from 90deg,#f00 0deg,#00f 360deg`, and gives the start and at least one stop, in degrees.
fn parse(arguments: &str) -> Option<(f32, Vec<(f32, DynamicColor)>)> {
    let degrees = |text: &str| text.strip_suffix("deg")?.parse::<f32>().ok();
    let mut parts = css::split(arguments, b',');
    let start = degrees(parts.next()?.strip_prefix("from ")?)?;
    let stop = |part: &str| {
        let (color, angle) = part.rsplit_once(' ')?;
        Some((degrees(angle)?, parse_color(color).ok()?))
    };
    Some((start, parts.map(stop).collect::<Option<Vec<_>>>().filter(|stops| !stops.is_empty())?))
}

fn color_at(stops: &[(f32, DynamicColor)], angle: f32) -> DynamicColor {
    let next = stops.partition_point(|(at, _)| *at <= angle);
    let [(from, before), (to, after)] =
        [next.saturating_sub(1), next.min(stops.len() - 1)].map(|it| stops[it]);
    let share = if to > from { (angle - from) / (to - from) } else { 0.0 };
    before.interpolate(after, ColorSpaceTag::Srgb, HueDirection::Shorter).eval(share)
}
