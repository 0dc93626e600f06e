//! Helpers that several test modules use.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use image::RgbaImage;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{InputEvent, LayerReason, PointerButton};

/// A 400 by 300 window on white.
pub(crate) fn window<'view, S>(state: S, view: impl FnMut(&mut S, &mut Ui) + 'view) -> Harness<'view, S> {
    let mut theme = Theme::light();
    theme.background = Color::WHITE;
    Harness::new(state, view).size(400, 300).theme(theme)
}

pub(crate) const BACKENDS: [Backend; 2] = [Backend::Cpu, Backend::Gpu];

pub(crate) const DOWN: InputEvent = InputEvent::PointerDown { button: PointerButton::Primary, count: 1 };
pub(crate) const UP: InputEvent = InputEvent::PointerUp(PointerButton::Primary);

/// A [`window`] that a canvas fills.
pub(crate) fn sketch<'view, S>(
    state: S,
    mut draw: impl FnMut(&mut S, &mut Painter) + 'view,
) -> Harness<'view, S> {
    window(state, move |state, ui| _ = canvas().grow(1).show(ui, |painter| draw(state, painter)))
}

/// A named box of one colour that neither grows nor shrinks.
pub(crate) fn block(name: &str, width: i32, height: i32, color: Color) -> Element {
    column().name(name).size(width, height).shrink(0).background(color)
}

pub(crate) trait ShowEmpty {
    fn empty(self, ui: &mut Ui) -> Response;
}

impl ShowEmpty for Element {
    #[track_caller]
    fn empty(self, ui: &mut Ui) -> Response {
        self.show(ui, |_| ())
    }
}

pub(crate) fn pixel<S>(app: &mut Harness<S>, x: u32, y: u32) -> Color {
    let [r, g, b, a] = app.image().get_pixel(x, y).0;
    Color::rgba(r, g, b, a)
}

#[track_caller]
pub(crate) fn assert_near(actual: Color, expected: Color) {
    let close = actual.to_array().into_iter().zip(expected.to_array()).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(close, "{actual:?} is not {expected:?}");
}

/// x, y, width and height.
pub(crate) fn bounds<S>(app: &mut Harness<S>, name: &str) -> [f32; 4] {
    let rect = app.get(name).rect();
    [rect.min.x, rect.min.y, rect.width(), rect.height()].map(|value| (value * 100.0).round() / 100.0)
}

pub(crate) fn top<S>(app: &mut Harness<S>, name: impl ToString) -> f32 {
    app.get(name.to_string()).rect().min.y
}

pub(crate) fn tile_bytes<S>(app: &Harness<S>) -> usize {
    app.layers().iter().map(|layer| layer.bytes).sum()
}

pub(crate) fn reasons<S>(app: &Harness<S>) -> Vec<LayerReason> {
    app.layers().into_iter().flat_map(|layer| layer.reasons).collect()
}

/// The largest difference in any channel of any pixel.
#[track_caller]
pub(crate) fn largest_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0)
}

/// How many pixels differ by more than `tolerance` in any channel.
pub(crate) fn pixels_beyond(tolerance: u8, a: &RgbaImage, b: &RgbaImage) -> usize {
    a.pixels()
        .zip(b.pixels())
        .filter(|(a, b)| a.0.into_iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > tolerance))
        .count()
}

/// The pixels that are not white.
pub(crate) fn inked(image: &RgbaImage) -> impl Iterator<Item = Vec2> {
    image
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 != [255; 4])
        .map(|(x, y, _)| vec2(x as f32, y as f32) + 0.5)
}

#[track_caller]
pub(crate) fn assert_fresh<S>(app: &mut Harness<S>) {
    assert_eq!(largest_difference(&app.image(), &app.fresh_image()), 0, "the frame differs from a fresh one");
}

/// Another run of the view changes nothing.
#[track_caller]
pub(crate) fn assert_final<S>(app: &mut Harness<S>) {
    let (settled, before) = (app.image(), app.dump());
    app.state_mut();
    assert!(app.image() == settled, "an idle run changed the frame from\n{before}to\n{}", app.dump());
}

/// The frame equals a fresh one, and nothing was reported.
#[track_caller]
pub(crate) fn assert_calm<S>(app: &mut Harness<S>) {
    assert_fresh(app);
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[track_caller]
pub(crate) fn panic_message(action: impl FnOnce()) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).expect_err("it should have panicked");
    let text = payload.downcast_ref::<&str>().map(|text| text.to_string());
    text.or_else(|| payload.downcast_ref::<String>().cloned()).expect("the panic should have a message")
}

/// Adds Arabic, Hebrew, Korean and colour emoji.
pub(crate) fn with_world_fonts<S>(app: Harness<S>) -> Harness<S> {
    app.font(rwml_fonts::noto_sans_arabic_subset())
        .font(rwml_fonts::noto_sans_hebrew_subset())
        .font(rwml_fonts::noto_sans_kr_subset())
        .font(damascene_fonts_emoji::NOTO_COLOR_EMOJI)
}

/// The first `usual` seeds, or those in the environment's `variable`.
pub(crate) fn seeds(variable: &str, usual: u64) -> Range<u64> {
    let parse = |text: String| {
        let (first, end) = text.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    };
    std::env::var(variable).map_or(0..usual, |text| parse(text).expect("seeds should look like 0..100"))
}
