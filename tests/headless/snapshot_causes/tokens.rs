//! Failures with one cause are one group, and a further cause never hides in it.

use tilepane::prelude::*;
use tilepane::testing::{Harness, Interaction, Snapshot};

use super::stages::{before_and_after, causes_of, clear_failures, expect, groups, harness};
use crate::support::panic_message;

/// Three views that use the tokens in different ways. The first has a `gap` of its own.
fn views(gap: i32) -> [Harness<'static, ()>; 3] {
    let form = harness((), move |(), ui| {
        column().padding(8).gap(gap).show(ui, |ui| {
            text_input(&mut "Ada".into()).name("Name").show(ui);
            checkbox(&mut true, "Remember").show(ui);
            button("Bold").primary().selected(true).show(ui)
        });
    });
    let rows = harness((), |(), ui| {
        let theme = ui.theme();
        button("Filter").selected(true).margin(2.0 * theme.space.small).show(ui);
        label("Beta").background(theme.soft(theme.accent)).show(ui);
        list(50).selection(&mut Some(1)).grow(1).show(ui, |ui, index| label(index).show(ui));
    });
    let mut menu = harness((), |(), ui| {
        select(&mut 0, [(0, "Day"), (1, "Week")]).name("Span").margin(8).show(ui);
        switch(&mut true, "Live").show(ui);
        themed((*ui.theme()).clone()).show(ui, |ui| button("Go").primary().show(ui));
    });
    menu.get("Span").click();
    [form, rows, menu].map(|view| view.size(160, 140))
}

fn take(name: &str, view: &mut Harness<()>, edit: impl Fn(Theme) -> Theme) {
    view.snapshot(
        Snapshot::new(name).themes([("light", edit(Theme::light())), ("dark", edit(Theme::dark()))]),
    );
}

fn record() {
    (0..).zip(views(6)).for_each(|(index, mut view)| take(&format!("view{index}"), &mut view, |theme| theme));
}

fn groups_after(gap: i32, edit: impl Fn(&mut Theme)) -> Vec<(usize, String)> {
    clear_failures();
    let edited = |mut theme| {
        edit(&mut theme);
        theme
    };
    for (index, mut view) in (0..).zip(views(gap)) {
        panic_message(|| take(&format!("view{index}"), &mut view, edited));
    }
    groups()
}

#[test]
fn a_token_is_one_group_in_every_view_and_theme() {
    before_and_after("a_token_is_one_group_in_every_view_and_theme", |is_edited| {
        if !is_edited {
            return record();
        }
        let teal = Color::hex(0x0f766e);
        let one = |title: &str| [(6, title.to_owned())];
        assert_eq!(groups_after(6, |theme| theme.accent = teal), one("Theme: accent"));
        assert_eq!(groups_after(6, |theme| *theme = theme.clone().with_accent(teal)), one("Theme: accent"));
        assert_eq!(groups_after(6, |theme| theme.text = teal), one("Theme: text"));
        assert_eq!(groups_after(6, |theme| theme.radius.control = 1.0), one("Theme: radius.control 6 → 1"));
        assert_eq!(groups_after(6, |theme| theme.space.tiny = 7.0), one("Theme: space.tiny 4 → 7"));
        assert_eq!(groups_after(6, |theme| theme.font.body = 16.0), one("Theme: font.body 14 → 16"));
        assert_eq!(
            groups_after(6, |theme| *theme = theme.clone().compact()),
            one("Theme: many tokens changed")
        );
    });
}

#[test]
fn a_second_cause_is_set_apart_even_if_it_looks_like_the_token() {
    before_and_after("a_second_cause_is_set_apart_even_if_it_looks_like_the_token", |is_edited| {
        if !is_edited {
            return record();
        }
        // No view shows `warning`, so it explains nothing.
        let found = groups_after(9, |theme| (theme.radius.control, theme.warning) = (9.0, Color::RED));
        let token = "Theme: radius.control 6 → 9";
        assert_eq!(found, [(4, token.into()), (2, format!("{token}; Column: gap 6 → 9"))]);
    });
}

#[test]
fn a_theme_that_the_view_sets_or_gives_to_a_box_is_named_too() {
    before_and_after("a_theme_that_the_view_sets_or_gives_to_a_box_is_named_too", |is_edited| {
        let mut theme = Theme::light();
        theme.space.medium += if is_edited { 5.0 } else { 0.0 };
        let mut app = harness((), |(), ui| {
            ui.set_theme(theme.clone());
            row().show(ui, |ui| button("Outside").show(ui));
            themed(theme.clone()).align_items(Align::Start).show(ui, |ui| button("Inside").show(ui));
        });
        let before = app.image();
        expect(is_edited, &mut app, "own", &["Theme: space.medium 12 → 17"]);
        assert!(app.image() == before, "the harness is left as it was");
    });
}

#[test]
fn one_edit_is_one_group_and_two_are_two() {
    before_and_after("one_edit_is_one_group_and_two_are_two", |is_edited| {
        let brand = if is_edited { Color::RED } else { Color::BLUE };
        let caption = |text: &'static str| harness((), move |(), ui| _ = label(text).show(ui));
        let toned = harness((), move |(), ui| {
            let tone = if is_edited { ui.theme().danger } else { ui.theme().success };
            label("Late").color(tone).show(ui);
        });
        let snapshots = [
            (toned, Snapshot::matrix("toned")),
            (harness((), move |(), ui| _ = label("Logo").color(brand).show(ui)), "logo".into()),
            (
                harness((), move |(), ui| _ = button("Buy").background(brand.with_alpha(0.5)).show(ui)),
                "buy".into(),
            ),
            (caption(if is_edited { "<b>&" } else { "One" }), "x".into()),
            (caption(if is_edited { "Four" } else { "Three" }), "y".into()),
        ];
        for (mut app, snapshot) in snapshots {
            if is_edited { drop(causes_of(|| app.snapshot(snapshot))) } else { app.snapshot(snapshot) }
        }
        if is_edited {
            let (sizes, titles): (Vec<_>, Vec<_>) = groups().into_iter().unzip();
            assert_eq!(sizes, [4, 2, 1, 1]);
            assert_eq!(titles[2], "Label “&lt;b&gt;&amp;”: text “One” → “&lt;b&gt;&amp;”");
            assert!(!std::fs::read_to_string(super::stages::file("report.html")).unwrap().contains("<b>&"));
        }
    });
}

#[test]
fn a_token_is_one_group_along_every_axis_of_a_matrix() {
    before_and_after("a_token_is_one_group_along_every_axis_of_a_matrix", |is_edited| {
        let mut theme = Theme::light();
        theme.space.medium += if is_edited { 3.0 } else { 0.0 };
        let mut app = harness((), |(), ui| _ = button("Save").margin(8).hugging().show(ui)).theme(theme);
        let matrix = Snapshot::new("save").interactions([Interaction::Hover, Interaction::Focus]);
        let take = || app.get("Save").snapshot(matrix.directions().scales([1.0, 1.25]));
        if is_edited {
            panic_message(take);
            assert_eq!(groups(), [(8, "Theme: space.medium 12 → 15".to_owned())]);
        } else {
            take()
        }
    });
}
