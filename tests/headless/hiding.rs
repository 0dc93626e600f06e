//! `.hidden(..)`: alive, but out of everything else.

use tilepane::prelude::*;

use crate::support::{ShowEmpty, assert_fresh, block, bounds, inked, largest_difference, window};

#[test]
fn a_hidden_box_takes_no_room_paint_pointer_or_keys() {
    let mut app = window((false, 0), |(hidden, uses), ui| {
        column().hidden(*hidden).show(ui, |ui| {
            let anchor = button("Inside").height(40).show(ui);
            *uses += u32::from(anchor.clicked() || ui.shortcut(Key::F(2)));
            popup(&anchor).show(ui, |ui| label("Floating").show(ui));
            block("Far", 9, 9, Color::RED).fixed().right(0).bottom(0).empty(ui);
        });
        block("After", 20, 20, Color::WHITE).empty(ui);
    });
    app.get("Inside").click();
    let shown = app.image();

    app.state_mut().0 = true;
    assert_eq!(bounds(&mut app, "After"), [0.0, 0.0, 20.0, 20.0]);
    assert!(app.find("Inside").is_none() && app.find("Floating").is_none());
    assert_eq!(inked(&app.image()).count(), 0);
    app.click_at(200, 20);
    [Key::Tab, Key::Enter, Key::F(2)].into_iter().for_each(|key| app.press(key));
    assert_eq!(app.state().1, 1);
    assert_fresh(&mut app);

    app.state_mut().0 = false;
    app.get("Inside").click();
    assert!(app.image() == shown);
}

#[test]
fn a_hidden_box_keeps_its_scroll_offset_and_costs_no_layout_or_frames() {
    let mut app = window((false, 0), |(hidden, count), ui| {
        scroll().name("List").height(100).hidden(*hidden).show(ui, |ui| {
            (0..9).for_each(|row| _ = label(format_args!("Row {row}")).show(ui));
            label(*count).keyframe(1, |s| s.opacity(0)).looping(ms(500)).show(ui);
            (9..30).for_each(|row| _ = label(format_args!("Row {row}")).show(ui));
        });
    });
    app.get("List").hover();
    app.scroll_by(0, 120);
    let before = bounds(&mut app, "Row 8");

    app.state_mut().0 = true;
    assert_fresh(&mut app);
    app.state_mut().1 = 7;
    app.advance(ms(16));
    assert_eq!((app.stats().nodes_laid_out, app.stats().nodes_painted), (0, 0));
    assert!(app.is_asleep());

    app.state_mut().0 = false;
    assert_eq!(bounds(&mut app, "Row 8"), before);
    assert!(app.find("7").is_some() && !app.is_asleep());
    assert_fresh(&mut app);
}

#[test]
fn a_hidden_trap_gives_the_focus_back_and_takes_it_again() {
    let mut app = window(false, |open, ui| {
        *open |= button("Open").show(ui).clicked();
        column().name("Trap").traps_focus().hidden(!*open).show(ui, |ui| {
            *open &= !button("Close").show(ui).clicked();
        });
    });
    for _ in 0..2 {
        app.get("Open").click();
        assert!(app.get("Close").is_focused());
        app.press(Key::Enter);
        assert!(app.get("Open").is_focused());
    }
}

#[test]
fn any_series_of_hiding_and_showing_draws_what_leaving_out_would() {
    fn nest(ui: &mut Ui, index: usize, hidden: u16, leaves_out: bool) {
        let is_hidden = u32::from(hidden) >> index & 1 == 1;
        if index > 15 || (is_hidden && leaves_out) {
            return;
        }
        let element = row().key(index).hidden(is_hidden).padding(4).border(1, Color::BLUE);
        let element = match index % 5 {
            0 => element.absolute().right(index).bottom(index),
            1 => element.relative().overflow_scroll(),
            2 => element.opacity(0.5).background(Color::YELLOW),
            3 => element.rotate(4),
            _ => element.blend(Blend::Multiply),
        };
        element.show(ui, |ui| {
            label(index).show(ui);
            ui.scope(|ui| [0, 1].into_iter().for_each(|side| nest(ui, 2 * index + side, hidden, leaves_out)));
        });
    }
    let open = |leaves_out| window(0, move |hidden, ui| nest(ui, 1, *hidden, leaves_out));
    let (mut app, mut rng) = (open(false), fastrand::Rng::with_seed(1));
    for _ in 0..60 {
        let (hidden, mut other) = (rng.u16(..) & rng.u16(..), open(true));
        (*app.state_mut(), *other.state_mut()) = (hidden, hidden);
        assert_fresh(&mut app);
        assert_eq!(largest_difference(&app.image(), &other.image()), 0, "{hidden:016b}");
    }
}
