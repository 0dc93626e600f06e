//! A lit 3D scene in a viewport, driven by widgets: `cargo run --example scene3d`.

mod app;

use app::Scene3d;

fn main() -> tilepane::Result<()> {
    tilepane::App::new("Scene").size(1080, 680).min_size(640, 400).run(Scene3d::default(), Scene3d::view)
}
