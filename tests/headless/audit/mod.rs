//! `Harness::audit`.

mod controls;
mod sound;
mod text;

use tilepane::prelude::*;
use tilepane::testing::{Finding, FindingKind, Harness};

use crate::support::{assert_fresh, window};

/// A view in a padded column.
fn page(view: impl Fn(&mut Ui) + 'static) -> Harness<'static, ()> {
    window((), move |(), ui| {
        _ = column().grow(1).min_height(0).padding(16).gap(12).align_items(Align::Start).show(ui, &view)
    })
}

/// Checks that a view has just this finding, and that its message has these words.
#[track_caller]
fn assert_finds<S>(mut app: Harness<S>, kind: FindingKind, name: &str, words: &str) -> Finding {
    let findings = app.audit();
    let [finding] = &findings[..] else { panic!("not one finding: {findings:#?}") };
    assert_eq!((finding.kind, finding.name.as_str()), (kind, name), "{finding}");
    assert!(finding.message.contains(words), "{words:?} is not in {finding}");
    assert!(finding.source.contains("audit/"), "{finding}");
    finding.clone()
}

#[test]
fn a_finding_has_its_widgets_line_and_box() {
    let line = line!() + 2;
    let view =
        |ui: &mut Ui| _ = button("Save").icon(Icon::Save).size(90, 32).color(Color::hex(0x888888)).show(ui);
    let finding = assert_finds(page(view), FindingKind::Contrast, "Save", "");
    assert!(finding.source.ends_with(&format!("headless/audit/mod.rs:{line}")), "{finding}");
    assert_eq!((finding.role, finding.rect), (Role::Button, Rect::new(vec2(16.0, 16.0), vec2(106.0, 48.0))));
    let message = "Button “Save” has a contrast of 3.54:1 (#888888 on #FFFFFF), and needs 4.5:1";
    assert_eq!(finding.to_string(), format!("{}: {message}", finding.source));
    assert_eq!(format!("{finding:?}"), format!("Contrast({finding})"));
}

fn long_form(text: &mut String, ui: &mut Ui) {
    text_input(text).name("Search").show(ui);
    scroll().name("Rows").grow(1).show(ui, |ui| {
        for index in 0..200 {
            let row = button(format_args!("Row {index}")).key(index).shrink(0);
            row.when(index % 90 == 5, |row| row.color(Color::hex(0xbbbbbb))).show(ui);
        }
    });
}

#[test]
fn it_judges_what_is_scrolled_away_and_changes_nothing() {
    let [mut audited, mut other] = [(); 2].map(|()| {
        let mut app = window((String::new(), 0), |(text, runs), ui| {
            *runs += 1;
            long_form(text, ui);
        });
        app.get("Search").click();
        app.type_text("a");
        app.get("Row 100").scroll_into_view();
        app
    });
    let names: Vec<String> = audited.audit().into_iter().map(|finding| finding.name).collect();
    assert_eq!(names, ["Row 5", "Row 95", "Row 185"]);
    for _ in 0..2 {
        let [seen, expected] = [&mut audited, &mut other].map(|app| {
            let seen = (app.state().clone(), app.stats(), app.dump(), app.dump_layers(), app.image());
            app.get("Row 150").scroll_into_view();
            seen
        });
        assert!(seen == expected, "{:?} is not {:?}", seen.1, expected.1);
    }
    assert_fresh(&mut audited);
}

fn faulty_form(ui: &mut Ui) {
    let theme = ui.theme();
    column().grow(1).padding(24).gap(24).background(theme.surface).show(ui, |ui| {
        row().align_items(Align::Center).justify_content(Justify::SpaceBetween).show(ui, |ui| {
            heading("Trip to 京都").show(ui);
            button("").icon(Icon::Share2).show(ui)
        });
        label("Saved two minutes ago").color(theme.disabled_text).align_self(Align::Start).show(ui);
        row().gap(32).align_items(Align::Center).show(ui, |ui| {
            button("Add a traveller").width(96).show(ui);
            label("More options").color(theme.accent).clickable().show(ui);
            row().gap(8).align_items(Align::Center).show(ui, |ui| {
                button("").icon(Icon::X).name("Clear").quiet().padding(0).margin_end(-8).show(ui);
                button("Filter").show(ui)
            })
        });
        row().justify_content(Justify::End).show(ui, |ui| {
            button("Cancel").show(ui);
            button("Book").primary().margin_start(-14).show(ui)
        })
    });
}

/// The picture in the manual.
#[test]
fn a_view_with_a_fault_of_each_kind() {
    let mut app = window(Vec::<Finding>::new(), |findings, ui| {
        faulty_form(ui);
        let red = ui.theme().danger;
        for (Finding { rect, .. }, number) in findings.iter().zip(1..) {
            let frame = column()
                .key(number)
                .absolute()
                .left(rect.min.x)
                .top(rect.min.y)
                .size(rect.width(), rect.height());
            frame.radius(4).outline(2, 2, red).show(ui, |ui| {
                let tag = label(number).absolute().left(-16).top(-14).size(18, 18).radius(9).background(red);
                tag.color(Color::WHITE).font_size(12).font_weight(600).text_align(TextAlign::Center).show(ui)
            });
        }
    })
    .size(440, 240)
    .scale(1.5);
    let findings = app.audit();
    let manual = include_str!("../../../docs/audit.md");
    for finding in &findings {
        let start = finding
            .message
            .split(&format!(" ({}", finding.source.rsplit_once(':').unwrap().0))
            .next()
            .unwrap();
        assert!(manual.contains(start), "{findings:#?}");
    }
    use FindingKind::*;
    let kinds: Vec<FindingKind> = findings.iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, [MissingGlyphs, Unnamed, Contrast, ClippedText, Unreachable, SmallTarget, Overlap]);
    *app.state_mut() = findings;
    app.snapshot("audit");
}
