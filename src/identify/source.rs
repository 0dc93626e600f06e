//! Where in the program's source a node was declared.

use std::panic::Location;
use std::path::Path;

use tilepane_core::tree::{NodeId, Tree};

/// Where the program declared this box, unless it is a part of one of tilepane's widgets. Some widgets give the
/// program's call to a scope around their box.
pub(crate) fn of(tree: &Tree, id: NodeId) -> Option<&'static Location<'static>> {
    let own = tree.ancestry(id).take_while(|&outer| outer == id || !tree.nodes[outer].is_box());
    own.map(|id| tree.nodes[id].site()).find(|site| !is_tilepanes(site))
}

/// Whether the call is inside one of tilepane's own widgets.
fn is_tilepanes(site: &Location) -> bool {
    let folders =
        [tilepane_core::SOURCE, tilepane_widgets::host::SOURCE].map(|root| Path::new(root).parent());
    let own = Path::new(file!()).ancestors().nth(2);
    folders.into_iter().chain([own]).flatten().any(|folder| Path::new(site.file()).starts_with(folder))
}

/// The text of that line, if the source is at hand. The compiler names files from the workspace's root, which is
/// above the folder that the program runs in or above the program itself.
pub(crate) fn line_at(site: &Location) -> Option<String> {
    let starts = [std::env::current_dir(), std::env::current_exe()];
    let mut roots = starts.iter().flatten().flat_map(|start| start.ancestors());
    let text = roots.find_map(|root| std::fs::read_to_string(root.join(site.file())).ok())?;
    Some(text.lines().nth(site.line().checked_sub(1)? as usize)?.trim().to_owned())
}

/// The file's name and the line.
pub(crate) fn short(site: &Location) -> String {
    format!("{}:{}", Path::new(site.file()).file_name().unwrap_or_default().display(), site.line())
}
