//! The seven tasks of the 7GUIs benchmark: `cargo run --example seven_guis`.

mod app;

use app::SevenGuis;

fn main() -> tilepane::Result<()> {
    let today = tilepane::jiff::ZonedDateTime::now().date();
    tilepane::App::new("7GUIs").size(680, 480).min_size(420, 320).run(SevenGuis::new(today), SevenGuis::view)
}
