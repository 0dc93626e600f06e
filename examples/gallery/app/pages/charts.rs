use std::time::Duration;

use tilepane::jiff::civil::date;
use tilepane::jiff::tz::TimeZone;
use tilepane::widgets::DateStyle;

use super::super::parts::{card, cards};
use super::super::prelude::*;
use super::plots::noise;

/// Half past nine on a morning in 2026, in seconds since 1970.
const START: u32 = 1_780_306_200;
/// How many seconds of samples are kept.
const KEPT: usize = 1800;
const TICK: Duration = Duration::from_millis(100);

pub(super) struct Charts {
    /// Three kinds of requests, their latency and their errors.
    samples: [PlotData; 5],
    seconds: u32,
    is_live: bool,
    next_sample: Duration,
    state: PlotState,
    visits: HeatData,
}

impl Default for Charts {
    fn default() -> Self {
        let visits = (0..7 * 24).map(|cell| {
            let (hour, is_weekend) = (f64::from(cell % 24), cell / 24 > 4);
            let bell = |peak: f64| (-((hour - peak) / 3.0).powi(2)).exp();
            let busy =
                if is_weekend { 0.45 * bell(14.0) + 0.3 * bell(20.0) } else { bell(10.0) + 0.8 * bell(15.5) };
            (busy * (380.0 + 120.0 * noise(cell)) + 15.0) as u32
        });
        let mut charts = Self {
            samples: Default::default(),
            seconds: 0,
            is_live: false,
            next_sample: Duration::ZERO,
            state: PlotState::new(),
            visits: HeatData::new(24, visits),
        };
        (0..KEPT).for_each(|_| charts.add_sample());
        charts
    }
}

impl Charts {
    fn add_sample(&mut self) {
        let (now, time) = (self.seconds, f64::from(self.seconds));
        let wave = |period: f64, seed: u32| (time / period).sin() + 0.25 * noise(5 * now + seed);
        let rush = (time / 31.0).sin().max(0.0).powi(8);
        let values = [
            210.0 + 40.0 * wave(17.0, 0) + 130.0 * rush,
            110.0 + 25.0 * wave(11.0, 1),
            45.0 + 18.0 * wave(23.0, 2),
            62.0 + 9.0 * wave(13.0, 3) + 95.0 * rush,
            0.3 + 0.15 * wave(7.0, 4) + 1.4 * rush * rush,
        ];
        for (data, value) in self.samples.iter_mut().zip(values) {
            data.push((START + now, (value * 100.0).round() / 100.0));
            data.keep_last(KEPT);
        }
        self.seconds += 1;
    }

    pub(super) fn view(&mut self, ui: &mut Ui) {
        if self.is_live {
            if ui.now() >= self.next_sample {
                self.add_sample();
                self.next_sample = ui.now() + TICK;
            }
            ui.wake_after(self.next_sample - ui.now());
        }
        card(ui, "Linked plots", "They share a time axis and a crosshair. Drag one to look back.", |ui| {
            let ([pages, search, uploads, latency, errors], state) = (&self.samples, &mut self.state);
            let theme = ui.theme();
            row().gap(12).align_items(Align::Center).show(ui, |ui| {
                switch(&mut self.is_live, "Live").show(ui);
                if button("Back to now").disabled(state.is_following()).show(ui).clicked() {
                    state.reset();
                }
            });
            linked_plots().state(state).show(ui, |ui| {
                let timed = || plot().x_time(TimeZone::UTC).follow(300).height(170);
                let requests = timed().name(tr("Requests")).y_title(tr("Requests a second")).stacked();
                requests
                    .area(tr("Pages"), pages)
                    .area(tr("Search"), search)
                    .area(tr("Uploads"), uploads)
                    .show(ui);
                timed()
                    .name(tr("Health"))
                    .y_title(tr("Latency in ms"))
                    .y2_title(tr("Errors"))
                    .y_range(0.0..)
                    .y2_range(0.0..4.0)
                    .y2_format(|percent| format!("{percent}%"))
                    .series(Series::line(tr("Latency"), latency).color(theme.series[4]))
                    .series(Series::line(tr("Errors"), errors).color(theme.series[3]).on_y2())
                    .show(ui)
            });
        });
        cards().show(ui, |ui| {
            card(ui, "Stacked bars", "Negative values stack below zero.", |ui| {
                plot()
                    .name(tr("Customers"))
                    .categories(
                        (1..=6).map(|month| ui.locale().date_as(date(2026, month, 1), DateStyle::ShortMonth)),
                    )
                    .bars(tr("New"), [42, 51, 48, 63, 70, 66])
                    .bars(tr("Returned"), [12, 9, 17, 14, 21, 26])
                    .bars(tr("Lost"), [-18, -24, -15, -20, -12, -16])
                    .stacked()
                    .height(190)
                    .show(ui);
            });
            card(ui, "Horizontal bars", "Long names have room at the side.", |ui| {
                plot()
                    .name(tr("Build times"))
                    .categories(["Compiler", "Language server", "Formatter", "Installer"].map(tr))
                    .y_format(|seconds| tr(format!("{seconds} s")).to_string())
                    .bars(tr("Build"), [94, 61, 22, 14])
                    .bars(tr("Test"), [48, 39, 17, 6])
                    .stacked()
                    .horizontal()
                    .height(190)
                    .show(ui);
            });
            card(ui, "Log axes", "Each power of ten has the same room.", |ui| {
                let sizes = (0..=20).map(|step| 10f64.powf(f64::from(step) / 10.0 + 1.0).round());
                plot()
                    .name(tr("Comparisons"))
                    .x_log()
                    .y_log()
                    .line(tr("Insertion sort"), sizes.clone().map(|n| (n, (n * n / 4.0).round())))
                    .line(tr("Merge sort"), sizes.map(|n| (n, (n * n.log2()).round())))
                    .height(190)
                    .show(ui);
            });
            card(ui, "Heat maps", "Each cell has a name that a screen reader can say.", |ui| {
                plot()
                    .name(tr("Week"))
                    .heat_map(HeatMap::new(tr("Visits"), &self.visits).range(0.0..))
                    .y_categories(
                        (1..=7).map(|day| ui.locale().date_as(date(2026, 6, day), DateStyle::ShortWeekday)),
                    )
                    .x_format(|hour| format!("{hour}:00"))
                    .height(190)
                    .show(ui);
            });
        });
    }
}
