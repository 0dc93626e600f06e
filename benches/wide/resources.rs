//! Large fonts, and memory.

use std::process::Command;

use tilepane::prelude::*;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    cjk_first 500, memory_kb 2000,
}

/// Distinct Han characters. The harness has no installed fonts, so Debian's Noto file is added.
fn cjk_first(n: usize) -> Cost {
    let found = Command::new("fc-list").args(["--format=%{file}", "Noto Sans CJK JP:style=Regular"]).output();
    let Ok(font) = found.and_then(|found| std::fs::read(&*String::from_utf8_lossy(&found.stdout))) else {
        return Cost(f64::NAN, "needs fonts-noto-cjk".into());
    };
    let text: String = (0..n as u32).filter_map(|i| char::from_u32(0x4e00 + i)).collect();
    time_first(still(|ui| label(&text).show(ui)).font(font.leak()))
}

fn resident_kb() -> f64 {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
    pages.split(' ').nth(1).unwrap().parse::<f64>().unwrap() * 4.0
}

/// Buttons. The figure is not a time, but the resident kilobytes for each beyond a full window's.
fn memory_kb(n: usize) -> Cost {
    let mut app = framed(|frame, ui| buttons(ui, 0, 1000 + frame * n));
    app.state();
    let before = resident_kb();
    next_frame(&mut app, 0);
    app.state();
    Cost((resident_kb() - before) / n as f64, "KB a widget".into())
}
