//! Works out the CSS functions that usvg lacks: `var()`, `light-dark()`, `color-mix()` and the colour spaces.

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb, parse_color};
use simplecss::Declaration;
use tilepane_core::Color;

use super::css;
use super::expansion::Allowance;

/// How deep functions and variables may nest. A variable that refers to itself gets this far.
const MOST_DEPTH: u32 = 32;

/// What an element's values depend on, and its children's after it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) parent: Option<&'a Scope<'a>>,
    /// The custom properties that it declares itself, weakest first.
    pub(super) variables: &'a [Declaration<'a>],
    /// Which side of `light-dark()` it takes.
    pub(super) is_dark: bool,
    pub(super) color: DynamicColor,
    pub(super) allowance: &'a Allowance,
}

pub(super) fn is_color_property(name: &str) -> bool {
    matches!(
        name,
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color" | "background-color"
    )
}

pub(super) fn from_color(color: Color) -> DynamicColor {
    DynamicColor::from_alpha_color(color::AlphaColor::from_rgba8(color.r, color.g, color.b, color.a))
}

pub(super) fn hex(color: DynamicColor) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array()))
}

impl Scope<'_> {
    /// A property's value in terms that usvg knows. It is `None` if it is invalid, so that an earlier one holds.
    pub(super) fn value(&self, name: &str, value: &str) -> Option<String> {
        let value = self.expand(value, self, 0)?;
        if name == "font" {
            // simplecss stops at the slash before a line height.
            let (size, Some(rest)) = css::split_once(&value, b'/') else { return Some(value) };
            return Some(format!("{size} {}", rest.trim_start().split_once(' ')?.1));
        }
        if !is_color_property(name) {
            return Some(value);
        }
        match value.trim().to_ascii_lowercase().as_str() {
            // For `color` itself these change nothing.
            "currentcolor" => (name != "color").then(|| "currentColor".into()),
            "inherit" => (name != "color").then(|| "inherit".into()),
            keyword @ ("none" | "context-fill" | "context-stroke") => Some(keyword.into()),
            "canvastext" | "windowtext" => Some(if self.is_dark { "#fff" } else { "#000" }.into()),
            "canvas" | "window" => Some(if self.is_dark { "#121212" } else { "#fff" }.into()),
            paint if paint.starts_with("url(") => Some(value),
            color => parse_color(color).ok().map(hex),
        }
    }

    /// Replaces the functions in a value that `declarer` declares.
    fn expand(&self, value: &str, declarer: &Scope, depth: u32) -> Option<String> {
        if depth > MOST_DEPTH || !self.allowance.take_steps(1 + value.len() / 8) {
            return None;
        }
        let (mut expanded, mut rest) = (String::new(), value);
        while let (before, Some(inside)) = css::split_once(rest, b'(') {
            let (arguments, after) = css::split_once(inside, b')');
            let (lead, name) =
                before.split_at(before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-').len());
            expanded += lead;
            expanded += &self.call(name, arguments, declarer, depth + 1)?;
            rest = after?;
        }
        Some(expanded + rest)
    }

    fn call(&self, name: &str, arguments: &str, declarer: &Scope, depth: u32) -> Option<String> {
        let expand = |text: &str| self.expand(text.trim(), declarer, depth);
        match name.to_ascii_lowercase().as_str() {
            "url" => Some(format!("url({arguments})")),
            // It follows a colour in sRGB, which stands for it.
            "icc-color" => Some(String::new()),
            "light-dark" => expand(css::split(arguments, b',').nth(self.is_dark.into())?),
            "color-mix" => self.mix(&expand(arguments)?).map(hex),
            "var" => {
                let (name, fallback) = css::split_once(arguments, b',');
                // Variables that repeat each other can come to any length, so each of their bytes is a step.
                let found = declarer
                    .variable(name.trim())
                    .filter(|(value, _)| self.allowance.take_steps(value.len()));
                let found = found.and_then(|(value, scope)| self.expand(value, scope, depth));
                found.or_else(|| expand(fallback?))
            }
            _ => {
                let call = format!("{name}({})", expand(arguments)?);
                Some(parse_color(&call).map_or(call, hex))
            }
        }
    }

    /// The value of a custom property, and the scope that declares it.
    fn variable(&self, name: &str) -> Option<(&str, &Self)> {
        let scopes = std::iter::successors(Some(self), |scope| scope.parent);
        scopes.take_while(|scope| self.allowance.take_steps(1 + scope.variables.len() / 8)).find_map(
            |scope| Some((scope.variables.iter().rfind(|variable| variable.name == name)?.value, scope)),
        )
    }

    /// Takes arguments such as `in oklab, red 30%, blue`.
    fn mix(&self, arguments: &str) -> Option<DynamicColor> {
        let mut parts = css::split(arguments, b',');
        let mut method = parts.next()?.split_whitespace().skip(1);
        let space: ColorSpaceTag = method.next()?.parse().ok()?;
        let direction = match method.next() {
            Some("longer") => HueDirection::Longer,
            Some("increasing") => HueDirection::Increasing,
            Some("decreasing") => HueDirection::Decreasing,
            _ => HueDirection::Shorter,
        };
        let mut ingredient = || {
            let words = parts.next()?.split_whitespace();
            let share = words.clone().find_map(|word| word.strip_suffix('%')?.parse::<f32>().ok());
            let color = words.clone().find(|word| !word.ends_with('%'))?;
            let color = if color.eq_ignore_ascii_case("currentcolor") {
                self.color
            } else {
                parse_color(color).ok()?
            };
            Some((color, share))
        };
        let ((first, first_share), (second, second_share)) = (ingredient()?, ingredient()?);
        let first_share = first_share.or(second_share.map(|share| 100.0 - share)).unwrap_or(50.0);
        let total = first_share + second_share.unwrap_or(100.0 - first_share);
        let mixed = first.interpolate(second, space, direction).eval(1.0 - first_share / total);
        (total > 0.0).then(|| mixed.multiply_alpha(total.min(100.0) / 100.0))
    }
}
