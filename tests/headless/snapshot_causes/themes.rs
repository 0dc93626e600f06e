//! The themes of `themed` boxes, and tokens that changed long before the failure.

use tilepane::prelude::*;
use tilepane::testing::Snapshot;

use super::stages::{before_and_after, expect, explanation, file, groups, harness, stages};

fn sidebar(ui: &mut Ui, theme: Theme, gap: i32) {
    memo(gap).show(ui, |ui| {
        themed(theme).name("Side").padding(8).gap(gap).align_items(Align::Start).show(ui, |ui| {
            button("Upgrade").primary().show(ui);
            button("Pinned").selected(true).show(ui);
            checkbox(&mut true, "Sync").show(ui)
        })
    });
}

#[test]
fn a_token_of_a_box_is_one_cause_and_hides_no_other() {
    before_and_after("a_token_of_a_box_is_one_cause_and_hides_no_other", |is_edited| {
        let mut night = Theme::dark();
        night.space.medium += if is_edited { 4.0 } else { 0.0 };
        let view = |gap| {
            let night = night.clone();
            harness((), move |(), ui| {
                button("Outside").hugging().show(ui);
                sidebar(ui, night.clone(), gap);
            })
        };
        let (mut app, token) = (view(4), "Theme: space.medium 12 → 16");
        let before = app.image();
        expect(is_edited, &mut app, "alone", &[token]);
        assert!(app.image() == before, "the harness is left as it was");
        expect(
            is_edited,
            &mut view(if is_edited { 8 } else { 4 }),
            "both",
            &[token, "Column “Side”: gap 4 → 8"],
        );

        let mut other =
            harness((), |(), ui| _ = themed(night.clone()).show(ui, |ui| button("Go").hugging().show(ui)));
        let matrix = Snapshot::matrix("other");
        if !is_edited {
            return other.snapshot(matrix);
        }
        let lines = explanation(|| other.snapshot(matrix));
        assert!(lines[0].starts_with("Theme at tests/headless/snapshot_causes/themes.rs:"), "{lines:?}");
        assert_eq!(groups()[0], (5, token.to_owned()));
    });
}

#[test]
fn a_box_whose_theme_is_made_from_the_windows_has_no_cause_of_its_own() {
    before_and_after("a_box_whose_theme_is_made_from_the_windows_has_no_cause_of_its_own", |is_edited| {
        let mut theme = Theme::light();
        theme.space.medium += if is_edited { 2.0 } else { 0.0 };
        let app = harness((), |(), ui| {
            let mut roomy = (*ui.theme()).clone();
            roomy.space.medium *= 2.0;
            sidebar(ui, roomy, 4);
        });
        expect(is_edited, &mut app.theme(theme), "roomy", &["Theme: space.medium 12 → 14"]);
    });
}

#[test]
fn tokens_that_changed_no_pixel_rewrite_no_baseline_and_take_no_blame_later() {
    let test = "tokens_that_changed_no_pixel_rewrite_no_baseline_and_take_no_blame_later";
    stages(test, &["1", "1", "0"], |stage| {
        let mut theme = Theme::light();
        if stage > 0 {
            (theme.accent, theme.danger, theme.warning) = (Color::hex(0x0f766e), Color::RED, Color::RED);
            theme.series.fill(Color::RED);
            (theme.success, theme.radius.panel) = (Color::RED, 3.0);
        }
        let is_edited = stage == 2;
        let view = |edit: usize| {
            let is = move |number| is_edited && edit == number;
            let mut theme = theme.clone();
            theme.radius.control += if is(3) || is(4) { 3.0 } else { 0.0 };
            let app = harness((), move |(), ui| {
                label(if is(0) { "New" } else { "Old" }).show(ui);
                let ink = if is(1) { ui.theme().accent } else { Color::BLACK };
                label("Ink").color(ink).show(ui);
                button("Go").hugging().show(ui);
                (is(2) || is(4)).then(|| button("Buy").primary().hugging().show(ui));
            });
            app.theme(theme)
        };
        let (added, token) = ("Button “Buy”: added", "Theme: radius.control 6 → 9");
        let causes: [&[&str]; 5] = [
            &["Label “New”: text “Old” → “New”"],
            &["Label “Ink”: color #000000 → #0F766E"],
            &[added],
            &[token],
            &[token, added],
        ];
        let before = std::fs::read(file("0.png")).ok();
        for (edit, causes) in causes.into_iter().enumerate() {
            expect(is_edited, &mut view(edit), edit.to_string(), causes);
        }
        assert!(stage == 0 || before == std::fs::read(file("0.png")).ok());
    });
}
