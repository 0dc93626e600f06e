//! One UI inside another.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Embedded, nested};

use crate::support::{BACKENDS, ShowEmpty, assert_calm, block, largest_difference, pixel, window};

#[derive(Default)]
struct Inner {
    clicks: i32,
    text: String,
    runs: i32,
    waker: Option<Waker>,
}

/// A button, a field and a scroller, each 40 high.
fn inner_view(inner: &mut Inner, ui: &mut Ui) {
    (inner.runs, inner.waker) = (inner.runs + 1, Some(ui.waker()));
    inner.clicks += i32::from(button("Add").size(200, 40).tooltip("One more").show(ui).clicked());
    text_input(&mut inner.text).name("Text").size(200, 40).show(ui);
    scroll().size(200, 40).skips_tab(true).show(ui, |ui| {
        block("Red", 200, 40, Color::RED).empty(ui);
        block("Blue", 200, 40, Color::BLUE).empty(ui)
    });
}

/// The inner UI is at (0, 40), between two buttons.
fn outer() -> Harness<'static, Embedded<Inner>> {
    window(Embedded::new(Inner::default(), inner_view).theme(Theme::dark()).opaque(), |inner, ui| {
        button("Before").height(40).show(ui);
        nested(inner).name("Inner").size(200, 160).show(ui);
        button("After").show(ui);
    })
}

#[test]
fn it_shows_the_pixels_that_it_would_in_a_window_of_its_own() {
    for (backend, scale) in BACKENDS.into_iter().flat_map(|backend| [(backend, 1.0), (backend, 1.25)]) {
        let alone = Harness::new(Inner::default(), inner_view).size(200, 160).scale(scale);
        let alone = alone.theme(Theme::dark()).backend(Backend::Cpu).image();
        let mut app = outer().scale(scale).backend(backend);
        let part =
            image::imageops::crop_imm(&app.image(), 0, (40.0 * scale) as u32, alone.width(), alone.height())
                .to_image();
        assert!(largest_difference(&part, &alone) <= 1);
        assert!(app.is_asleep());
        assert_calm(&mut app);
    }
}

#[test]
fn the_pointer_the_wheel_text_and_the_clipboard_pass_through() {
    let mut app = outer();
    app.click_at(100, 60);
    assert_eq!(app.state().state().clicks, 1);
    app.click_at(100, 100);
    assert_eq!(app.cursor(), Cursor::Text);
    app.type_text("ab");
    app.compose("k");
    app.commit("か");
    app.set_clipboard("!");
    app.press(Mods::COMMAND + Key::Char('v'));
    assert_eq!(app.state().state().text, "abか!");
    app.press(Mods::COMMAND + Key::Char('a'));
    app.press(Mods::COMMAND + Key::Char('c'));
    assert_eq!(app.clipboard().as_deref(), Some("abか!"));

    app.move_pointer(100, 140);
    assert_eq!(pixel(&mut app, 100, 140), Color::RED);
    app.scroll_by(0, 40);
    assert_eq!(pixel(&mut app, 100, 140), Color::BLUE);
    assert_calm(&mut app);
}

#[test]
fn tab_goes_through_it_in_both_directions() {
    let mut app = outer();
    let place = |app: &mut Harness<Embedded<Inner>>| match ["Before", "After"]
        .into_iter()
        .find(|name| app.get(*name).is_focused())
    {
        Some(name) => (!app.state().wants_keyboard()).then_some(name),
        None if app.state().input_method_area().is_some() => Some("Text"),
        None => app.state().wants_keyboard().then_some("Add"),
    };
    for expected in ["Before", "Add", "Text", "After"] {
        app.press(Key::Tab);
        assert_eq!(place(&mut app), Some(expected));
    }
    for expected in ["Text", "Add", "Before"] {
        app.press(Mods::SHIFT + Key::Tab);
        assert_eq!(place(&mut app), Some(expected));
    }
    assert_calm(&mut app);
}

#[test]
fn its_timers_and_wakes_reach_the_outer_window() {
    let mut app = outer();
    app.move_pointer(100, 60);
    app.advance(ms(400));
    let before = app.image();
    app.advance(ms(600));
    assert!(app.image() != before, "the tooltip has come");
    assert!(app.is_asleep());

    let runs = app.state().state().runs;
    app.state().state().waker.as_ref().unwrap().wake();
    app.advance(ms(20));
    assert!(app.state().state().runs > runs);
    assert_calm(&mut app);
}

#[test]
fn one_place_can_show_one_ui_after_another_and_each_keeps_its_menus() {
    let guest = |color| {
        Embedded::new(0, move |asked, ui| {
            let fill = block("Fill", 100, 100, color).empty(ui);
            *asked += i32::from(ui.context_menu_request(&fill).is_some());
        })
    };
    let mut app = window((0, [guest(Color::RED), guest(Color::BLUE)]), |(shown, guests), ui| {
        nested(&mut guests[*shown]).name("Inner").size(150, 100).show(ui);
    });
    for (shown, color) in [(0, Color::RED), (1, Color::BLUE), (0, Color::RED)] {
        app.state_mut().0 = shown;
        assert_eq!([pixel(&mut app, 50, 50), pixel(&mut app, 120, 50)], [color, Color::WHITE]);
    }
    app.get("Inner").right_click();
    assert_eq!(app.state().1.each_ref().map(|guest| *guest.state()), [1, 0]);
    assert_calm(&mut app);
}
