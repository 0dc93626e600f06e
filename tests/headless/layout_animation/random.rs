//! Boxes that move between memos, popups, scrollers and folds at random, while earlier moves are under way.

use fastrand::Rng;
use tilepane::InputEvent::PointerLeft;

use super::*;
use crate::support::seeds;

const IS_ROW: u8 = 1;
const SLIDES: u8 = 2;
const FADES: u8 = 4;
const SCROLLS: u8 = 8;
const CLIPS: u8 = 16;
const IS_MEMO: u8 = 32;
const FLOATS: u8 = 64 | 128;

#[derive(Clone, Default, PartialEq)]
struct Node {
    id: u8,
    traits: u8,
    is_folded: bool,
    children: Vec<Node>,
}

impl Node {
    fn show(&self, ui: &mut Ui) {
        let (id, has) = (self.id, |traits: u8| self.traits & traits == traits);
        let element = if has(IS_ROW) { row() } else { column() };
        let element = if id % 4 == 0 { element.key(id) } else { element.global_key(id) };
        let [r, g, b] = [53, 97, 29].map(|step| id.wrapping_mul(step));
        element
            .name(id)
            .padding(4)
            .gap(2)
            .min_width(12)
            .background(Color::rgb(r, g, b))
            .folded(self.is_folded, ms(150))
            .when(has(SLIDES), sliding)
            .when(has(FADES), |e| e.enter(|s| s.opacity(0)).exit(|s| s.opacity(0)).transition(ms(100)))
            .when(has(SCROLLS | CLIPS), |e| e.overflow_scroll().max_height(80))
            .when(has(CLIPS), |e| e.clip())
            .focusable()
            .clickable()
            .show(ui, |ui| {
                if has(IS_MEMO) {
                    memo(self.clone()).show(ui, |ui| self.show_children(ui));
                } else if has(FLOATS) && id % 3 == 0 {
                    popup(&ui.response()).show(ui, |ui| self.show_children(ui));
                } else {
                    self.show_children(ui);
                }
            });
    }

    fn show_children(&self, ui: &mut Ui) {
        self.children.iter().for_each(|child| child.show(ui));
    }

    fn pick(&mut self, rng: &mut Rng) -> &mut Self {
        match self.children.len() {
            count if count == 0 || rng.u8(..3) == 0 => self,
            count => self.children[rng.usize(..count)].pick(rng),
        }
    }

    fn put(&mut self, node: Self, rng: &mut Rng) {
        let children = &mut self.pick(rng).children;
        children.insert(rng.usize(..=children.len()), node);
    }

    fn take(&mut self, rng: &mut Rng) -> Option<Self> {
        let children = &mut self.pick(rng).children;
        (!children.is_empty()).then(|| children.remove(rng.usize(..children.len())))
    }

    /// Scrollers and popups remember where they were.
    fn drop_history(&mut self) {
        self.traits &= !(SCROLLS | FLOATS);
        self.children.iter_mut().for_each(Self::drop_history);
    }
}

fn open(root: Node, seed: u64) -> Harness<'static, Node> {
    window(root, |root, ui| root.show_children(ui)).size(200, 200).scale([1.0, 1.25][seed as usize % 2])
}

#[test]
fn every_frame_is_fresh_and_the_end_is_as_if_nothing_had_moved() {
    for seed in seeds("ORACLE_SEEDS", 30) {
        let (rng, mut app) = (&mut Rng::with_seed(seed), open(Node::default(), seed));
        let mut removed = Vec::new();
        for id in 0..140 {
            match if id < 12 { 0 } else { rng.u8(..14) } {
                0 | 1 => {
                    let new = Node { id, traits: rng.u8(..), ..Node::default() };
                    app.state_mut().put(removed.pop_if(|_| rng.bool()).unwrap_or(new), rng);
                }
                2 => removed.extend(app.state_mut().take(rng)),
                action @ 3..=5 => {
                    let root = app.state_mut();
                    let Some(mut node) = root.take(rng) else { continue };
                    if let Some(mut child) = node.children.pop_if(|_| action == 5) {
                        child.children.push(node);
                        node = child;
                    }
                    root.put(node, rng);
                }
                6 => app.state_mut().pick(rng).is_folded = rng.bool(),
                7 => app.state_mut().pick(rng).traits = rng.u8(..),
                8 => app.click_at(rng.i32(0..100), rng.i32(0..100)),
                9 => app.scroll_by(0, 20),
                10 => app.press(Key::Tab),
                _ => app.advance(ms(rng.i32(10..120))),
            }
            assert!(app.image() == app.fresh_image(), "seed {seed}, step {id}");
        }
        app.state_mut().drop_history();
        app.send([PointerLeft]);
        let mut anew = open(app.state().clone(), seed);
        for app in [&mut app, &mut anew] {
            (0..4).for_each(|_| app.advance(ms(1500)));
            assert_calm(app);
            assert!(app.is_asleep(), "seed {seed}");
        }
        assert_eq!(app.dump().replace(" focused", ""), anew.dump(), "seed {seed}");
    }
}
