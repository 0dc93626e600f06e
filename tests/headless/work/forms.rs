//! Long boxes of real widgets are laid out and described as if they were new, whatever they kept.
//!
//! These compare with another window, since a fresh frame would mend what a hidden box has missed.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::screen_reader::ScreenReader;
use crate::support::{ShowEmpty, seeds, window};

const ALIGNS: [Align; 4] = [Align::Start, Align::Center, Align::End, Align::Stretch];
/// Wider than the room for a scrollbar, which a window keeps once it has needed it.
const GUTTER: i32 = 13;
const TEXTS: [&str; 5] = [
    "",
    "a",
    "Two words",
    "Incomprehensibilities",
    "A text that is long enough to wrap in most of the boxes here",
];

#[derive(Clone)]
struct Field {
    seed: u64,
    text: &'static str,
    is_hidden: bool,
}

impl Field {
    fn random(rng: &mut Rng) -> Self {
        Self { seed: rng.u64(..), text: TEXTS[rng.usize(..5)], is_hidden: false }
    }

    fn styled<W: Styled + Interactive>(&self, widget: W) -> W {
        widget.key(self.seed).name(self.seed).hidden(self.is_hidden)
    }

    fn show(&self, ui: &mut Ui) {
        let (text, picture) = (self.text, ui.state_or(|| Image::from_fn(60, 20, |_, _| Color::RED)).clone());
        match self.seed % 12 {
            0 | 1 => self.styled(label(text)).show(ui),
            2 => self.styled(label(text).text_wrap(false).clip()).show(ui),
            3 => self.styled(label(text).max_lines(2)).show(ui),
            4 | 5 => self.styled(button(text)).show(ui),
            6 => self.styled(checkbox(&mut false, text)).show(ui),
            7 => self.styled(text_input(&mut text.to_owned())).show(ui),
            8 => self.styled(separator()).show(ui),
            9 => self.styled(image(&picture)).show(ui),
            10 => self.styled(scroll()).show(ui, |ui| label(text).show(ui)),
            _ => self.styled(row()).show(ui, |ui| {
                column().show(ui, |ui| _ = (!text.is_empty()).then(|| label(text).show(ui)));
                button(text).show(ui)
            }),
        };
    }
}

#[derive(Clone)]
struct Form {
    fields: Vec<Field>,
    is_hidden: bool,
    width: i32,
}

impl Form {
    fn edit(&mut self, rng: &mut Rng) {
        let [a, b] = [(); 2].map(|()| rng.usize(..self.fields.len()));
        match rng.u8(..9) {
            0 => self.fields.insert(a, Field::random(rng)),
            1 => _ = self.fields.remove(a),
            2 => self.fields.swap(a, b),
            3 => self.fields[a].is_hidden ^= true,
            4 => self.is_hidden ^= true,
            5 => self.width = rng.i32(150..400),
            _ => self.fields[a].text = TEXTS[rng.usize(..5)],
        }
    }
}

fn open(seed: u64, form: Form, has_runs: bool) -> Harness<'static, Form> {
    window(form, move |form, ui| {
        let rng = &mut Rng::with_seed(seed);
        let columns = || grid().columns([Length::Auto.into(), fr(1), Length::Auto.into()]);
        let outer = match rng.u8(..5) {
            0 => column(),
            1 => row(),
            2 => columns(),
            3 => column().height(200),
            _ => column().overflow_scroll().padding(GUTTER),
        };
        let kind = rng.u8(..6);
        let inner = match kind {
            0 | 1 => column(),
            2 => row(),
            3 => row().overflow_scroll().padding(GUTTER),
            4 => column().overflow_scroll().padding(GUTTER),
            _ => columns().justify_items(ALIGNS[rng.usize(..4)]),
        };
        let [outer, inner] =
            [outer, inner].map(|e| e.when(rng.bool(), |e| e.align_items(ALIGNS[rng.usize(..4)])));
        // A gap in percent keeps a row or a column from having runs.
        let gap = if has_runs || kind == 5 { px(0) } else { percent(0) };
        outer.width(form.width).show(ui, |ui| {
            let inner = inner.name("All").gap(gap).hidden(form.is_hidden);
            inner.show(ui, |ui| form.fields.iter().for_each(|field| field.show(ui)));
            column().name("Last").size(40, 40).empty(ui);
        });
    })
}

#[track_caller]
fn assert_alike(app: &mut Harness<'static, Form>, other: &mut Harness<'static, Form>, when: &str) {
    let names: Vec<_> = app.state().fields.iter().map(|field| field.seed.to_string()).collect();
    for name in ["All".into(), "Last".into()].into_iter().chain(names) {
        let [a, b] =
            [&mut *app, &mut *other].map(|app| app.find(&*name).map(|it| it.rect()).unwrap_or_default());
        let is_alike = a.min.abs_diff_eq(b.min, 0.02) && a.max.abs_diff_eq(b.max, 0.02);
        assert!(is_alike, "{when}, {name}: {a:?} and {b:?}");
    }
}

#[test]
fn an_edited_form_equals_a_new_one_without_runs() {
    for seed in seeds("ORACLE_SEEDS", 80) {
        let rng = &mut Rng::with_seed(seed);
        let count = if seed % 10 == 0 { 128 } else { 14 };
        let fields = (0..count).map(|_| Field::random(rng)).collect();
        let mut app = open(seed, Form { fields, is_hidden: false, width: 400 }, true);
        let mut reader = ScreenReader::connect(&mut app);
        for step in 0..4 {
            for _ in 0..4 {
                (0..rng.usize(1..3)).for_each(|_| app.state_mut().edit(rng));
                reader.listen(&mut app);
            }
            let (when, mut plain) =
                (format!("seed {seed}, step {step}"), open(seed, app.state().clone(), false));
            assert_alike(&mut app, &mut plain, &when);
            let told = reader.dump();
            reader = ScreenReader::connect(&mut app);
            assert!(told == reader.dump(), "{when}");
        }
    }
}

#[test]
fn a_long_column_of_pictures_needs_as_much_width_as_a_short_one() {
    let picture = Image::from_fn(60, 20, |_, _| Color::RED);
    let [short, long] = [3, 12].map(|count| {
        let mut app = window((), |(), ui| {
            row().width(10).align_items(Align::Start).show(ui, |ui| {
                column().name("All").show(ui, |ui| (0..count).for_each(|_| _ = image(&picture).show(ui)))
            });
        });
        app.get("All").rect().width()
    });
    assert_eq!(short, long);
}
