//! Pictures load near the viewport, and leave memory far from it.

use std::sync::{Arc, Mutex};

use image::ImageFormat;
use tilepane::prelude::*;
use tilepane::widgets::{ImageCache, ImageData, ImageView};

use super::halves;
use crate::support::{ShowEmpty, assert_calm, block, bounds, pixel, window};

/// Pictures of 400 by 200 that log their numbers as they are fetched.
struct Album {
    photos: Vec<ImageData>,
    log: Arc<Mutex<Vec<usize>>>,
}

impl Album {
    fn new(count: usize) -> Self {
        let (png, log) = (halves(400, 200, ImageFormat::Png), Arc::new(Mutex::new(Vec::new())));
        let photo = |index| {
            let (png, log) = (png.clone(), log.clone());
            ImageData::fetched(move || {
                log.lock().unwrap().push(index);
                Ok(png.clone())
            })
        };
        Self { photos: (0..count).map(photo).collect(), log }
    }

    fn show(&self, ui: &mut Ui, style: impl Fn(ImageView) -> ImageView) {
        for (index, photo) in self.photos.iter().enumerate() {
            style(image(photo).name(index)).show(ui);
        }
    }

    /// Those since the last call, in order.
    fn fetched(&self) -> Vec<usize> {
        let mut fetched = std::mem::take(&mut *self.log.lock().unwrap());
        fetched.sort_unstable();
        fetched
    }
}

#[test]
fn only_pictures_near_the_viewport_are_fetched() {
    let styles: [fn(ImageView) -> ImageView; 3] =
        [|it| it.size(400, 200), |it| it.height(200), |it| it.width(400).aspect_ratio(2)];
    for style in styles {
        let album = Album::new(100);
        let mut app = window((), |(), ui| _ = scroll().grow(1).show(ui, |ui| album.show(ui, style)));
        assert_eq!((pixel(&mut app, 10, 290), album.fetched()), (Color::RED, vec![0, 1, 2, 3, 4]));
        app.get("99").scroll_into_view();
        assert_eq!((pixel(&mut app, 10, 290), album.fetched()), (Color::RED, vec![95, 96, 97, 98, 99]));
        assert_calm(&mut app);
    }
}

#[test]
fn distance_is_measured_sideways_and_through_every_scroller() {
    let (first, second) = (Album::new(40), Album::new(40));
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            for album in [&first, &second] {
                scroll()
                    .both_ways()
                    .height(120)
                    .show(ui, |ui| row().show(ui, |ui| album.show(ui, |it| it.size(200, 100).shrink(0))));
                block("Gap", 10, 3000, Color::WHITE).empty(ui);
            }
        });
    });
    app.state();
    assert_eq!((first.fetched(), second.fetched()), ((0..=6).collect(), vec![]));
    app.move_pointer(100, 200);
    app.scroll_by(0, 3100);
    assert_eq!((first.fetched(), second.fetched()), (vec![], (0..=6).collect()));
}

#[test]
fn scrolling_runs_the_view_once_a_screen_and_shows_no_placeholder() {
    let album = Album::new(300);
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| memo(()).show(ui, |ui| album.show(ui, |it| it.size(40, 20))));
    });
    app.move_pointer(100, 100);
    let mut frames_with_runs = 0;
    for _ in 0..120 {
        app.scroll_by(0, 25);
        frames_with_runs += usize::from(app.stats().view_runs > 0);
    }
    // Ten screens, for each of which some are loaded, and some let go.
    assert!((9..=20).contains(&frames_with_runs), "{frames_with_runs}");
    assert_eq!(pixel(&mut app, 5, 295), Color::RED);
    assert_calm(&mut app);
}

#[test]
fn a_picture_that_is_far_away_is_let_go_and_keeps_its_size() {
    let album = Album::new(50);
    let mut app = window((), |(), ui| {
        ui.shared::<ImageCache>().set_budget(0);
        scroll().grow(1).show(ui, |ui| album.show(ui, |it| it.width(400)));
    });
    app.get("49").scroll_into_view();
    assert_eq!(
        (app.get("0").value().as_str(), bounds(&mut app, "0")),
        ("Loading", [0.0, -9700.0, 400.0, 200.0])
    );
    album.fetched();
    app.get("0").scroll_into_view();
    assert_eq!((pixel(&mut app, 10, 10), album.fetched()), (Color::RED, vec![0, 1, 2, 3, 4]));
}

#[test]
fn a_picture_with_no_size_is_measured_wherever_it_is_but_not_decoded() {
    let styles: [fn(ImageView) -> ImageView; 3] = [|it| it, |it| it.width(400), |it| it.min_height(10)];
    for style in styles {
        let album = Album::new(60);
        let mut app = super::with_cache((), |(), ui| {
            scroll().grow(1).show(ui, |ui| column().width(400).show(ui, |ui| album.show(ui, style)));
        });
        assert_eq!(bounds(&mut app, "59"), [0.0, 11_800.0, 400.0, 200.0]);
        assert_eq!((app.state().1.decoded(), album.fetched()), (5, (0..60).collect()));
    }
}

#[test]
fn a_far_file_beside_a_label_gives_its_row_a_height() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo");
    // Longer than what is read for a header.
    std::fs::write(&path, halves(400, 200, ImageFormat::Bmp)).unwrap();
    let mut app = super::with_cache((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            block("Gap", 10, 9000, Color::WHITE).empty(ui);
            row().name("Row").show(ui, |ui| {
                image(&path).width(100).show(ui);
                label("Photo").show(ui)
            });
        });
    });
    assert_eq!((bounds(&mut app, "Row")[3], app.state().1.decoded()), (50.0, 0));
}

#[test]
fn every_kind_of_export_has_the_pictures_that_are_far_away() {
    let album = Album::new(20);
    let sheet =
        |ui: &mut Ui| column().name("Sheet").width(400).show(ui, |ui| album.show(ui, |it| it.size(400, 200)));
    let expected = export().view(sheet).unwrap();
    assert_eq!(expected.pixels().get_pixel(10, 3990).0, Color::RED.to_array());

    let mut app = window((Task::default(), None), |(task, result), ui| {
        let is_asked = button("Save").show(ui).clicked();
        scroll().grow(1).show(ui, |ui| {
            let sheet = sheet(ui);
            if is_asked {
                *task = export().widget(ui, &sheet);
            }
        });
        *result = task.finished(ui).or(result.take());
    });
    app.get("Save").click();
    assert_eq!(app.state_mut().1.take().unwrap().unwrap(), expected);
    assert_eq!(app.get("19").value(), "Loading", "it should be let go again");
    assert_eq!(app.get("Sheet").export(1), expected);
    assert_calm(&mut app);
}

#[test]
fn an_export_loads_nothing_that_is_scrolled_far_away_inside_it() {
    let album = Album::new(100);
    let mut app = window((), |(), ui| {
        scroll().name("Album").grow(1).show(ui, |ui| album.show(ui, |it| it.size(400, 200)));
    });
    app.get("Album").export(1);
    assert_eq!(album.fetched(), [0, 1, 2, 3, 4]);
}

#[test]
fn a_picture_that_a_transform_enlarges_gets_more_pixels() {
    let data = ImageData::new(halves(320, 320, ImageFormat::Png));
    let mut app = super::with_cache(1.0, |zoom, ui| {
        column().absolute().left(140).top(140).scale(*zoom).show(ui, |ui| image(&data).size(20, 20).show(ui));
    });
    app.state();
    app.state_mut().0 = 1.1;
    assert_eq!(app.state().1.decoded(), 1);
    app.state_mut().0 = 16.0;
    assert_eq!([149, 150].map(|x| pixel(&mut app, x, 150)), [Color::RED, Color::BLUE]);
    assert_calm(&mut app);
}

#[test]
fn a_frame_visits_no_picture_that_cannot_have_changed_sides() {
    let album = Album::new(1000);
    let mut app = window(10, |width, ui| {
        block("Bar", *width, 10, Color::BLUE).empty(ui);
        scroll().grow(1).show(ui, |ui| {
            for photo in &album.photos {
                column().clip().show(ui, |ui| image(photo).size(400, 200).show(ui));
            }
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 1);
    for _ in 0..10 {
        app.scroll_by(0, 5);
        assert_eq!(app.stats().nodes_surveyed, 1);
        *app.state_mut() += 10;
        app.state();
        assert_eq!(app.stats().nodes_surveyed, 1);
    }
}

#[test]
fn whatever_brings_a_picture_into_view_loads_it() {
    #[derive(Default)]
    struct Page {
        gap: i32,
        lift: i32,
        shrinks: bool,
        is_hidden: bool,
        is_cut: bool,
    }
    for seed in 0..6 {
        let (album, mut rng) = (Album::new(60), fastrand::Rng::with_seed(seed));
        let mut app = window(Page::default(), |page, ui| {
            scroll().grow(1).show(ui, |ui| {
                block("Gap", 10, page.gap, Color::WHITE).empty(ui);
                let sheet = column().translate(0, -page.lift).scale(if page.shrinks { 0.3 } else { 1.0 });
                sheet.hidden(page.is_hidden).when(page.is_cut, |it| it.height(50).clip()).show(ui, |ui| {
                    memo(()).show(ui, |ui| album.show(ui, |it| it.size(100, 100).shrink(0)));
                });
            });
        });
        app.move_pointer(50, 50);
        for step in 0..60 {
            match rng.u8(..10) {
                0 | 1 => app.state_mut().gap = rng.i32(0..2000),
                2 => app.state_mut().lift = rng.i32(0..2000),
                3 => app.state_mut().shrinks = rng.bool(),
                4 => app.state_mut().is_hidden = rng.u8(..4) == 0,
                5 => app.state_mut().is_cut = rng.u8(..4) == 0,
                6 => app.resize(400, rng.i32(100..600)),
                _ => (0..8).for_each(|_| app.scroll_by(0, rng.i32(-80..200))),
            }
            let placeholder = Theme::light().sunken.to_array();
            let blank = app.image().pixels().filter(|pixel| pixel.0 == placeholder).count();
            assert!(blank < 100, "seed {seed}, step {step}: {blank} pixels of placeholder");
        }
    }
}

#[test]
fn pictures_that_keep_coming_let_each_frame_settle() {
    let album = Album::new(600);
    let mut app = window((), |(), ui| _ = scroll().grow(1).show(ui, |ui| album.show(ui, |it| it.width(4))));
    assert_eq!((bounds(&mut app, "599")[1], app.warnings()), (1198.0, &[][..]));
}

#[test]
fn a_list_of_pictures_with_no_size_loads_only_those_around_its_viewport() {
    let styles: [fn(ImageView) -> ImageView; 2] = [|it| it, |it| it.width(100)];
    for style in styles {
        let album = Album::new(5000);
        let mut app = window((), |(), ui| {
            list(5000).grow(1).show(ui, |ui, row| _ = style(image(&album.photos[row])).show(ui));
        });
        app.move_pointer(100, 100);
        for _ in 0..3 {
            let fetched = album.fetched().len();
            assert!((1..200).contains(&fetched), "{fetched}");
            assert_eq!(pixel(&mut app, 30, 290), Color::RED);
            app.scroll_by(0, 20_000);
        }
        assert_calm(&mut app);
    }
}
