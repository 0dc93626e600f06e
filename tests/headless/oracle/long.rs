//! Pages that are long enough to have runs of rows, and boxes that are too far out of view to be placed.

use fastrand::Rng;
use tilepane::prelude::*;

use super::model::{Kind, Model, TALL};
use super::{SCALES, SEEDS, STEPS, fail, open, step, tile_settings};
use crate::screen_reader::ScreenReader;
use crate::support::seeds;

fn long_column(rng: &mut Rng, kind: Kind) -> Model {
    let child = |index: usize| match index % 4 {
        3 => Model { kind: Kind::Column, styles: vec![TALL], ..Model::random(rng, 0) },
        _ => Model::random(rng, 1),
    };
    let children = (0..14).map(child).collect();
    Model { kind, styles: Vec::new(), children, ..Model::random(rng, 0) }
}

#[test]
fn frames_and_descriptions_of_a_long_page_equal_fresh_ones() {
    for seed in seeds(SEEDS, 20) {
        let rng = &mut Rng::with_seed(seed);
        let mut page = long_column(rng, Kind::Scroll);
        page.children.insert(5, long_column(rng, Kind::Column));
        let mut app = open(page, Backend::Cpu, SCALES[seed as usize % 3], tile_settings(seed));
        let mut reader = ScreenReader::connect(&mut app);
        for index in 0..STEPS {
            let action = if index % 3 == 0 {
                app.move_pointer(rng.i32(0..150), rng.i32(0..130));
                app.scroll_by(0, rng.i32(-1200..1600));
                "scroll far"
            } else {
                step(&mut app, rng)
            };
            let when = format!("seed {seed}, step {index} ({action})");
            reader.listen(&mut app);
            // A fresh frame touches every node, which would mend a description that was missed.
            if index % 4 == 3 {
                let told = reader.dump();
                reader = ScreenReader::connect(&mut app);
                let fresh = reader.dump();
                assert!(
                    told == fresh,
                    "{when}: {:#?}",
                    told.lines().zip(fresh.lines()).find(|(a, b)| a != b)
                );
                let (incremental, fresh) = (app.image(), app.fresh_image());
                if incremental != fresh {
                    fail(&when, &incremental, &fresh);
                }
            }
        }
    }
}
