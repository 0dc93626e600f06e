//! Reports the font families that a view names and that are not there.

use super::{NodeId, Tree};

impl Tree {
    /// Checks the families of a box's text.
    pub(super) fn check_families(&mut self, id: NodeId) {
        let Some((node, text)) = self.nodes.get(id).and_then(|node| Some((node, node.text()?))) else {
            return;
        };
        let mut named =
            text.spans().iter().map(|span| span.style.family).chain([node.text_style.family]).flatten();
        if let Some(family) = named.find(|family| self.fonts.lacks(family)) {
            self.check_family(id, Some(family));
        }
    }

    /// Reports at the box that sets the family, not at each that inherits it.
    pub(crate) fn check_family(&mut self, id: NodeId, family: Option<&str>) {
        let Some(name) = family.filter(|name| self.fonts.lacks(name)) else { return };
        let boxes = self.ancestry(id).filter(|&id| self.nodes[id].is_box());
        let setter = boxes.take_while(|&id| self.nodes[id].text_style.family == family).last().unwrap_or(id);
        let message = format!(
            "the font family {name:?} is not found, or cannot be drawn, so its text is in Inter. Add its file with \
             `.font(..)`; tests, and exports without a window, do not search the installed fonts"
        );
        self.report_error(setter, &message);
    }
}
