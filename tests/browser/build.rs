//! A scene's boxes as widgets. Each field is one style method.

use serde_json::Value;
use tilepane::Track;
use tilepane::glam::{Mat4, vec4};
use tilepane::prelude::*;

pub(crate) fn number(value: &Value) -> f32 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number")) as f32
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn word(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a keyword"))
}

/// The name and the value of an object with one key.
fn only(value: &Value) -> (&str, &Value) {
    value
        .as_object()
        .and_then(|fields| fields.iter().next())
        .map(|(key, value)| (key.as_str(), value))
        .unwrap()
}

fn each<T, const N: usize>(value: &Value, convert: fn(&Value) -> T) -> [T; N] {
    std::array::from_fn(|index| convert(&value[index]))
}

fn length(value: &Value) -> Length {
    match value {
        Value::String(_) => Length::Auto,
        Value::Object(_) => percent(number(&value["pct"])),
        _ => px(number(value)),
    }
}

fn track(value: &Value) -> Track {
    match (value.get("fr"), value.get("minmax")) {
        (Some(share), _) => fr(number(share)),
        (_, Some(bounds)) => minmax(length(&bounds[0]), track(&bounds[1])),
        _ => length(value).into(),
    }
}

fn color(value: &Value) -> Color {
    let [r, g, b, alpha] = each(value, number);
    Color::rgb(r as u8, g as u8, b as u8).with_alpha(alpha)
}

fn gradient(value: &Value) -> Gradient<Vec<(f32, Color)>> {
    let (kind, spec) = only(value);
    let stops = list(&spec["stops"]).iter().map(|stop| (number(&stop[0]), color(&stop[1]))).collect();
    let gradient = match kind {
        "linear" => return Gradient::linear(number(&spec["angle"]), stops),
        "radial" => Gradient::radial(length(&spec["radius"][0]), length(&spec["radius"][1]), stops),
        _ => Gradient::conic(number(&spec["angle"]), stops),
    };
    gradient.at(length(&spec["center"][0]), length(&spec["center"][1]))
}

fn shadow(value: &Value) -> Shadow {
    let [x, y, blur, spread] = ["x", "y", "blur", "spread"].map(|key| number(&value[key]));
    let shadow = Shadow::new(x, y, blur, color(&value["color"])).spread(spread);
    if value["inset"] == true { shadow.inset() } else { shadow }
}

fn steps(value: &Value) -> Vec<Step> {
    let (name, v) = only(value);
    vec![match name {
        "translate" => Step::translate(length(&v[0]), length(&v[1])),
        "scale" => Step::scale(number(&v[0]), number(&v[1])),
        "skew" => Step::skew(number(&v[0]), number(&v[1])),
        "rotate" => Step::rotate(number(v)),
        "rotate_x" => Step::rotate_x(number(v)),
        "rotate_y" => Step::rotate_y(number(v)),
        "translate_z" => Step::translate_z(number(v)),
        "perspective" => Step::perspective(number(v)),
        "matrix" => {
            let [a, b, c, d, e, f] = each(v, number);
            let (x_axis, y_axis, w_axis) = (vec4(a, b, 0.0, 0.0), vec4(c, d, 0.0, 0.0), vec4(e, f, 0.0, 1.0));
            return Step::matrix(Mat4 { x_axis, y_axis, w_axis, ..Mat4::IDENTITY }).into();
        }
        _ => panic!("unknown step {name}"),
    }]
}

fn filter(value: &Value) -> Filter {
    let (name, v) = only(value);
    match name {
        "drop_shadow" => {
            Filter::drop_shadow(number(&v["x"]), number(&v["y"]), number(&v["sigma"]), color(&v["color"]))
        }
        "blur" => Filter::blur(number(v)),
        "brightness" => Filter::brightness(number(v)),
        "contrast" => Filter::contrast(number(v)),
        "grayscale" => Filter::grayscale(number(v)),
        "hue_rotate" => Filter::hue_rotate(number(v)),
        "invert" => Filter::invert(number(v)),
        "saturate" => Filter::saturate(number(v)),
        "sepia" => Filter::sepia(number(v)),
        _ => panic!("unknown filter {name}"),
    }
}

/// The choice whose name in Rust is the keyword's, such as `ColorDodge` for `color_dodge`.
fn keyword<T: std::fmt::Debug>(value: &Value, choices: impl IntoIterator<Item = T>) -> T {
    let wanted = word(value).trim_start_matches("flex_").replace('_', "");
    choices
        .into_iter()
        .find(|choice| format!("{choice:?}").eq_ignore_ascii_case(&wanted))
        .unwrap_or_else(|| panic!("unknown keyword {value}"))
}

fn align(value: &Value) -> Align {
    keyword(value, [Align::Start, Align::Center, Align::End, Align::Stretch, Align::Baseline])
}

fn justify(value: &Value) -> Justify {
    use Justify::*;
    keyword(value, [Start, Center, End, SpaceBetween, SpaceAround, SpaceEvenly])
}

fn apply(e: Element, key: &str, v: &Value, whole: &Value) -> Element {
    let start = || v.get("start").map_or(0, |line| number(line) as i16);
    match key {
        "id" => e.name(v),
        "children" | "scroll" | "radius_y" | "display" | "border_color" => e,
        "position" => e.position(keyword(
            v,
            [Position::Relative, Position::Absolute, Position::Fixed, Position::Sticky],
        )),
        "inset" => e.top(length(&v[0])).right(length(&v[1])).bottom(length(&v[2])).left(length(&v[3])),
        "z_index" => e.z_index(number(v)),
        "width" => e.width(length(v)),
        "height" => e.height(length(v)),
        "min_width" => e.min_width(length(v)),
        "min_height" => e.min_height(length(v)),
        "max_width" => e.max_width(length(v)),
        "max_height" => e.max_height(length(v)),
        "aspect_ratio" => e.aspect_ratio(number(v)),
        "margin" => e
            .margin_top(length(&v[0]))
            .margin_right(length(&v[1]))
            .margin_bottom(length(&v[2]))
            .margin_left(length(&v[3])),
        "padding" => e
            .padding_top(length(&v[0]))
            .padding_right(length(&v[1]))
            .padding_bottom(length(&v[2]))
            .padding_left(length(&v[3])),
        "border" => {
            let ([top, right, bottom, left], [a, b, c, d]) =
                (each(v, number), whole.get("border_color").map_or([Color::BLACK; 4], |v| each(v, color)));
            e.border_top(top, a).border_right(right, b).border_bottom(bottom, c).border_left(left, d)
        }
        "direction" => e.when(word(v).ends_with("reverse"), Styled::reverse),
        "wrap" => e.when(v == "wrap", Styled::wrap).when(v == "wrap_reverse", Styled::wrap_reverse),
        "grow" => e.grow(number(v)),
        "shrink" => e.shrink(number(v)),
        "basis" => e.basis(length(v)),
        "align_items" => e.align_items(align(v)),
        "align_self" => e.align_self(align(v)),
        "justify_self" => e.justify_self(align(v)),
        "align_content" => e.when(v != "stretch", |e| e.align_content(justify(v))),
        "justify_content" => e.when(v != "stretch", |e| e.justify_content(justify(v))),
        "gap" => e.row_gap(length(&v[0])).column_gap(length(&v[1])),
        "columns" => e.columns(list(v).iter().map(track)),
        "rows" => e.rows(list(v).iter().map(track)),
        "auto_rows" => e.auto_rows(track(v)),
        "auto_flow" => e.auto_flow(keyword(
            v,
            [GridFlow::Row, GridFlow::Column, GridFlow::RowDense, GridFlow::ColumnDense],
        )),
        "column" => e.column_start(start()).column_span(number(&v["span"]) as u16),
        "row" => e.row_start(start()).row_span(number(&v["span"]) as u16),
        "background" => e.background(color(v)),
        "gradient" => e.gradient(gradient(v)),
        "radius" => e.elliptical_radii(each(v, length), each(whole.get("radius_y").unwrap_or(v), length)),
        "shadows" => e.shadows(list(v).iter().map(shadow)),
        "overflow" if v == "clip" => e.clip(),
        "overflow" => e.overflow_scroll().scrollbar_color(Color::TRANSPARENT),
        "transform" => e.transform(list(v).iter().flat_map(steps)),
        "origin" => e.origin(length(&v[0]), length(&v[1])),
        "perspective" => e.perspective(number(v)),
        "perspective_origin" => e.perspective_origin(length(&v[0]), length(&v[1])),
        "preserve_3d" => e.preserve_3d(),
        "backface_hidden" => e.backface_hidden(),
        "opacity" => e.opacity(number(v)),
        "filter" => e.filter(list(v).iter().map(filter)),
        "backdrop_filter" => e.backdrop_filter(list(v).iter().map(filter)),
        "blend" => e.blend(keyword(v, Blend::ALL)),
        "isolate" => e.isolate(),
        "mask" => e.mask(gradient(v)),
        "reflect" => e
            .reflect(
                keyword(&v["side"], [Side::Above, Side::Below, Side::Left, Side::Right]),
                number(&v["gap"]),
            )
            .when(v.get("mask").is_some(), |e| e.reflection_mask(gradient(&v["mask"]))),
        _ => panic!("unknown field {key}"),
    }
}

pub(crate) fn show(ui: &mut Ui, spec: &Value) {
    let element = match (spec.get("display"), spec.get("direction").map(word)) {
        (Some(_), _) => grid(),
        (None, Some("column" | "column_reverse")) => column(),
        (None, _) => row(),
    };
    let element = element.when(spec["id"] == 0, |root| root.isolate().shrink(0).background(Color::WHITE));
    spec.as_object()
        .unwrap()
        .iter()
        .fold(element, |element, (key, value)| apply(element, key, value, spec))
        .show(ui, |ui| {
            spec.get("scroll").inspect(|offset| ui.scroll_to(each(offset, number).into()));
            list(&spec["children"]).iter().for_each(|child| show(ui, child));
        });
}
