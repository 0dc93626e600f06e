//! The page that records a test.

use tilepane_core::style::Align;
use tilepane_core::{Interactive, Styled, Typeset, Ui};
use tilepane_widgets::TextState;
use tilepane_widgets::prelude::*;

use super::parts::vacant;
use super::recorder::Recorder;
use crate::probe::Probe;

#[derive(Default)]
pub(super) struct TestPage {
    shown: String,
    code: TextState,
}

impl TestPage {
    pub(super) fn view(&mut self, ui: &mut Ui, recorder: &mut Recorder, probe: &mut Probe) {
        let (theme, is_recording) = (ui.theme(), recorder.is_recording());
        column().grow(1).basis(0).padding(theme.space.medium).gap(theme.space.medium).show(ui, |ui| {
            row().align_items(Align::Center).gap(theme.space.small).shrink(0).show(ui, |ui| {
                let record = match is_recording {
                    true => button("Stop").icon(Icon::CircleStop).danger(),
                    false => button("Record").icon(Icon::CircleDot).primary(),
                };
                if record.min_width(104).show(ui).clicked() {
                    (recorder.is_wanted, probe.is_picking) = (!is_recording, false);
                }
                let check =
                    button("Check").icon(Icon::CircleCheck).selected(is_recording && probe.is_picking);
                let check = check.tooltip("Choose a widget that must be as it is now (Shift+F12)");
                if check.disabled(!is_recording).show(ui).clicked() {
                    probe.is_picking = !probe.is_picking;
                }
                let advice = match (is_recording, probe.is_picking) {
                    (true, true) => "Click the widget to check.",
                    (true, false) => "Recording. Use your program.",
                    (false, _) => "",
                };
                label(advice).muted().ellipsis().padding_x(theme.space.tiny).grow(1).basis(0).show(ui);
                if button("Copy").icon(Icon::Copy).disabled(recorder.test.is_empty()).show(ui).clicked() {
                    ui.clipboard().set_text(&recorder.test);
                    toast("The test is on the clipboard").show(ui);
                }
            });
            if recorder.test.is_empty() {
                return vacant(
                    ui,
                    Icon::CircleDot,
                    "Press Record and use your program. What you do appears here as a test.",
                );
            }
            if self.shown != recorder.test {
                self.shown.clone_from(&recorder.test);
                let mut code = self.code.edit(&mut self.shown);
                let last = code.line_count();
                code.go_to_line(last);
            }
            let code = code_view(&self.shown)
                .state(&mut self.code)
                .name("Recorded test")
                .font_size(12)
                .grow(1)
                .basis(0);
            #[cfg(feature = "syntax")]
            let code = code.highlighter(tilepane_widgets::Syntax::named("rust"));
            code.show(ui);
        });
    }
}
