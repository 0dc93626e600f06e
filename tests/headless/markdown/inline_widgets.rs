use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::support::{ShowEmpty, assert_calm, assert_final, block, bounds, window, with_world_fonts};

#[test]
fn a_widget_is_a_word_of_its_own_size_and_wraps() {
    let mut app = window((60, 400), |&mut (size, room), ui| {
        rich_text().name("Text").width(room).show(ui, |text| {
            text.add("Before ").widget(|ui| block("Box", size, 30, Color::RED).empty(ui));
            text.add(" ").link("after");
        });
    });
    for size in [60, 100] {
        app.state_mut().0 = size;
        let [x, y, width, height] = bounds(&mut app, "Box");
        assert_eq!([y.round(), width, height], [0.0, size as f32, 30.0]);
        assert!(x > 40.0 && (1.0..6.0).contains(&(bounds(&mut app, "after")[0] - x - width)));
    }
    app.state_mut().1 = 110;
    assert_eq!(bounds(&mut app, "Box").map(f32::round), [0.0, 20.0, 100.0, 30.0]);
    assert!(bounds(&mut app, "after")[1] >= 50.0 && bounds(&mut app, "Text")[3] >= 70.0);
    assert_final(&mut app);
    assert_calm(&mut app);
}

#[test]
fn a_widgets_words_stand_on_the_baseline() {
    type Show = fn(&mut Ui) -> Response;
    let widgets: [Show; _] = [
        |ui| label("H").padding_top(20).show(ui),
        |ui| label("H").font_size(40).show(ui),
        |ui| button("H").height(50).show(ui),
        |ui| button("H").icon(Icon::Check).show(ui),
        |ui| checkbox(&mut true, "H").show(ui),
        |ui| text_input(&mut "H".into()).width(60).show(ui),
    ];
    for (index, widget) in widgets.into_iter().enumerate() {
        let mut app = window((), |(), ui| {
            rich_text()
                .show(ui, |text| _ = text.add("H ").widget(|ui| column().name("Widget").show(ui, widget)));
        });
        let (area, image) = (app.get("Widget").rect(), app.image());
        let lowest_ink = |columns: std::ops::Range<u32>| {
            let is_ink = |x, y| image.get_pixel(x, y).0[..3].iter().all(|&channel| channel < 110);
            (0..100).rfind(|&y| columns.clone().any(|x| is_ink(x, y))).unwrap()
        };
        let own = if index == 3 { area.center().x } else { area.min.x } as u32..area.max.x as u32;
        assert!(lowest_ink(0..10).abs_diff(lowest_ink(own)) <= 1, "widget {index}");
    }
}

#[test]
fn widgets_and_links_take_input_in_the_order_of_the_text() {
    let mut app = window((0, String::new()), |(clicks, typed), ui| {
        rich_text().show(ui, |text| {
            text.link("first");
            *clicks += i32::from(text.add(" ").widget(|ui| button("second").show(ui)).clicked());
            text.add(" ").widget(|ui| text_input(typed).name("third").width(80).show(ui));
            text.add(" ").link("fourth");
        });
    });
    for name in ["first", "second", "third", "fourth"] {
        app.press(Key::Tab);
        assert!(app.get(name).is_focused(), "{name}");
    }
    app.get("second").click();
    app.get("third").click();
    app.type_text("abc");
    assert_eq!(*app.state(), (1, "abc".into()));
    let dump = app.dump();
    assert!(
        ["Label", "Link \"first", "Button", "TextInput", "Link \"fourth"]
            .map(|it| dump.find(it).unwrap())
            .is_sorted()
    );
}

#[test]
fn a_widget_that_an_ellipsis_cuts_off_is_gone_until_there_is_room() {
    let mut app = window(120, |room, ui| {
        rich_text().width(*room).ellipsis().show(ui, |text| {
            text.add("Some words before ")
                .widget(|ui| block("Box", 40, 10, Color::RED).focusable().empty(ui));
        });
    });
    for (room, is_shown) in [(120, false), (300, true), (140, false)] {
        *app.state_mut() = room;
        assert_eq!(app.image().pixels().any(|pixel| pixel[0] > 200 && pixel[1] < 100), is_shown);
        app.click_at(390, 290);
        app.press(Key::Tab);
        assert_eq!(app.get("Box").is_focused(), is_shown);
    }
}

#[test]
fn widgets_follow_each_other_leftwards_in_right_to_left_text() {
    let mut app = with_world_fonts(window((), |(), ui| {
        rich_text().right_to_left(true).show(ui, |text| {
            text.add("שלום ").widget(|ui| block("First", 30, 10, Color::RED).empty(ui));
            text.add(" ").link("עולם");
            text.add(" ").widget(|ui| block("Second", 50, 10, Color::RED).empty(ui));
        });
    }));
    let [first, link, second] = ["First", "עולם", "Second"].map(|name| app.get(name).rect());
    assert!(
        first.max.x < 380.0
            && [first.min.x - link.max.x, link.min.x - second.max.x]
                .iter()
                .all(|gap| (1.0..8.0).contains(gap))
    );
}

#[test]
fn a_wide_widget_is_held_to_the_text_and_grows_back() {
    let words = "several words ".repeat(6) + "end";
    let view = |room: &mut i32, ui: &mut Ui| {
        column().align_self(Align::Start).max_width(*room).show(ui, |ui| {
            rich_text().show(ui, |text| _ = text.add("A ").widget(|ui| label(&words).name("Wide").show(ui)))
        });
    };
    let mut app = Harness::new(900, view).size(900, 300);
    let natural = app.get("Wide").rect().size();
    for room in [200, 300, 900] {
        *app.state_mut() = room;
        let size = app.get("Wide").rect().size();
        assert!(
            if room < 900 { size.x == room as f32 && size.y > natural.y } else { size == natural },
            "{room}: {size}"
        );
        assert_eq!(app.dump(), Harness::new(room, view).size(900, 300).dump());
    }
    assert_calm(&mut app);
}

#[test]
fn a_text_of_widgets_alone_is_not_read_out() {
    let mut app =
        window((), |(), ui| _ = rich_text().show(ui, |text| _ = text.widget(|ui| button("Go").show(ui))));
    assert!(app.find(role(Role::Label)).is_none() && app.find("Go").is_some());
}
