//! tilepane's entry to the race in `benches/race`, whose README says what each workload shows.
//!
//! `cargo build --release --example race`, and then `race [--no-memo] grid|list|fade|chart`.

use std::error::Error;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use tilepane::prelude::*;
use tilepane::shape::{Marker, Points, points};
use tilepane::widgets::Button;

const BACKGROUND: Color = Color::hex(0x20242c);
const TOOLBAR: Color = Color::hex(0x303642);
const BUTTON: Color = Color::hex(0x465064);
const HOVER: Color = Color::hex(0xe08a1e);
const TEXT: Color = Color::hex(0xf0f0f0);
const FIELD: Color = Color::hex(0x101218);
const STRIPE: Color = Color::hex(0x2a303a);
const PANEL: Color = Color::hex(0x1464c8);
const POINT: Color = Color::hex(0x4fb3e8);
const HIGHLIGHT: Color = Color::hex(0xff4060);
const WORDS: [&str; 13] = [
    "amber", "bridge", "copper", "delta", "ember", "forest", "granite", "harbour", "island", "juniper",
    "kestrel", "lantern", "meadow",
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Workload {
    Grid,
    List,
    Fade,
    Chart,
}

#[derive(Parser)]
struct Arguments {
    /// Declare every button in every run of the view
    #[arg(long)]
    no_memo: bool,
    workload: Workload,
}

struct Race {
    arguments: Arguments,
    count: usize,
    text: String,
    points: Points,
}

fn code(n: usize) -> Color {
    Color::rgb((n % 32 * 8) as u8, (n / 32 % 32 * 8) as u8, 200)
}

fn next(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state >> 8
}

fn plain_button(text: impl std::fmt::Display, width: i32, height: i32) -> Button {
    let button = button(text).size(width, height).padding(0).border(0, BUTTON).radius(3).font_weight(400);
    button.background(BUTTON).hover(|s| s.background(HOVER))
}

fn theme() -> Theme {
    let mut theme = Theme::dark();
    (theme.background, theme.text) = (BACKGROUND, TEXT);
    theme
}

impl Race {
    fn new(arguments: Arguments) -> Self {
        let (mut state, count) = (1, if arguments.workload == Workload::Chart { 50_000 } else { 0 });
        let mut within = |span| f64::from(20 + next(&mut state) % span);
        let points = Points::new((0..count).map(|_| (within(1560), within(860))));
        Self { arguments, count: 0, text: String::new(), points }
    }

    fn view(&mut self, ui: &mut Ui) {
        column().grow(1).font_family("DejaVu Sans").show(ui, |ui| match self.arguments.workload {
            Workload::Grid => {
                self.toolbar(ui);
                self.buttons(ui, 40, 50);
            }
            Workload::List => rows(ui),
            Workload::Fade => {
                self.toolbar(ui);
                let panel = column().absolute().left(40).top(200).padding(10).background(PANEL);
                let sliding = panel.keyframe(0.5, |s| s.translate(500, 0).opacity(0.4)).looping(ms(2000));
                sliding.show(ui, |ui| self.buttons(ui, 25, 20));
            }
            Workload::Chart => self.chart(ui),
        });
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        row().height(50).shrink(0).padding(10).gap(10).background(TOOLBAR).show(ui, |ui| {
            if plain_button("Add", 100, 30).show(ui).clicked() {
                if self.arguments.workload == Workload::Fade {
                    std::thread::sleep(Duration::from_secs(1));
                }
                self.count += 1;
            }
            column().size(60, 30).background(code(self.count)).show(ui, |_| ());
            if self.arguments.workload == Workload::Grid {
                let field = text_input(&mut self.text).name("Text").size(800, 30).padding_x(6).padding_y(0);
                field.background(FIELD).border(0, FIELD).radius(0).outline(0, 0, FIELD).show(ui);
            }
        });
    }

    fn buttons(&self, ui: &mut Ui, columns: usize, rows: usize) {
        let all = |ui: &mut Ui| {
            column().gap(1).font_size(11).behavior(tilepane::BehaviorFlags::DENSE).show(ui, |ui| {
                for first in (0..rows * columns).step_by(columns) {
                    row().gap(1).show(ui, |ui| {
                        (first..first + columns).for_each(|index| _ = plain_button(index, 39, 16).show(ui))
                    });
                }
            });
        };
        if self.arguments.no_memo { all(ui) } else { memo(()).show(ui, all) }
    }

    fn chart(&self, ui: &mut Ui) {
        canvas().name("Chart").grow(1).show(ui, |painter| {
            // The pointer is reported at the corner of its pixel, and the points are in the middle of theirs.
            let squares = points(&self.points, 3, POINT).marker(Marker::Square).translate(0.5, 0.5);
            squares.hit_margin(6.5).highlight(|s| s.color(HIGHLIGHT).scale(3)).show(painter);
        });
    }
}

fn rows(ui: &mut Ui) {
    list(1_000_000).grow(1).font_size(13).show(ui, |ui, index| {
        let line = row().height(20).gap(10).align_items(Align::Center);
        line.when(index % 2 == 1, |line| line.background(STRIPE)).show(ui, |ui| {
            column().size(20, 20).shrink(0).background(code(index)).show(ui, |_| ());
            let words = std::fmt::from_fn(|f| {
                let mut state = index as u32;
                (0..12).try_for_each(|_| write!(f, " {}", WORDS[next(&mut state) as usize % WORDS.len()]))
            });
            label(format_args!("Row {index}:{words}")).text_wrap(false).show(ui)
        })
    });
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let font = std::env::var_os("RACE_FONT").ok_or("set RACE_FONT to the path of DejaVuSans.ttf")?;
    let app = App::new("Race")
        .size(1600, 900)
        .scale(1)
        .decorations(false)
        .theme(theme())
        .font(std::fs::read(font)?.leak());
    // A notch then scrolls at once, as it does in iced, rather than gliding.
    let app = app.reduced_motion(arguments.workload == Workload::List);
    Ok(app.run(Race::new(arguments), Race::view)?)
}

/// `tests/headless` runs this.
#[test]
fn no_workload_has_a_finding() {
    for &workload in Workload::value_variants() {
        let app =
            tilepane::testing::Harness::new(Race::new(Arguments { no_memo: false, workload }), Race::view);
        assert_eq!(app.size(1600, 900).theme(theme()).font(dejavu::sans::regular()).audit(), []);
    }
}
