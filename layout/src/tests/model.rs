//! Random trees of boxes, scopes and popups, and random edits of them.

use fastrand::Rng;
use tilepane_core::style::{Direction, Position};
use tilepane_core::{Color, Element, Interactive, Painted, Styled, Ui};

use super::Window;

#[derive(Default)]
struct Widget {
    key: u64,
    /// Each seeds one aspect of its style, so that an edit can change that alone.
    seeds: [u64; 7],
    children: Vec<Widget>,
}

impl Widget {
    fn new(rng: &mut Rng, depth: usize) -> Self {
        let children = (0..rng.usize(..=depth + depth / 2)).map(|_| Self::new(rng, depth - 1)).collect();
        Self { key: rng.u64(..), seeds: std::array::from_fn(|_| rng.u64(..)), children }
    }

    fn edit(&mut self, rng: &mut Rng) {
        let count = self.children.len();
        match rng.u8(..24) {
            0..16 if count > 0 => self.children[rng.usize(..count)].edit(rng),
            16 | 17 => self.children.insert(rng.usize(..=count), Self::new(rng, 2)),
            18 if count > 1 => _ = self.children.remove(rng.usize(..count)),
            19 => rng.shuffle(&mut self.children),
            _ => self.seeds[rng.usize(..self.seeds.len())] = rng.u64(..),
        }
    }

    fn show_children(&self, ui: &mut Ui) {
        self.children.iter().for_each(|child| child.show(ui));
    }

    fn show(&self, ui: &mut Ui) {
        let [mut kind, mut size, mut position, mut z, mut effect, mut overflow, mut input] =
            self.seeds.map(Rng::with_seed);
        let e = Element::new().key(self.key).size(size.f32() * 200.0, size.f32() * 150.0).shrink(0);
        let e = e.direction(if size.bool() { Direction::Row } else { Direction::Column });
        let e = match position.u8(..10) {
            0 | 1 => e.relative(),
            2 => e.absolute().left(position.i32(0..300)).top(position.i32(0..300)),
            3 => e.position(Position::Fixed).left(position.i32(0..300)).top(position.i32(0..300)),
            4 => e.sticky().top(0),
            _ => e,
        };
        let e = if z.u8(..4) == 0 { e.z_index(z.i32(-2..4)) } else { e };
        let e = match effect.u8(..12) {
            0 => e.opacity(0.5),
            1 => e.own_layer(),
            2..5 => e.preserve_3d().rotate_y(effect.i32(-60..60)),
            5 | 6 => e.translate_z(effect.i32(-50..50)),
            _ => e,
        };
        let e = match overflow.u8(..8) {
            0 | 1 => {
                e.overflow_scroll().scrollbar_color([Color::GRAY, Color::TRANSPARENT][overflow.usize(..2)])
            }
            2 => e.clip(),
            _ => e,
        };
        let e = match input.u8(..8) {
            0 => e.ignores_pointer(),
            1 => e.tracks_wheel(),
            2 => e.disabled(true),
            3 | 4 => e.radius(input.i32(0..60)),
            _ => e,
        };
        let e = match kind.u8(..16) {
            0 | 1 => return ui.keyed(self.key, |ui| self.show_children(ui)),
            2 => e.anchored_in_window(kind.f32(), kind.f32(), 0),
            3 => e.hidden(true),
            _ => e,
        };
        e.show(ui, |ui| self.show_children(ui));
    }
}

/// Calls `check` after each of many random edits, with a way to show the same view elsewhere and the step's name.
pub(super) fn after_each_edit(mut check: impl FnMut(&Window, &dyn Fn(&mut Ui), &str)) {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (mut window, mut root) = (Window::new([1.0, 1.5][rng.usize(..2)]), Widget::new(&mut rng, 4));
        for step in 0..40 {
            (0..rng.usize(1..4)).for_each(|_| root.edit(&mut rng));
            window.show(|ui| root.show_children(ui));
            check(&window, &|ui| root.show_children(ui), &format!("seed {seed}, step {step}"));
        }
    }
}
