//! Pictures that are decoded on other threads.

mod animation;
mod formats;
mod proximity;
mod scaling;
#[cfg(feature = "svg")]
mod svg;

use std::io::Cursor;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

use image::{ImageFormat, Rgb, RgbImage, RgbaImage};
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::widgets::{ImageCache, ImageData, Today};

use crate::backends::assert_backends_agree;
use crate::support::{assert_fresh, bounds, panic_message, pixel, window};

/// Red on the left and blue on the right.
fn halves(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let pixels =
        RgbImage::from_fn(width, height, |x, _| Rgb(if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A PNG of one bit a pixel, which is quick to make at any size: black above and white below.
fn cheap_png(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_filter(png::Filter::NoFilter);
    let half = (width.div_ceil(8) * height / 2) as usize;
    encoder.write_header().unwrap().write_image_data(&[vec![0; half], vec![255; half]].concat()).unwrap();
    file
}

/// Each fetch reports its thread, and then waits for a message or for the sender to be dropped.
fn held_back(count: usize) -> (Vec<ImageData>, Receiver<ThreadId>, Sender<()>) {
    let ((report, started), (release, gate)) = (channel(), channel());
    let gate = Arc::new(Mutex::new(gate));
    let fetch = move || {
        _ = report.send(std::thread::current().id());
        _ = gate.lock().unwrap().recv();
        Ok(halves(40, 20, ImageFormat::Png))
    };
    ((0..count).map(|_| ImageData::fetched(fetch.clone())).collect(), started, release)
}

/// A file that fills 40 by 40 pixels on white, or the reason that stands in its place.
fn shown(file: impl Into<Vec<u8>>) -> Result<RgbaImage, String> {
    let data = ImageData::new(file.into());
    let mut app = window((), |(), ui| _ = image(&data).name("Picture").size(40, 40).show(ui)).size(40, 40);
    let reason = app.get("Picture").value().replace("Cannot show the image: ", "");
    if reason.is_empty() { Ok(app.image()) } else { Err(reason) }
}

#[track_caller]
fn assert_middle(what: &str, file: impl Into<Vec<u8>>, expected: [u8; 3]) {
    let actual = shown(file).unwrap_or_else(|why| panic!("{what}: {why}")).get_pixel(20, 20).0;
    assert!((0..3).all(|i| actual[i].abs_diff(expected[i]) <= 4), "{what}: {actual:?} is not {expected:?}");
}

/// A window whose state also holds its cache.
fn with_cache<'view, S>(
    state: S,
    mut view: impl FnMut(&mut S, &mut Ui) + 'view,
) -> Harness<'view, (S, Rc<ImageCache>)> {
    window((state, Rc::default()), move |(state, cache), ui| {
        *cache = ui.shared();
        view(state, ui)
    })
}

#[test]
fn the_view_goes_on_while_another_thread_decodes_and_the_layout_holds() {
    let (data, started, release) = held_back(1);
    let mut app = with_cache(0, |clicks, ui| {
        memo(()).show(ui, |ui| image(&data[0]).name("Photo").size(80, 40).show(ui));
        *clicks += i32::from(button("Below").show(ui).clicked());
    })
    .awaits_loads(false);
    let before = bounds(&mut app, "Below");
    assert_ne!(started.recv().unwrap(), std::thread::current().id());
    app.get("Below").click();
    assert_eq!((app.state().0, app.get("Photo").value().as_str()), (1, "Loading"));
    assert!(pixel(&mut app, 10, 10) == Theme::light().sunken && app.is_asleep());

    drop(release);
    app.wait_until(|(_, cache)| cache.decoded() == 1);
    assert_eq!((pixel(&mut app, 10, 10), bounds(&mut app, "Below")), (Color::RED, before));
    assert_fresh(&mut app);
}

#[test]
fn fetches_that_hang_hold_up_no_other_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (path, png) = (folder.path().join("photo"), halves(40, 20, ImageFormat::Png));
    std::fs::write(&path, &png).unwrap();
    let (in_memory, fetched) = (ImageData::new(png.clone()), ImageData::fetched(move || Ok(png.clone())));
    for count in [4, 200] {
        let (hung, started, release) = held_back(count);
        let mut app = with_cache((), |(), ui| {
            hung.iter().for_each(|data| _ = image(data).size(1, 1).show(ui));
            image(&in_memory).size(8, 4).show(ui);
            image(&fetched).size(8, 4).show(ui);
            image(&path).size(8, 4).show(ui);
        })
        .awaits_loads(false);
        app.wait_until(|(_, cache)| cache.decoded() == 3);
        assert_eq!(started.iter().take(count).count(), count);
        drop(release);
        app.wait_until(|(_, cache)| cache.decoded() == 3 + count);
    }
}

#[test]
fn only_so_many_fetches_are_open_at_once_and_a_file_passes_them() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (hung, started, release)) = (folder.path().join("photo"), held_back(600));
    std::fs::write(&path, halves(40, 20, ImageFormat::Png)).unwrap();
    let mut app = with_cache((), |(), ui| {
        row().wrap().show(ui, |ui| hung.iter().for_each(|data| _ = image(data).size(4, 4).show(ui)));
        image(&path).size(8, 4).show(ui);
    })
    .awaits_loads(false);
    app.wait_until(|(_, cache)| cache.decoded() == 1);
    assert_eq!(started.iter().take(512).count(), 512);
    assert!(started.recv_timeout(ms(100)).is_err());
    drop(release);
    app.wait_until(|(_, cache)| cache.decoded() == 601);
}

#[test]
fn a_widget_that_goes_drops_its_work_and_nothing_waits_for_it() {
    let ((hung, started, release), local) = (held_back(4), ImageData::new(halves(40, 20, ImageFormat::Png)));
    let mut app = with_cache(false, |has_gone_on, ui| match has_gone_on {
        true => _ = image(&local).size(8, 4).show(ui),
        false => hung.iter().for_each(|data| _ = image(data).size(8, 4).show(ui)),
    })
    .awaits_loads(false);
    app.state();
    assert_eq!(started.iter().take(4).count(), 4);
    app.state_mut().0 = true;
    let mut app = app.awaits_loads(true);
    assert_eq!(pixel(&mut app, 1, 1), Color::RED);
    drop(release);
    app.advance(ms(100));
    assert_eq!(app.state().1.decoded(), 1);
}

#[test]
fn a_picture_is_laid_out_at_its_own_size_but_decoded_once_at_about_the_shown_one() {
    let data = ImageData::new(halves(1600, 800, ImageFormat::Png));
    let mut app = with_cache((100, 3), |&mut (width, copies), ui| {
        (0..copies).for_each(|index| _ = image(&data).name(index).width(width).show(ui));
    });
    assert_eq!((bounds(&mut app, "2"), pixel(&mut app, 90, 120)), ([0.0, 100.0, 100.0, 50.0], Color::BLUE));
    let cache = app.state().1.clone();
    assert!(cache.decoded() == 1 && (20_000..21_000).contains(&cache.bytes()));
    for (state, decoded) in [((90, 4), 1), ((90, 0), 1), ((90, 1), 1), ((300, 1), 2), ((100, 1), 2)] {
        app.state_mut().0 = state;
        assert_eq!(app.state().1.decoded(), decoded, "{state:?}");
    }
    assert!(app.is_asleep() && app.warnings().is_empty());
    let allocations = allocation_counter::measure(|| {
        app.state_mut();
        app.state();
    });
    assert_eq!((allocations.count_total, app.stats().view_runs, app.stats().frames), (0, 1, 0));
}

#[test]
fn the_pixels_of_dropped_data_do_not_pile_up_in_the_cache() {
    let photo = || ImageData::new(halves(100, 50, ImageFormat::Png));
    let mut app = with_cache(photo(), |data, ui| _ = image(&*data).width(100).show(ui));
    let one = app.state().1.bytes();
    for _ in 0..20 {
        app.state_mut().0 = photo();
    }
    let cache = &app.state().1;
    // A decoder's thread may not yet have let go of the last but one.
    assert!(cache.decoded() == 21 && (one..=2 * one).contains(&cache.bytes()), "{} of {one}", cache.bytes());
}

#[test]
fn a_second_window_waits_for_its_pictures_and_knows_the_same_day() {
    let data = ImageData::new(halves(40, 20, ImageFormat::Png));
    let app = window((Vec2::ZERO, Today::System), |(size, today), ui| {
        tilepane::widgets::window("Other").show(ui, |ui| {
            let picture = image(&data).width(80).show(ui);
            (*size, *today) = (ui.size_of(&picture).unwrap_or_default(), *ui.shared());
        });
    });
    assert_eq!((app.state().0, app.state().1.date().to_string()), (vec2(80.0, 40.0), "2026-01-15".into()));
}

#[test]
fn data_that_is_made_anew_in_each_run_fails_the_test_with_the_reason() {
    let app = window((), |(), ui| _ = image(&ImageData::new("")).size(20, 20).show(ui));
    assert!(panic_message(|| _ = app.state()).contains("a new `ImageData` in each run"));
}

#[test]
fn a_photo_is_turned_upright() {
    let jpeg = halves(80, 40, ImageFormat::Jpeg);
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let data = ImageData::new([&jpeg[..2], exif, &jpeg[2..]].concat());
    let mut app = window((), |(), ui| {
        row().align_items(Align::Start).show(ui, |ui| {
            image(&data).name("Whole").show(ui);
            image(&data).name("Small").width(10).show(ui)
        });
    });
    assert_eq!(
        [bounds(&mut app, "Whole"), bounds(&mut app, "Small")],
        [[0.0, 0.0, 40.0, 80.0], [40.0, 0.0, 10.0, 20.0]]
    );
    for (x, top, bottom) in [(20, 10, 70), (45, 2, 18)] {
        assert!(pixel(&mut app, x, top).r > 240 && pixel(&mut app, x, bottom).b > 240);
    }
}

#[test]
fn a_bad_file_says_why_and_is_read_again_by_a_new_widget() {
    let folder = tempfile::tempdir().unwrap();
    let (png, jpeg) = (halves(400, 400, ImageFormat::Png), halves(400, 400, ImageFormat::Jpeg));
    let mut huge = jpeg.clone();
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(&[0xea, 0x60, 0xea, 0x60]);
    let path = folder.path().join("photo");
    let mut app =
        window(0, |version, ui| _ = image(&path).key(*version).name("Photo").size(200, 100).show(ui));
    assert_eq!(app.get("Photo").value(), "Cannot show photo: it does not exist");
    for (bytes, why) in [
        (&png[..png.len() / 2], "it is cut short"),
        (&png[..], ""),
        (&jpeg[..jpeg.len() - 200], "it is cut short"),
        (&huge[..], "it is too large, at 60000 × 60000 pixels"),
        (&b""[..], "it is empty"),
        (&b"Dear diary"[..], "it is not a PNG, JPEG, WebP, GIF, BMP, ICO or SVG image"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        *app.state_mut() += 1;
        assert_eq!(app.get("Photo").value().trim_start_matches("Cannot show photo: "), why);
        assert_eq!(bounds(&mut app, "Photo"), [0.0, 0.0, 200.0, 100.0]);
    }
    assert!(app.is_asleep() && app.warnings().is_empty());
    assert_fresh(&mut app);
}

#[test]
fn a_picture_stays_if_its_file_has_gone_when_another_size_is_needed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo");
    std::fs::write(&path, halves(400, 200, ImageFormat::Png)).unwrap();
    let mut app = window((0, 40), |&mut (key, width), ui| {
        image(&path).key(key).name("Photo").size(width, width / 2).show(ui);
    });
    assert_eq!(pixel(&mut app, 5, 5), Color::RED);
    std::fs::remove_file(&path).unwrap();
    *app.state_mut() = (0, 300);
    assert!(pixel(&mut app, 280, 100) == Color::BLUE && app.is_asleep());
    *app.state_mut() = (1, 40);
    assert_eq!(app.get("Photo").value(), "Cannot show photo: it does not exist");
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_is_sharp_at_every_scale_and_reads_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let svg = |content: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2">{content}</svg>"#)
    };
    let other = folder.path().join("other.svg");
    std::fs::write(&other, svg(r#"<rect width="4" height="2" fill="red"/>"#)).unwrap();
    let data = ImageData::new(svg(&format!(
        r#"<rect width="1" height="2"/><image href="{}" width="4" height="2"/>"#,
        other.display()
    )));
    let mut app = window((), |(), ui| _ = image(&data).width(160).show(ui));
    for scale in [1.0, 1.25, 3.0] {
        app.rescale(scale);
        let edge = (40.0 * scale) as u32;
        assert_eq!([edge - 1, edge].map(|x| pixel(&mut app, x, 20)), [Color::BLACK, Color::WHITE]);
    }
}

#[test]
fn many_4k_pictures_scroll_on_the_gpu_within_the_budget() {
    const BUDGET: usize = 256 << 10;
    /// At a thirty-second of each side, and with room for a cache's own records.
    const THUMBNAIL: usize = 120 * 68 * 4 + 256;
    let file: Arc<[u8]> = cheap_png(3840, 2160).into();
    let photos: Vec<ImageData> = (0..256).map(|_| ImageData::new(file.clone())).collect();
    let mut app = with_cache((), |(), ui| {
        ui.shared::<ImageCache>().set_budget(BUDGET);
        list(photos.len()).grow(1).show(ui, |ui, index| {
            row().height(300).show(ui, |ui| image(&photos[index]).name(index).size(64, 36).show(ui))
        });
    })
    .backend(Backend::Gpu);
    app.move_pointer(100, 100);
    // In leaps, as by the scrollbar, since each picture on the way takes long to decode.
    for index in (0..256).step_by(51) {
        assert_eq!(app.get(&*index.to_string()).rect().min.y, 0.0);
        assert_eq!([8, 28].map(|y| pixel(&mut app, 30, y)), [Color::BLACK, Color::WHITE]);
        let cache = &app.state().1;
        assert!(
            cache.bytes() <= BUDGET && (1..=cache.decoded() * THUMBNAIL).contains(&app.gpu_image_bytes())
        );
        app.scroll_by(0, 51 * 300);
    }
    let decoded = app.state().1.decoded();
    assert!(decoded * THUMBNAIL > BUDGET && decoded < 64, "{decoded}");
}

#[test]
fn a_picture_of_12000_pixels_a_side_is_shown_on_the_gpu_whole_and_close_up() {
    let data = ImageData::new(cheap_png(12_000, 12_000));
    let mut app = window((), |(), ui| _ = image(&data).size(200, 200).show(ui)).backend(Backend::Gpu);
    assert_eq!([90, 110].map(|y| pixel(&mut app, 100, y)), [Color::BLACK, Color::WHITE]);
    assert!(app.gpu_image_bytes() < 1 << 20);

    // Memory that is never written costs nothing, but as one texture this is more than a device takes at once.
    let mut bytes = vec![0; 12_000 * 12_000 * 4];
    bytes[..4].copy_from_slice(&Color::RED.to_array());
    let whole = Image::from_premultiplied_rgba(12_000, 12_000, bytes).unwrap();
    let mut app = window((), |(), ui| {
        scroll().both_ways().grow(1).show(ui, |ui| image(&whole).size(12_000, 12_000).show(ui));
    })
    .backend(Backend::Gpu);
    assert_eq!([0, 1].map(|x| pixel(&mut app, x, 0)), [Color::RED, Color::WHITE]);
    app.move_pointer(100, 100);
    // Each stop shows the corners of four blocks, three of them new, so all would take 124 MiB.
    let mut most = 0;
    for step in [900].into_iter().chain([1024; 9]) {
        app.scroll_by(step, step);
        most = most.max(app.gpu_image_bytes());
    }
    assert!((48 << 20..=64 << 20).contains(&most), "{most}");
}

#[test]
fn the_blocks_of_a_large_picture_meet_without_a_seam() {
    let picture = Image::from_fn(1300, 1100, |x, y| Color::rgb(x as u8 % 8 * 30, y as u8 % 8 * 30, 0));
    for zoom in [0.7, 1.0, 3.3] {
        assert_backends_agree("blocks", || {
            window((), |(), ui| {
                let placed =
                    image(&picture).absolute().left(150.0 - 1024.0 * zoom).top(150.0 - 1024.0 * zoom);
                placed.width(1300.0 * zoom).show(ui);
            })
        });
    }
}

#[test]
fn snapshots() {
    let data = ImageData::new(halves(400, 200, ImageFormat::Png));
    let mut app = Harness::new((), |(), ui| {
        let sheet =
            row().name("Sheet").align_self(Align::Start).align_items(Align::Start).padding(12).gap(12);
        sheet.show(ui, |ui| {
            image(&data).width(80).radius(8).show(ui);
            image("missing.png").size(160, 96).radius(8).show(ui);
            image("missing.png").size(48, 48).radius(24).show(ui);
            image(b"not a picture").max_width(200).show(ui)
        });
    });
    app.get("Sheet").snapshot(Snapshot::matrix("widgets/image"));
}

#[test]
fn a_column_that_fits_its_content_leaves_an_image_at_its_own_size() {
    let picture = Image::from_fn(40, 20, |_, _| Color::RED);
    let mut app = window(false, |has_picture, ui| {
        let fitted = || column().align_self(Align::Start);
        fitted().max_width(200).show(ui, |ui| image(&picture).name("In a limit").show(ui));
        fitted().show(ui, |ui| image(&picture).max_width(200).name("Limited").show(ui));
        fitted().name("Outer").padding(5).show(ui, |ui| {
            column().show(ui, |ui| {
                column().show(ui, |ui| {
                    if *has_picture {
                        ui.set_image(&picture, ImageFit::Contain);
                    }
                })
            })
        });
        fitted().show(ui, |ui| {
            column().size(80, 10).show(ui, |_| ());
            image(&picture).name("Stretched").show(ui);
        });
    });
    *app.state_mut() = true;
    assert_eq!(bounds(&mut app, "In a limit"), [0.0, 0.0, 40.0, 20.0]);
    assert_eq!(bounds(&mut app, "Limited"), [0.0, 20.0, 40.0, 20.0]);
    assert_eq!(bounds(&mut app, "Outer"), [0.0, 40.0, 50.0, 30.0]);
    assert_eq!(bounds(&mut app, "Stretched"), [0.0, 80.0, 80.0, 40.0]);
    assert_fresh(&mut app);
}
