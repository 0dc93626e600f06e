//! The tree on the page of tables.

use tilepane::prelude::*;
use tilepane::widgets::TreeMove;

type Name = &'static str;

/// A name, the folder that it is in, and a size in bytes. Folders have none.
type Entry = (Name, Option<Name>, Option<u32>);

const ENTRIES: [Entry; 11] = [
    ("Drawings", None, None),
    ("Harbour.svg", Some("Drawings"), Some(48_200)),
    ("Lighthouse.png", Some("Drawings"), Some(912_400)),
    ("Sketches", Some("Drawings"), None),
    ("Gull.png", Some("Sketches"), Some(230_100)),
    ("Letters", None, None),
    ("To Ada.txt", Some("Letters"), Some(2_300)),
    ("To Grace.txt", Some("Letters"), Some(4_100)),
    ("Archive", None, None),
    ("Budget.ods", None, Some(58_000)),
    ("Notes.md", None, Some(12_700)),
];

pub(super) struct FileTree {
    entries: Vec<Entry>,
    tree: TreeState<Name>,
}

impl Default for FileTree {
    fn default() -> Self {
        let mut tree = TreeState::default();
        tree.set_open("Drawings", true);
        tree.select_many(["Harbour.svg", "Lighthouse.png"]);
        Self { entries: ENTRIES.into(), tree }
    }
}

fn children(entries: &[Entry], parent: Option<Name>) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(move |entry| entry.1 == parent)
}

fn bytes(entries: &[Entry], &(name, _, size): &Entry) -> u32 {
    size.unwrap_or_else(|| children(entries, Some(name)).map(|child| bytes(entries, child)).sum())
}

impl FileTree {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let (entries, muted) = (&self.entries, ui.theme().muted_text);
        let node = |&(name, _, size): &Entry| match size {
            Some(_) => TreeNode::leaf(name, name).icon(Icon::File),
            None => TreeNode::branch(name, name).icon(Icon::Folder),
        };
        let files =
            tree(&mut self.tree, |_, parent| Some(children(entries, parent.copied()).map(node).collect()));
        let columns = [
            Column::new("Name").width(200).grow(1),
            Column::new("Kind"),
            Column::new("Size").align(TextAlign::End),
        ];
        files.multiple().movable().columns(columns).name("Files").height(290).show(ui, |ui, row, name| {
            let Some(entry) = entries.iter().find(|entry| entry.0 == *name) else { return };
            let (kind, bytes) =
                (name.rsplit_once('.').map(|(_, kind)| kind.to_uppercase()), bytes(entries, entry));
            row.styled(|cell| cell.color(muted)).text(ui, kind.as_deref().unwrap_or("Folder"));
            row.copied_as(bytes).text(ui, format_args!("{} kB", bytes / 1000));
        });
        if let Some(TreeMove { nodes, parent, before, .. }) = self.tree.take_move() {
            let moved: Vec<Entry> = self.entries.extract_if(.., |entry| nodes.contains(&entry.0)).collect();
            let at =
                self.entries.iter().position(|entry| Some(entry.0) == before).unwrap_or(self.entries.len());
            self.entries.splice(at..at, moved.into_iter().map(|(name, _, size)| (name, parent, size)));
        }
    }
}
