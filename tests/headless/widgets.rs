//! The basic controls: their values, roles and names.

use tilepane::prelude::*;
use tilepane::testing::role;

use crate::support::{assert_calm, largest_difference, window};

#[test]
fn every_widget_has_its_role_and_name() {
    let picture = Image::from_fn(4, 4, |_, _| Color::RED);
    let mut app = window((), |(), ui| {
        scroll().name("scroll").show(ui, |ui| {
            label("label").show(ui);
            heading("heading").show(ui);
            button("button").icon(Icon::Plus).show(ui);
            button("").icon(Icon::Trash).tooltip("icon button").show(ui);
            checkbox(&mut true, "checkbox").show(ui);
            switch(&mut false, "switch").show(ui);
            slider(&mut 3, 0..=9).name("slider").show(ui);
            text_input(&mut "typed".into()).hint("input").show(ui);
            image(&picture).name("image").show(ui);
            canvas().name("canvas").show(ui, |_| ())
        });
    });
    let expected = [
        ("scroll", Role::ScrollView, ""),
        ("label", Role::Label, "label"),
        ("heading", Role::Heading, "heading"),
        ("button", Role::Button, "button"),
        ("icon button", Role::Button, ""),
        ("checkbox", Role::Checkbox, "true"),
        ("switch", Role::Switch, "false"),
        ("slider", Role::Slider, "3"),
        ("input", Role::TextInput, "typed"),
        ("image", Role::Image, ""),
        ("canvas", Role::Canvas, ""),
    ];
    for (name, role, value) in expected {
        assert_eq!((app.get(name).role(), app.get(name).value().as_str()), (role, value), "{name}");
    }
}

#[test]
fn a_checkbox_toggles_by_click_and_space_and_says_so() {
    let mut app = window((false, 0), |(on, changes), ui| {
        *changes += i32::from(checkbox(on, "Agree").show(ui).changed())
    });
    app.get("Agree").click();
    assert_eq!(*app.state(), (true, 1));
    app.press(Key::Char(' '));
    assert_eq!(*app.state(), (false, 2));
}

#[test]
fn a_slider_follows_clicks_drags_and_keys() {
    let mut app = window(0, |value, ui| _ = slider(value, 0..=100).width(258).padding_x(20).show(ui));
    app.get(role(Role::Slider)).click();
    assert_eq!(*app.state(), 50);
    app.get(role(Role::Slider)).drag_by(40, 100);
    assert_eq!(*app.state(), 70);
    for (key, expected) in
        [(Key::Left, 69), (Key::PageUp, 79), (Key::End, 100), (Key::Right, 100), (Key::Home, 0)]
    {
        app.press(key);
        assert_eq!(*app.state(), expected);
    }
    app.click_at(35, 12);
    assert_eq!(*app.state(), 0, "taking hold of the thumb does not move it");
    app.get(role(Role::Slider)).drag_by(9000, 0);
    app.move_pointer(100, 10);
    assert_eq!(*app.state(), 100);
}

#[test]
fn a_slider_steps_cleanly_and_leaves_odd_values_alone() {
    let mut app = window(0.0, |value, ui| _ = slider(value, 0.0..=1.0).step(0.1).name("Level").show(ui));
    app.type_text("\t");
    (0..3).for_each(|_| app.press(Key::Right));
    assert_eq!(app.get("Level").value(), "0.3");
    for odd in [7.5, f64::NAN] {
        *app.state_mut() = odd;
        assert_eq!(app.state().to_bits(), odd.to_bits());
    }
    let mut empty = window(5, |value, ui| _ = slider(value, 5..=5).name("Level").show(ui));
    empty.get("Level").drag_by(50, 0);
    empty.press(Key::Right);
    assert!(*empty.state() == 5 && empty.warnings().is_empty() && app.warnings().is_empty());
}

#[test]
fn disabled_is_inherited_and_stops_input() {
    let mut app = window((false, 0), |(on, level), ui| {
        column().disabled(true).show(ui, |ui| {
            checkbox(on, "Check").disabled(false).show(ui);
            slider(level, 0..=9).name("Level").show(ui)
        });
    });
    app.get("Check").click();
    app.get("Level").drag_by(50, 0);
    app.type_text("\t ");
    assert!(*app.state() == (false, 0) && app.get("Check").is_disabled() && !app.get("Check").is_focused());
}

const LONG: &str = "Alle Benachrichtigungen stumm schalten";

/// The columns of pixels that have red text, each with its number of such pixels.
fn red_columns(picture: &image::RgbaImage) -> Vec<(u32, usize)> {
    let is_red = |x, y| picture.get_pixel(x, y)[0] > 200 && picture.get_pixel(x, y)[1] < 160;
    let columns = (0..picture.width()).map(|x| (x, (0..picture.height()).filter(|&y| is_red(x, y)).count()));
    columns.filter(|(_, count)| *count > 0).collect()
}

#[test]
fn text_that_is_too_long_ends_in_an_ellipsis_clear_of_the_edge() {
    let widgets: [fn(&mut Ui) -> Response; 12] = [
        |ui| button(LONG).name("It").color(Color::RED).hugging().show(ui),
        |ui| row().show(ui, |ui| button(LONG).name("It").color(Color::RED).show(ui)),
        |ui| row().wrap().show(ui, |ui| button(LONG).name("It").icon(Icon::X).color(Color::RED).show(ui)),
        |ui| button(LONG).name("It").color(Color::RED).show(ui),
        |ui| button(LONG).name("It").color(Color::RED).right_to_left(true).show(ui),
        |ui| button(LONG).name("It").color(Color::RED).icon(Icon::Check).show(ui),
        |ui| button(format_args!("Ja\n{LONG}")).name("It").color(Color::RED).quiet().show(ui),
        |ui| badge(LONG).name("It").color(Color::RED).background(Color::WHITE).show(ui),
        |ui| label(LONG).name("It").color(Color::RED).text_wrap(false).clip().padding(8).show(ui),
        |ui| text_input(&mut LONG.to_owned()).name("It").color(Color::RED).show(ui),
        |ui| button(LONG).name("It").color(Color::RED).text_align(TextAlign::End).show(ui),
        |ui| column().name("It").color(Color::RED).padding(8).show(ui, |ui| label(LONG).ellipsis().show(ui)),
    ];
    for (index, widget) in widgets.into_iter().enumerate() {
        let mut app = window(0, |width, ui| _ = column().width(*width).show(ui, widget)).size(220, 60);
        for width in [70, 111, 180, 190, 200] {
            *app.state_mut() = width;
            let (rect, columns) = (app.get("It").rect(), red_columns(&app.image()));
            let (start, end) = (columns[0].0, columns[columns.len() - 1].0);
            assert!(rect.max.x <= width as f32, "{index} in {width}: {rect:?}");
            assert!(start >= 4 && end + 4 < rect.max.x as u32, "{index} in {width}: {start} to {end}");
            // The last ink is the dots, which no letter is as low as.
            assert!(columns.iter().rev().take(3).all(|(_, count)| *count <= 3), "{index} in {width}");
        }
        assert_calm(&mut app);
    }
}

#[test]
fn a_short_text_takes_the_padding_of_a_narrow_button_rather_than_be_shortened() {
    for (text, width) in [("12", 28), ("Cancel", 52), ("Cancel changes", 120)] {
        let [padded, bare] = [12, 0].map(|padding| {
            window((), |(), ui| _ = button(text).width(width).padding_x(padding).show(ui)).image()
        });
        assert_eq!(largest_difference(&padded, &bare), 0, "{text}");
    }
}

#[test]
fn an_input_shows_all_of_its_text_while_it_is_edited() {
    let mut app = window(LONG.to_owned(), |text, ui| _ = text_input(text).name("It").width(120).show(ui));
    let at_rest = app.image();
    app.press(Key::Tab);
    app.press(Key::End);
    app.type_text("!");
    assert_eq!(app.get("It").value(), format!("{LONG}!"));
    assert_calm(&mut app);
    app.get("It").click();
    app.press(Key::Home);
    let inside = |picture: &image::RgbaImage, x| image::imageops::crop_imm(picture, x, 6, 20, 20).to_image();
    let edited = app.image();
    assert_eq!(largest_difference(&inside(&at_rest, 30), &inside(&edited, 30)), 0);
    assert!(largest_difference(&inside(&at_rest, 90), &inside(&edited, 90)) > 100);
}

#[test]
fn a_tab_that_is_wider_than_its_strip_is_shortened_to_fit() {
    let mut app = window((), |(), ui| _ = tabs(&mut 1, [(0, "Short"), (1, LONG)]).width(200).show(ui));
    let (tab, turn) = (app.get(LONG).rect(), app.find("Scroll left").map(|button| button.rect().min.x));
    assert!(tab.min.x >= 0.0 && tab.max.x <= turn.unwrap_or(200.0), "{tab:?}");
    assert_calm(&mut app);
}
