//! Each widget in each of its states, in both themes and at two scales.

use tilepane::prelude::*;
use tilepane::shape::{Stroke, arc, circle};
use tilepane::testing::{Harness, Snapshot};

use crate::support::ShowEmpty;

/// Shows `widgets` in a padded row, does `act`, and takes the matrix of that row.
#[track_caller]
pub(crate) fn sheet(name: &str, widgets: impl Fn(&mut Ui), act: impl FnOnce(&mut Harness<()>)) {
    let mut app = Harness::new((), |(), ui| {
        row()
            .name("Sheet")
            .align_self(Align::Start)
            .padding(12)
            .gap(12)
            .align_items(Align::Center)
            .show(ui, &widgets);
    });
    act(&mut app);
    app.get("Sheet").snapshot(Snapshot::matrix(format!("widgets/{name}")));
}

pub(crate) fn hover_and_focus(app: &mut Harness<()>) {
    app.press(Key::Tab);
    app.get("Hovered").hover();
}

#[test]
fn buttons() {
    type Make = fn(&str) -> tilepane::widgets::Button;
    let styles: [(&str, Make); 3] = [
        ("plain", |text| button(text)),
        ("primary", |text| button(text).primary()),
        ("quiet", |text| button(text).quiet()),
    ];
    for (name, make) in styles {
        let widgets = |ui: &mut Ui| {
            ["Focused", "Hovered", "At rest"].into_iter().for_each(|text| _ = make(text).show(ui));
            make("Icon").icon(Icon::Plus).show(ui);
            make("").icon(Icon::Trash2).show(ui);
            make("Disabled").disabled(true).show(ui);
        };
        sheet(&format!("button_{name}"), widgets, hover_and_focus);
    }
}

#[test]
fn toggles() {
    for name in ["checkbox", "switch"] {
        let widgets = |ui: &mut Ui| {
            for (text, mut on) in [("Focused", true), ("Hovered", false), ("Off", false), ("Disabled", true)]
            {
                if name == "switch" { switch(&mut on, text) } else { checkbox(&mut on, text) }
                    .disabled(text == "Disabled")
                    .show(ui);
            }
        };
        sheet(name, widgets, hover_and_focus);
    }
}

#[test]
fn sliders() {
    let widgets = |ui: &mut Ui| {
        for (name, mut value) in [("Focused", 0), ("Hovered", 4), ("Full", 10), ("Disabled", 6)] {
            slider(&mut value, 0..=10).name(name).width(110).disabled(name == "Disabled").show(ui);
        }
    };
    sheet("slider", widgets, hover_and_focus);
}

#[test]
fn text_inputs() {
    let widgets = |ui: &mut Ui| {
        for (name, text) in
            [("Focused", "Selected"), ("Hovered", "Hovered"), ("A hint", ""), ("Disabled", "Disabled")]
        {
            text_input(&mut text.into()).hint(name).width(110).disabled(name == "Disabled").show(ui);
        }
    };
    sheet("text_input", widgets, hover_and_focus);
}

#[test]
fn labels_images_and_canvases() {
    let picture = Image::from_fn(90, 60, |x, y| Color::rgb(40 + 2 * x as u8, 80 + 2 * y as u8, 220));
    let widgets = |ui: &mut Ui| {
        let theme = ui.theme();
        heading("Heading").show(ui);
        label("A label that wraps").width(80).show(ui);
        label("Muted").muted().show(ui);
        icon(Icon::Star).font_size(24).show(ui);
        image(&picture).width(66).radius(8).show(ui);
        canvas().size(48, 48).show(ui, |painter| {
            painter.fill(circle(vec2(24.0, 24.0), 10), theme.text);
            painter.stroke(arc(vec2(24.0, 24.0), 20, -90, 270), Stroke::round(5), theme.accent);
        });
    };
    sheet("content", widgets, |_| ());
}

#[test]
fn containers() {
    let widgets = |ui: &mut Ui| {
        let theme = ui.theme();
        let cells = |ui: &mut Ui| {
            (0..4).for_each(|_| _ = column().size(18, 18).radius(4).background(theme.accent).empty(ui))
        };
        row().gap(4).show(ui, cells);
        column().gap(4).show(ui, cells);
        grid().columns([fr(1); 2]).gap(4).show(ui, cells);
        let scroller = scroll().both_ways().size(140, 84).padding(8).radius(8).border(1, theme.border);
        scroller.show(ui, |ui| label("Scrolls down and to the right\n".repeat(8)).text_wrap(false).show(ui));
    };
    sheet("containers", widgets, |_| ());
}

#[test]
fn overlays() {
    let widgets = |ui: &mut Ui| {
        row().size(280, 130).gap(90).padding_left(8).align_items(Align::Start).show(ui, |ui| {
            let opener = button("Popup").show(ui);
            popup(&opener).padding(12).gap(8).show(ui, |ui| {
                ["Bold", "Italic"].into_iter().for_each(|text| _ = checkbox(&mut true, text).show(ui))
            });
            button("Hovered").tooltip("A tooltip").show(ui)
        });
    };
    sheet("overlays", widgets, |app| {
        app.get("Hovered").hover();
        app.advance(ms(500));
    });
}

#[test]
fn a_whole_form_as_a_picture_and_as_text() {
    let mut app = crate::form::sign_up();
    app.snapshot("form");
    app.get("Email").click();
    let expected = r#"Window 0,0 400x300
  Image "Logo" 36,36 36x36
  Heading "Create an account" 84,39.5 186x29
  TextInput "Email" = "you@example.com" 36,86 328x32 focused
  Checkbox "Send me the monthly newsletter" = "true" 36,132 328x20
  Slider "Storage" = "40" 36,166 328x24
  Button "Cancel" 196,232 73x32
  Button "Continue" 277,232 87x32
"#;
    assert_eq!(app.dump(), expected);
}
