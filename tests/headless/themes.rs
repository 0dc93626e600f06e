//! The built-in themes' contrast, and themes for subtrees.

use std::cell::Cell;

use tilepane::prelude::*;

use crate::support::{assert_fresh, pixel, window};

#[test]
fn contrast_is_wcags() {
    assert_eq!(Color::BLACK.contrast(Color::WHITE).round(), 21.0);
    assert!((Color::WHITE.contrast(Color::hex(0x767676)) - 4.54).abs() < 0.005);
}

#[test]
fn both_themes_meet_wcag_aa_with_any_accent() {
    let levels = [0, 85, 170, 255];
    let accents =
        levels.iter().flat_map(|&r| levels.iter().flat_map(move |&g| levels.map(|b| Color::rgb(r, g, b))));
    let built_in = [Theme::light(), Theme::dark()];
    let derived = accents
        .chain([Color::TRANSPARENT])
        .flat_map(|accent| built_in.clone().map(|t| t.with_accent(accent)));
    for t in built_in.clone().into_iter().chain(derived) {
        let resting = [t.background, t.surface, t.raised, t.control, t.field, t.sunken];
        let tinted = [t.hover_tint, t.chosen]
            .map(|tint| [t.background, t.surface, t.raised].map(|ground| tint.over(ground)));
        let grounds = [&resting[..], tinted.as_flattened()].concat();
        let tones = [t.accent, t.danger, t.success, t.warning];
        let mut pairs = Vec::new();
        for &ground in &grounds {
            pairs.extend([t.text, t.muted_text].into_iter().chain(tones).map(|ink| (ink, ground, 4.5)));
            let s = t.syntax;
            let code = [s.comment, s.keyword, s.string, s.constant, s.function, s.type_name, s.attribute];
            pairs.extend(code.map(|ink| (ink, ground, 4.5)));
            pairs.extend([t.selection, t.pressed_tint].map(|tint| (t.text, tint.over(ground), 4.5)));
        }
        pairs.extend(tones.map(|tone| (t.on_accent, tone, 4.5)));
        pairs.extend(tones.map(|tone| (tone, t.soft(tone).over(t.surface), 4.5)));
        // The edges that alone show where a field or a checkbox is.
        pairs.extend(
            [t.background, t.surface, t.raised, t.field].map(|ground| (t.strong_border, ground, 3.0)),
        );
        pairs.retain(|(ink, ground, least)| ink.contrast(*ground) < *least);
        let failures: Vec<_> =
            pairs.iter().map(|(ink, ground, _)| (ink, ground, ink.contrast(*ground))).collect();
        assert!(failures.is_empty(), "with the accent {}: {failures:?}", t.accent);
    }
}

#[test]
fn an_accent_is_kept_if_it_can_be_read_and_otherwise_keeps_its_hue() {
    let teal = Color::hex(0x0b6159);
    let theme = Theme::light().with_accent(teal);
    assert_eq!([theme.accent, theme.chosen.with_alpha(1), theme.selection.with_alpha(1)], [teal; 3]);
    assert_eq!(theme.series[0], Theme::light().series[2]);
    assert!(theme.track.g > theme.track.r + 5, "the greys do not lean to it: {}", theme.track);

    let Color { r, g, b, .. } = Theme::dark().with_accent(teal).accent;
    assert!(g > 150 && r + 30 < g && b.abs_diff(g) < 20, "{r} {g} {b}");
    let Color { r, g, b, .. } = Theme::light().with_accent(Color::BLACK).track;
    assert_eq!([g, b], [r; 2]);
}

#[test]
fn a_subtree_its_memos_and_its_popups_have_their_own_theme() {
    let runs = [Cell::new(0), Cell::new(0)];
    let mut app = window(Color::RED, |accent, ui| {
        let swatch = |ui: &mut Ui, name| {
            column().name(name).size(20, 20).background(ui.theme().accent).show(ui, |_| ())
        };
        let mut theme = Theme::dark();
        theme.accent = *accent;
        themed(theme).show(ui, |ui| {
            memo(()).show(ui, |ui| {
                runs[0].set(runs[0].get() + 1);
                let anchor = swatch(ui, "Inside");
                popup(&anchor).shadows([]).side(Side::Right).show(ui, |ui| swatch(ui, "Popup"))
            })
        });
        memo(()).show(ui, |ui| {
            runs[1].set(runs[1].get() + 1);
            swatch(ui, "Outside")
        });
    });
    for accent in [Color::RED, Color::RED, Color::GREEN] {
        *app.state_mut() = accent;
        let colors = ["Inside", "Popup", "Outside"].map(|name| {
            let corner = app.get(name).rect().min;
            pixel(&mut app, corner.x as u32 + 1, corner.y as u32 + 10)
        });
        assert_eq!(colors, [accent, accent, Theme::light().accent]);
    }
    assert_eq!(runs.each_ref().map(Cell::get), [2, 1]);
    assert_fresh(&mut app);
}
