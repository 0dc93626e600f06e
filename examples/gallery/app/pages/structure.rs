use super::super::parts::{card, cards};
use super::super::prelude::*;

#[derive(PartialEq)]
enum Mode {
    Write,
    Preview,
}

#[derive(Clone, Copy)]
struct Fruit(&'static str, Icon);

pub(super) struct Structure {
    mode: Mode,
    pub(super) note: String,
    chapter: u32,
    notify: bool,
    verbose: bool,
    steps: Vec<&'static str>,
    shelves: [Vec<Fruit>; 2],
}

impl Default for Structure {
    fn default() -> Self {
        let stall =
            vec![Fruit("Apple", Icon::Apple), Fruit("Banana", Icon::Banana), Fruit("Cherry", Icon::Cherry)];
        Self {
            mode: Mode::Write,
            note: "The caret and the undo history wait here while you look at the preview.".into(),
            chapter: 1,
            notify: true,
            verbose: false,
            steps: vec!["Mix the dough", "Let it rise", "Shape the loaf", "Bake"],
            shelves: [stall, vec![Fruit("Grapes", Icon::Grape)]],
        }
    }
}

impl Structure {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "Tabs", "A panel keeps its state while another is shown.", |ui| {
                tabs(&mut self.mode, [(Mode::Write, "Write"), (Mode::Preview, "Preview")])
                    .name(tr("Mode"))
                    .show(ui);
                tab_panel(self.mode == Mode::Write)
                    .height(72)
                    .show(ui, |ui| text_area(&mut self.note).name(tr("Note")).height(72).show(ui));
                tab_panel(self.mode == Mode::Preview)
                    .min_height(72)
                    .show(ui, |ui| label(&self.note).show(ui));
            });
            card(ui, "Many tabs", "They scroll, and the selected one stays in view.", |ui| {
                tabs(&mut self.chapter, (1..=12).map(|n| (n, format!("Chapter {n}"))))
                    .disabled_options(|chapter| *chapter == 3)
                    .name(tr("Chapters"))
                    .show(ui);
                label(format_args!("This is chapter {} of 12.", self.chapter)).show(ui);
            });
            card(ui, "Sections", "Each has its own state, or follows a bool of yours.", |ui| {
                column().show(ui, |ui| {
                    collapsible("Notifications")
                        .initially_open()
                        .show(ui, |ui| switch(&mut self.notify, "Tell me when a build ends").show(ui));
                    collapsible("Advanced")
                        .show(ui, |ui| checkbox(&mut self.verbose, "Verbose logging").show(ui));
                    collapsible("Managed by your organisation").disabled(true).show(ui, |_| ())
                });
            });
            card(ui, "Splitters", "Drag a line, use the arrows, or double-click it.", mail);
            card(ui, "Reordering", "Drag a row, or press Alt with Up or Down on its grip.", |ui| {
                reorderable(&mut self.steps, |step| *step).show(ui, |ui, step| label(step).show(ui));
            });
            card(ui, "Drag and drop", "Drag a fruit across, or click it. Escape cancels a drag.", |ui| {
                market(ui, &mut self.shelves);
            });
        });
    }
}

fn mail(ui: &mut Ui) {
    let theme = ui.theme();
    let title =
        |ui: &mut Ui, text: &str| label(text).muted().grow(1).center().text_align(TextAlign::Center).show(ui);
    let outer = splitter().default_share(0.3).min_sizes(72, 96).height(150);
    outer.radius(theme.radius.control).background(theme.sunken).clip().show(ui, |ui, pane| match pane {
        Pane::First => title(ui, "Folders"),
        Pane::Second => splitter().vertical().min_sizes(32, 32).grow(1).show(ui, |ui, pane| match pane {
            Pane::First => title(ui, "Messages"),
            Pane::Second => title(ui, "Reader"),
        }),
    });
}

fn market(ui: &mut Ui, shelves: &mut [Vec<Fruit>; 2]) {
    let (theme, mut moved) = (ui.theme(), None);
    row().gap(12).show(ui, |ui| {
        for (index, name) in ["Stall", "Basket"].into_iter().enumerate() {
            let zone = drop_zone().name(tr(name)).basis(0).grow(1).min_height(128).padding(12).gap(8);
            let is_new = |fruit: &Fruit| shelves[index].iter().all(|other| other.0 != fruit.0);
            let dropped = zone.background(theme.sunken).receive_if(ui, is_new, |ui| {
                label(name).muted().font_size(theme.font.caption).show(ui);
                row().wrap().gap(6).show(ui, |ui| {
                    for &fruit in &shelves[index] {
                        if chip(ui, &theme, fruit).clicked() {
                            moved = Some((fruit, 1 - index));
                        }
                    }
                })
            });
            moved = moved.or(dropped.map(|fruit| (fruit, index)));
        }
    });
    if let Some((fruit, to)) = moved {
        shelves[1 - to].retain(|other| other.0 != fruit.0);
        shelves[to].push(fruit);
    }
}

/// It is a button too, so that the keyboard can do what a drag does.
fn chip(ui: &mut Ui, theme: &Theme, fruit: Fruit) -> Response {
    let source = drag_source(fruit).key(fruit.0).role(Role::Button).clickable().focusable();
    source.radius(theme.radius.control).background(theme.control).border(1, theme.control_border).show(
        ui,
        |ui| {
            row().height(30).padding_x(10).gap(6).align_items(Align::Center).show(ui, |ui| {
                icon(fruit.1).color(theme.accent).show(ui);
                label(fruit.0).show(ui)
            })
        },
    )
}
