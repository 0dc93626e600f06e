//! The widgets that the monkey can aim at, read from the harness's dump.

use tilepane::prelude::*;
use tilepane::testing::role;

use super::App;

/// Roles that mostly take no input.
const PASSIVE: [&str; 5] = ["Window", "Label", "Heading", "Group", "ScrollView"];

const POPUPS: [&str; 4] = ["Popup", "Menu", "ListBox", "Dialog"];

pub(super) struct Target {
    pub(super) rect: Rect,
    /// Whether it is worth less than most: a label, or the button that shows a card's source.
    pub(super) is_dull: bool,
    pub(super) is_text: bool,
    pub(super) is_in_sidebar: bool,
    pub(super) is_in_popup: bool,
    pub(super) takes_text: bool,
}

/// Every widget of the current window that has an area, in view or not.
pub(super) fn targets(app: &App) -> Vec<Target> {
    let dump = app.dump();
    // The sidebar is declared first.
    let page =
        dump.lines().position(|line| line.trim_start().starts_with("ScrollView \"Page\"")).unwrap_or(0);
    let mut popup_depth = None;
    let target = |(index, line): (usize, &str)| {
        let (role, rest) = line.trim_start().split_once(' ').unwrap();
        let depth = line.len() - line.trim_start().len();
        popup_depth = popup_depth.filter(|&popup| popup < depth).or(POPUPS.contains(&role).then_some(depth));
        Target {
            rect: rect_of(line).unwrap_or_else(|| panic!("there is no rectangle in {line:?}")),
            is_dull: PASSIVE.contains(&role) || rest.starts_with("\"Source of "),
            is_text: role == "Label",
            is_in_sidebar: index < page,
            is_in_popup: popup_depth.is_some(),
            takes_text: role.ends_with("Input") || ["TextArea", "SpinButton", "ComboBox"].contains(&role),
        }
    };
    dump.lines().enumerate().map(target).filter(|target| !target.rect.is_empty()).collect()
}

/// Whether a card's source covers the page.
pub(super) fn shows_source(app: &mut App) -> bool {
    app.find(named("Source").within(role(Role::Dialog)).nth(0)).is_some()
}

fn rect_of(line: &str) -> Option<Rect> {
    let mut words = line.rsplit(' ').skip_while(|word| word.starts_with(char::is_alphabetic));
    let mut pair = |separator| {
        let (x, y) = words.next()?.split_once(separator)?;
        Some(vec2(x.parse().ok()?, y.parse().ok()?))
    };
    let size = pair('x')?;
    Some(Rect::from_origin_size(pair(',')?, size))
}
