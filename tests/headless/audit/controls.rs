//! Controls that overlap, are too small, have no name or are out of the keyboard's reach.

use tilepane::BehaviorFlags;
use tilepane::prelude::*;
use tilepane::testing::FindingKind::{Overlap, SmallTarget, Unnamed, Unreachable};

use super::{assert_finds, page};

type View = fn(&mut Ui);

#[track_caller]
fn assert_sound(views: &[View]) {
    for (case, &view) in views.iter().enumerate() {
        assert_eq!(page(view).audit(), [], "case {case}");
    }
}

fn dot(name: &str, side: i32, ui: &mut Ui) {
    column()
        .key(name)
        .role(Role::Button)
        .name(name)
        .size(side, side)
        .clickable()
        .focusable()
        .show(ui, |_| ());
}

#[test]
fn a_control_lies_on_another() {
    let pulled = page(|ui| {
        row().show(ui, |ui| {
            button("Cancel").show(ui);
            button("Save").margin_start(-10).show(ui)
        });
    });
    assert!(
        assert_finds(pulled, Overlap, "Save", "overlaps Button “Cancel”").message.ends_with("by 10 × 32 px")
    );
    let stacked = page(|ui| {
        button("Play").absolute().left(10).top(10).size(80, 32).show(ui);
        button("Pause").absolute().left(10).top(10).size(80, 32).show(ui);
    });
    assert_finds(stacked, Overlap, "Pause", "80 × 32 px");
    let far_down = page(|ui| {
        scroll().height(100).show(ui, |ui| {
            text_input(&mut String::new()).name("Name").margin_top(4000).shrink(0).show(ui);
            slider(&mut 3, 0..=9).name("Age").translate(0, -8).shrink(0).show(ui)
        });
    });
    assert_finds(far_down, Overlap, "Age", "TextInput “Name”");
    let inputs = page(|ui| {
        text_input(&mut String::new()).name("Street").absolute().size(200, 32).show(ui);
        text_input(&mut String::new()).name("Number").absolute().size(60, 32).show(ui);
    });
    assert_finds(inputs, Overlap, "Number", "TextInput “Street”");
}

#[test]
fn text_runs_out_of_its_box_and_onto_other_text() {
    let down = page(|ui| {
        label("One\nTwo").height(8).show(ui);
        label("Next").show(ui);
    });
    assert_finds(down, Overlap, "One\nTwo", "runs out of its box and onto Label “Next”");
    let across = page(|ui| {
        row().show(ui, |ui| {
            label("Departures").width(30).text_wrap(false).show(ui);
            label("Next").show(ui)
        });
    });
    assert_finds(across, Overlap, "Departures", "onto Label “Next”");
    assert_sound(&[
        |ui| _ = label("One\nTwo").height(8).show(ui),
        |ui| {
            label("Shadow").absolute().left(11).top(11).show(ui);
            label("Shadow").absolute().left(10).top(10).show(ui);
        },
    ]);
}

#[test]
fn controls_may_nest_and_float_over_what_scrolls() {
    assert_sound(&[
        |ui| {
            _ = column()
                .name("Card")
                .clickable()
                .focusable()
                .padding(8)
                .show(ui, |ui| button("Open").show(ui))
        },
        |ui| {
            row().relative().show(ui, |ui| {
                text_input(&mut String::new()).name("Search").width(200).show(ui);
                button("")
                    .icon(Icon::X)
                    .name("Clear")
                    .absolute()
                    .right(2)
                    .top(2)
                    .size(28, 28)
                    .padding(0)
                    .show(ui)
            });
        },
        |ui| {
            scroll()
                .height(100)
                .show(ui, |ui| (0..9).for_each(|index| _ = button(index).key(index).shrink(0).show(ui)));
            button("Below").show(ui);
            button("Add").absolute().left(30).top(60).show(ui);
        },
    ]);
}

#[test]
fn a_small_control_needs_room_around_it() {
    let beside = |gap| {
        page(move |ui| {
            row().gap(gap).align_items(Align::Center).show(ui, |ui| {
                dot("Remove", 12, ui);
                button("Open").show(ui)
            });
        })
    };
    assert_finds(
        beside(2),
        SmallTarget,
        "Remove",
        "is 12 × 12 px. It needs 24 × 24, or to be 4 px further from Button “Open”",
    );
    assert_eq!(beside(6).audit(), []);

    let pair = |side, gap, flags| {
        let mut app = page(move |ui| {
            _ = row()
                .gap(gap)
                .behavior(flags)
                .show(ui, |ui| ["a", "b"].into_iter().for_each(|it| dot(it, side, ui)))
        });
        app.audit().into_iter().map(|finding| (finding.kind, finding.name)).collect::<Vec<_>>()
    };
    let none = BehaviorFlags::empty();
    assert_eq!(pair(20, 3, none), [(SmallTarget, "a".into()), (SmallTarget, "b".into())]);
    assert_eq!([pair(20, 4, none), pair(24, 0, none), pair(10, 0, BehaviorFlags::DENSE)], [[], [], []]);

    let flat = page(|ui| {
        column().show(ui, |ui| {
            button("Thin").padding_y(0).font_size(11).show(ui);
            button("Usual").show(ui)
        });
    });
    assert_finds(flat, SmallTarget, "Thin", "× 17 px");
}

#[test]
fn links_in_a_sentence_may_be_small() {
    assert_sound(&[|ui| {
        rich_text().show(ui, |text| {
            text.link("One");
            text.add(",\n");
            text.link("two");
        });
    }]);
}

#[test]
fn a_control_or_a_picture_has_no_name() {
    assert_finds(page(|ui| _ = button("").icon(Icon::Trash2).show(ui)), Unnamed, "", "Button has no name");
    assert_finds(
        page(|ui| _ = text_input(&mut String::new()).show(ui)),
        Unnamed,
        "",
        "TextInput has no name",
    );
    assert_finds(
        page(|ui| _ = image(&Image::from_rgba(1, 1, vec![0; 4]).unwrap()).show(ui)),
        Unnamed,
        "",
        "Image has no name",
    );
}

#[test]
fn the_keyboard_cannot_get_to_a_control() {
    let faults: [(View, &str); 10] = [
        (
            |ui| _ = pan_zoom().name("Board").size(200, 99).show(ui, |ui| label("Go").clickable().show(ui)),
            "`.focusable()`",
        ),
        (
            |ui| {
                row().role(Role::TabList).show(ui, |ui| {
                    label("Stay").role(Role::Tab).padding(8).clickable().focusable().show(ui);
                    label("Go").role(Role::Tab).padding(8).clickable().show(ui)
                });
            },
            "`.focusable()`",
        ),
        (
            |ui| {
                ui.shortcut(Key::F(5));
                row().show(ui, |ui| (button("Stay").show(ui), button("Go").tab_index(-1).show(ui)).0);
            },
            "passed over by Tab",
        ),
        (|ui| _ = label("Go").clickable().show(ui), "`.focusable()`"),
        (|ui| _ = row().clickable().padding(8).show(ui, |ui| label("Go").show(ui)), "`.focusable()`"),
        (|ui| _ = (button("Stay").show(ui), button("Go").tab_index(-1).show(ui)), "passed over by Tab"),
        (|ui| _ = column().skips_tab(true).show(ui, |ui| button("Go").show(ui)), "passed over by Tab"),
        (
            |ui| {
                _ = scroll()
                    .height(99)
                    .show(ui, |ui| (button("Stay").show(ui), button("Go").tab_index(-1).show(ui)).0)
            },
            "Tab",
        ),
        (
            |ui| _ = dialog("Sure?").width(200).show(ui, |ui| label("Go").clickable().show(ui)),
            "`.focusable()`",
        ),
        (
            |ui| {
                let mut chosen = None;
                list(1).name("Files").size(200, 99).selection(&mut chosen).show(ui, |ui, _| {
                    label("a.txt").show(ui);
                    label("Go").clickable().show(ui)
                });
            },
            "`.focusable()`",
        ),
    ];
    for (view, words) in faults {
        assert_finds(page(view), Unreachable, "Go", words);
    }
}

#[test]
fn arrows_mnemonics_and_shortcuts_get_to_a_control() {
    assert_sound(&[
        |ui| _ = label("Go").clickable().mnemonic('g').show(ui),
        |ui| _ = row().name("Go").size(30, 30).clickable().show(ui, |ui| _ = ui.shortcut(Key::F(5))),
        |ui| _ = label("Go").clickable().behavior(BehaviorFlags::KEYBOARD_EQUIVALENT).show(ui),
        |ui| _ = label("Go").clickable().disabled(true).show(ui),
        |ui| {
            row().gap(8).show(ui, |ui| {
                ui.key_pressed(Key::Right);
                (0..3).for_each(|index| _ = button(index).key(index).tab_index(-index).show(ui));
            });
        },
        |ui| {
            row().name("Rating").gap(30).focusable().show(ui, |ui| {
                ui.key_pressed(Key::Right);
                (0..3).for_each(|index| _ = label(index).key(index).clickable().show(ui));
            });
        },
    ]);
}
