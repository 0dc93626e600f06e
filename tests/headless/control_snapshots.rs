//! The controls of a form in each of their states.

use tilepane::prelude::*;

use crate::snapshots::{hover_and_focus, sheet};

#[test]
fn button_variants() {
    let widgets = |ui: &mut Ui| {
        button("Focused").danger().show(ui);
        button("Hovered").danger().show(ui);
        button("Quiet").danger().quiet().icon(Icon::Trash2).show(ui);
        button("On").selected(true).show(ui);
        button("").icon(Icon::Bold).quiet().selected(true).show(ui);
        button("Sort").trailing_icon(Icon::ChevronDown).show(ui);
        button("Off").danger().disabled(true).show(ui);
    };
    sheet("button_variants", widgets, hover_and_focus);
}

#[test]
fn radio_groups() {
    let widgets = |ui: &mut Ui| {
        radio_group(&mut 0, [(0, "Focused"), (1, "Hovered"), (2, "Off")]).show(ui);
        radio_group(&mut 2, [(0, "Invalid"), (1, "Neither")]).invalid(true).show(ui);
        radio_group(&mut 0, [(0, "Disabled"), (1, "Other")]).horizontal().disabled(true).show(ui);
    };
    sheet("radio_group", widgets, hover_and_focus);
}

#[test]
fn segmented_controls() {
    let widgets = |ui: &mut Ui| {
        segmented(&mut 0, [(0, "Focused"), (1, "Hovered")]).show(ui);
        segmented(&mut 1, [(0, "Day"), (1, "Week"), (2, "A long month")]).width(200).show(ui);
        segmented(&mut 0, [(0, "Disabled"), (1, "Off")]).disabled(true).show(ui);
    };
    sheet("segmented", widgets, hover_and_focus);
}

#[test]
fn range_sliders() {
    let widgets = |ui: &mut Ui| {
        for (name, mut value) in [("A", 2..=7), ("B", 0..=10), ("C", 5..=5), ("Disabled", 3..=8)] {
            range_slider(&mut value, 0..=10).name(name).width(110).disabled(name == "Disabled").show(ui);
        }
    };
    sheet("range_slider", widgets, |app| {
        app.press(Key::Tab);
        app.get("B maximum").hover();
    });
}

#[test]
fn number_inputs() {
    let widgets = |ui: &mut Ui| {
        row().gap(12).height(70).align_items(Align::Start).show(ui, |ui| {
            number_input(&mut 12.5).suffix("kg").show(ui);
            number_input(&mut 10).range(0..=10).name("Hovered").show(ui);
            number_input(&mut 120).at_most(99).suffix("%").without_steppers().show(ui);
            number_input(&mut 3).suffix("px").disabled(true).show(ui)
        });
    };
    sheet("number_input", widgets, hover_and_focus);
}

#[test]
fn fields() {
    let widgets = |ui: &mut Ui| {
        let input = |ui: &mut Ui| text_input(&mut "ada".into()).width(130).show(ui);
        field("Focused").error(Some("Needs an @")).show(ui, input);
        field("Invalid").error(Some("Needs an @")).show(ui, input);
        field("Name").hint("As on your card").show(ui, input);
        field("Disabled").hint("Set by your team").disabled(true).show(ui, input);
    };
    sheet("field", widgets, |app| app.press(Key::Tab));
}

#[test]
fn progress_links_and_badges() {
    let widgets = |ui: &mut Ui| {
        column().gap(12).show(ui, |ui| {
            row().gap(12).align_items(Align::Center).show(ui, |ui| {
                progress_bar(0.6).show(ui);
                progress_bar(0).indeterminate(true).show(ui);
                spinner().show(ui);
                spinner().size(28, 28).show(ui)
            });
            separator().show(ui);
            row().gap(12).show(ui, |ui| {
                ["Focused", "Hovered", "At rest"].into_iter().for_each(|text| _ = link(text).show(ui));
                separator().show(ui);
                link("Disabled").disabled(true).show(ui)
            });
            row().gap(8).show(ui, |ui| {
                badge("Draft").show(ui);
                badge("New").accent().show(ui);
                badge("Passed").success().icon(Icon::Check).show(ui);
                badge("Slow").warning().show(ui);
                badge("Failed").danger().show(ui);
                badge(3).danger().solid().show(ui)
            })
        });
    };
    sheet("status", widgets, |app| {
        hover_and_focus(app);
        app.advance(ms(700));
    });
}
