//! What comes and goes costs the same among 2,000 buttons as among 20,000, by every counter.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Backend, FrameStats, LayerReason};

use crate::support::assert_fresh;

#[derive(Default)]
struct Crowd {
    buttons: usize,
    scrolls: bool,
    asks: bool,
}

impl Crowd {
    fn view(&mut self, ui: &mut Ui) {
        match self.scrolls {
            true => scroll().grow(1).show(ui, |ui| self.content(ui)),
            false => column().show(ui, |ui| self.content(ui)),
        };
    }

    /// All of it is in the window's stacking context, and what opens popups is a sibling of the buttons.
    fn content(&mut self, ui: &mut Ui) {
        list(10_000).name("Rows").size(300, 100).shrink(0).show(ui, |ui, index| {
            row()
                .height(20)
                .background(Color::GRAY)
                .show(ui, |ui| label(format_args!("Row {index}")).show(ui))
        });
        row().wrap().gap(1).shrink(0).show(ui, |ui| {
            menu("File").show(ui, |ui| ["New", "Open", "Save"].map(|name| menu_item(name).show(ui))[0]);
            self.asks |= button("Ask").show(ui).clicked();
            if self.asks {
                let question = dialog("Go on?").show(ui, |ui| button("Yes").show(ui));
                self.asks = !question.dismissed();
            }
            memo(self.buttons).show(ui, |ui| {
                for index in 0..self.buttons {
                    let button = button(index).size(39, 16).padding(0).font_size(11);
                    match index {
                        // Some are stacking contexts and some are not, so neither kind can be walked.
                        _ if index % 2 == 0 => button.hover(|s| s.opacity(0.5)).transition(ms(100)),
                        _ => button.tooltip("A tip"),
                    }
                    .show(ui);
                }
            });
        });
    }
}

/// A window, with the counters of every step that it has taken.
struct Recording {
    app: Harness<'static, Crowd>,
    steps: Vec<(&'static str, FrameStats)>,
}

impl Recording {
    /// Records an action, and the frames of the second after it.
    fn step(&mut self, name: &'static str, act: impl FnOnce(&mut Harness<Crowd>)) {
        act(&mut self.app);
        self.steps.push((name, self.app.stats()));
        for pause in [50, 100, 850] {
            self.app.advance(ms(pause));
            self.steps.push((name, self.app.stats()));
        }
    }

    fn count_layers(&self, reason: LayerReason) -> usize {
        self.app.layers().iter().filter(|layer| layer.reasons.contains(&reason)).count()
    }

    fn of(buttons: usize, scrolls: bool) -> Vec<(&'static str, FrameStats)> {
        let app = Harness::new(Crowd { buttons, scrolls, asks: false }, Crowd::view).size(1600, 600);
        let mut run = Self { app: app.backend(Backend::Cpu), steps: Vec::new() };

        run.step("tooltip", |app| app.get("405").hover());
        assert_eq!(run.count_layers(LayerReason::Overlay), 1);
        run.step("tooltip", |app| app.move_pointer(900, 50));
        assert_eq!(run.count_layers(LayerReason::Overlay), 0);

        for (name, opener, inside) in [("menu", "File", "Save"), ("dialog", "Ask", "Yes")] {
            run.step(name, |app| app.get(opener).click());
            assert!(run.app.find(inside).is_some() && run.count_layers(LayerReason::Overlay) > 0);
            run.step(name, |app| app.press(Key::Escape));
            assert_eq!(run.count_layers(LayerReason::Overlay), 0);
        }

        for name in ["100", "102", "300", "500", "504", "700", "900"] {
            run.step("fade", |app| app.get(name).hover());
            assert_eq!(run.count_layers(LayerReason::Opacity), 1);
        }
        assert_eq!(run.count_layers(LayerReason::Animation), 4, "the first two have been demoted");

        run.step("row", |app| app.move_pointer(100, 50));
        // Enough to use up the ranks at the end of the list, and then at its start.
        for distance in [[40; 60], [-40; 60]].concat() {
            run.app.scroll_by(0, distance);
            run.steps.push(("row", run.app.stats()));
        }
        assert_fresh(&mut run.app);
        run.steps
    }
}

fn assert_equal_work(scrolls: bool) {
    let [few, many] = [2000, 20_000].map(|buttons| Recording::of(buttons, scrolls));
    for (index, (few, many)) in few.iter().zip(&many).enumerate() {
        let mut many = *many;
        // The scrollbar's thumb is shorter among more buttons.
        if scrolls && few.1.pixels_rastered.abs_diff(many.1.pixels_rastered) < 16 * 600 {
            many.1.pixels_rastered = few.1.pixels_rastered;
        }
        assert_eq!(*few, many, "step {index}");
        assert!(few.1.nodes_ordered < 200 && few.1.items_layered < 200, "step {index}: {few:?}");
    }
    for name in ["tooltip", "menu", "dialog", "fade", "row"] {
        let mut steps = few.iter().filter(|step| step.0 == name);
        assert!(steps.any(|(_, stats)| stats.items_layered > 0), "the {name} did nothing");
    }
}

#[test]
fn popups_fades_and_new_rows_cost_the_same_among_ten_times_the_buttons() {
    assert_equal_work(false);
}

#[test]
fn they_do_in_a_scroller_too() {
    assert_equal_work(true);
}
