//! The code that makes a harness like the window in which a recording began.

use std::panic::Location;

use tilepane_core::desktop::WindowFrame;
use tilepane_widgets::{Locale, Today};

use super::desktop::maximized;
use crate::driver::Driver;
use crate::identify::source;

/// The functions whose arguments are a state and a view.
const STARTS: [&str; 3] = ["run", "run_remembered", "new"];

fn locale(locale: &Locale) -> String {
    let new = |tag: &str| format!("Locale::new({tag:?}).unwrap()");
    let language = locale.language();
    let others = [("with_numbers_of", locale.number_tag()), ("with_dates_of", locale.date_tag())];
    let others = others.into_iter().filter(|(_, tag)| *tag != language && Locale::new(tag).is_some());
    others.fold(new(&language), |code, (method, tag)| format!("{code}.{method}(&{})", new(&tag)))
}

/// `start` is the call that was given the program's state and view.
pub(super) fn harness(main: &mut Driver, start: Option<&Location>) -> String {
    let call = start.and_then(source::call_at);
    let call =
        call.filter(|(function, _)| function.rsplit(':').next().is_some_and(|name| STARTS.contains(&name)));
    let arguments = call.map_or("state, view".into(), |(_, arguments)| arguments);
    let ((size, scale), tree) = (main.tree.system_viewport(), &mut main.tree);
    let (zoom, own_locale, today) = (tree.zoom().factor, tree.shared::<Locale>(), tree.shared::<Today>());
    let (today, placement, frame) = (today.date(), tree.window.placement(), tree.window.settings.frame);
    let calls = [
        Some(format!("size({}, {})", size.x, size.y)),
        (scale != 1.0).then(|| format!("scale({scale})")),
        (frame != WindowFrame::System).then(|| format!("frame(WindowFrame::{frame:?})")),
        tree.window.has_traffic_lights().then(|| "with_traffic_lights()".into()),
        placement.maximized.then(|| format!("placement({})", maximized(placement.size.x, placement.size.y))),
        (zoom != 1.0).then(|| format!("zoom({zoom})")),
        (*own_locale != Locale::default()).then(|| format!("locale({})", locale(&own_locale))),
        tree.system_settings().reduced_motion.then(|| "reduced_motion(true)".into()),
        Some(format!("today({}, {}, {})", today.year(), today.month(), today.day())),
    ];
    calls
        .into_iter()
        .flatten()
        .fold(format!("Harness::new({arguments})"), |code, call| format!("{code}\n    .{call}"))
}
