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
    let mut app = window(200, |width, ui| _ = tabs(&mut 1, [(0, "Short"), (1, LONG)]).width(*width).show(ui));
    for width in [200, 160, 120, 90, 260] {
        *app.state_mut() = width;
        let (tab, turn) = (app.get(LONG).rect(), app.find("Scroll left").map(|button| button.rect().min.x));
        assert!(tab.min.x >= 0.0 && tab.max.x <= turn.unwrap_or(width as f32), "{tab:?} in {width}");
        assert!(tab.width() >= width as f32 - 56.0 || tab.width() == 220.0, "{tab:?} in {width}");
        assert_calm(&mut app);
    }
}

#[test]
fn a_row_that_is_too_full_cuts_no_glyph_at_the_edge_of_a_clip_or_the_window() {
    type Host = fn(&mut Ui, i32, &mut dyn FnMut(&mut Ui));
    let hosts: [Host; 3] = [
        |ui, _, content| content(ui),
        |ui, width, content| _ = column().width(width).clip().show(ui, content),
        |ui, width, content| _ = scroll().width(width).show(ui, content),
    ];
    for (index, host) in hosts.into_iter().enumerate() {
        let mut app = window((0, Justify::Start), |&mut (width, justify), ui| {
            host(ui, width, &mut |ui| {
                row().justify_content(justify).show(ui, |ui| {
                    for text in ["Minimum", "Maximum", "Medium", "Momentum"] {
                        button(text)
                            .when(text == "Medium", |it| it.icon(Icon::Check))
                            .color(Color::RED)
                            .show(ui);
                    }
                });
            })
        });
        for (width, justify) in
            [(60, Justify::Start), (130, Justify::Start), (150, Justify::End), (250, Justify::Start)]
        {
            *app.state_mut() = (width, justify);
            app.resize(if index == 0 { width as _ } else { 400 }, 40);
            let columns = red_columns(&app.image());
            let (start, end) = (columns[0].0, columns[columns.len() - 1].0);
            assert!(start >= 3 && end + 3 < width as u32, "{index} in {width}: {start} to {end}");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_label_that_a_full_row_pushes_over_an_edge_ends_in_an_ellipsis() {
    let texts: [fn(&mut Ui) -> Response; 3] = [
        |ui| label("Maximum").color(Color::RED).show(ui),
        |ui| label("Maximum Momentum").color(Color::RED).show(ui),
        |ui| label("Maximum Momentum").max_lines(2).shrink(0).width(90).color(Color::RED).show(ui),
    ];
    for (index, text) in texts.into_iter().enumerate() {
        let mut app = window(0, |width, ui| {
            row().width(*width).clip().show(ui, |ui| {
                link("Documentation").width(100).shrink(0).show(ui);
                text(ui)
            });
        });
        for width in [135, 150, 300, 142] {
            *app.state_mut() = width;
            let columns = red_columns(&app.image());
            assert!(columns[columns.len() - 1].0 + 3 < width as u32, "{index} in {width}");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn text_is_whole_again_in_an_export_and_once_the_clip_is_wide_enough() {
    let view = |width: &mut i32, ui: &mut Ui| {
        column().width(*width).clip().show(ui, |ui| button("Maximum").width(100).show(ui));
    };
    let (mut whole, mut app) = (window(100, view), window(60, view));
    assert!(app.get("Maximum").export(1) == whole.get("Maximum").export(1));
    *app.state_mut() = 100;
    assert_eq!(largest_difference(&app.image(), &whole.image()), 0);
}

#[test]
fn a_long_suffix_gives_way_to_the_number() {
    let mut app = window(None, |width, ui| {
        let mut speed = 1250;
        let input = number_input(&mut speed).suffix("kilometres per hour").name("Speed").hugging();
        width.iter().copied().fold(input, |input, width: i32| input.width(width)).show(ui);
    });
    assert_eq!(app.get("Speed").rect().width(), 86.0);
    for width in [160, 110, 84] {
        *app.state_mut() = Some(width);
        let editor = app.get("Speed").rect();
        assert!(editor.width() >= 48.0 && editor.max.x <= width as f32 - 24.0, "{editor:?} in {width}");
        assert_calm(&mut app);
    }
}

#[test]
fn a_hint_that_the_window_cuts_is_shortened_from_the_first_frame() {
    let open = |width| {
        let app = window(None, |city, ui| {
            let cities = combo_box(city, [(Some(0), "Lima")]).hint("Where you would like to go");
            cities.width(300).show(ui);
        });
        app.size(width, 60)
    };
    let mut resized = open(400);
    resized.image();
    resized.resize(90, 60);
    assert!(resized.image() == open(90).image());
    assert_calm(&mut resized);
}
