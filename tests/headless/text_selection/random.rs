//! Seeded scripts that select while the text changes. After each step the frame equals a fresh one, a screen reader knows
//! what a new one would, and what is copied agrees with what each text shows.

use fastrand::Rng;

use super::*;
use crate::screen_reader::ScreenReader;
use crate::support::{BACKENDS, seeds};

#[derive(Clone, PartialEq)]
struct Item {
    id: u32,
    tail: String,
    is_hidden: bool,
    opts_out: bool,
}

impl Item {
    /// No other item's text has this one's in it.
    fn text(&self) -> String {
        format!("<{}{}>", self.id, self.tail)
    }

    fn show(&self, ui: &mut Ui) {
        memo(self.clone()).key(self.id).show(ui, |ui| {
            let line = row().hidden(self.is_hidden).when(self.opts_out, Interactive::unselectable).gap(6);
            line.show(ui, |ui| {
                label("#").unselectable().show(ui);
                label(self.text()).name(format_args!("item {}", self.id)).show(ui)
            })
        });
    }
}

/// Items before a list, in it, and after it.
type Model = [Vec<Item>; 3];

fn view([before, rows, after]: &mut Model, ui: &mut Ui) {
    scroll().selectable().grow(1).padding(6).show(ui, |ui| {
        column().show(ui, |ui| before.iter().for_each(|item| item.show(ui)));
        list_of(rows, |item| item.id).height(90).shrink(0).show(ui, |ui, item| item.show(ui));
        column().show(ui, |ui| after.iter().for_each(|item| item.show(ui)))
    });
}

fn item(rng: &mut Rng) -> Item {
    let tail = [" a", " naïve café", " some words that go on for long enough to wrap", "\nnext"]
        [rng.usize(..4)]
    .into();
    Item { id: rng.u32(..), tail, is_hidden: false, opts_out: false }
}

fn edit(items: &mut Vec<Item>, rng: &mut Rng) {
    // Edits near the start are likely to meet an end of the selection.
    let reach = if rng.bool() { items.len() } else { items.len().min(6) };
    let [a, b] = [(); 2].map(|()| rng.usize(..reach.max(1)));
    match rng.u8(..8) {
        _ if items.is_empty() => items.push(item(rng)),
        0 => items.insert(a, item(rng)),
        1 => _ = items.remove(a),
        2 => _ = items.drain(a.min(b)..a.max(b)),
        3 => items.swap(a, b),
        4 => items[a].is_hidden ^= true,
        5 => items[a].opts_out ^= true,
        6 => items[a].tail.push_str(" é"),
        _ => items[a].tail = item(rng).tail,
    }
}

fn step(app: &mut Harness<Model>, rng: &mut Rng) {
    let point = vec2(rng.f32() * 300.0 - 20.0, rng.f32() * 280.0 - 30.0);
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Home, Key::End, Key::PageUp, Key::PageDown];
    match rng.u8(..20) {
        0..=5 => edit(&mut app.state_mut()[rng.usize(..3)], rng),
        6 | 7 => sweep(
            app,
            point.clamp(Vec2::ZERO, Vec2::splat(200.0)),
            vec2(rng.f32() * 260.0, rng.f32() * 260.0),
        ),
        8 => press_times(app, point, rng.u8(2..=3)),
        9 | 10 => app.move_pointer(point.x, point.y),
        11 => app.pointer_up(),
        12 => app.hold(Mods::SHIFT, |app| app.click_at(point.x, point.y)),
        13 | 14 => app.scroll_by(0, rng.i32(-400..600)),
        15 => app.advance(ms(90)),
        16 if rng.u8(..3) == 0 => app.press(Mods::COMMAND + Key::Char('a')),
        _ => app.press(Mods::SHIFT + [Mods::NONE, Mods::CTRL][rng.usize(..4) / 3] + keys[rng.usize(..8)]),
    }
}

/// The copied text is one stretch of all the text, and holds just those built items whole that show so.
fn check_copy(app: &mut Harness<Model>, when: &str) -> usize {
    let text = app.selected_text();
    let items: Vec<Item> =
        app.state().concat().into_iter().filter(|item| !(item.is_hidden || item.opts_out)).collect();
    let all = items.iter().map(Item::text).collect::<Vec<_>>().join("\n");
    assert!(all.contains(&text), "{when}: {text:?} is no stretch of the text");
    for item in &items {
        if let Some(shown) = app.find(format!("item {}", item.id)).map(|label| label.selection()) {
            assert_eq!(
                shown == Some(0..item.text().len()),
                text.contains(&item.text()),
                "{when}: {}",
                item.text()
            );
        }
    }
    text.len()
}

#[test]
fn selecting_in_text_that_changes_leaves_nothing_stale() {
    let mut selecting_steps = 0;
    let seeds = seeds("ORACLE_SEEDS", 16);
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let model = [3, 80, 60].map(|count| (0..count).map(|_| item(rng)).collect());
        let mut app = window(model, view).size(260, 220).scale([1.0, 1.25][seed as usize % 2]);
        app = app.backend(BACKENDS[usize::from(seed % 8 == 7)]);
        let mut reader = ScreenReader::connect(&mut app);
        for index in 0..50 {
            let when = format!("seed {seed}, step {index}");
            step(&mut app, rng);
            reader.listen(&mut app);
            if rng.u8(..4) == 0 {
                let told = reader.dump();
                reader = ScreenReader::connect(&mut app);
                assert!(told == reader.dump(), "{when}: the screen reader is behind");
            }
            assert!(app.image() == app.fresh_image(), "{when}: the frame differs from a fresh one");
            selecting_steps += u64::from(check_copy(&mut app, &when) > 0);
            reader.listen(&mut app);
        }
        assert_eq!(app.warnings(), [""; 0], "seed {seed}");
    }
    assert!(selecting_steps > 20 * (seeds.end - seeds.start), "only {selecting_steps} steps had a selection");
}
