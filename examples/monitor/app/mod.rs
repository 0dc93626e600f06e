//! The window: the plots above, and the processes below.

mod charts;
mod feed;
mod processes;
pub(crate) mod sampler;
mod settings;

use tilepane::Memory;
use tilepane::jiff::tz::TimeZone;
use tilepane::prelude::*;

use charts::Charts;
pub(crate) use feed::Feed;
use processes::Processes;
use sampler::Sample;
use settings::Settings;

pub(crate) struct Monitor {
    pub(crate) settings: Settings,
    charts: Charts,
    processes: Processes,
    /// Holds the rows still, for reading and copying. The plots go on.
    is_frozen: bool,
}

impl Monitor {
    pub(crate) fn new(zone: TimeZone) -> Self {
        let settings = Settings::default();
        Self { settings, charts: Charts::new(zone), processes: Processes::new(), is_frozen: false }
    }

    pub(crate) fn memory() -> Memory<'static, Self> {
        // The times that were in view have no samples any more.
        Memory::of(|monitor: &mut Self| &mut monitor.settings).on_load(|Self { settings, .. }| {
            for plot in [&mut settings.load, &mut settings.memory, &mut settings.network] {
                plot.reset();
            }
        })
    }

    pub(crate) fn take(&mut self, sample: Sample) {
        self.charts.take(&sample);
        if !self.is_frozen {
            self.processes.take(sample.processes);
        }
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        self.charts.watch(self.processes.chosen());
        let bar = || row().gap(12).padding(12).shrink(0).align_items(Align::Center);
        splitter().vertical().default_share(0.4).min_sizes(200, 160).grow(1).show(
            ui,
            |ui, pane| match pane {
                Pane::First => {
                    bar().show(ui, |ui| {
                        heading("Monitor").grow(1).show(ui);
                        self.charts.controls(ui);
                    });
                    self.charts.view(ui, &mut self.settings);
                }
                Pane::Second => {
                    bar().show(ui, |ui| {
                        self.processes.controls(ui);
                        switch(&mut self.is_frozen, "Hold rows still").show(ui);
                    });
                    self.processes.view(ui, &mut self.settings.columns);
                }
            },
        );
    }
}
