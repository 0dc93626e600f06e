use super::super::parts::card;
use super::super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Panel {
    Files,
    Outline,
    Editor,
    Preview,
    Console,
}

pub(super) struct Workspace {
    layout: DockLayout<Panel>,
    pub(super) text: String,
    hides_lone_tabs: bool,
}

impl Default for Workspace {
    fn default() -> Self {
        let text = "Type here, then drag this panel's tab somewhere else.\n\nThe caret, the scroll position and the \
                    undo history go with it.";
        Self { layout: usual_layout(), text: text.into(), hides_lone_tabs: false }
    }
}

fn usual_layout() -> DockLayout<Panel> {
    let work =
        DockLayout::tabs([Panel::Editor, Panel::Preview]).above(0.65, DockLayout::tabs([Panel::Console]));
    DockLayout::tabs([Panel::Files, Panel::Outline]).beside(0.28, work)
}

impl Workspace {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let caption =
            "Drag a tab anywhere. Or move it with Alt and an arrow, and split it off with Shift too.";
        card(ui, "Dock", caption, |ui| {
            let theme = ui.theme();
            dock_in(self, |this| &mut this.layout, |_, panel| tr(format!("{panel:?}")))
                .closable(|_, panel| *panel != Panel::Editor)
                .hide_lone_tab(|this, _| this.hides_lone_tabs)
                .height(420)
                .border(1, theme.control_border)
                .radius(theme.radius.control)
                .show(ui, |ui, this, panel| match panel {
                    Panel::Files => lines(ui, (1..=30).map(|n| format!("chapter-{n:02}.md"))),
                    Panel::Outline => lines(ui, (1..=8).map(|n| format!("Section {n}"))),
                    Panel::Editor => text_area(&mut this.text).name(tr("Text")).grow(1).margin(12).show(ui),
                    Panel::Preview => lines(ui, this.text.lines()),
                    Panel::Console => scroll().grow(1).padding(12).gap(6).show(ui, |ui| {
                        label(format_args!("{} words", this.text.split_whitespace().count())).show(ui);
                        if link("Show the preview").show(ui).clicked() {
                            this.layout.open(Panel::Preview);
                        }
                    }),
                });
            row().wrap().gap(8).align_items(Align::Center).show(ui, |ui| {
                if button("Reopen closed panels").show(ui).clicked() {
                    self.layout.add_missing(&usual_layout());
                }
                if button("Reset the layout").show(ui).clicked() {
                    self.layout = usual_layout();
                }
                switch(&mut self.hides_lone_tabs, "Hide lone tabs").margin_start(8).show(ui);
            });
        });
    }
}

fn lines(ui: &mut Ui, lines: impl IntoIterator<Item = impl std::fmt::Display>) -> Response {
    scroll().grow(1).padding(12).gap(6).show(ui, |ui| {
        for line in lines {
            label(line).show(ui);
        }
    })
}
