//! The packing list that the tutorial builds, with its tests.

use tilepane::prelude::*;

#[derive(Default)]
struct Trip {
    draft: String,
    items: Vec<Item>,
    next_id: u64,
}

struct Item {
    id: u64,
    name: String,
    count: u32,
    packed: bool,
}

impl Trip {
    fn add(&mut self, name: &str) {
        self.next_id += 1;
        self.items.push(Item { id: self.next_id, name: name.into(), count: 1, packed: false });
    }

    fn view(&mut self, ui: &mut Ui) {
        column().grow(1).padding(24).gap(16).show(ui, |ui| {
            let packed = self.items.iter().filter(|item| item.packed).count();
            banner(packed, self.items.len(), ui);
            self.form(ui);
            self.list(ui);
        });
    }

    fn form(&mut self, ui: &mut Ui) {
        row().gap(8).show(ui, |ui| {
            let input = text_input(&mut self.draft).name("New item").hint("What else?").grow(1).show(ui);
            let name = self.draft.trim().to_owned();
            let add = button("Add").primary().disabled(name.is_empty()).show(ui);
            if (input.submitted() || add.clicked()) && !name.is_empty() {
                self.add(&name);
                self.draft.clear();
            }
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        let card = scroll().background(theme.surface).border(1, theme.border).radius(theme.radius.panel);
        card.grow(1).padding_x(14).padding_y(8).show(ui, |ui| {
            if self.items.is_empty() {
                label("Nothing to pack yet").muted().padding(24).text_align(TextAlign::Center).show(ui);
            }
            self.items.retain_mut(|item| {
                let line = row().key(item.id).name(&item.name).gap(8).padding_y(6).align_items(Align::Center);
                line.enter(|s| s.opacity(0)).transition(ms(150)).show_with(ui, |ui| {
                    let ink = if item.packed { theme.muted_text } else { theme.text };
                    checkbox(&mut item.packed, &item.name).color(ink).grow(1).show(ui);
                    stepper(&mut item.count, ui);
                    !icon_button(Icon::X, "Remove").color(theme.muted_text).show(ui).clicked()
                })
            });
        });
    }
}

fn icon_button(symbol: Icon, name: &str) -> tilepane::widgets::Button {
    button("").icon(symbol).tooltip(name).quiet()
}

#[track_caller]
fn stepper(count: &mut u32, ui: &mut Ui) {
    let theme = ui.theme();
    row().align_items(Align::Center).background(theme.sunken).radius(theme.radius.control).show(ui, |ui| {
        if icon_button(Icon::Minus, "Fewer").disabled(*count <= 1).show(ui).clicked() {
            *count -= 1;
        }
        label(*count).min_width(24).font_weight(600).text_align(TextAlign::Center).show(ui);
        if icon_button(Icon::Plus, "More").show(ui).clicked() {
            *count += 1;
        }
    });
}

fn banner(packed: usize, total: usize, ui: &mut Ui) {
    let theme = ui.theme();
    let sea = Gradient::linear(120, [(0.0, Color::hex(0x0f766e)), (1.0, Color::hex(0x1e4f8f))]);
    let card = column().gradient(sea).color(Color::WHITE).radius(theme.radius.panel);
    card.padding(20).gap(4).shadow(0, 6, 16, theme.shadow).show(ui, |ui| {
        heading("Weekend by the sea").show(ui);
        label(format_args!("{packed} of {total} packed")).opacity(0.85).show(ui);
        row().height(6).margin_top(12).radius(3).background(Color::WHITE.with_alpha(0.25)).show(ui, |ui| {
            let share = percent(100 * packed / total.max(1));
            row().width(share).radius(3).background(Color::WHITE).show(ui, |_| ());
        });
    });
}

fn teal(mut theme: Theme) -> Theme {
    theme.accent = Color::hex(if theme.is_dark { 0x5eead4 } else { 0x0f766e });
    theme.radius.control = 8.0;
    theme.radius.panel = 14.0;
    theme
}

fn main() -> tilepane::Result<()> {
    let app = App::new("Packing list").size(440, 510).themes(teal(Theme::light()), teal(Theme::dark()));
    app.run(Trip::default(), Trip::view)
}

#[cfg(test)]
mod tests {
    use tilepane::testing::Harness;

    use super::*;

    fn open(names: &[&str]) -> Harness<'static, Trip> {
        let mut trip = Trip::default();
        names.iter().for_each(|name| trip.add(name));
        Harness::new(trip, Trip::view).size(440, 510).theme(teal(Theme::light()))
    }

    #[test]
    fn enter_adds_an_item() {
        let mut app = open(&[]);
        assert!(app.get("Add").is_disabled());
        app.get("New item").click();
        app.type_text(" Towel ");
        app.press(Key::Enter);
        assert_eq!(app.state().items[0].name, "Towel");
        assert_eq!(app.get("New item").value(), "");
    }

    #[test]
    fn buttons_act_on_their_own_row() {
        let mut app = open(&["Towel", "Socks"]);
        app.get(named("More").within("Socks")).click();
        app.get(named("Remove").within("Towel")).click();
        assert!(app.find("Towel").is_none());
        assert_eq!(app.state().items[0].count, 2);
        app.assert_all_named();
    }

    #[test]
    fn looks_right() {
        let mut app = open(&["Tickets", "Swimsuit", "Towels", "Sun cream", "Paperbacks", "Kite"]).scale(2);
        let trip = app.state_mut();
        trip.draft = "Sandals".into();
        trip.items[..4].iter_mut().for_each(|item| item.packed = true);
        trip.items[2].count = 2;
        trip.items[4].count = 3;
        app.advance(ms(150));
        assert!(app.find("4 of 6 packed").is_some());
        assert_eq!(app.audit(), []);
        app.snapshot("packing_list");
    }
}
