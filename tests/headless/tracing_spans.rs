//! The `tracing` spans around the passes.

use std::sync::{Arc, Mutex};

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tracing::{Dispatch, Subscriber, span};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry;

#[derive(Clone, Default)]
struct Names(Arc<Mutex<Vec<&'static str>>>);

impl<S: Subscriber> Layer<S> for Names {
    fn on_new_span(&self, span: &span::Attributes<'_>, _: &span::Id, _: Context<'_, S>) {
        let mut names = self.0.lock().unwrap();
        if span.metadata().target().starts_with("tilepane") && !names.contains(&span.metadata().name()) {
            names.push(span.metadata().name());
        }
    }
}

#[test]
fn a_click_goes_through_a_span_for_each_pass() {
    let mut app = Harness::new(false, |on, ui| {
        checkbox(on, "More").show(ui);
        if *on {
            label("Details").show(ui);
        }
    });
    app.accessibility_update();
    // With only one subscriber, another test's thread could mark a span as of no interest to any.
    let _second = Dispatch::new(registry());
    let names = Names::default();
    tracing::subscriber::with_default(registry().with(names.clone()), || {
        app.get("More").click();
        app.accessibility_update();
    });
    let mut names = names.0.lock().unwrap().clone();
    names.sort_unstable();
    let expected = "build commit composite damage describe frame layer layout paint place raster route style";
    assert_eq!(names.join(" "), expected);
}
