use std::cell::OnceCell;
use std::f64::consts::TAU;

use tilepane::Axis;

use super::super::parts::{card, cards};
use super::super::prelude::*;

#[derive(Default)]
pub(super) struct Plots {
    signal: OnceCell<PlotData>,
    clouds: OnceCell<[PlotData; 2]>,
}

/// A number from 0 to 1 that looks random, and is the same each time.
pub(super) fn noise(seed: u32) -> f64 {
    ((f64::from(seed) * 12.9898).sin() * 43_758.545).abs().fract()
}

/// What solar panels and a house make and use at an hour of the day, in kilowatts.
fn power(hour: f64) -> [f64; 2] {
    let bell = |peak: f64, width: f64| (-((hour - peak) / width).powi(2)).exp();
    [4.2 * bell(13.0, 3.4), 0.5 + 1.6 * bell(7.5, 1.3) + 2.6 * bell(19.0, 2.0)]
        .map(|kw| (kw * 100.0).round() / 100.0)
}

fn signal() -> PlotData {
    PlotData::new((0..200_000).map(|index| {
        let time = f64::from(index) / 1000.0;
        match index {
            61_803 => (time, 2.4),
            120_000..132_000 => (time, f64::NAN),
            _ => (time, (time / 9.0).sin() + 0.3 * (time / 1.3).sin() + 0.2 * noise(index)),
        }
    }))
}

fn cloud(seeds: std::ops::Range<u32>, x: f64, y: f64, slope: f64) -> PlotData {
    PlotData::new(seeds.map(|seed| {
        let radius = (-2.0 * (1.0 - noise(2 * seed)).ln()).sqrt();
        let (across, along) = (TAU * noise(2 * seed + 1)).sin_cos();
        (x + radius * along, y + radius * (0.6 * across + slope * along))
    }))
}

impl Plots {
    pub(super) fn view(&self, ui: &mut Ui) {
        card(
            ui,
            "Lines and areas",
            "Drag to pan. After a click the wheel zooms, and a double click resets.",
            |ui| {
                let hours = (0..=96).map(|quarter| f64::from(quarter) / 4.0);
                plot()
                    .name(tr("Power"))
                    .y_title(tr("Kilowatts"))
                    .x_format(|hour| {
                        let minutes = ((hour * 60.0).round() as i64).rem_euclid(24 * 60);
                        format!("{}:{:02}", minutes / 60, minutes % 60)
                    })
                    .area(tr("Solar panels"), hours.clone().map(|hour| (hour, power(hour)[0])))
                    .line(tr("House"), hours.map(|hour| (hour, power(hour)[1])))
                    .height(200)
                    .show(ui);
            },
        );
        cards().show(ui, |ui| {
            card(ui, "Bars", "An entry of the legend hides its series.", |ui| {
                plot()
                    .name(tr("Profit"))
                    .categories(["Q1", "Q2", "Q3", "Q4"].map(tr))
                    .y_format(|percent| format!("{percent}%"))
                    .bars(tr("North"), [12, 18, 9, 22])
                    .bars(tr("South"), [7, -6, 11, 15])
                    .bars(tr("West"), [-4, 5, 14, 10])
                    .height(210)
                    .show(ui);
            });
            card(ui, "Pies", "Each slice has a name that a screen reader can say.", |ui| {
                pie([("Photos", 96), ("Video", 64), ("Apps", 41), ("Music", 23)]
                    .map(|(name, size)| (tr(name), size)))
                .name(tr("Storage"))
                .donut()
                .height(210)
                .format(|size| tr(format!("{size} GB")).to_string())
                .show(ui);
            });
            card(ui, "A long series", "Of 200,000 points, one is a spike. NaN leaves a gap.", |ui| {
                let signal = self.signal.get_or_init(signal);
                plot()
                    .name(tr("Signal"))
                    .x_title(tr("Seconds"))
                    .line(tr("Volts"), signal)
                    .moves_along(&[Axis::X])
                    .grow(1)
                    .show(ui);
            });
            card(ui, "Scatter", "Hovering draws none of the 20,000 points again.", |ui| {
                let make = || [cloud(0..10_000, 4.0, 5.0, 0.5), cloud(10_000..20_000, 8.0, 4.0, -0.3)];
                let ([before, after], theme) = (self.clouds.get_or_init(make), ui.theme());
                plot()
                    .name(tr("Samples"))
                    .height(210)
                    .series(
                        Series::scatter(tr("Before"), before)
                            .width(2.5)
                            .color(theme.series[2].with_alpha(0.4)),
                    )
                    .series(
                        Series::scatter(tr("After"), after).width(2.5).color(theme.series[4].with_alpha(0.4)),
                    )
                    .show(ui);
            });
        });
    }
}
