//! The command palette of the overlays page.

use std::cell::LazyCell;

use super::super::prelude::*;

struct Action {
    group: &'static str,
    text: &'static str,
    icon: Icon,
    key: Option<char>,
}

const ACTIONS: [Action; 7] = [
    Action { group: "File", text: "New file", icon: Icon::FilePlus, key: Some('n') },
    Action { group: "File", text: "Open a folder", icon: Icon::FolderOpen, key: Some('o') },
    Action { group: "File", text: "Save", icon: Icon::Save, key: Some('s') },
    Action { group: "View", text: "Toggle the sidebar", icon: Icon::PanelLeft, key: Some('b') },
    Action { group: "View", text: "Zoom to fit", icon: Icon::Maximize, key: None },
    Action { group: "Git", text: "Create a branch", icon: Icon::GitBranch, key: None },
    Action { group: "Git", text: "Push", icon: Icon::Upload, key: None },
];

pub(super) struct Palette {
    is_open: bool,
    files: LazyCell<Vec<String>>,
    last: Option<String>,
}

impl Default for Palette {
    fn default() -> Self {
        let files = || (1..=20_000).map(|n| format!("notes/week-{}/page-{n}.md", n % 52 + 1)).collect();
        Self { is_open: false, files: LazyCell::new(files), last: None }
    }
}

impl Palette {
    pub(super) fn show(&mut self, ui: &mut Ui) {
        row().gap(12).align_items(Align::Center).show(ui, |ui| {
            self.is_open |= button("Commands…").icon(Icon::Search).show(ui).clicked();
            label(self.last.as_deref().unwrap_or("Nothing chosen yet")).muted().ellipsis().show(ui)
        });
        self.is_open |= ui.shortcut(Mods::COMMAND + Key::Char('k'));
        let actions = ACTIONS.iter().map(|action| (Some(action), action.text));
        let files = [&self.files].into_iter().flat_map(|files| files.iter()).map(|file| (None, &**file));
        let commands = actions.chain(files).map(|(action, text)| ((action, text), tr(text)));
        let chosen = command_palette(&mut self.is_open, commands)
            .group_by(|(action, _)| tr(action.map_or("Go to", |action| action.group)))
            .icons(|(action, _)| Some(action.map_or(Icon::FileText, |action| action.icon)))
            .shortcuts(|&(action, _)| Some(Mods::COMMAND + Key::Char(action?.key?)))
            .disabled_options(|(_, text)| *text == "Push")
            .show(ui);
        self.last = chosen.map(|(_, text)| text.into()).or(self.last.take());
    }
}
