use super::super::parts::{PALETTE, card, cards, sheen};
use super::super::prelude::*;

const PLANETS: [&str; 8] = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"];
const SMALL_TALK: [&str; 5] = [
    "Is the build green?",
    "It is now. One snapshot was a pixel off, so I looked at it, agreed with it and updated it.",
    "Good. Shall we ship?",
    "After lunch.",
    "Then I will write the notes in the meantime, and you can read them over coffee.",
];

pub(super) struct Lists {
    squares: ScrollState,
    messages: Vec<String>,
    chat: ScrollState,
    draft: String,
    planets: [&'static str; 8],
    planet: Option<&'static str>,
    pub(super) divisors: TreeState<Vec<u32>>,
    tiles: Selection,
    years: ScrollState,
}

impl Default for Lists {
    fn default() -> Self {
        Self {
            squares: ScrollState::new(),
            chat: ScrollState::new(),
            messages: SMALL_TALK.iter().cycle().take(1000).map(|text| text.to_string()).collect(),
            draft: String::new(),
            planets: PLANETS,
            planet: Some("Earth"),
            divisors: TreeState::default(),
            tiles: Selection::from(1..2),
            years: ScrollState::new(),
        }
    }
}

impl Lists {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "A hundred million rows", "The program reads and sets where it is.", |ui| {
                self.squares(ui)
            });
            card(ui, "A chat", "It follows new rows, and any can be selected.", |ui| self.chat(ui));
            card(ui, "A list to choose from", "The choice is a key, so it follows its item.", |ui| {
                self.choice(ui)
            });
            card(ui, "A tree", "Children are asked for when a node opens.", |ui| self.divisors(ui));
            card(ui, "A grid of a million cells", "It has as many columns as fit.", |ui| self.tiles(ui));
            card(ui, "A list that runs sideways", "The buttons turn it by a page.", |ui| self.years(ui));
        });
    }

    fn squares(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        row().gap(8).show(ui, |ui| {
            for (text, index) in [("First", 0), ("Middle", 50_000_000), ("Last", 99_999_999)] {
                if button(text).show(ui).clicked() {
                    self.squares.scroll_to_index(index, ScrollAlign::Center);
                }
            }
        });
        let squares = list(100_000_000).scroll_state(&mut self.squares).name(tr("Squares"));
        squares.height(160).padding_end(14).show(ui, |ui, index| {
            row().padding_y(6).border_bottom(1, theme.border).show(ui, |ui| {
                label(format_args!("{index} squared")).grow(1).show(ui);
                label((index as u64).pow(2)).muted().show(ui)
            })
        });
        let seen = self.squares.visible_range();
        let (first, last) = (seen.start, seen.end.saturating_sub(1));
        label(format_args!("Rows {first} to {last} are in view")).muted().font_size(12).show(ui);
    }

    fn chat(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        column().relative().show(ui, |ui| {
            let chat =
                list(self.messages.len()).scroll_state(&mut self.chat).stick_to_end().name(tr("Messages"));
            chat.height(190).gap(6).padding_end(14).selectable().show(ui, |ui, index| {
                let bubble = label(&self.messages[index]).max_width(percent(85));
                let bubble = bubble.padding_x(12).padding_y(6).radius(12);
                match index % 2 {
                    0 => {
                        bubble.align_self(Align::End).background(theme.accent).color(theme.on_accent).show(ui)
                    }
                    _ => bubble.align_self(Align::Start).background(theme.sunken).show(ui),
                }
            });
            let latest =
                button("Latest").icon(Icon::ArrowDown).absolute().bottom(8).align_self(Align::Center);
            if !self.chat.is_at_end() && latest.show(ui).clicked() {
                self.chat.scroll_to_end();
            }
        });
        if text_input(&mut self.draft).hint(tr("Write a message")).show(ui).submitted()
            && !self.draft.is_empty()
        {
            self.messages.push(std::mem::take(&mut self.draft));
            self.chat.scroll_to_end();
        }
    }

    fn tiles(&mut self, ui: &mut Ui) {
        let tiles = list(1_000_000).grid(72).selection(&mut self.tiles).name(tr("Tiles"));
        tiles.height(236).show(ui, |ui, index| {
            column().height(44).radius(6).gradient(sheen(PALETTE[index % 7 % 5])).show(ui, |_| ());
            label(index + 1).font_size(12).text_align(TextAlign::Center).show(ui)
        });
    }

    fn years(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        let years = list(3000).horizontal().scroll_state(&mut self.years).name(tr("Years"));
        years.height(190).gap(8).padding_bottom(14).show(ui, |ui, index| {
            column().height(percent(100)).gap(6).justify_content(Justify::End).show(ui, |ui| {
                let bar = column().height(40 + index * 47 % 110).radius(6);
                bar.background(theme.accent.mix(theme.surface, index as f32 % 3.0 * 0.25)).show(ui, |_| ());
                label(1900 + index).muted().font_size(12).padding_x(6).show(ui)
            })
        });
        row().gap(8).show(ui, |ui| {
            let seen = self.years.visible_range();
            if button("Earlier").disabled(self.years.is_at_start()).show(ui).clicked() {
                self.years.scroll_to_index(seen.start, ScrollAlign::End);
            }
            if button("Later").disabled(self.years.is_at_end()).show(ui).clicked() {
                self.years.scroll_to_index(seen.end.saturating_sub(1), ScrollAlign::Start);
            }
        });
    }

    fn choice(&mut self, ui: &mut Ui) {
        let planets = list_of(&mut self.planets, |name| *name).selection(&mut self.planet);
        planets.name(tr("Planets")).height(190).show(ui, |ui, name| {
            icon(Icon::Orbit).show(ui);
            label(name).show(ui)
        });
        if button("Reverse").icon(Icon::ArrowUpDown).align_self(Align::Start).show(ui).clicked() {
            self.planets.reverse();
        }
    }

    fn divisors(&mut self, ui: &mut Ui) {
        let numbers = tree(&mut self.divisors, |_, path| Some(divisors_of(path.map_or(&[], Vec::as_slice))));
        numbers.name(tr("Divisors")).height(190).show(ui);
        if button("Reveal 360, 12, 3").icon(Icon::Locate).align_self(Align::Start).show(ui).clicked() {
            self.divisors.reveal([vec![360], vec![360, 12], vec![360, 12, 3]]);
        }
    }
}

/// A node's id is the path of numbers that leads to it, since one number divides many.
fn divisors_of(path: &[u32]) -> Vec<TreeNode<Vec<u32>>> {
    let divisors = |number: u32| (2..number).filter(move |&divisor| number.is_multiple_of(divisor));
    let numbers = path.last().map_or(vec![12, 28, 97, 360, 1024, 5040], |&last| divisors(last).collect());
    let node = |number| match ([path, &[number]].concat(), divisors(number).next()) {
        (id, Some(_)) => TreeNode::branch(id, number),
        (id, None) => TreeNode::leaf(id, tr(format_args!("{number}, a prime"))),
    };
    numbers.into_iter().map(node).collect()
}
