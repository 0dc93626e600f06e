//! The README's program, with its test.

use tilepane::prelude::*;

fn view(count: &mut u32, ui: &mut Ui) {
    row().gap(12).padding(16).align_items(Align::Center).show(ui, |ui| {
        if button("Add").show(ui).clicked() {
            *count += 1;
        }
        label(format_args!("{count} so far")).show(ui);
    });
}

fn main() -> tilepane::Result<()> {
    App::new("Counter").size(320, 120).run(0, view)
}

#[test]
fn a_click_counts() {
    let mut app = tilepane::testing::Harness::new(0, view);
    app.get("Add").click();
    assert!(app.find("1 so far").is_some());
    assert_eq!(app.audit(), []);
}
