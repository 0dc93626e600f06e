use tilepane::widgets::{ImageData, MarkdownPicture, markdown, markdown_mut};

use super::super::parts::{card, cards, well};
use super::super::prelude::*;

const NOTES: &str = "\
## Release notes

Version 2 is **twice as fast**, *much* smaller and ~~almost~~ ready. ![A compass](compass) Run `cargo update`, then \
read [the guide](https://example.org/guide 'Upgrading').

- [x] Write the notes
- [ ] Tell everyone
  - by mail
  - at www.example.org

> HTML stays <b>text</b>, and a link opens nothing.

| Case | Before | After |
|:--|--:|--:|
| Start | 120 ms | 61 ms |
| Search | 48 ms | **9 ms** |
";

const REPLY: &str = "\
To add up the even numbers:

1. Keep the ones that you want with `filter`.
2. Let `sum` do the rest.

```rust
// Nothing is allocated.
fn total(numbers: &[u32]) -> u32 {
    numbers.iter().filter(|n| *n % 2 == 0).sum()
}
```

---

Ask for a `u64` if the total may be **large**.";

pub(super) struct Document {
    notes: String,
    followed: Option<String>,
    compass: ImageData,
    /// How many words of the reply have arrived.
    words: usize,
    copies: u32,
    is_stapled: bool,
}

impl Default for Document {
    fn default() -> Self {
        let compass = include_str!("compass.svg").replacen("<svg ", "<svg width='16' height='16' ", 1);
        Self {
            notes: NOTES.into(),
            followed: None,
            compass: ImageData::new(compass),
            words: usize::MAX,
            copies: 2,
            is_stapled: true,
        }
    }
}

impl Document {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "A document", "Select across it, follow a link or tick a task.", |ui| self.preview(ui));
            card(ui, "Its source", "Only the blocks that you change are parsed again.", |ui| {
                text_area(&mut self.notes)
                    .name(tr("Source"))
                    .right_to_left(false)
                    .monospace()
                    .font_size(13)
                    .grow(1)
                    .max_height(420)
                    .show(ui);
            });
            card(ui, "Streaming", "A word costs the same however long the reply is.", |ui| self.reply(ui));
            card(ui, "Widgets in text", "Any widget wraps with the words.", |ui| self.sentence(ui));
        });
    }

    fn preview(&mut self, ui: &mut Ui) {
        markdown_mut(&mut self.notes)
            .language("en")
            .right_to_left(false)
            .on_link(|address| self.followed = Some(address.into()))
            .pictures(|address| (address == "compass").then(|| MarkdownPicture::Data(self.compass.clone())))
            .show(ui);
        if let Some(address) = &self.followed {
            label(format_args!("You chose {address}")).muted().show(ui);
        }
    }

    fn reply(&mut self, ui: &mut Ui) {
        let mut started = ui.state::<Option<std::time::Duration>>();
        if let Some(start) = *started {
            self.words = (ui.now() - start).as_millis() as usize / 60;
        }
        let arrived = REPLY.match_indices(' ').nth(self.words).map(|(end, _)| &REPLY[..end]);
        if arrived.is_some() {
            ui.wake_after(ms(60));
        }
        if button("Ask again").icon(Icon::RotateCcw).align_self(Align::Start).show(ui).clicked() {
            *started = Some(ui.now());
        }
        markdown(arrived.unwrap_or(REPLY)).language("en").right_to_left(false).show(ui);
    }

    fn sentence(&mut self, ui: &mut Ui) {
        well(&ui.theme()).line_height(2.4).show(ui, |ui| {
            rich_text().show(ui, |text| {
                let mut widget = |before: &str, show: &mut dyn FnMut(&mut Ui) -> Response| {
                    text.add(tr(before).to_string())
                        .widget(|ui| column().line_height(1.4).show_with(ui, show))
                };
                widget("The report is ", &mut |ui| badge("ready").show(ui));
                widget(". Print ", &mut |ui| {
                    number_input(&mut self.copies).name(tr("Copies")).width(84).show(ui)
                });
                widget(" copies, ", &mut |ui| checkbox(&mut self.is_stapled, "stapled").show(ui));
                if widget(", or else ", &mut |ui| button("start over").show(ui)).clicked() {
                    (self.copies, self.is_stapled) = (1, false);
                }
                text.add(tr(" and think again.").to_string());
            })
        });
    }
}
