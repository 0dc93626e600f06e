use tilepane::shape::{Path, Stroke, circle};

use super::super::parts::{AMBER, INDIGO, ROSE, TEAL, card};
use super::super::prelude::*;

const BOARD: Vec2 = vec2(700.0, 320.0);
const NODE_WIDTH: f32 = 180.0;
const HEADER: f32 = 32.0;
const NODES: [(&str, Color); 4] = [("Words", INDIGO), ("Size", TEAL), ("Ink", AMBER), ("Result", ROSE)];
const RESULT: usize = 3;

pub(super) struct Zooming {
    camera: Camera,
    places: [Vec2; 4],
    pub(super) words: String,
    size: i32,
    ink: Color,
}

impl Default for Zooming {
    fn default() -> Self {
        let places = [vec2(20.0, 10.0), vec2(70.0, 118.0), vec2(140.0, 222.0), vec2(500.0, 96.0)];
        Self { camera: Camera::fitted(), places, words: "Sharp".into(), size: 32, ink: INDIGO }
    }
}

impl Zooming {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        card(ui, "A node graph", "Drag the background or a title, and turn the wheel to zoom.", |ui| {
            let mut camera = self.camera;
            let graph = pan_zoom().camera(&mut camera).zoom_limits(0.25, 16).name(tr("Graph"));
            graph.height(380).radius(8).background(theme.sunken).show(ui, |ui| {
                canvas().name(tr("Wires")).size(BOARD.x, BOARD.y).show(ui, |painter| self.wires(painter));
                (0..NODES.len()).for_each(|index| self.node(ui, index));
            });
            self.camera = camera;
            self.toolbar(ui);
        });
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            if button("").icon(Icon::ZoomOut).tooltip(tr("Zoom out")).show(ui).clicked() {
                self.camera.zoom_by(0.8);
            }
            let zoom = self.camera.zoom() * 100.0;
            label(format_args!("{zoom:.0}%")).muted().width(48).text_align(TextAlign::Center).show(ui);
            if button("").icon(Icon::ZoomIn).tooltip(tr("Zoom in")).show(ui).clicked() {
                self.camera.zoom_by(1.25);
            }
            if button("Fit").margin_start(Length::Auto).show(ui).clicked() {
                self.camera.fit();
            }
            if button("Actual size").show(ui).clicked() {
                self.camera.set_zoom(1);
            }
        });
    }

    fn wires(&self, painter: &mut Painter) {
        let end = self.places[RESULT] + vec2(-5.0, HEADER / 2.0);
        for (place, (_, color)) in self.places.into_iter().zip(NODES).take(RESULT) {
            let (start, pull) = (place + vec2(NODE_WIDTH + 5.0, HEADER / 2.0), vec2(90.0, 0.0));
            let wire = |path: &mut Path| _ = path.move_to(start).cubic_to(start + pull, end - pull, end);
            painter.stroke(wire, Stroke::round(2), color);
            painter.fill(circle(start, 4), color);
        }
        painter.fill(circle(end, 4), ROSE);
    }

    fn node(&mut self, ui: &mut Ui, index: usize) {
        let (theme, (title, color), place) = (ui.theme(), NODES[index], self.places[index]);
        let node = column().absolute().left(place.x).top(place.y).width(NODE_WIDTH).radius(8).clip();
        node.background(theme.raised).border(1, theme.border).shadow(0, 2, 8, theme.shadow).show(ui, |ui| {
            let header =
                label(title).height(HEADER).padding_x(12).align_items(Align::Center).font_weight(600);
            let header = header.background(theme.soft(color)).draggable().cursor(Cursor::Grab).show(ui);
            let room = BOARD - vec2(NODE_WIDTH + 10.0, 90.0);
            self.places[index] = (place + header.drag_delta()).clamp(vec2(10.0, 0.0), room);
            column().padding(10).show(ui, |ui| match index {
                0 => text_input(&mut self.words).name(tr("Text")).show(ui),
                1 => slider(&mut self.size, 12..=48).name(tr("Font size")).tooltip(tr("In pixels")).show(ui),
                2 => {
                    let inks = [(INDIGO, "Indigo"), (TEAL, "Teal"), (ROSE, "Rose")];
                    select(&mut self.ink, inks).name(tr("Colour")).show(ui)
                }
                _ => {
                    let ink = self.ink.mix(Color::WHITE, if theme.is_dark { 0.4 } else { 0.0 });
                    let result = label(&self.words).font_size(self.size).font_weight(600).color(ink);
                    result.text_align(TextAlign::Center).ellipsis().show(ui)
                }
            })
        });
    }
}
