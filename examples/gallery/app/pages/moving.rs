use super::super::parts::{PALETTE, card, cards, sheen, well};
use super::super::prelude::*;

const SLIDE_MS: u32 = 280;
const MOST_TILES: usize = 10;
const TASKS: [&str; 4] = ["Sketch", "Build", "Review", "Ship"];
const LANES: [&str; 2] = ["To do", "Done"];
const SUBJECTS: [&str; 5] =
    ["The build is green", "Notes from Monday", "Lunch at one?", "A new sketch", "Your parcel is here"];
const ANSWERS: [(&str, &str); 3] = [
    ("What slides?", "Any box, from where it was to where layout has put it."),
    ("What folds?", "A height, while the content keeps its size and is cut off."),
    ("And if I am quick?", "Either one turns back from wherever it has got to."),
];

pub(super) struct Moving {
    tiles: Vec<usize>,
    next_tile: usize,
    lanes: [Vec<&'static str>; 2],
    mail: Vec<usize>,
    next_mail: usize,
}

impl Default for Moving {
    fn default() -> Self {
        Self {
            tiles: (1..=8).collect(),
            next_tile: 9,
            lanes: [TASKS[1..].to_vec(), TASKS[..1].to_vec()],
            mail: (1..=60).rev().collect(),
            next_mail: 61,
        }
    }
}

impl Moving {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        let page = cards().show(ui, |ui| {
            card(ui, "Neighbours", "Click a tile away, and the rest close up.", |ui| self.tiles(ui, &theme));
            card(ui, "Another parent", "A card takes its focus and its state along.", |ui| {
                self.board(ui, &theme)
            });
            card(ui, "A virtual list", "Only new mail fades in, however you scroll.", |ui| {
                self.inbox(ui, &theme)
            });
            card(ui, "Sections", "They unfold, and what is below follows.", |ui| sections(ui, &theme));
        });
        // What is there when the page opens is no news.
        if ui.is_new(&page) {
            ui.skip_enter(&page);
        }
    }

    fn tiles(&mut self, ui: &mut Ui, theme: &Theme) {
        stage(theme).center().show(ui, |ui| {
            row().wrap().gap(10).width(290).max_width(percent(100)).show(ui, |ui| {
                self.tiles.retain(|&number| {
                    let place = column().key(number).animate_layout(ms(SLIDE_MS)).transition(ms(140));
                    let place = place.enter(|s| s.opacity(0).scale(0.6)).exit(|s| s.opacity(0).scale(0.6));
                    !place.show_with(ui, |ui| tile(ui, theme, number).clicked())
                });
            })
        });
        row().gap(8).show(ui, |ui| {
            if button("Add").icon(Icon::Plus).disabled(self.tiles.len() >= MOST_TILES).show(ui).clicked() {
                self.tiles.insert(0, self.next_tile);
                self.next_tile += 1;
            }
            if button("Reverse").icon(Icon::ArrowUpDown).show(ui).clicked() {
                self.tiles.reverse();
            }
        });
    }

    fn board(&mut self, ui: &mut Ui, theme: &Theme) {
        let mut moved = None;
        row().gap(10).grow(1).show(ui, |ui| {
            for (lane, tasks) in self.lanes.iter().enumerate() {
                well(theme).grow(1).basis(0).min_width(0).min_height(222).padding(8).gap(6).show(ui, |ui| {
                    label(LANES[lane]).muted().font_size(12).font_weight(600).padding_x(4).show(ui);
                    for &task in tasks {
                        if task_slip(ui, theme, task, lane) {
                            moved = Some((task, lane));
                        }
                    }
                });
            }
        });
        if let Some((task, from)) = moved {
            self.lanes[from].retain(|&other| other != task);
            self.lanes[1 - from].insert(0, task);
        }
    }

    fn inbox(&mut self, ui: &mut Ui, theme: &Theme) {
        let mut archived = None;
        let inbox = list_of(&mut self.mail, |id| *id).row_style(|row, _| {
            let row = row.animate_layout(ms(SLIDE_MS)).transition(ms(180));
            row.enter(|s| s.opacity(0).translate(0, -12)).exit(|s| s.opacity(0).translate(32, 0))
        });
        let inbox = inbox.name(tr("Inbox")).height(176).gap(6).padding(8).padding_end(14).radius(8);
        inbox.background(theme.sunken).show(ui, |ui, &mut id| {
            slip(theme).padding_start(12).gap(10).show(ui, |ui| {
                column()
                    .size(8, 8)
                    .shrink(0)
                    .radius(4)
                    .background(PALETTE[id % PALETTE.len()])
                    .show(ui, |_| ());
                label(SUBJECTS[id % SUBJECTS.len()]).grow(1).min_width(0).ellipsis().show(ui);
                label(format_args!("#{id}")).muted().font_size(12).show(ui);
                if icon_button(Icon::Archive, format_args!("Archive {id}")).show(ui).clicked() {
                    archived = Some(id);
                }
            })
        });
        self.mail.retain(|&id| Some(id) != archived);
        if button("Receive").icon(Icon::Mail).align_self(Align::Start).show(ui).clicked() {
            self.mail.insert(0, self.next_mail);
            self.next_mail += 1;
        }
    }
}

fn tile(ui: &mut Ui, theme: &Theme, number: usize) -> Response {
    let face = column().size(50, 50).center().radius(14).gradient(sheen(PALETTE[number % PALETTE.len()]));
    face.role(Role::Button)
        .name(tr(format_args!("Remove tile {number}")))
        .clickable()
        .focusable()
        .keyboard_focused(|s| s.outline(2, 2, theme.accent))
        .show(ui, |ui| label(number).color(Color::WHITE).font_size(17).font_weight(600).show(ui))
}

#[derive(Default)]
struct IsUrgent(bool);

/// Says whether it is sent to the other lane.
fn task_slip(ui: &mut Ui, theme: &Theme, task: &str, lane: usize) -> bool {
    let slip = slip(theme).global_key(("task", task)).animate_layout(ms(SLIDE_MS + 100));
    slip.easing(Easing::InOut).padding_start(10).show_with(ui, |ui| {
        // The tick lives in the card's node, and not in the page's state.
        checkbox(&mut ui.state::<IsUrgent>().0, task).grow(1).min_width(0).show(ui);
        let arrow = [Icon::ArrowRight, Icon::ArrowLeft][lane ^ usize::from(ui.is_right_to_left())];
        icon_button(arrow, format_args!("Move {task}")).show(ui).clicked()
    })
}

fn sections(ui: &mut Ui, theme: &Theme) {
    well(theme).height(222).padding(8).overflow_scroll().show(ui, |ui| {
        for (index, (question, answer)) in ANSWERS.into_iter().enumerate() {
            let section = collapsible(question).shrink(0).when(index == 0, |it| it.initially_open());
            section.show(ui, |ui| label(answer).muted().show(ui));
        }
    });
}

fn icon_button(symbol: Icon, name: impl std::fmt::Display) -> tilepane::widgets::Button {
    button("").icon(symbol).quiet().name(tr(name))
}

fn stage(theme: &Theme) -> Element {
    well(theme).height(176).clip()
}

fn slip(theme: &Theme) -> Element {
    row().align_items(Align::Center).padding(2).radius(8).background(theme.raised).border(1, theme.border)
}
