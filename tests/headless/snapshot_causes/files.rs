//! The record in a baseline: what it holds, when it is written, and baselines that have none.

use std::io::Cursor;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::stages::{before_and_after, causes_of, expect, explanation, file, harness, stages, unlocated};

/// `widgets/switch.light@1x.png`, from before baselines had records.
const WITHOUT_RECORD: &[u8] = include_bytes!("../../fixtures/baseline_without_record.png");
/// [`switches`] with the first version of the record.
const VERSION_1: &[u8] = include_bytes!("../../fixtures/baseline_version_1.png");

fn switches(third: bool) -> Harness<'static, ()> {
    let app = harness((), move |(), ui| {
        row().name("Sheet").align_self(Align::Start).padding(12).gap(12).align_items(Align::Center).show(
            ui,
            |ui| {
                for (text, mut on) in
                    [("Focused", true), ("Hovered", false), ("Off", third), ("Disabled", true)]
                {
                    switch(&mut on, text).disabled(text == "Disabled").show(ui);
                }
            },
        );
    });
    let mut app = app.size(800, 600);
    app.press(Key::Tab);
    app.get("Hovered").hover();
    app
}

fn put(name: &str, bytes: &[u8]) {
    std::fs::create_dir_all(file("")).unwrap();
    std::fs::write(file(name), bytes).unwrap();
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(file(name)).unwrap()
}

/// All the text in a PNG file.
fn texts(png: &[u8]) -> String {
    let reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    reader.info().utf8_text.iter().map(|chunk| chunk.get_text().unwrap()).collect()
}

fn with_record(png: &[u8], record: &str) -> Vec<u8> {
    let (picture, mut bytes) = (image::load_from_memory(png).unwrap().into_rgba8(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    // Behind the pixels and not compressed, as an optimiser may leave it.
    writer.write_image_data(&picture).unwrap();
    writer.write_text_chunk(&png::text_metadata::ITXtChunk::new("tilepane record", record)).unwrap();
    writer.finish().unwrap();
    bytes
}

#[test]
fn an_old_baseline_passes_and_gets_a_record_only_when_asked() {
    stages("an_old_baseline_passes_and_gets_a_record_only_when_asked", &["0", "1", "all", "0"], |stage| {
        if stage == 0 {
            put("old.png", WITHOUT_RECORD);
            let lines = explanation(|| switches(true).get("Sheet").snapshot("old"));
            assert!(
                lines[0].starts_with("Switch “Off” at tests/headless/snapshot_causes/files.rs:"),
                "{lines:?}"
            );
            assert_eq!(unlocated(&lines[0]), "Switch “Off”: under the pixels that differ");
            assert!(lines[1].starts_with("The baseline has no record"), "{lines:?}");
        }
        switches(false).get("Sheet").snapshot("old");
        assert_eq!(read("old.png") == WITHOUT_RECORD, stage < 2);
        if stage == 3 {
            assert_eq!(
                causes_of(|| switches(true).get("Sheet").snapshot("old")),
                ["Switch “Off”: value false → true"]
            );
        }
    });
}

#[test]
fn a_record_of_version_1_is_read_and_a_bad_one_counts_as_none() {
    stages("a_record_of_version_1_is_read_and_a_bad_one_counts_as_none", &["0"], |_| {
        let record = texts(VERSION_1);
        let mut flipped = VERSION_1.to_vec();
        flipped[100] ^= 0xff;
        let cases = [
            (VERSION_1.to_vec(), "value false → true"),
            (with_record(VERSION_1, &record), "value false → true"),
            (with_record(VERSION_1, &record.replace('\n', "\r\n")), "value false → true"),
            (
                with_record(VERSION_1, &record.replace("version 1", "version 2")),
                "version 2, from a newer tilepane",
            ),
            (with_record(VERSION_1, &record[..40]), "has a damaged record"),
            (with_record(VERSION_1, &record.replace("\n2\t", "\n7\t")), "has a damaged record"),
            (with_record(VERSION_1, ""), "has a damaged record"),
            (flipped, "under the pixels that differ"),
        ];
        for (png, phrase) in cases {
            put("sheet.png", &png);
            switches(false).get("Sheet").snapshot("sheet");
            let lines = explanation(|| switches(true).get("Sheet").snapshot("sheet"));
            assert!(
                lines[0].starts_with("Switch “Off” at") && lines.concat().contains(phrase),
                "{phrase}: {lines:?}"
            );
        }
    });
}

#[test]
fn the_bytes_depend_on_no_line_and_on_nothing_out_of_view() {
    stages("the_bytes_depend_on_no_line_and_on_nothing_out_of_view", &["1", "1"], |stage| {
        let chart = |painter: &mut Painter| _ = tilepane::shape::text("Peak", vec2(4.0, 4.0)).show(painter);
        let picture = Image::from_fn(4, 4, |_, _| Color::RED);
        let mut app = harness((), |(), ui| {
            if stage == 0 {
                canvas().height(30).shrink(0).show(ui, chart);
                image(&picture).height(200).shrink(0).show(ui);
                label("Below").shrink(0).show(ui);
            } else {
                canvas().height(30).shrink(0).show(ui, chart);
                image(&picture).height(200).shrink(0).show(ui);
                button("Also below").shrink(0).show(ui);
            }
        });
        app.snapshot(stage.to_string());
        assert!(read(&format!("{stage}.png")) == read("0.png"));
        assert!(texts(&read("0.png")).contains("Canvas") && !texts(&read("0.png")).contains(".rs"));
    });
}

#[test]
fn only_updating_all_touches_a_baseline_whose_pixels_match() {
    stages("only_updating_all_touches_a_baseline_whose_pixels_match", &["1", "1", "all"], |stage| {
        let name = if stage == 0 { "First" } else { "Second" };
        harness((), |(), ui| _ = button("Go").name(name).show(ui)).snapshot("go");
        assert_eq!(texts(&read("go.png")).contains("Second"), stage == 2);
    });
}

#[test]
fn a_password_is_in_no_file_even_while_it_is_revealed() {
    before_and_after("a_password_is_in_no_file_even_while_it_is_revealed", |is_edited| {
        let mut app = harness(String::from(if is_edited { "hunter22" } else { "hunter2" }), |secret, ui| {
            password_input(secret).revealed(true).name("Key").show(ui);
        });
        let cause = "PasswordInput “Key”: text 7 hidden characters → 8 hidden characters";
        expect(is_edited, &mut app, "login", &[cause]);
        assert!(!texts(&read(if is_edited { "login.new.png" } else { "login.png" })).contains("hunter"));
    });
}

#[test]
fn without_a_record_no_widget_is_named_that_is_not_under_the_pixels() {
    before_and_after("without_a_record_no_widget_is_named_that_is_not_under_the_pixels", |is_edited| {
        let mut app = harness((), |(), ui| {
            column().grow(1).relative().padding(8).gap(8).show(ui, |ui| {
                label("Untouched").show(ui);
                button(if is_edited { "Go" } else { "Go there now" }).hugging().show(ui);
                column().absolute().inset(0).show(ui, |_| ())
            });
        });
        std::fs::create_dir_all(file("")).unwrap();
        if !is_edited {
            return app.image().save(file("bare.png")).unwrap();
        }
        let causes = ["Button “Go”", "Column"].map(|it| format!("{it}: under the pixels that differ"));
        assert_eq!(causes_of(|| app.snapshot("bare")), causes);
    });
}
