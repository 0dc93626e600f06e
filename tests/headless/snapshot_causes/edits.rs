//! One edit at a time to a page of settings. Each is made on the line that the failure has to name.

use tilepane::prelude::*;
use tilepane::shape::{circle, line};
use tilepane::testing::Harness;

use super::stages::{before_and_after, clear_failures, explanation, harness, unlocated};
use crate::support::seeds;

const ORANGE: Color = Color::hex(0xc2410c);

/// The first cause of each edit, from 1 on.
const CAUSES: [&str; 60] = [
    "Heading “Profile”: text “Account” → “Profile”",
    "Heading “Account”: font_size 21 → 24",
    "Heading “Account”: color #1A1E27 → #C2410C",
    "Image “Avatar”: image",
    "Image “Avatar”: radius 8 → 16",
    "Image “Avatar”: width 32 → 40",
    "Label “Team”: text “Pro” → “Team”",
    "Row: gap 10 → 16",
    "Row: align_items Center → End",
    "Column: padding 12 → 16",
    "Column: font_size 14 → 13",
    "Button “Help”: icon info → settings",
    "Button “Help”: rotate 0 → 180",
    "Box: grow 1 → 0",
    "TabList: value of Tab “General” true → false",
    "TabList: text “Billing” → “Invoices”",
    "Column: background #FFFFFF → #FFF7ED",
    "Column: radius 10 → 2",
    "Column: shadow 0 1 4 0 #141C3828 → 0 4 12 0 #141C3828",
    "Column: border 1 → 3",
    "Column: border_color #E1E4EA → #C2410C",
    "Column: gap 8 → 12",
    "TextInput “Name”: text “Ada Lovelace” → “Ada King”",
    "TextInput “Name”: disabled false → true",
    "TextInput “Name”: invalid false → true",
    "Column: text “As on your card” → “As in your passport”",
    "Checkbox “Newsletter”: value true → false",
    "Checkbox “Newsletter”: margin 0 → 0 0 0 12",
    "Switch “Sync”: value false → true",
    "Switch “Sync”: removed from Column",
    "Checkbox “Beta features”: added",
    "Slider “Quota”: value 40 → 65",
    "Slider “Quota”: opacity 1 → 0.5",
    "Select “Region”: value Europe → Asia",
    "Select “Region”: max_width auto → 120",
    "ProgressBar “Used”: value",
    "Separator: added",
    "Canvas “Traffic”: drawing",
    "Canvas “Traffic”: drawing_colors #3655D4 → #C2410C",
    "Canvas “Traffic”: height 48 → 64",
    "Column: width 170 → 200",
    "Row with “Tablet”: added",
    "Row with “Phone”: removed from Column",
    "Row with “Watch”: order 3 → 1",
    "Label “Pixel”: text “Phone” → “Pixel”",
    "Button “Revoke”: color #1A1E27 → #C2410C",
    "Row with “Laptop” and 2 more: padding 2 → 5",
    "Label “Devices”: font_weight 600 → 400",
    "Label “Devices”: letter_spacing 0 → 1",
    "Label “Devices”: text_align Start → End",
    "Label “Last seen today”: italic false → true",
    "Label “Last seen today”: font_family Inter → JetBrains Mono",
    "Column: filter none → grayscale(1)",
    "Row: justify_content End → Start",
    "Row: reverse false → true",
    "Button “Save”: translate 0, 0 → 0, -4",
    "Button “Save”: color #FFFFFF → #1A1E27",
    "Button “Cancel”: padding 5 12 → 5 24",
    "Button “Cancel”: gradient none → linear(90.0), #FFFFFF 0, #C2410C 1",
    "Button “Cancel”: scale 1 → 0.8",
];

#[rustfmt::skip]
fn page(edits: [usize; 2]) -> Harness<'static, ()> {
    let is = move |number: usize| edits.contains(&number);
    let avatar = Image::from_fn(16, 16, |x, y| Color::rgb(if is(4) { 200 } else { 60 }, 8 * x as u8, 12 * y as u8));
    let mut devices = vec!["Laptop", "Phone", "Watch"];
    is(44).then(|| devices.rotate_right(1));
    is(42).then(|| devices.insert(1, "Tablet"));
    devices.retain(|&device| !is(43) || device != "Phone");
    let app = harness((), move |(), ui| {
        let theme = ui.theme();
        column().padding(if is(10) { 16 } else { 12 }).gap(10).when(is(11), |e| e.font_size(13)).show(ui, |ui| {
            row().gap(if is(8) { 16 } else { 10 }).align_items(if is(9) { Align::End } else { Align::Center }).show(ui, |ui| {
                image(&avatar).name("Avatar").radius(if is(5) { 16 } else { 8 }).width(if is(6) { 40 } else { 32 }).show(ui); // is(4)
                heading(if is(1) { "Profile" } else { "Account" }).when(is(2), |e| e.font_size(24)).when(is(3), |e| e.color(ORANGE)).show(ui);
                badge(if is(7) { "Team" } else { "Pro" }).show(ui);
                column().grow(i32::from(!is(14))).show(ui, |_| ());
                button("").icon(if is(12) { Icon::Settings } else { Icon::Info }).name("Help").when(is(13), |e| e.rotate(180)).show(ui)
            });
            tabs(&mut is(15), [(false, "General"), (true, if is(16) { "Invoices" } else { "Billing" })]).show(ui);
            row().gap(12).align_items(Align::Start).show(ui, |ui| {
                let card = column().grow(1).padding(10).background(if is(17) { Color::hex(0xfff7ed) } else { theme.surface });
                let card = card.radius(if is(18) { 2 } else { 10 }).gap(if is(22) { 12 } else { 8 });
                let card = card.border(if is(20) { 3 } else { 1 }, if is(21) { ORANGE } else { theme.border });
                let card = if is(19) { card.shadow(0, 4, 12, theme.shadow) } else { card.shadow(0, 1, 4, theme.shadow) };
                card.show(ui, |ui| { // is(17) is(18) is(19) is(20) is(21) is(22) is(30)
                    field("Name").hint(if is(26) { "As in your passport" } else { "As on your card" }).show(ui, |ui| {
                        text_input(&mut if is(23) { "Ada King" } else { "Ada Lovelace" }.into()).disabled(is(24)).invalid(is(25)).show(ui)
                    });
                    checkbox(&mut !is(27), "Newsletter").when(is(28), |e| e.margin_left(12)).show(ui);
                    is(31).then(|| checkbox(&mut false, "Beta features").show(ui));
                    (!is(30)).then(|| switch(&mut is(29), "Sync").show(ui));
                    slider(&mut if is(32) { 65 } else { 40 }, 0..=100).name("Quota").when(is(33), |e| e.opacity(0.5)).show(ui);
                    select(&mut is(34), [(false, "Europe"), (true, "Asia")]).name("Region").when(is(35), |e| e.max_width(120)).show(ui)
                });
                column().width(if is(41) { 200 } else { 170 }).gap(6).when(is(53), |e| e.filter([Filter::grayscale(1)])).show(ui, |ui| {
                    canvas().name("Traffic").height(if is(40) { 64 } else { 48 }).show(ui, |painter| { // is(38) is(39)
                        let (size, ink) = (painter.size(), if is(39) { ORANGE } else { theme.accent });
                        painter.stroke(line(size.with_x(0.0), size.with_y(4.0)), 2, ink);
                        painter.fill(circle(size / 2.0, if is(38) { 9 } else { 5 }), ink);
                    });
                    progress_bar(if is(36) { 0.8 } else { 0.3 }).name("Used").show(ui);
                    is(37).then(|| separator().show(ui));
                    label("Devices").font_weight(if is(48) { 400 } else { 600 }).when(is(49), |e| e.letter_spacing(1)).when(is(50), |e| e.text_align(TextAlign::End)).show(ui);
                    column().show(ui, |ui| { // is(43)
                        for &device in &devices {
                            row().key(device).padding(if is(47) { 5 } else { 2 }).align_items(Align::Center).show(ui, |ui| { // is(42) is(44)
                                label(if is(45) && device == "Phone" { "Pixel" } else { device }).grow(1).show(ui);
                                button("Revoke").quiet().when(is(46) && device == "Phone", |e| e.color(ORANGE)).show(ui)
                            });
                        }
                    });
                    label("Last seen today").muted().italic(is(51)).when(is(52), |e| e.monospace()).show(ui)
                })
            });
            row().gap(8).justify_content(if is(54) { Justify::Start } else { Justify::End }).when(is(55), |e| e.reverse()).show(ui, |ui| {
                let fade = Gradient::linear(90, [(0, Color::WHITE), (1, ORANGE)]);
                button("Cancel").when(is(58), |e| e.padding_x(24)).when(is(59), |e| e.gradient(fade)).when(is(60), |e| e.scale(0.8)).show(ui);
                button("Save").when(!is(57), |e| e.primary()).when(is(56), |e| e.translate(0, -4)).show(ui)
            })
        });
    });
    app.size(440, 400)
}

/// Whether a cause names the line of this file that an edit is made on.
fn is_on_line_of(cause: &str, edit: usize) -> bool {
    let number =
        cause.split("snapshot_causes/edits.rs:").nth(1).and_then(|rest| rest.split(':').next()?.parse().ok());
    let line = number.and_then(|number: usize| include_str!("edits.rs").lines().nth(number - 1));
    line.is_some_and(|line| line.contains(&format!("is({edit})")))
}

#[test]
fn each_of_sixty_edits_names_its_widget_and_no_other() {
    before_and_after("each_of_sixty_edits_names_its_widget_and_no_other", |is_edited| {
        if !is_edited {
            return page([0; 2]).snapshot("page");
        }
        let mut wrong = Vec::new();
        for (edit, expected) in (1..).zip(CAUSES) {
            let lines = explanation(|| page([edit; 2]).snapshot("page"));
            let mut causes = lines.iter().filter(|line| !line.ends_with('.'));
            if !unlocated(&lines[0]).starts_with(expected) || !causes.all(|cause| is_on_line_of(cause, edit))
            {
                wrong.push(format!("{edit}: expected {expected}, but got {lines:#?}"));
            }
            clear_failures();
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    });
}

#[test]
fn of_two_edits_neither_hides_the_other() {
    before_and_after("of_two_edits_neither_hides_the_other", |is_edited| {
        if !is_edited {
            return page([0; 2]).snapshot("page");
        }
        let mut wrong = Vec::new();
        for seed in seeds("EDIT_SEEDS", 20) {
            let mut random = fastrand::Rng::with_seed(seed);
            let edits = [(); 2].map(|()| random.usize(1..=CAUSES.len()));
            // One edits what the other removes, or together they only change a text.
            if [[29, 30], [42, 43], [43, 45], [43, 46]]
                .iter()
                .any(|pair| pair.iter().all(|edit| edits.contains(edit)))
            {
                continue;
            }
            let mut lines = explanation(|| page(edits).snapshot("page"));
            lines.retain(|line| line.contains(" at tests/"));
            let are_named = edits.iter().all(|&edit| lines.iter().any(|line| is_on_line_of(line, edit)));
            if !are_named || !lines.iter().all(|line| edits.iter().any(|&edit| is_on_line_of(line, edit))) {
                wrong.push(format!("{edits:?}: {lines:#?}"));
            }
            clear_failures();
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    });
}
