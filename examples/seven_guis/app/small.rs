//! The counter, the temperature converter and the timer.

use std::time::Duration;

use tilepane::prelude::*;

pub(super) fn counter(count: &mut u32, ui: &mut Ui) {
    row().gap(16).align_items(Align::Center).show(ui, |ui| {
        *count += u32::from(button("Count").primary().show(ui).clicked());
        heading(count).announced().show(ui)
    });
}

pub(super) struct Temperature {
    celsius: f64,
    fahrenheit: f64,
}

impl Default for Temperature {
    fn default() -> Self {
        Self { celsius: 20.0, fahrenheit: 68.0 }
    }
}

impl Temperature {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let edit = |ui: &mut Ui, name, unit, degrees: &mut f64| {
            field(name).width(180).show_with(ui, |ui| number_input(degrees).suffix(unit).show(ui)).changed()
        };
        let to_hundredths = |degrees: f64| (degrees * 100.0).round() / 100.0;
        row().gap(16).align_items(Align::Start).show(ui, |ui| {
            if edit(ui, "Celsius", "°C", &mut self.celsius) {
                self.fahrenheit = to_hundredths(self.celsius * 1.8 + 32.0);
            }
            if edit(ui, "Fahrenheit", "°F", &mut self.fahrenheit) {
                self.celsius = to_hundredths((self.fahrenheit - 32.0) / 1.8);
            }
        });
    }
}

pub(super) struct Timer {
    seconds: u32,
    elapsed: Duration,
}

impl Default for Timer {
    fn default() -> Self {
        Self { seconds: 15, elapsed: Duration::ZERO }
    }
}

/// When the timer was last brought up to date, while it runs. It goes with the tab, which so pauses it.
#[derive(Default)]
struct LastTick(Option<Duration>);

impl Timer {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let (limit, mut last) = (Duration::from_secs(self.seconds.into()), ui.state::<LastTick>());
        self.elapsed +=
            last.0.map_or(Duration::ZERO, |last| ui.now() - last).min(limit.saturating_sub(self.elapsed));
        last.0 = (self.elapsed < limit).then(|| ui.now());
        if last.0.is_some() {
            ui.wake_after(ms(100));
        }
        column().max_width(360).gap(16).show(ui, |ui| {
            field("Elapsed").show(ui, |ui| {
                let share = if self.elapsed < limit { self.elapsed.div_duration_f32(limit) } else { 1.0 };
                progress_bar(share).name("Time passed").show(ui);
                label(format_args!("{:.1} s", self.elapsed.as_secs_f32())).show(ui)
            });
            field("Duration")
                .hint(format_args!("{} seconds", self.seconds))
                .show(ui, |ui| slider(&mut self.seconds, 0..=30).show(ui));
            if button("Reset").icon(Icon::RotateCcw).hugging().show(ui).clicked() {
                self.elapsed = Duration::ZERO;
            }
        });
    }
}
