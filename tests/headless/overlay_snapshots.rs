//! Menus, dialogs, toasts and lists of options, in both themes and at two scales.

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use crate::menus::Editor;

#[test]
#[cfg_attr(target_os = "macos", ignore = "the baselines show shortcuts as other systems write them")]
fn menus() {
    for (name, right_to_left) in [("menus", false), ("menus_mirrored", true)] {
        let mut app = Harness::new(Editor::default(), Editor::view).size(400, 250);
        app.state_mut().right_to_left = right_to_left;
        app.get("File").click();
        app.get("Recent").hover();
        app.get("b.txt").hover();
        app.snapshot(Snapshot::matrix(format!("widgets/{name}")));
    }
}

#[test]
fn dialog_and_toasts() {
    let mut app = Harness::new((), |(), ui| {
        dialog("Delete 3 files?").width(380).margin_bottom(130).show(ui, |ui| {
            label("They will be gone for good, also from your other devices.").show(ui);
            if ui.shortcut(Key::F(1)) {
                toast("Moved to the archive").action("Undo", ()).show(ui);
                toast("Could not reach the server, so nothing has been sent yet").danger().show(ui);
            }
            row().gap(8).justify_content(Justify::End).show(ui, |ui| {
                button("Cancel").show(ui);
                button("Delete").primary().show(ui)
            })
        });
    })
    .size(440, 360);
    app.press(Key::F(1));
    app.snapshot(Snapshot::matrix("widgets/dialog_and_toasts"));
}

#[test]
fn selects_and_combo_boxes() {
    let options = || ["Berlin", "Bern", "New Berlin", "A name that is far too long"].into_iter().enumerate();
    for (name, searches) in [("select", false), ("combo_box", true)] {
        let mut app = Harness::new((), |(), ui| {
            row().padding(12).gap(12).show(ui, |ui| {
                for (hint, mut value) in [("Open", 0), ("Hovered", 3), ("A hint", 9), ("Disabled", 1)] {
                    let is_disabled = hint == "Disabled";
                    if searches {
                        combo_box(&mut value, options()).hint(hint).width(120).disabled(is_disabled).show(ui);
                    } else {
                        select(&mut value, options()).hint(hint).width(120).disabled(is_disabled).show(ui);
                    }
                }
            });
        })
        .size(540, 200);
        app.press(Key::Tab);
        app.type_text("bern");
        if searches {
            app.press(Key::Backspace);
        }
        app.get("Hovered").hover();
        app.snapshot(Snapshot::matrix(format!("widgets/{name}")));
    }
}
