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

#[test]
fn colours_are_read_as_they_are_copied() {
    let (mut app, blue) = (panel(Color::RED, true), Color::hex(0x3b76f0));
    let blues = [
        "#3b76f0;",
        "0x3b76f0",
        "59, 118, 240",
        "59 118 240",
        "RGB: 59, 118, 240",
        "(59,118,240)",
        "[59, 118, 240, 255]",
        "\"#3B76F0\",",
        "--accent: #3b76f0;",
        "color: rgb(59 118 240) !important;",
        "RGB (59, 118, 240)",
        "RGB 59, 118, 240",
        "R: 59 G: 118 B: 240",
        "HEX #3B76F0",
        "fill=\"#3b76f0\"",
        "background: var(--blue, #3B76F0);",
        "$blue: #3b76f0 !default; /* links */",
        "rgb(\n  59,\n  118,\n  240\n)",
        "＃３Ｂ７６Ｆ０",
        "\u{feff}3b76f0\r\n",
    ];
    let others = [
        ("grey", Color::GRAY),
        ("gray", Color::GRAY),
        ("DarkSlateGrey", Color::hex(0x2f4f4f)),
        ("light grey", Color::hex(0xd3d3d3)),
        ("59, 118, 240, 0.5", blue.with_alpha(0.5)),
        ("59, 118, 240, 128", blue.with_alpha(0.5)),
        ("3B76F0 50%", blue.with_alpha(0.5)),
        ("59 118 240 / 50%", blue.with_alpha(0.5)),
        ("hsl(210°, 50%, 40%)", Color::hex(0x336699)),
        ("light-blue", Color::hex(0xadd8e6)),
        ("0, 0, 0", Color::BLACK),
    ];
    for (text, meant) in blues.map(|text| (text, blue)).into_iter().chain(others) {
        *app.state_mut() = Color::RED;
        enter(&mut app, text);
        assert_eq!((*app.state(), app.get("Hex").value()), (meant, meant.to_string()), "{text}");
    }
}

#[test]
fn text_that_could_be_two_colours_is_refused_with_the_reason() {
    let mut app = panel(Color::RED, true);
    for (text, why) in [
        ("#fff #000", "Enter only one colour"),
        ("orange red", "Enter only one colour"),
        ("rgb(1, 2, 3), rgb(4, 5, 6)", "Enter only one colour"),
        ("59\t118\t240", "Enter only one colour"),
        ("0xff3b76f0", "The opacity could be first or last"),
        ("0.2, 0.4, 0.9", "These could be out of 1 or of 255"),
        ("1.5, 0.2, 0.3", "These could be out of 1 or of 255"),
        ("210, 50%, 40%", "Enter a colour such as"),
        ("red /* or */ blue", "Enter only one colour"),
        (&"#fff ".repeat(100_000), "This is too long to be a colour"),
        ("300, 0, 0", "Enter a colour such as"),
        ("HSL: 210, 50, 40", "Enter a colour such as"),
        ("0xfff", "Enter a colour such as"),
    ] {
        enter(&mut app, text);
        assert!(app.get("Hex").description().starts_with(why), "{text}");
        assert_eq!(*app.state(), Color::RED, "{text}");
    }
}

#[test]
fn a_typed_colour_counts_without_enter_until_it_is_spoilt_or_taken_back() {
    let mut app = panel(Color::BLUE, false);
    assert_eq!(app.get("Hue").value(), "240°");
    *app.state_mut() = Color::GRAY;
    app.get("Hex").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    for (typed, meant) in
        [("#0f", Color::GRAY), ("0", Color::GREEN), ("f0", Color::GRAY), ("f", Color::hex(0x0f0f0f))]
    {
        app.type_text(typed);
        assert_eq!((*app.state(), app.get("Hex").is_invalid()), (meant, false), "{typed}");
    }
    assert_eq!(app.get("Hue").value(), "240°", "the green on the way left no hue");
    app.press(Key::Escape);
    assert_eq!((*app.state(), app.get("Hex").value().as_str()), (Color::GRAY, "#808080"));

    enter(&mut app, "nonsense");
    app.get("Hue").click();
    assert_eq!((app.get("Hue").value().as_str(), app.get("Hex").value().as_str()), ("180°", "#808080"));
    assert_fresh(&mut app);
}

#[test]
fn enter_submits_a_good_colour_to_a_program_that_keeps_it_only_then() {
    let mut app = Harness::new(Color::RED, |kept, ui| {
        let mut copy = *kept;
        if color_picker(&mut copy).name("Ink").show(ui).submitted() {
            *kept = copy;
        }
    });
    app.get("Ink").click();
    for (text, kept) in [("#0000f", Color::RED), ("#0000ff", Color::BLUE)] {
        enter(&mut app, text);
        assert_eq!(*app.state(), kept);
    }
}
