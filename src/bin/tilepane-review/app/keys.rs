//! The keys that work anywhere in the window, and the list of all of them.

use tilepane::prelude::*;

use super::super::workspace::Verdict;
use super::Intent;

pub(super) fn pressed(ui: &mut Ui) -> Option<Intent> {
    let (plain, shifted) = (|c| Mods::NONE + Key::Char(c), |c| Mods::SHIFT + Key::Char(c));
    let bindings = [
        (plain('a'), Intent::Decide(Verdict::Accept)),
        (plain('r'), Intent::Decide(Verdict::Reject)),
        (shifted('a'), Intent::DecideGroup(Verdict::Accept)),
        (shifted('r'), Intent::DecideGroup(Verdict::Reject)),
        (plain('u'), Intent::Undo),
        (Mods::COMMAND + Key::Char('z'), Intent::Undo),
        (Key::Down.into(), Intent::StepGroup(1)),
        (Key::Up.into(), Intent::StepGroup(-1)),
        (Key::Right.into(), Intent::StepSnapshot(1)),
        (Key::Left.into(), Intent::StepSnapshot(-1)),
        (plain('j'), Intent::StepSnapshot(1)),
        (plain('k'), Intent::StepSnapshot(-1)),
        (Key::F(5).into(), Intent::Reload),
    ];
    // Each has to be declared in every run.
    bindings.into_iter().fold(None, |found, (chord, intent)| ui.shortcut(chord).then_some(intent).or(found))
}

const KEYS: [(&[&str], &str); 13] = [
    (&["A", "R"], "Accept or reject this snapshot"),
    (&["Shift+A", "Shift+R"], "Accept or reject its whole group"),
    (&["U"], "Undo"),
    (&["↑", "↓"], "Previous or next group"),
    (&["←", "→"], "Previous or next snapshot"),
    (&["K", "J"], "The same, wherever the focus is"),
    (&["1", "2", "3", "4"], "Side by side, wipe, blink or difference"),
    (&["B"], "Blink once, and pause"),
    (&["O"], "Outline the causes"),
    (&["+", "−"], "Zoom in or out"),
    (&["F", "0"], "Fit, or show pixel for pixel"),
    (&["/"], "Filter"),
    (&["F5"], "Show the latest files"),
];

/// Says whether the dialog stays open.
pub(super) fn show_all(ui: &mut Ui) -> bool {
    let theme = ui.theme();
    let list = dialog("Keys").dismiss_on_click_outside().show(ui, |ui| {
        column().gap(6).show(ui, |ui| {
            for (keys, meaning) in KEYS {
                row().key(meaning).gap(4).align_items(Align::Center).show(ui, |ui| {
                    label(meaning).grow(1).margin_end(24).show(ui);
                    for key in keys {
                        let cap =
                            label(key).key(key).font_size(theme.font.caption).text_align(TextAlign::Center);
                        let cap = cap.min_width(24).padding_x(6).padding_y(1).radius(theme.radius.small);
                        cap.background(theme.sunken).border(1, theme.control_border).shrink(0).show(ui);
                    }
                });
            }
        })
    });
    !list.dismissed()
}
