use tilepane::prelude::*;

#[derive(Clone, Copy, PartialEq)]
struct Circle {
    center: Vec2,
    diameter: u32,
}

#[derive(Default)]
pub(super) struct Circles {
    circles: Vec<Circle>,
    past: Vec<Vec<Circle>>,
    future: Vec<Vec<Circle>>,
    /// The circle that the menu is for.
    target: Option<usize>,
    /// The drawing as it was when the dialog opened. All that is done there is undone in one step.
    before_dialog: Option<Vec<Circle>>,
}

impl Circles {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            let undo = button("Undo").icon(Icon::Undo2).disabled(self.past.is_empty()).show(ui);
            if undo.clicked() | ui.shortcut(Mods::COMMAND + Key::Char('z')) {
                travel(&mut self.circles, &mut self.past, &mut self.future);
            }
            let redo = button("Redo").icon(Icon::Redo2).disabled(self.future.is_empty()).show(ui);
            if redo.clicked() | ui.shortcut(Mods::COMMAND + Mods::SHIFT + Key::Char('z')) {
                travel(&mut self.circles, &mut self.future, &mut self.past);
            }
            label("Click to draw, and right-click a circle to resize it.").muted().margin_start(8).show(ui)
        });
        let drawing = self.drawing(ui);
        context_menu(&drawing).show(ui, |ui| {
            if menu_item("Adjust diameter…").disabled(self.target.is_none()).show(ui).clicked() {
                self.before_dialog = Some(self.circles.clone());
            }
        });
        if let Some(target) = self.target.filter(|_| self.before_dialog.is_some()) {
            let adjusting = dialog("Adjust diameter")
                .width(320)
                .show(ui, |ui| slider(&mut self.circles[target].diameter, 4..=240).name("Diameter").show(ui));
            if let Some(before) = self.before_dialog.take_if(|_| adjusting.dismissed()) {
                self.record(before);
            }
        }
    }

    fn record(&mut self, before: Vec<Circle>) {
        if before != self.circles {
            self.past.push(before);
            self.future.clear();
        }
    }

    fn under(&self, point: Vec2) -> Option<usize> {
        let distance = |index: &usize| self.circles[*index].center.distance(point);
        let around = (0..self.circles.len())
            .filter(|index| distance(index) <= self.circles[*index].diameter as f32 / 2.0);
        around.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn drawing(&mut self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let paper = canvas().name("Drawing").clickable().focusable().tracks_pointer().grow(1).clip();
        paper.background(theme.field).border(1, theme.control_border).radius(theme.radius.control).show(
            ui,
            |painter| {
                let response = painter.response();
                // The keyboard has no pointer, and acts in the middle.
                let point = response.pointer().unwrap_or(painter.size() / 2.0);
                if response.clicked() && self.under(point).is_none() {
                    let before = self.circles.clone();
                    self.circles.push(Circle { center: point, diameter: 40 });
                    self.record(before);
                }
                if response.right_clicked() {
                    self.target = self.under(point);
                }
                let lit = if self.before_dialog.is_some() {
                    self.target
                } else {
                    response.pointer().and_then(|point| self.under(point))
                };
                for (index, circle) in self.circles.iter().enumerate() {
                    let outline = || shape::circle(circle.center, circle.diameter as f32 / 2.0);
                    painter.fill(
                        outline(),
                        if lit == Some(index) { theme.selection } else { Color::TRANSPARENT },
                    );
                    painter.stroke(outline(), 1.5, theme.accent);
                }
            },
        )
    }
}

fn travel(present: &mut Vec<Circle>, towards: &mut Vec<Vec<Circle>>, behind: &mut Vec<Vec<Circle>>) {
    behind.extend(towards.pop().map(|next| std::mem::replace(present, next)));
}
