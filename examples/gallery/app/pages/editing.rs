use tilepane::widgets::TextState;

use super::super::parts::{card, cards, well};
use super::super::prelude::*;

const NOTES: &str = "Lines wrap to the box, and the box scrolls when they no longer fit.\n\n\
    The caret steps over whole characters 👩‍💻 and through both directions: שלום עולם, مرحبا.";
const PEOPLE: [&str; 4] = ["Ada", "Alan", "Barbara", "Grace"];
const LONG_DOCUMENT_BYTES: usize = 1_000_000;

pub(super) struct Editing {
    pub(super) notes: String,
    message: String,
    composer: TextState,
    sent: String,
    password: String,
    revealed: bool,
    address: String,
    confirming: bool,
    status: &'static str,
}

impl Default for Editing {
    fn default() -> Self {
        Self {
            notes: NOTES.into(),
            message: String::new(),
            composer: TextState::default(),
            sent: "Nothing has been sent.".into(),
            password: "correct horse".into(),
            revealed: false,
            address: "https://example.com/invite/7f3a".into(),
            confirming: false,
            status: "A screen reader speaks this line when it changes.",
        }
    }
}

impl Editing {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Text area", "Only the lines in view are shaped.", |ui| self.notes(ui));
            card(ui, "Driven by the program", "Type @ to mention someone. Enter sends.", |ui| {
                self.compose(ui)
            });
            card(ui, "Secret and read-only", "One is never copied, and the other never changed.", |ui| {
                self.guarded(ui)
            });
            card(ui, "Keyboard", "Tab follows the numbers, and stays inside the question.", |ui| {
                self.keyboard(ui, &theme)
            });
        });
    }

    fn notes(&mut self, ui: &mut Ui) {
        text_area(&mut self.notes).hint(tr("Notes")).height(160).show(ui);
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            if button("Load 1 MB").icon(Icon::FileText).show(ui).clicked() {
                self.notes = long_document();
            }
            if button("Reset").quiet().show(ui).clicked() {
                self.notes = NOTES.into();
            }
            let size = label(format_args!("{} bytes", self.notes.len()));
            size.muted().font_size(13).margin_start(Length::Auto).show(ui)
        });
    }

    fn compose(&mut self, ui: &mut Ui) {
        let (text, state) = (&mut self.message, &mut self.composer);
        let input = text_area(text).state(state).hint(tr("Message")).submit_on_enter().height(160).show(ui);
        if input.submitted() && !text.is_empty() {
            self.sent = format!("Sent: {}", std::mem::take(text).replace('\n', " "));
        }
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            if button("Quote").icon(Icon::Quote).show(ui).clicked() {
                let mut document = state.edit(text);
                let quoted = format!("“{}”", document.selected_text());
                document.replace_selection(&quoted);
                ui.focus(&input);
            }
            if button("Undo").quiet().disabled(!state.can_undo()).show(ui).clicked() {
                state.edit(text).undo();
            }
            label(&self.sent).muted().font_size(13).ellipsis().margin_start(Length::Auto).show(ui)
        });
        let before = state.text(state.caret().saturating_sub(16)..state.caret());
        let Some((_, typed)) = before.rsplit_once('@').filter(|_| input.is_focused()) else { return };
        let people: Vec<_> =
            PEOPLE.iter().filter(|name| name.to_lowercase().starts_with(&typed.to_lowercase())).collect();
        if let Some(caret) = state.caret_rect().filter(|_| !people.is_empty()) {
            popup(&input).beside(caret).name(tr("People")).spares_focus().show(ui, |ui| {
                for name in people {
                    if button(name)
                        .quiet()
                        .key(name)
                        .spares_focus()
                        .text_align(TextAlign::Start)
                        .show(ui)
                        .clicked()
                    {
                        let caret = state.caret();
                        state.edit(text).replace(caret - typed.len()..caret, &format!("{name} "));
                    }
                }
            });
        }
    }

    fn guarded(&mut self, ui: &mut Ui) {
        field(ui, "Password", |ui| {
            password_input(&mut self.password).name(tr("Password")).revealed(self.revealed).grow(1).show(ui);
            let (symbol, action) =
                if self.revealed { (Icon::EyeOff, "Hide password") } else { (Icon::Eye, "Show password") };
            self.revealed ^= button("").icon(symbol).tooltip(tr(action)).show(ui).clicked();
        });
        field(ui, "Invitation", |ui| {
            text_input(&mut self.address).name(tr("Invitation")).read_only(true).grow(1).show(ui);
        });
    }

    fn keyboard(&mut self, ui: &mut Ui, theme: &Theme) {
        row().gap(8).show(ui, |ui| {
            for (name, place) in [("Second", 2), ("Third", 3), ("First", 1)] {
                button(format_args!("{place}. {name}")).tab_index(place).grow(1).show(ui);
            }
        });
        well(theme).show(ui, |ui| {
            row().gap(8).align_items(Align::Center).show(ui, |ui| {
                label("Draft of 3 May").grow(1).show(ui);
                self.confirming |=
                    button("Discard…").icon(Icon::Trash2).expanded(self.confirming).show(ui).clicked();
            });
            if self.confirming {
                self.question(ui, theme);
            }
        });
        label(self.status).announced().muted().font_size(13).show(ui);
    }

    /// When it goes, the focus returns to the button that opened it.
    fn question(&mut self, ui: &mut Ui, theme: &Theme) {
        let panel = row().traps_focus().name(tr("Discard the draft?"));
        let panel = panel.margin_top(12).padding_top(12).border_top(1, theme.border);
        panel.gap(8).align_items(Align::Center).show(ui, |ui| {
            label("Discard the draft?").font_weight(600).grow(1).show(ui);
            if button("Keep").show(ui).clicked() || ui.key_pressed(Key::Escape) {
                (self.confirming, self.status) = (false, "The draft was kept.");
            }
            if button("Discard").primary().show(ui).clicked() {
                (self.confirming, self.status) = (false, "The draft was discarded.");
            }
        });
    }
}

/// A row of controls under a caption.
#[track_caller]
fn field(ui: &mut Ui, caption: &str, controls: impl FnOnce(&mut Ui)) {
    column().gap(6).show(ui, |ui| {
        label(caption).font_size(13).font_weight(500).show(ui);
        row().gap(8).show(ui, controls)
    });
}

/// Numbered paragraphs of several lengths, so that it is plain how far the view has scrolled.
fn long_document() -> String {
    let sentence = "A frame costs only what changed, however long the document is. ";
    let mut document = String::new();
    for number in 1.. {
        if document.len() >= LONG_DOCUMENT_BYTES {
            break;
        }
        document += &format!("{number}. {}\n", sentence.repeat(1 + number % 3).trim_end());
    }
    document
}
