//! The load, the memory and the network over time, in three plots that move together.

use bytesize::ByteSize;
use tilepane::jiff::tz::TimeZone;
use tilepane::prelude::*;

use super::sampler::{Process, ProcessKey, Sample};
use super::settings::Settings;

/// Ten hours of samples.
const KEPT: usize = 36_000;
const SPANS: [(u32, &str); 3] = [(60, "1 min"), (600, "10 min"), (3600, "1 hour")];

pub(super) struct Charts {
    zone: TimeZone,
    /// In seconds.
    span: u32,
    time: PlotState,
    load: PlotData,
    memory: PlotData,
    swap: PlotData,
    received: PlotData,
    sent: PlotData,
    /// The chosen process, with its name and its load since it was chosen.
    watched: Option<(ProcessKey, String, PlotData)>,
}

impl Charts {
    pub(super) fn new(zone: TimeZone) -> Self {
        let (time, load, memory, swap, received, sent) = Default::default();
        Self { zone, span: SPANS[0].0, time, load, memory, swap, received, sent, watched: None }
    }

    pub(super) fn take(&mut self, sample: &Sample) {
        let add = |data: &mut PlotData, value: f64| {
            data.push((sample.time, value));
            data.keep_last(KEPT);
        };
        add(&mut self.load, sample.load.into());
        add(&mut self.memory, sample.memory as f64);
        add(&mut self.swap, sample.swap as f64);
        add(&mut self.received, sample.received);
        add(&mut self.sent, sample.sent);
        if let Some((key, _, data)) = &mut self.watched
            && let Some(process) = sample.processes.iter().find(|process| process.key == *key)
        {
            add(data, process.load.into());
        }
    }

    pub(super) fn watch(&mut self, process: Option<&Process>) {
        if process.map(|process| process.key) != self.watched.as_ref().map(|watched| watched.0) {
            self.watched = process.map(|process| (process.key, process.name.clone(), PlotData::default()));
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let is_back =
            !self.time.is_following() && button("Back to now").icon(Icon::SkipForward).show(ui).clicked();
        if segmented(&mut self.span, SPANS).name("Time shown").show(ui).changed() || is_back {
            self.time.reset();
        }
    }

    pub(super) fn view(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let chart = |title: &str| {
            let chart = plot().name(title).y_title(title).x_time(self.zone.clone()).follow(self.span);
            chart
                .legend(true)
                .y_range(0.0..)
                .always_takes_wheel()
                .height(Length::Auto)
                .min_width(0)
                .basis(0)
                .grow(1)
        };
        let bytes = |count: f64| ByteSize(count as u64).display().si().to_string();
        linked_plots().state(&mut self.time).show(ui, |ui| {
            row().gap(16).padding_x(12).padding_bottom(8).min_height(0).grow(1).show(ui, |ui| {
                let load = chart("Processor").y_range(0.0..100.0).y_format(|load| format!("{load:.0}%"));
                let load = self
                    .watched
                    .iter()
                    .fold(load.area("All", &self.load), |load, (_, name, data)| load.line(name, data));
                load.state(&mut settings.load).show(ui);

                let memory = chart("Memory").area("In use", &self.memory).area("Swap", &self.swap).stacked();
                memory.y_format(bytes).state(&mut settings.memory).show(ui);

                let network = chart("Network").line("Received", &self.received).line("Sent", &self.sent);
                network.y_format(|rate| bytes(rate) + "/s").state(&mut settings.network).show(ui);
            });
        });
    }
}
