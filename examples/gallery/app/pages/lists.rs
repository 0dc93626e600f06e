use tilepane::prelude::*;

use super::super::parts::{card, cards};

const PLANETS: [&str; 8] = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"];
const SMALL_TALK: [&str; 5] = [
    "Is the build green?",
    "It is now. One snapshot was a pixel off, so I looked at it, agreed with it and updated it.",
    "Good. Shall we ship?",
    "After lunch.",
    "Then I will write the notes in the meantime, and you can read them over coffee.",
];

pub(super) struct Lists {
    messages: Vec<String>,
    draft: String,
    planets: [&'static str; 8],
    planet: Option<&'static str>,
    divisors: TreeState<Vec<u32>>,
}

impl Default for Lists {
    fn default() -> Self {
        Self {
            messages: SMALL_TALK.iter().cycle().take(1000).map(|text| text.to_string()).collect(),
            draft: String::new(),
            planets: PLANETS,
            planet: Some("Earth"),
            divisors: TreeState::default(),
        }
    }
}

impl Lists {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "A hundred million rows", "Only those in view are built.", squares);
            card(ui, "A chat", "It follows new rows, and any can be selected.", |ui| self.chat(ui));
            card(ui, "A list to choose from", "The choice is a key, so it follows its item.", |ui| {
                self.choice(ui)
            });
            card(ui, "A tree", "Children are asked for when a node opens.", |ui| self.divisors(ui));
        });
    }

    fn chat(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        let chat =
            list(self.messages.len()).stick_to_end().name("Messages").height(190).gap(6).padding_end(14);
        chat.selectable().show(ui, |ui, index| {
            let bubble =
                label(&self.messages[index]).max_width(percent(85)).padding_x(12).padding_y(6).radius(12);
            match index % 2 {
                0 => bubble.align_self(Align::End).background(theme.accent).color(theme.on_accent).show(ui),
                _ => bubble.align_self(Align::Start).background(theme.sunken).show(ui),
            }
        });
        if text_input(&mut self.draft).hint("Write a message").show(ui).submitted() && !self.draft.is_empty()
        {
            self.messages.push(std::mem::take(&mut self.draft));
        }
    }

    fn choice(&mut self, ui: &mut Ui) {
        let planets = list_of(&mut self.planets, |name| *name).selection(&mut self.planet);
        planets.name("Planets").height(190).show(ui, |ui, name| {
            icon(Icon::Orbit).show(ui);
            label(name).show(ui)
        });
        if button("Reverse").icon(Icon::ArrowUpDown).align_self(Align::Start).show(ui).clicked() {
            self.planets.reverse();
        }
    }

    fn divisors(&mut self, ui: &mut Ui) {
        let numbers = tree(&mut self.divisors, |_, path| Some(divisors_of(path.map_or(&[], Vec::as_slice))));
        numbers.name("Divisors").height(190).show(ui);
        if button("Reveal 360, 12, 3").icon(Icon::Locate).align_self(Align::Start).show(ui).clicked() {
            self.divisors.reveal([vec![360], vec![360, 12], vec![360, 12, 3]]);
        }
    }
}

fn squares(ui: &mut Ui) {
    let theme = ui.theme();
    let mut target = None;
    row().gap(8).show(ui, |ui| {
        for (text, index) in [("First", 0), ("Middle", 50_000_000), ("Last", 99_999_999)] {
            if button(text).show(ui).clicked() {
                target = Some(index);
            }
        }
    });
    list(100_000_000).scroll_to(target).name("Squares").height(190).padding_end(14).show(ui, |ui, index| {
        row().padding_y(6).border_bottom(1, theme.border).show(ui, |ui| {
            label(format_args!("{index} squared")).grow(1).show(ui);
            label((index as u64).pow(2)).muted().show(ui)
        })
    });
}

/// A node's id is the path of numbers that leads to it, since one number divides many.
fn divisors_of(path: &[u32]) -> Vec<TreeNode<Vec<u32>>> {
    let divisors = |number: u32| (2..number).filter(move |&divisor| number.is_multiple_of(divisor));
    let numbers = path.last().map_or(vec![12, 28, 97, 360, 1024, 5040], |&last| divisors(last).collect());
    let node = |number| match ([path, &[number]].concat(), divisors(number).next()) {
        (id, Some(_)) => TreeNode::branch(id, number),
        (id, None) => TreeNode::leaf(id, format_args!("{number}, a prime")),
    };
    numbers.into_iter().map(node).collect()
}
