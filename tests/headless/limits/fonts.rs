//! Fonts that are cut short, damaged, or no fonts at all.

use std::ops::Range;

use tilepane::Embedded;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::cap::Cap;
use crate::color_fonts::{PAINTS, painted};
use crate::support::{ShowEmpty, block, inked, panic_message, pixel, seeds, window};

const CAP: Cap = Cap { mebibytes: 64, seconds: 3 };

/// A font, with its family's name and some text that it draws.
#[derive(Clone, Copy)]
struct Sample {
    bytes: &'static [u8],
    family: &'static str,
    text: &'static str,
}

fn hebrew() -> Sample {
    Sample {
        bytes: rwml_fonts::noto_sans_hebrew_subset(), family: "Noto Sans Hebrew", text: "שָׁלוֹם עולם"
    }
}

fn arabic() -> Sample {
    Sample {
        bytes: rwml_fonts::noto_sans_arabic_subset(), family: "Noto Sans Arabic", text: "السَّلام عليكم"
    }
}

fn hinted() -> Sample {
    Sample { bytes: dejavu::sans_mono::regular(), family: "DejaVu Sans Mono", text: "Hinted é\tfi" }
}

fn emoji() -> Sample {
    Sample { bytes: damascene_fonts_emoji::NOTO_COLOR_EMOJI, family: "Noto Color Emoji", text: "😀" }
}

impl Sample {
    /// Its text as bitmaps, as outlines and in a field, under a red box.
    fn show(self, bytes: &'static [u8]) -> Harness<'static, String> {
        window(self.text.to_owned(), move |text, ui| {
            column().font_family(self.family).show(ui, |ui| {
                text_input(text).name("Field").show(ui);
                label(self.text).font_size(100).italic(true).ellipsis().show(ui);
                label(self.text).font_size(140).font_weight(700).show(ui)
            });
            block("Next", 9, 9, Color::RED).absolute().empty(ui);
        })
        .size(200, 200)
        .font(bytes)
    }

    /// The tag and the place of each table.
    fn tables(self) -> impl Iterator<Item = (&'static [u8], Range<usize>)> {
        let number = |at: usize| u32::from_be_bytes(self.bytes[at..at + 4].try_into().unwrap()) as usize;
        (0..usize::from(self.bytes[5])).map(|index| 12 + 16 * index).map(move |entry| {
            (&self.bytes[entry..entry + 4], number(entry + 8)..number(entry + 8) + number(entry + 12))
        })
    }

    fn with(self, table: &[u8], offset: usize, new: &[u8]) -> &'static [u8] {
        let start = self.tables().find(|(tag, _)| *tag == table).unwrap().1.start + offset;
        let bytes = self.bytes.to_vec().leak();
        bytes[start..start + new.len()].copy_from_slice(new);
        bytes
    }
}

/// Maps the first characters to glyphs that 16 bits cannot number.
fn with_wide_glyph_number(sample: Sample) -> &'static [u8] {
    const FORMAT_12: [u8; 4] = [0, 12, 0, 0];
    let cmap = &sample.bytes[sample.tables().find(|(tag, _)| tag == b"cmap").unwrap().1];
    let records = cmap[4..].as_chunks::<8>().0;
    let mut starts = records.iter().map(|&[.., a, b, c, d]| u32::from_be_bytes([a, b, c, d]) as usize);
    let subtable = starts.find(|&start| cmap[start..].starts_with(&FORMAT_12)).unwrap();
    sample.with(b"cmap", subtable + 24, &[0, 1, 0, 0])
}

fn refusal(bytes: &'static [u8]) -> Option<String> {
    Embedded::new((), |(), _| ()).font(bytes).err().map(|error| error.to_string())
}

/// Says whether the font was taken. One that is must do no harm.
fn survives(sample: Sample, bytes: &'static [u8], backend: Backend) -> bool {
    if refusal(bytes).is_some() {
        return false;
    }
    let mut app = sample.show(bytes).backend(backend);
    app.press(Key::Tab);
    app.press(Key::End);
    app.type_text("1");
    assert!(app.state().contains('1') && pixel(&mut app, 4, 4) == Color::RED);
    true
}

#[test]
fn what_is_no_font_is_refused_by_every_host() {
    CAP.run(|| {
        let collection = b"ttcf\0\x01\0\0\xff\xff\xff\xff";
        for bytes in [&b""[..], b"Dear diary", b"wOF2\0\x01\0\0", &[0; 4096], &[0xff; 4096]] {
            let expected = format!("the {} bytes given are not a TrueType or OpenType font", bytes.len());
            assert!(refusal(bytes).unwrap().starts_with(&expected));
            assert!(panic_message(|| _ = hebrew().show(bytes)).starts_with(&expected));
            let exported = export().font(bytes).size(9, 9).view(|_| ());
            assert!(exported.err().unwrap().to_string().contains(&expected));
        }
        assert_eq!(refusal(collection).unwrap(), "the 12 bytes given are a font that is cut short");
    });
}

#[test]
fn a_font_that_is_cut_at_any_length_says_so() {
    CAP.run(|| {
        for sample in [hebrew(), hinted(), emoji()] {
            let ends = sample.tables().map(|(_, table)| table.end - 1);
            let end = sample.tables().map(|(_, table)| table.end).max().unwrap();
            for length in (4..300).step_by(7).chain((300..end).step_by(end / 40)).chain(ends) {
                let reason = refusal(&sample.bytes[..length]).unwrap_or_default();
                assert!(reason.contains("cut short"), "{} at {length}: {reason:?}", sample.family);
            }
        }
    });
}

#[test]
fn a_damaged_font_is_refused_or_does_no_harm() {
    let seeds = seeds("FONT_SEEDS", 200);
    // A font has to live for ever, so each seed leaks a copy.
    let count = seeds.end - seeds.start;
    let cap = Cap { mebibytes: CAP.mebibytes + count / 3, seconds: CAP.seconds + count as u32 / 100 };
    cap.run_each([("Hebrew", hebrew()), ("Arabic", arabic()), ("hinted", hinted())], |sample| {
        let blank = sample.show(rwml_fonts::noto_sans_kr_subset()).image();
        let whole = sample.show(sample.bytes).image();
        assert!(whole != blank && inked(&whole).count() > 1000, "the text should be drawn in this font");
        let tables: Vec<Range<usize>> =
            sample.tables().map(|(_, table)| table).chain(std::iter::once(0..300)).collect();
        let taken = seeds.clone().filter(|&seed| {
            eprintln!("seed {seed}");
            // Most of a file is outlines, so a table is chosen first.
            let (mut rng, bytes) = (fastrand::Rng::with_seed(seed), sample.bytes.to_vec().leak());
            let table = tables[seed as usize % tables.len()].clone();
            for _ in 0..rng.usize(1..=2 + table.len() / 50) {
                bytes[rng.usize(table.clone())] ^= rng.u8(1..);
            }
            survives(sample, bytes, Backend::Cpu)
        });
        assert!(taken.count() as u64 > count / 2);
    });
}

#[test]
fn absurd_numbers_in_a_font_take_no_memory() {
    const UNITS_PER_EM: usize = 18;
    /// Of the first strike of bitmaps.
    const PIXELS_PER_EM: usize = 52;
    CAP.on_each_backend(|backend| {
        for units in [0_u16, 1, 16, u16::MAX] {
            survives(hebrew(), hebrew().with(b"head", UNITS_PER_EM, &units.to_be_bytes()), backend);
        }
        assert!(refusal(with_wide_glyph_number(hinted())).unwrap().contains("damaged"));
        assert!(survives(hebrew(), hebrew().with(b"hhea", 4, &[0x7f, 0xff, 0x7f, 0xff]), backend));
        for pixels in [0, 1] {
            assert!(survives(emoji(), emoji().with(b"CBLC", PIXELS_PER_EM, &[pixels; 2]), backend));
        }
    });
}

#[test]
fn a_colrv1_glyph_that_is_endless_vast_or_too_intricate_is_left_out() {
    CAP.on_each_backend(|backend| {
        for size in [20, 128, 300] {
            let mut app = painted("", size).backend(backend);
            for glyph in "ABCDEHIK".chars() {
                app.state_mut().0 = glyph.into();
                // At a small size, fifteen ems are few enough pixels.
                let may_show = size == 20 && glyph == 'H';
                assert!(inked(&app.image()).next().is_none() || may_show, "{glyph} at {size}");
            }
        }
    });
}

#[test]
fn a_damaged_colrv1_font_is_refused_or_does_no_harm() {
    let sample = Sample { bytes: PAINTS, family: "Lab Paints", text: "adfgikmnqrst\u{e018}" };
    let seeds = seeds("FONT_SEEDS", 60);
    Cap { seconds: CAP.seconds + (seeds.end - seeds.start) as u32 / 10, ..CAP }.run(|| {
        let table = sample.tables().find(|(tag, _)| tag == b"COLR").unwrap().1;
        let taken = seeds.clone().filter(|&seed| {
            eprintln!("seed {seed}");
            let (mut rng, bytes) = (fastrand::Rng::with_seed(seed), PAINTS.to_vec().leak());
            (0..100).for_each(|_| bytes[rng.usize(table.clone())] ^= rng.u8(1..));
            survives(sample, bytes, Backend::Cpu)
        });
        assert!(taken.count() as u64 > (seeds.end - seeds.start) / 2);
    });
}
