//! The mistakes in a view that the tree works around, and reports.

use super::{NodeId, Tree};
use crate::diagnostics::{Problem, Site};
use crate::style::Property;

impl Tree {
    /// The mistakes in the view that were reported, each with its call site.
    pub fn warnings(&self) -> &[String] {
        &self.diagnostics.messages
    }

    /// Moves another window's [warnings](Self::warnings) here.
    pub fn take_warnings(&mut self, from: &mut Self) {
        self.diagnostics.messages.append(&mut from.diagnostics.messages);
    }

    /// Gives up on a view that asks for one run after another, and says which call keeps asking.
    pub fn abandon_reruns(&mut self) {
        (self.builder.run_wanted, self.builder.woken) = (false, false);
        let message = format_args!(
            "the view never settles: this asks for another run every time. Put it under an event, or use \
             `ui.wake_after` to run again later"
        );
        self.diagnostics.report(Problem::NeverSettles, self.builder.rerun_site, message);
    }

    pub(super) fn report_bad_effects(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        if !node.declarations.has_effect {
            return;
        }
        for declaration in node.declarations.all() {
            if let Property::Effect(_, effect) = &declaration.property
                && let Some(error) = effect.error()
            {
                self.diagnostics.report(
                    Problem::BadEffect,
                    node.site,
                    format_args!("an effect is left out: {error}"),
                );
            }
        }
    }

    pub(crate) fn report_bad_number(&mut self, site: Site, what: &str) {
        // Before its first layout a size reads as zero. Dividing by that is harmless: the view runs again.
        if !self.builder.read_unknown_size {
            let given = match what {
                "font_feature" => "a tag that is not four ASCII characters, as \"ss01\" is",
                "language" => "something other than a language tag such as \"ja\" or \"zh-TW\"",
                "min_width" | "min_height" | "max_width" | "max_height" => {
                    "a NaN, infinite or out-of-range number, or a size of the content, which cannot be a limit"
                }
                _ => "a NaN, infinite or out-of-range number",
            };
            let message = format_args!("`{what}` was given {given}, and is ignored");
            self.diagnostics.report(Problem::BadNumber, site, message);
        }
    }

    /// Warns, once for the place that declares `node`, that this host cannot do what the view asks.
    pub fn report_error(&mut self, node: NodeId, message: &str) {
        if let Some(node) = self.nodes.get(node) {
            self.diagnostics.report(Problem::Refused, node.site, format_args!("{message}"));
        }
    }
}
