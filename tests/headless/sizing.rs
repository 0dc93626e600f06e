//! Sizes that come from the content, grid areas and columns that fit.

use tilepane::prelude::*;

use crate::support::{ShowEmpty, assert_fresh, bounds, window};

/// Content that is 50 wide at least, and 50 for each of `count` at most.
fn wrapping(ui: &mut Ui, element: Element, count: usize) -> Response {
    element.name("Box").wrap().show(ui, |ui| (0..count).for_each(|_| _ = column().size(50, 10).empty(ui)))
}

#[test]
fn a_width_comes_from_the_content_in_every_kind_of_parent() {
    let cases = [
        (Length::MinContent, 3, [50.0, 30.0]),
        (Length::MaxContent, 3, [150.0, 10.0]),
        (Length::MaxContent, 6, [300.0, 10.0]),
        (Length::FitContent, 3, [150.0, 10.0]),
        (Length::FitContent, 6, [220.0, 20.0]),
        (fit_content(120), 2, [100.0, 10.0]),
        (fit_content(120), 3, [120.0, 20.0]),
        (fit_content(20), 3, [50.0, 30.0]),
    ];
    for parent in ["column", "long column", "row", "grid", "absolute", "popup"] {
        let mut app = window((Length::Auto, 1), |&mut (width, count), ui| {
            let around = match parent {
                "row" => row().align_items(Align::Start),
                "grid" => grid().columns([220]),
                _ => column(),
            };
            let around = around.relative().width(220).show(ui, |ui| {
                let sized = row().width(width).shrink(0).when(parent == "absolute", Styled::absolute);
                (parent != "popup").then(|| wrapping(ui, sized, count));
                (0..if parent == "long column" { 200 } else { 0 })
                    .for_each(|_| _ = column().height(1).empty(ui));
            });
            if parent == "popup" {
                let sized = popup(&around).padding(0).border(0, Color::BLACK).width(width);
                let sized = sized.when(width == Length::FitContent, |popup| popup.max_width(220));
                sized.show(ui, |ui| wrapping(ui, row(), count));
            }
        });
        for (width, count, size) in cases {
            *app.state_mut() = (width, count);
            assert_eq!(bounds(&mut app, "Box")[2..], size, "{width} of {count} in a {parent}");
            assert_fresh(&mut app);
        }
    }
}

#[test]
fn text_is_as_wide_as_its_longest_word_or_its_line_and_follows_edits() {
    let mut app = window("one lengthy line", |text, ui| {
        label("lengthy").name("Word").hugging().show(ui);
        label(*text).name("Line").hugging().text_wrap(false).show(ui);
        for width in [Length::MinContent, Length::MaxContent, Length::FitContent] {
            label(*text).name(width).width(width).show(ui);
        }
    });
    for text in ["one lengthy line", "a lengthy line of more words"] {
        *app.state_mut() = text;
        let [word, line, least, most, fitted] = ["Word", "Line", "min-content", "max-content", "fit-content"]
            .map(|name| bounds(&mut app, name)[2]);
        assert_eq!([least, most, fitted], [word, line, line]);
    }
}

#[test]
fn a_height_or_a_basis_from_the_content_is_not_stretched() {
    for size in [Length::MinContent, Length::MaxContent, Length::FitContent] {
        let mut app = window((), |(), ui| {
            row().height(100).show(ui, |ui| {
                column()
                    .name("Tall")
                    .height(size)
                    .show(ui, |ui| scroll().show(ui, |ui| column().size(9, 30).empty(ui)));
                wrapping(ui, row().width(10).basis(size), 2)
            });
        });
        assert_eq!(bounds(&mut app, "Tall")[3], 30.0, "{size}");
        assert_eq!(
            bounds(&mut app, "Box")[2],
            if size == Length::MinContent { 50.0 } else { 100.0 },
            "{size}"
        );
    }
}

#[test]
fn a_track_comes_from_its_content() {
    let cases = [(Length::MinContent, 50.0), (Length::MaxContent, 150.0), (Length::FitContent, 150.0)];
    for (track, width) in cases.into_iter().chain([(fit_content(120), 120.0), (fit_content(300), 150.0)]) {
        let mut app = window((), |(), ui| _ = grid().columns([track]).show(ui, |ui| wrapping(ui, row(), 3)));
        assert_eq!(bounds(&mut app, "Box")[2], width, "{track}");
    }
}

#[test]
fn a_size_of_the_content_is_no_limit_and_says_so() {
    let mut app = window((), |(), ui| _ = wrapping(ui, row().max_width(Length::MinContent), 3));
    assert_eq!(bounds(&mut app, "Box")[2], 400.0);
    assert!(app.warnings()[0].contains("a size of the content"), "{:?}", app.warnings());
}

#[test]
fn auto_fit_widens_too_few_items() {
    let mut app = window(2, |count, ui| {
        grid()
            .auto_fit(100)
            .show(ui, |ui| (0..*count).for_each(|n| _ = column().name(n).height(10).empty(ui)));
    });
    assert_eq!(bounds(&mut app, "1"), [200.0, 0.0, 200.0, 10.0]);
    *app.state_mut() = 5;
    assert_eq!(bounds(&mut app, "4"), [0.0, 10.0, 100.0, 10.0]);
}

fn page((template, right_to_left): &mut (&'static str, bool), ui: &mut Ui) {
    let page = grid().grid_areas(template).auto_columns(100).auto_rows(20).right_to_left(*right_to_left);
    page.relative().show(ui, |ui| {
        for name in ["main", "head", "side"] {
            column().name(name).grid_area(name).empty(ui);
        }
        column().name("Veil").absolute().inset(0).grid_area("main").empty(ui)
    });
}

#[test]
fn children_follow_their_areas() {
    let mut app = window(("head head head / side main main / side main main", false), page);
    assert_eq!(bounds(&mut app, "head"), [0.0, 0.0, 300.0, 20.0]);
    assert_eq!(bounds(&mut app, "main"), [100.0, 20.0, 200.0, 40.0]);
    assert_eq!(bounds(&mut app, "Veil"), bounds(&mut app, "main"));

    *app.state_mut() = ("\n  .    head\r\n  main ...\n  side side\n", true);
    assert_eq!(bounds(&mut app, "head"), [200.0, 0.0, 100.0, 20.0]);
    assert_eq!(bounds(&mut app, "side"), [200.0, 40.0, 200.0, 20.0]);
    assert_eq!(app.warnings(), [""; 0]);
    assert_fresh(&mut app);
}

#[test]
fn a_bad_template_names_its_fault() {
    let cases = [
        ("head head / side", "its first row has 2 cells, and row 2 has 1"),
        ("head side head / main main main", "the cells of \"head\" are not a rectangle"),
        ("side head / head main", "the cells of \"head\" are not a rectangle"),
        ("head / mian / side", "the area \"main\", which is not in"),
    ];
    for (template, fault) in cases {
        let app = window((template, false), page);
        assert!(app.warnings().iter().any(|warning| warning.contains(fault)), "{:?}", app.warnings());
    }
}
