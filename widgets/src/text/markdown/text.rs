//! Shows prose.

use std::rc::Rc;

use tilepane_core::{Element, Interactive, Ui};

use super::context::{Context, rigid};
use super::prose::{Prose, Run};
use crate::text::rich_text::show_written;
use crate::{Writer, image};

/// One definition can give many links its title, and each keeps a copy.
const LONGEST_TOOLTIP: usize = 300;

fn with_tooltip<T: Interactive>(widget: T, text: &str) -> T {
    if text.is_empty() { widget } else { widget.tooltip(&text[..text.floor_char_boundary(LONGEST_TOOLTIP)]) }
}

impl Context<'_, '_> {
    /// `text` is the box of the words, whose size is `size`. It fills `frame`.
    pub(super) fn prose(&mut self, ui: &mut Ui, prose: &Prose, [frame, text]: [Element; 2], size: f32) {
        let mut addresses = Vec::new();
        show_written(ui, rigid(frame), rigid(text), |writer| {
            for runs in prose.runs.chunk_by(Run::shares_link) {
                let start = writer.end();
                runs.iter().for_each(|run| addresses.extend(self.run(writer, prose, run, size)));
                let Some(link) = &runs[0].link else { continue };
                let name = &prose.text[runs[0].bytes.start..runs[runs.len() - 1].bytes.end];
                // The reader can see where a link leads, whatever its words say.
                let tooltip = match &*link.title {
                    "" if *link.address == *name => "",
                    "" => &link.address,
                    title => title,
                };
                if writer.link_from(start, with_tooltip(Element::new().name(name), tooltip)).clicked() {
                    self.clicked_link = Some(link.address.clone());
                }
            }
        });
        if !addresses.is_empty() {
            ui.scope(|ui| *ui.state() = addresses);
        }
    }

    /// Returns the address of its picture, if it has one.
    fn run(&mut self, writer: &mut Writer, prose: &Prose, run: &Run, size: f32) -> Option<Rc<str>> {
        let words = &prose.text[run.bytes.clone()];
        let answer = run
            .picture
            .as_ref()
            .map(|picture| self.pictures.get(&picture.source.address, &mut self.resolver));
        let (address, answer) = answer.unzip();
        match run.picture.as_ref().zip(answer.flatten()) {
            Some((picture, answer)) => {
                let view = with_tooltip(image(answer.source()).name(words), &picture.source.title);
                let view = if run.link.is_some() { view.decorative() } else { view };
                picture.width.set(writer.measured_widget(|ui| view.show(ui)).1);
            }
            None => {
                run.picture.iter().for_each(|picture| picture.width.set(0.0));
                writer.push(words, self.look.style(run, size));
            }
        }
        address
    }
}
