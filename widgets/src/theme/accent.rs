//! A whole theme from one colour.

use color::{AlphaColor, Oklch, Srgb};
use tilepane_core::Color;

use super::Theme;

/// WCAG AA's contrast for text, and for the edges of controls.
const TEXT: f32 = 4.5;
const EDGE: f32 = 3.0;
/// From this chroma up, an accent tints the greys as much as the built-in one does.
const VIVID: f32 = 0.12;
/// A step of lightness that is too small to see.
const NUDGE: f32 = 0.004;

/// Lightness, chroma and hue, in which changing one leaves the others as they look.
fn to_oklch(color: Color) -> [f32; 3] {
    AlphaColor::from_rgba8(color.r, color.g, color.b, color.a).convert::<Oklch>().discard_alpha().components
}

/// A colour that a screen cannot show loses chroma, since cutting off a channel would change its hue.
fn from_oklch([lightness, chroma, hue]: [f32; 3], a: u8) -> Color {
    let with = |share: f32| AlphaColor::<Oklch>::new([lightness, chroma * share, hue, 1.0]).convert::<Srgb>();
    let mut fading = (1..=50u8).rev().map(|step| with(f32::from(step) / 50.0));
    let shown =
        fading.find(|color| color.components.iter().all(|channel| (-0.002..=1.002).contains(channel)));
    let [r, g, b, _] = shown.unwrap_or(with(0.0)).to_rgba8().to_u8_array();
    Color { r, g, b, a }
}

impl Theme {
    /// The theme around another accent colour. Selections take it, the greys lean to its hue, and plots start with
    /// the series colour that is nearest.
    ///
    /// The accent is also the colour of links, so one that would be hard to read is made darker, or in a dark theme
    /// lighter, until it meets WCAG AA.
    ///
    /// ```
    /// # use tilepane_core::{Color, Ui};
    /// # use tilepane_widgets::prelude::*;
    /// fn view(ui: &mut Ui) {
    ///     let brand = Color::hex(0xe8590c);
    ///     ui.set_themes(Theme::light().with_accent(brand), Theme::dark().with_accent(brand));
    /// }
    /// let theme = Theme::light().with_accent(Color::YELLOW);
    /// assert!(theme.accent.contrast(theme.background) >= 4.5);
    /// ```
    #[must_use]
    pub fn with_accent(mut self, accent: Color) -> Self {
        let [_, chroma, hue] = to_oklch(accent);
        let (strength, old_strength) = (chroma.min(VIVID), to_oklch(self.accent)[1].min(VIVID));
        for grey in self.greys() {
            let [lightness, tint, _] = to_oklch(*grey);
            *grey = from_oklch([lightness, tint * strength / old_strength.max(VIVID / 4.0), hue], grey.a);
        }
        let distance = |&index: &usize| {
            let [_, other_chroma, other_hue] = to_oklch(self.series[index]);
            let turn = (other_hue - hue).abs();
            if other_chroma < VIVID / 2.0 { 360 } else { turn.min(360.0 - turn) as u32 }
        };
        let nearest = (0..self.series.len()).min_by_key(distance).filter(|_| chroma >= VIVID / 2.0);
        self.series[..=nearest.unwrap_or(0)].rotate_right(1);

        let accent = self.moved_until(Color { a: u8::MAX, ..accent }, |accent| {
            let theme = self.clone().accented(accent);
            theme.is_legible(accent) && accent.contrast(theme.on_accent) >= TEXT
        });
        self.accented(accent).made_legible()
    }

    pub(super) fn built_in(is_dark: bool) -> Self {
        if is_dark { Self::dark() } else { Self::light() }
    }

    /// Whether the program has changed the accent, or a colour that goes with it.
    pub(super) fn has_own_colors(&self) -> bool {
        let colors = |mut theme: Self| {
            (theme.accent, theme.chosen, theme.selection, theme.series, theme.greys().map(|grey| *grey))
        };
        colors(self.clone()) != colors(Self::built_in(self.is_dark))
    }

    fn greys(&mut self) -> [&mut Color; 18] {
        [
            &mut self.background,
            &mut self.surface,
            &mut self.raised,
            &mut self.control,
            &mut self.field,
            &mut self.sunken,
            &mut self.track,
            &mut self.border,
            &mut self.control_border,
            &mut self.strong_border,
            &mut self.text,
            &mut self.muted_text,
            &mut self.disabled_text,
            &mut self.on_accent,
            &mut self.hover_tint,
            &mut self.pressed_tint,
            &mut self.shadow,
            &mut self.backdrop,
        ]
    }

    fn accented(self, accent: Color) -> Self {
        let [chosen, selection] = [self.chosen, self.selection].map(|old| Color { a: old.a, ..accent });
        Self { accent, chosen, selection, ..self }
    }

    /// Makes up for what the new grounds have taken from the contrast of the other colours.
    fn made_legible(mut self) -> Self {
        let grounds = self.clone();
        let tones = [&mut self.muted_text, &mut self.danger, &mut self.success, &mut self.warning];
        for ink in tones.into_iter().chain(self.syntax.inks()) {
            *ink = grounds.moved_until(*ink, |ink| grounds.is_legible(ink));
        }
        let around_fields = [self.background, self.surface, self.raised, self.field];
        self.strong_border = self.moved_until(self.strong_border, |edge| {
            around_fields.iter().all(|&ground| edge.contrast(ground) >= EDGE)
        });
        // An accent that is much like the text would hide what is selected.
        let shows_text = |selection: &Color| {
            grounds.grounds().all(|ground| self.text.contrast(selection.over(ground)) >= TEXT)
        };
        let mut fainter = (0..=self.selection.a).rev().map(|a| Color { a, ..self.selection });
        Self { selection: fainter.find(shows_text).unwrap_or(self.selection), ..self }
    }

    /// Everything that text stands on.
    fn grounds(&self) -> impl Iterator<Item = Color> {
        let tinted = [self.background, self.surface, self.raised]
            .map(|ground| [ground, self.hover_tint.over(ground), self.chosen.over(ground)]);
        tinted.into_iter().flatten().chain([
            self.control,
            self.chosen.over(self.control),
            self.field,
            self.sunken,
        ])
    }

    fn is_legible(&self, ink: Color) -> bool {
        self.grounds().chain([self.soft(ink).over(self.surface)]).all(|ground| ink.contrast(ground) >= TEXT)
    }

    /// The nearest colour that will do, on the way from this one to white in a dark theme, or else to black.
    fn moved_until(&self, color: Color, will_do: impl Fn(Color) -> bool) -> Color {
        if will_do(color) {
            return color;
        }
        let [mut failed, chroma, hue] = to_oklch(color);
        let (mut passed, at) =
            (f32::from(self.is_dark), |lightness| from_oklch([lightness, chroma, hue], color.a));
        while (passed - failed).abs() > NUDGE {
            let middle = passed.midpoint(failed);
            if will_do(at(middle)) { passed = middle } else { failed = middle }
        }
        at(passed)
    }
}
