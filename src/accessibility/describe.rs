//! One node as AccessKit has it.

use accesskit::{Action, Invalid, Live, Node, Orientation, Role as Ak, SortDirection, Toggled};
use tilepane_core::semantics;
use tilepane_core::style::{Behavior, BehaviorFlags, Count, Interest, Role};
use tilepane_core::tree::{self, NodeId, Tree};
use tilepane_layout::Placement;

use super::placing::{Holder, Placing};
use super::text::{self, Run};

/// The serial number of a node, which makes the ids of its parts.
#[derive(Clone, Copy)]
pub(super) struct Ids(pub(super) u32);

impl Ids {
    pub(super) fn part(self, index: usize) -> accesskit::NodeId {
        accesskit::NodeId(u64::from(self.0) << 32 | index as u64)
    }

    pub(super) fn own(self) -> accesskit::NodeId {
        self.part(0)
    }

    /// That of the group which the node is the first of.
    pub(super) fn group(self) -> accesskit::NodeId {
        self.part(u32::MAX as usize)
    }

    pub(super) fn split(id: accesskit::NodeId) -> (u32, usize) {
        ((id.0 >> 32) as u32, id.0 as u32 as usize)
    }
}

pub(super) struct Described {
    /// The node itself, then a box for its content if it scrolls, then its set if it has one, then its runs of text.
    pub(super) parts: Vec<Node>,
    /// The part that its parent holds.
    pub(super) outermost: accesskit::NodeId,
    /// The last of the parts.
    pub(super) runs: Vec<Run>,
    pub(super) placing: Placing,
}

#[derive(Clone, Copy)]
pub(super) struct Screen<'a> {
    pub(super) tree: &'a Tree,
    pub(super) placement: &'a Placement,
}

fn role(role: Role) -> Ak {
    match role {
        Role::Window => Ak::Window,
        Role::Label => Ak::Label,
        Role::Heading => Ak::Heading,
        Role::Button => Ak::Button,
        Role::Checkbox => Ak::CheckBox,
        Role::Switch => Ak::Switch,
        Role::Slider => Ak::Slider,
        Role::Link => Ak::Link,
        Role::TextInput => Ak::TextInput,
        Role::TextArea => Ak::MultilineTextInput,
        Role::PasswordInput => Ak::PasswordInput,
        Role::Tab => Ak::Tab,
        Role::Image => Ak::Image,
        Role::Canvas => Ak::Canvas,
        Role::ScrollView => Ak::ScrollView,
        Role::List => Ak::List,
        Role::ListItem => Ak::ListItem,
        Role::Tooltip => Ak::Tooltip,
        Role::Radio => Ak::RadioButton,
        Role::RadioGroup => Ak::RadioGroup,
        Role::SpinButton => Ak::SpinButton,
        Role::ProgressBar => Ak::ProgressIndicator,
        Role::ColorWell => Ak::ColorWell,
        Role::Select => Ak::ComboBox,
        Role::ComboBox => Ak::EditableComboBox,
        Role::ListBox => Ak::ListBox,
        Role::Option => Ak::ListBoxOption,
        Role::MenuBar => Ak::MenuBar,
        Role::Menu => Ak::Menu,
        Role::MenuItem => Ak::MenuItem,
        Role::MenuCheckbox => Ak::MenuItemCheckBox,
        Role::Dialog => Ak::Dialog,
        Role::Alert => Ak::Alert,
        Role::TabList => Ak::TabList,
        Role::TabPanel => Ak::TabPanel,
        Role::Separator => Ak::Splitter,
        Role::Toolbar => Ak::Toolbar,
        Role::Table => Ak::Grid,
        Role::Row => Ak::Row,
        Role::Cell => Ak::GridCell,
        Role::ColumnHeader => Ak::ColumnHeader,
        Role::Tree => Ak::Tree,
        Role::TreeGrid => Ak::TreeGrid,
        Role::TreeItem => Ak::TreeItem,
        _ => Ak::Group,
    }
}

fn set_states(out: &mut Node, node: &tree::Node) {
    let behavior = &node.behavior;
    match (behavior.role, node.stated_value().map(|value| (value, value.parse::<bool>()))) {
        (Role::Tab, Some((_, Ok(selected)))) => out.set_selected(selected),
        (
            Role::Checkbox | Role::Switch | Role::Button | Role::Radio | Role::MenuCheckbox,
            Some((_, Ok(on))),
        ) => out.set_toggled(Toggled::from(on)),
        (_, Some((value, _))) => out.set_value(value),
        (_, None) => {}
    }
    behavior.selected.inspect(|&selected| out.set_selected(selected));
    behavior.expanded.inspect(|&expanded| out.set_expanded(expanded));
    behavior.disabled.then(|| out.set_disabled());
    behavior.traps_focus.then(|| out.set_modal());
    behavior.invalid.then(|| out.set_invalid(Invalid::True));
    behavior.has(BehaviorFlags::VERTICAL).then(|| out.set_orientation(Orientation::Vertical));
    if behavior.announced {
        out.set_live(Live::Polite);
    } else if node.is_control() {
        // A live region includes its descendants, but the buttons in a message should not be announced.
        out.set_live(Live::Off);
    }
    node.passage().filter(|passage| passage.read_only).inspect(|_| out.set_read_only());
    if let Some(range) = node.number_range() {
        out.set_numeric_value(range.value);
        out.set_min_numeric_value(range.min);
        out.set_max_numeric_value(range.max);
        out.set_numeric_value_step(range.step);
    }
    if let Some(scroll) = &node.scroll {
        let (least, most) = (scroll.least().as_dvec2(), (scroll.least() + scroll.range).as_dvec2());
        out.set_scroll_x(scroll.offset.x.into());
        out.set_scroll_x_min(least.x);
        out.set_scroll_x_max(most.x);
        out.set_scroll_y(scroll.offset.y.into());
        out.set_scroll_y_min(least.y);
        out.set_scroll_y_max(most.y);
    }
}

fn set_collection_info(out: &mut Node, behavior: &Behavior) {
    let setters = [
        (Count::Position, Node::set_position_in_set as fn(&mut Node, usize)),
        (Count::SetSize, Node::set_size_of_set),
        (Count::Level, Node::set_level),
        (Count::RowIndex, Node::set_row_index),
        (Count::ColumnIndex, Node::set_column_index),
        (Count::Rows, Node::set_row_count),
        (Count::Columns, Node::set_column_count),
    ];
    for (count, set) in setters {
        behavior.collection_info.get(count).inspect(|&number| set(out, number));
    }
    behavior.multiselectable.then(|| out.set_multiselectable());
    if let Some(descending) = behavior.sorted {
        out.set_sort_direction(if descending { SortDirection::Descending } else { SortDirection::Ascending });
    }
}

fn add_actions(out: &mut Node, node: &tree::Node) {
    use Action::*;
    let (behavior, enabled) = (&node.behavior, !node.behavior.disabled);
    let is_clickable = enabled && behavior.interest.contains(Interest::CLICK);
    let offers: [(bool, &[Action]); 9] = [
        (true, &[ScrollIntoView]),
        (is_clickable, &[Click, ShowContextMenu]),
        (is_clickable && behavior.expanded == Some(false), &[Expand]),
        (is_clickable && behavior.expanded == Some(true), &[Collapse]),
        (enabled && behavior.interest.contains(Interest::FOCUS), &[Focus]),
        (enabled && node.is_control() && node.number_range().is_some(), &[SetValue, Increment, Decrement]),
        (enabled && (node.passage().is_some() || node.selectable_text().is_some()), &[SetTextSelection]),
        (
            enabled && node.passage().is_some_and(|passage| !passage.read_only),
            &[SetValue, ReplaceSelectedText],
        ),
        (node.scroll.is_some(), &[ScrollUp, ScrollDown, ScrollLeft, ScrollRight, SetScrollOffset]),
    ];
    offers
        .into_iter()
        .filter(|(holds, _)| *holds)
        .flat_map(|(_, actions)| actions)
        .for_each(|&action| out.add_action(action));
}

impl Screen<'_> {
    pub(super) fn describe(
        self,
        id: NodeId,
        holder: Holder,
        ids: Ids,
        children: Vec<accesskit::NodeId>,
    ) -> Described {
        let (node, parent, placing) = (&self.tree.nodes[id], holder.parent, self.placing(id, holder));
        if parent.is_some() && !semantics::is_exposed(self.tree, id) {
            let mut bare = Node::new(Ak::GenericContainer);
            placing.apply(&mut bare);
            bare.set_children(children);
            return Described { parts: vec![bare], outermost: ids.own(), runs: Vec::new(), placing };
        }
        let mut own = Node::new(role(node.behavior.role));
        let name = if parent.is_some() {
            semantics::spoken_name(self.tree, id)
        } else {
            self.tree.window.settings.title.clone()
        };
        node.description()
            .filter(|description| *description != name)
            .inspect(|&description| own.set_description(description));
        match node.behavior.role {
            _ if name.is_empty() => {}
            // AccessKit takes a label's name from its value.
            Role::Label => own.set_value(name),
            _ => own.set_label(name),
        }
        node.text_style.language.inspect(|language| own.set_language(language.to_string()));
        self.tree.access_key(id).inspect(|keys| own.set_access_key(keys.to_string()));
        set_states(&mut own, node);
        set_collection_info(&mut own, &node.behavior);
        if own.column_index().is_some() && own.row_index().is_none() {
            let row = self
                .tree
                .parent_box(id)
                .and_then(|row| self.tree.nodes[row].behavior.collection_info.get(Count::RowIndex));
            row.inspect(|&row| own.set_row_index(row));
        }
        add_actions(&mut own, node);
        (self.tree.has_context_menu(id) && !node.behavior.disabled)
            .then(|| own.add_action(Action::ShowContextMenu));
        let size = (node.layout_box.size * self.tree.window.scale).as_dvec2();
        own.set_bounds(accesskit::Rect::new(0.0, 0.0, size.x, size.y));
        placing.apply(&mut own);

        let mut parts = vec![own];
        if let Some(transform) = placing.content {
            parts[0].set_children([ids.part(1)]);
            parts.push(Node::new(Ak::GenericContainer));
            parts[1].set_transform(transform);
        }
        let holder = parts.len() - 1;
        // Clients read the size of a set from a container, and the rows of a tree are not nested in one.
        let [position, size] =
            [Count::Position, Count::SetSize].map(|count| node.behavior.collection_info.get(count));
        let mut outermost = ids.own();
        if let Some((_, size)) = position.zip(size) {
            let mut set = Node::new(Ak::Group);
            set.set_size_of_set(size);
            set.set_children([ids.own()]);
            outermost = ids.part(parts.len());
            parts.push(set);
        }
        let first_run = parts.len();
        let runs = text::add_runs(self.tree, self.placement, id, &mut parts, |index| ids.part(index));
        let children: Vec<_> =
            (first_run..parts.len()).map(|index| ids.part(index)).chain(children).collect();
        parts[holder].set_children(children);
        Described { parts, outermost, runs, placing }
    }
}
