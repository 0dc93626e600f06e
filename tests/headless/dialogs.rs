//! Dialogs and popovers.

mod bare;

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::menus::walk;
use crate::support::{assert_calm, assert_fresh, pixel, window};

#[derive(Default)]
struct Asking {
    open: [bool; 2],
    size: u32,
    lines: usize,
    clicks: u32,
}

fn asking() -> Harness<'static, Asking> {
    window(Asking::default(), |state, ui| {
        state.clicks += u32::from(button("Behind").width(80).show(ui).clicked() || ui.shortcut(Key::F(2)));
        scroll().height(60).clip().opacity(0.5).show(ui, |ui| {
            memo((state.open, state.lines)).show(ui, |ui| {
                state.open[0] |= button("Ask").width(80).margin_bottom(500).show(ui).clicked();
                if state.open[0] {
                    let outer = dialog("Outer").width(300).show(ui, |ui| {
                        (0..state.lines).for_each(|line| _ = label(line).show(ui));
                        select(&mut state.size, [(0, "Small"), (1, "Large")]).name("Size").show(ui);
                        state.open[1] |= button("More").show(ui).clicked();
                    });
                    state.open[0] = !outer.dismissed();
                }
            })
        });
        if state.open[1] {
            state.open[1] = dialog("Inner").width(200).show_with(ui, |ui| !ui.response().dismissed());
        }
    })
}

#[test]
fn a_dialog_is_centred_and_blocks_what_is_behind_it() {
    let mut app = asking();
    app.get("Ask").click();
    assert!(app.get("Outer").rect().center().distance(vec2(200.0, 150.0)) < 1.0);
    assert_eq!(app.get("Outer").role(), Role::Dialog);
    assert!(pixel(&mut app, 395, 5) != Color::WHITE);
    let top = app.get("Ask").rect().min.y;
    app.click_at(10, 10);
    app.move_pointer(10, 50);
    app.scroll_by(0, 30);
    app.press(Key::F(2));
    assert_eq!((app.state().clicks, app.state().open[0], app.get("Ask").rect().min.y), (0, true, top));
    walk(&mut app, &[(Key::Tab, "More"), (Key::Tab, "Close"), (Key::Tab, "Size")]);
    app.assert_all_named();
    assert_fresh(&mut app);
    app.get("Close").click();
    assert!(!app.state().open[0] && app.get("Ask").is_focused() && app.is_asleep());
    assert_fresh(&mut app);
}

#[test]
fn dialogs_nest_and_each_escape_closes_one_level() {
    let mut app = asking();
    app.get("Ask").click();
    app.get("More").click();
    app.click_at(200, 150);
    assert_eq!(app.state().open, [true, true]);
    app.get(named("Close").within("Inner")).click();
    assert!(app.get("More").is_focused());
    app.press(Key::Enter);
    walk(&mut app, &[(Key::Escape, "More")]);
    app.get("Size").click();
    walk(&mut app, &[(Key::Escape, "Size"), (Key::Escape, "Ask")]);
    assert!(app.state().open == [false; 2] && app.warnings().is_empty());
}

#[test]
fn a_tall_dialog_scrolls_from_its_top_and_fits_any_window() {
    let mut app = asking();
    app.state_mut().lines = 40;
    app.get("Ask").click();
    assert_eq!(app.get("Outer").rect().height(), 276.0);
    app.get("0").hover();
    app.scroll_by(0, 5000);
    app.get("More").hover();
    app.resize(120, 110);
    let dialog = app.get("Outer").rect();
    assert!(dialog.min.min_element() >= 0.0 && dialog.max.cmple(vec2(120.0, 110.0)).all(), "{dialog:?}");
    assert_fresh(&mut app);
    app.resize(0, 0);
    app.press(Key::Escape);
    assert!(!app.state().open[0] && app.warnings().is_empty());
}

fn options() -> Harness<'static, bool> {
    window(false, |bold, ui| {
        column().width(100).show(ui, |ui| {
            // Escape closes the popover before this hears of it.
            *bold ^= ui.key_pressed(Key::Escape);
            let opener = button("Options").show(ui);
            popover(&opener).show(ui, |ui| {
                checkbox(bold, "Bold").show(ui);
                let more = button("More").show(ui);
                popover(&more).side(Side::Right).show(ui, |ui| label("Only text").show(ui));
                if button("Done").show(ui).clicked() {
                    ui.dismiss();
                }
            });
            button("Next").margin_top(200).show(ui)
        });
    })
}

#[test]
fn a_popover_takes_the_focus_and_closes_when_that_moves_on() {
    use Key::*;
    let mut app = options();
    walk(&mut app, &[(Tab, "Options"), (Enter, "Bold"), (Tab, "More")]);
    app.press(Enter);
    assert!(app.get(role(Role::Popup).nth(1)).is_focused() && app.get("Options").is_expanded());
    walk(&mut app, &[(Escape, "More"), (Escape, "Options")]);
    walk(&mut app, &[(Enter, "Bold"), (Tab, "More"), (Tab, "Done"), (Enter, "Options")]);
    walk(&mut app, &[(Enter, "Bold"), (Tab, "More"), (Tab, "Done"), (Tab, "Next")]);
    assert!(app.find("Bold").is_none() && !app.state() && app.warnings().is_empty());
}

#[test]
fn a_popover_is_toggled_by_its_opener_and_by_the_program() {
    let mut app = window(true, |is_open, ui| {
        let opener = button("Help").width(80).show(ui);
        popover(&opener).open(is_open).show(ui, |ui| label("Text").height(900).show(ui));
    });
    let panel = app.get(role(Role::Popup)).rect();
    assert_eq!((panel.min.y, panel.max.y), (38.0, 296.0), "it shrinks rather than cover its opener");
    app.get("Help").click();
    assert!(!app.state());
    app.get("Help").click();
    app.get("Text").click();
    assert!(app.state());
    app.click_at(390, 290);
    assert!(!app.state());
}

#[test]
fn a_dialog_may_be_declared_in_the_menu_that_opens_it() {
    let mut app = window((false, 0), |(is_open, size), ui| {
        menu_bar().show(ui, |ui| {
            menu("Help").show(ui, |ui| {
                *is_open |= menu_item("About").show(ui).clicked();
                if *is_open {
                    let about = dialog("Version").show(ui, |ui| {
                        field("Size").show(ui, |ui| select(size, [(0, "Small"), (1, "Large")]).show(ui));
                        menu("Extras").show(ui, |ui| menu_item("Credits").show(ui))
                    });
                    *is_open = !about.dismissed();
                }
            })
        });
        button("Other").show(ui);
    });
    app.get("Other").click();
    app.get("Help").click();
    app.get("About").click();
    assert!(app.get(named("Size").role(Role::Select)).is_focused());
    walk(&mut app, &[(Key::Tab, "Extras"), (Key::Enter, "Credits"), (Key::Escape, "Extras")]);
    assert_fresh(&mut app);
    walk(&mut app, &[(Key::Escape, "Other")]);
    assert!(!app.state().0 && app.warnings().is_empty());
}

#[test]
fn a_dialog_works_while_the_form_that_declares_it_is_disabled() {
    let mut app = window(false, |is_open, ui| {
        column().disabled(*is_open).show(ui, |ui| {
            *is_open |= button("Ask").show(ui).clicked();
            if *is_open {
                let question =
                    dialog("Sure?").show(ui, |ui| menu("More").show(ui, |ui| menu_item("Why").show(ui)));
                *is_open = !question.dismissed();
            }
        });
    });
    walk(&mut app, &[(Key::Tab, "Ask"), (Key::Enter, "More"), (Key::Enter, "Why"), (Key::Escape, "More")]);
    assert!(app.get("Ask").is_disabled());
    assert_fresh(&mut app);
    walk(&mut app, &[(Key::Escape, "Ask")]);
}

#[test]
fn dropdowns_and_pickers_in_a_popover_in_a_dialog_close_one_by_one() {
    let mut app = Harness::new((true, 0, None::<Date>, Color::RED), |(is_open, size, day, ink), ui| {
        if *is_open {
            let sheet = dialog("Sheet").show(ui, |ui| {
                let opener = button("Options").show(ui);
                popover(&opener).show(ui, |ui| {
                    let sizes = [(0, "Small"), (1, "Large")];
                    select(size, sizes).name("Select").show(ui);
                    combo_box(size, sizes).name("Combo").show(ui);
                    date_picker(day).show(ui);
                    color_picker(ink).name("Ink").show(ui)
                })
            });
            *is_open = !sheet.dismissed();
        }
    });
    app.get("Options").click();
    for (name, inside) in
        [("Select", "Large"), ("Combo", "Small"), ("Choose a date", "Today"), ("Ink", "#FFFFFF")]
    {
        app.get(name).click();
        walk(&mut app, &[(Key::Escape, name)]);
        assert!(!app.get(name).is_expanded(), "{name}");
        app.get(name).click();
        app.get(inside).click();
        assert_fresh(&mut app);
    }
    walk(&mut app, &[(Key::Escape, "Ink"), (Key::Escape, "Options")]);
    app.press(Key::Escape);
    assert_eq!(*app.state(), (false, 0, Some(Date::constant(2026, 1, 15)), Color::WHITE));
    assert!(app.is_asleep() && app.warnings().is_empty());
}

/// Each is far longer than the window.
const GROWING: [fn(&mut Ui) -> Response; 10] = [
    |ui| splitter().grow(1).show(ui, |ui, _| long_scroller(ui)),
    |ui| tab_panel(true).show(ui, long_scroller),
    |ui| collapsible("Lines").initially_open().show(ui, long_scroller),
    |ui| table(300, ["Number"]).name("Long").grow(1).show(ui, |ui, row| row.text(ui, row.index())),
    |ui| list(300).name("Long").grow(1).show(ui, |ui, index| label(index).show(ui)),
    |ui| text_area(&mut "line\n".repeat(300)).name("Long").grow(1).show(ui),
    |ui| {
        let mut state = ui.state::<TreeState<u32>>();
        let leaves = tree(&mut state, |_, _| Some((0..300).map(|n| TreeNode::leaf(n, n)).collect()));
        leaves.name("Long").grow(1).show(ui)
    },
    long_scroller,
    |ui| field("Lines").show(ui, long_scroller),
    |ui| row().grow(1).show(ui, |ui| column().grow(1).show(ui, long_scroller)),
];

fn long_scroller(ui: &mut Ui) -> Response {
    scroll().name("Long").grow(1).show(ui, |ui| (0..40).for_each(|line| _ = label(line).show(ui)))
}

#[test]
fn a_scroller_that_grows_in_a_dialog_a_popover_or_a_page_leaves_the_button_in_view() {
    type Host = fn(&mut Ui, &mut dyn FnMut(&mut Ui));
    let hosts: [Host; 3] = [
        |ui, content| _ = dialog("Choose a customer").show(ui, content),
        |ui, content| {
            let opener = button("Open").show(ui);
            popover(&opener).open(&mut true).show(ui, content);
        },
        |ui, content| _ = scroll().grow(1).show(ui, content),
    ];
    for (host_index, host) in hosts.into_iter().enumerate() {
        for (index, growing) in GROWING.into_iter().enumerate() {
            let mut long = Response::default();
            let mut app = window(0.0, |height, ui| {
                host(ui, &mut |ui| {
                    long = growing(ui);
                    *height = ui.size_of(&long).unwrap_or_default().y;
                    button("OK").show(ui);
                })
            });
            for height in [480, 280, 600] {
                app.resize(640, height);
                let (ok, height) = (app.get("OK").rect(), height as f32);
                assert!(ok.max.y <= height, "{index} in {host_index}: OK is at {ok:?}");
                assert!(
                    *app.state() >= height - 170.0,
                    "{index} in {host_index}: {} of {height}",
                    app.state()
                );
            }
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_growing_table_keeps_its_height_in_a_dialog_that_has_to_scroll_anyway() {
    let mut app = window(0, |lines, ui| {
        dialog("Terms").show(ui, |ui| {
            (0..*lines).for_each(|line| _ = label(line).show(ui));
            table(3, ["Number"]).name("Short").grow(1).show(ui, |ui, row| row.text(ui, row.index()));
        });
    });
    for (lines, height) in [(0, 130.0), (30, 130.0), (0, 130.0)] {
        *app.state_mut() = lines;
        assert_eq!(app.get("Short").rect().height(), height, "after {lines} lines");
    }
    assert_calm(&mut app);
}

#[test]
fn closing_one_does_not_run_the_memo_that_is_declared_before_it() {
    let mut app = window((true, 0), |(is_open, runs), ui| {
        memo(()).show(ui, |ui| {
            *runs += 1;
            button("Behind").show(ui);
        });
        if *is_open {
            dialog("Sure?").show(ui, |ui| button("Yes").show(ui));
        }
    });
    let runs = app.state().1;
    app.state_mut().0 = false;
    assert_eq!(app.state().1, runs);
}
