//! Choosing colours by pointer, by keyboard and by typing.

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::{Action, Request};

use crate::support::assert_fresh;

const SQUARE: &str = "Saturation and brightness";

fn panel(color: Color, has_alpha: bool) -> Harness<'static, Color> {
    Harness::new(color, move |color, ui| {
        color_panel(color).when(has_alpha, |panel| panel.alpha()).margin(20).show(ui);
    })
}

fn enter<S>(app: &mut Harness<S>, text: &str) {
    app.get("Hex").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.commit(text);
    app.press(Key::Enter);
}

#[test]
fn the_field_reads_hex_and_css() {
    let mut app = panel(Color::RED, true);
    for (text, meant, written) in [
        ("#abc", Color::hex(0xaabbcc), "#AABBCC"),
        (" #AABBCC80 ", Color::rgba(0xaa, 0xbb, 0xcc, 0x80), "#AABBCC80"),
        ("abc", Color::hex(0xaabbcc), "#AABBCC"),
        ("rgb(1, 2, 3)", Color::rgb(1, 2, 3), "#010203"),
        ("hsl(120 100% 50%)", Color::GREEN, "#00FF00"),
        ("Teal", Color::hex(0x008080), "#008080"),
    ] {
        enter(&mut app, text);
        assert_eq!((*app.state(), app.get("Hex").value().as_str()), (meant, written), "{text}");
    }
    enter(&mut app, "#12345");
    assert_eq!((*app.state(), app.get("Hex").value().as_str()), (Color::hex(0x008080), "#12345"));
    assert!(app.get("Hex").description().starts_with("Enter a colour"));
    assert_fresh(&mut app);
}

#[test]
fn without_a_slider_for_it_the_alpha_stays() {
    let mut app = panel(Color::rgba(255, 0, 0, 77), false);
    enter(&mut app, "#0000ff80");
    app.get("This colour's opacity cannot be changed");
    enter(&mut app, "blue");
    assert_eq!(*app.state(), Color::rgba(0, 0, 255, 77));
    app.get("#FFFFFF").click();
    app.get(SQUARE).click();
    assert_eq!(app.state().a, 77);
}

#[test]
fn the_hue_survives_black_and_grey() {
    let mut app = panel(Color::BLUE, false);
    app.get(SQUARE).drag_by(-200, 200);
    assert_eq!(*app.state(), Color::BLACK);
    enter(&mut app, "#888");
    *app.state_mut() = Color::WHITE;
    assert_eq!(app.get("Hue").value(), "240°");
    app.get(SQUARE).drag_by(300, -85);
    assert_eq!(*app.state(), Color::BLUE);
    assert_fresh(&mut app);
}

#[test]
fn any_colour_is_left_alone_and_only_the_slider_that_moves_changes_it() {
    let mut app = panel(Color::BLACK, true);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let color = Color::hex(random.u32(..1 << 24));
        *app.state_mut() = color;
        assert_eq!(*app.state(), color);
        app.get("Opacity").assist(Action::Request(Request::SetNumber(50.0)));
        assert_eq!(*app.state(), color.with_alpha(0.5));
    }
    app.get("Hue").assist(Action::Request(Request::SetNumber(f64::NAN)));
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn the_well_and_its_panel_work_by_keyboard() {
    let mut app = Harness::new((Color::RED, 0), |(color, changes), ui| {
        *changes +=
            i32::from(color_picker(color).name("Ink").alpha().align_self(Align::Start).show(ui).changed());
    });
    let keys = |app: &mut Harness<(Color, i32)>, keys: &[Key]| {
        keys.iter().for_each(|key| app.press(*key));
        *app.state()
    };
    assert_eq!(keys(&mut app, &[Key::Tab, Key::Enter]), (Color::RED, 0));
    assert!(app.get(SQUARE).is_focused() && app.get("Ink").is_expanded());
    app.assert_all_named();
    assert_eq!(keys(&mut app, &[Key::PageDown, Key::PageDown]), (Color::rgb(204, 0, 0), 2));
    assert_eq!(keys(&mut app, &[Key::Tab, Key::PageUp]), (Color::rgb(204, 122, 0), 3));
    assert_eq!(keys(&mut app, &[Key::Tab, Key::Home]), (Color::rgba(204, 122, 0, 0), 4));
    assert_eq!(keys(&mut app, &[Key::Tab, Key::Tab, Key::Left, Key::Left]), (Color::WHITE, 6));
    assert_eq!(app.get(named("#FFFFFF").role(Role::Radio)).value(), "true");
    keys(&mut app, &[Key::Tab]);
    assert!(app.get(SQUARE).is_focused());
    assert_fresh(&mut app);

    keys(&mut app, &[Key::Escape]);
    assert!(app.get("Ink").is_focused() && app.get("Ink").value() == "#FFFFFF");
    keys(&mut app, &[Key::Enter]);
    assert_eq!(app.get("Hue").value(), "36°");
    app.get("Hue").hover();
    assert_eq!((app.stats().view_runs, app.stats().nodes_laid_out), (0, 0));
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn a_colour_that_is_typed_counts_when_a_click_closes_the_panel() {
    let mut app = Harness::new(Color::RED, |color, ui| _ = color_picker(color).width(120).show(ui));
    for (text, meant, [x, y]) in [("blue", Color::BLUE, [700, 500]), ("lime", Color::GREEN, [20, 16])] {
        app.get("Colour").click();
        app.get("Hex").click();
        app.press(Mods::COMMAND + Key::Char('a'));
        app.type_text(text);
        app.click_at(x, y);
        assert!(*app.state() == meant && app.find("Hex").is_none(), "{text}");
    }
}

#[test]
fn snapshots() {
    let mut app =
        Harness::new([Color::rgba(59, 118, 240, 160), Color::hex(0x30a46c)], |[open, disabled], ui| {
            row().name("Sheet").size(290, 380).padding(12).gap(12).align_items(Align::Start).show(ui, |ui| {
                color_picker(open).alpha().show(ui);
                color_picker(disabled).disabled(true).show(ui)
            });
        });
    app.press(Key::Tab);
    app.press(Key::Enter);
    app.advance(ms(500));
    app.get("Sheet").snapshot(Snapshot::matrix("widgets/color_picker"));
}
