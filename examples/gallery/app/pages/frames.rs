use super::super::parts::{card, cards};
use super::super::prelude::*;

#[derive(Default)]
pub(super) struct Frames {
    editor: Editor,
    editor_open: bool,
    /// Where the editor was when it last closed.
    editor_place: Option<WindowPlacement>,
    player_open: bool,
    tools_open: bool,
    size: f32,
    renaming: bool,
    name: String,
}

#[derive(Default)]
struct Editor {
    text: String,
    query: String,
    asking: bool,
}

impl Frames {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "A title bar of its own", "It opens again where you left it.", |ui| self.own_bar(ui));
            card(ui, "In parts", "Any box can move its window.", |ui| self.parts(ui));
            card(ui, "Owned and modal", "Both stay above this window.", |ui| self.owned(ui));
            card(ui, "Placement", "The view can read it and set it.", placement);
        });
    }

    fn own_bar(&mut self, ui: &mut Ui) {
        specimen(ui, |ui| {
            title_bar().title("Letter.txt").show(ui, |ui| icon(Icon::FileText).margin_start(8).show(ui));
        });
        let open = opener(ui, "Open an editor");
        self.editor_open |= open;
        if self.editor_open {
            let editor = window("Letter.txt").size(720, 400).min_size(420, 200).frame(WindowFrame::Custom);
            let editor = editor.placement(self.editor_place).raise(open).show(ui, |ui| {
                self.editor_place = Some(ui.window_placement());
                self.editor.view(ui);
            });
            self.editor_open = !editor.dismissed();
        }
    }

    fn parts(&mut self, ui: &mut Ui) {
        specimen(ui, player);
        let open = opener(ui, "Open a player");
        self.player_open |= open;
        if self.player_open {
            let small = window("Player").size(320, 72).min_size(220, 72).frame(WindowFrame::None).raise(open);
            let small = small.show(ui, |ui| {
                player(ui);
                resize_edges(ui);
            });
            self.player_open = !small.dismissed();
        }
    }

    fn owned(&mut self, ui: &mut Ui) {
        row().gap(8).wrap().show(ui, |ui| {
            self.tools_open |= button("Tools").icon(Icon::Brush).show(ui).clicked();
            self.renaming |= button("Rename…").icon(Icon::Pencil).show(ui).clicked();
        });
        let name = if self.name.is_empty() { "Untitled" } else { &self.name };
        label(name).font_size(14.0 + self.size).ellipsis().show(ui);
        if self.tools_open {
            let tools = window("Tools").size(260, 64).owned().resizable(false);
            let size = |ui: &mut Ui| slider(&mut self.size, 0.0..=10.0).name(tr("Size")).margin(20).show(ui);
            self.tools_open = !tools.show(ui, size).dismissed();
        }
        if self.renaming {
            let form = window("Rename").size(340, 160).modal().resizable(false).frame(WindowFrame::Custom);
            self.renaming = !form.show(ui, |ui| self.rename(ui)).dismissed();
        }
    }

    fn rename(&mut self, ui: &mut Ui) {
        title_bar().show(ui, |_| ());
        column().padding(20).gap(16).show(ui, |ui| {
            let entered = text_input(&mut self.name)
                .name(tr("Name"))
                .hint(tr("Untitled"))
                .autofocus()
                .show(ui)
                .submitted();
            if button("Done").primary().align_self(Align::End).show(ui).clicked() || entered {
                ui.close();
            }
        });
    }
}

impl Editor {
    fn view(&mut self, ui: &mut Ui) {
        title_bar().show(ui, |ui| {
            menu_bar().show(ui, |ui| {
                menu("File").show(ui, |ui| {
                    if menu_item("Close").show(ui).clicked() {
                        ui.request_close();
                    }
                });
                menu("Edit").show(ui, edit_menu_items)
            });
            text_input(&mut self.query).name(tr("Search")).hint(tr("Search")).width(150).padding_y(3).show(ui)
        });
        text_area(&mut self.text).name(tr("Letter")).hint(tr("Dear …")).grow(1).margin(16).show(ui);
        if ui.close_requested() && !self.text.is_empty() {
            ui.keep_open();
            self.asking = true;
        }
        if self.asking {
            let question = dialog("Discard the letter?").show(ui, |ui| {
                if button("Discard").danger().align_self(Align::End).show(ui).clicked() {
                    self.text.clear();
                    ui.close();
                    ui.dismiss();
                }
            });
            self.asking = !question.dismissed();
        }
    }
}

fn player(ui: &mut Ui) {
    let theme = ui.theme();
    drag_region().grow(1).gap(12).padding_start(16).background(theme.surface).show(ui, |ui| {
        icon(Icon::Disc3).font_size(32).color(theme.accent).show(ui);
        column().grow(1).min_width(0).show(ui, |ui| {
            label("Night Ferry").font_weight(600).ellipsis().show(ui);
            label("The Harbour Lights").muted().font_size(13).ellipsis().show(ui)
        });
        close_button().size(28, 28).min_height(0).radius(14).margin(8).align_self(Align::Start).show(ui)
    });
}

/// A picture of a window. Its buttons would act on the gallery's own.
fn specimen(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let theme = ui.theme();
    let frame =
        column().height(76).radius(8).clip().border(1, theme.control_border).background(theme.background);
    frame.ignores_pointer().disabled(true).show(ui, content);
}

fn opener(ui: &mut Ui, text: &str) -> bool {
    button(text).icon(Icon::AppWindow).align_self(Align::Start).show(ui).clicked()
}

fn placement(ui: &mut Ui) {
    let size = ui.window_placement().size;
    row().gap(8).align_items(Align::Center).wrap().show(ui, |ui| {
        let mut maximized = ui.is_maximized();
        switch(&mut maximized, "Maximised").margin_end(8).show(ui);
        ui.set_maximized(maximized);
        if button("Wider").show(ui).clicked() {
            ui.set_window_size(size.x + 40.0, size.y);
        }
        if button("Far off screen").show(ui).clicked() {
            ui.set_window_position(30_000, 30_000);
        }
    });
    label(format_args!("Its normal size is {:.0} by {:.0}.", size.x, size.y)).muted().show(ui);
}
