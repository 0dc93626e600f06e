//! A list of things to do, with its test.

use tilepane::prelude::*;

#[derive(Default)]
struct Todos {
    draft: String,
    items: Vec<Todo>,
    next_id: u64,
}
struct Todo {
    id: u64,
    title: String,
    done: bool,
}

impl Todos {
    fn view(&mut self, ui: &mut Ui) {
        column().gap(8).padding(16).grow(1).show(ui, |ui| {
            label(format_args!("{} tasks", self.items.len())).font_size(20).show(ui);
            if text_input(&mut self.draft).name("New task").hint("What next?").show(ui).submitted() {
                self.next_id += 1;
                let title = std::mem::take(&mut self.draft);
                self.items.push(Todo { id: self.next_id, title, done: false });
            }
            scroll().grow(1).show(ui, |ui| {
                self.items.retain_mut(|todo| {
                    let faded = if todo.done { 0.65 } else { 1.0 };
                    row().key(todo.id).opacity(faded).transition(ms(150)).show_with(ui, |ui| {
                        checkbox(&mut todo.done, &todo.title).grow(1).show(ui);
                        !button("Delete").show(ui).clicked()
                    })
                });
            });
        });
    }
}

fn main() -> tilepane::Result<()> {
    App::new("Todos").size(480, 640).run(Todos::default(), Todos::view)
}

#[test]
fn adds_a_task() {
    let mut app = tilepane::testing::Harness::new(Todos::default(), Todos::view).size(480, 320);
    app.get("New task").click();
    app.type_text("Milk");
    app.press(Key::Enter);
    assert_eq!(app.state().items[0].title, "Milk");
    app.snapshot("one_task");
    app.get("Milk").click();
    app.advance(ms(150));
    assert_eq!(app.audit(), []);
}
