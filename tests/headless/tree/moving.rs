//! Selecting several nodes and moving them, in trees with columns and without.

use tilepane::accesskit;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::widgets::TreeMove;

use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, assert_final, assert_fresh, bounds, top, window};

#[derive(Default)]
struct Outline {
    /// Each name with its parent's. Names in capitals are branches.
    nodes: Vec<(String, Option<String>)>,
    tree: TreeState<String>,
    columns: TableState,
    moves: usize,
    is_slow: bool,
    ignores_moves: bool,
}

impl Outline {
    fn view(&mut self, ui: &mut Ui, has_columns: bool) {
        let nodes = tree(&mut self.tree, |_, parent| {
            let children = self.nodes.iter().filter(|node| node.1.as_ref() == parent);
            let node = |(name, _): &(String, _)| match name.starts_with(char::is_uppercase) {
                true => TreeNode::branch(name.clone(), name),
                false => TreeNode::leaf(name.clone(), name),
            };
            (!self.is_slow).then(|| children.map(node).collect())
        });
        let nodes = nodes.multiple().movable_if(|wanted| wanted.parent.as_deref() != Some("LOCKED"));
        let nodes = nodes.name("Outline").grow(1);
        if has_columns {
            let columns =
                [Column::new("Name").width(200).pinned(ColumnPin::Start), Column::new("Code").width(300)];
            nodes.columns(columns).column_state(&mut self.columns).show(ui, |ui, row, name| {
                row.text(ui, format_args!("={name}"));
            });
        } else {
            nodes.show(ui);
        }
        let Some(TreeMove { nodes, parent, before, .. }) = self.tree.take_move() else { return };
        self.moves += 1;
        if !self.ignores_moves {
            self.nodes.retain(|node| !nodes.contains(&node.0));
            let at = self
                .nodes
                .iter()
                .position(|node| Some(&node.0) == before.as_ref())
                .unwrap_or(self.nodes.len());
            self.nodes.splice(at..at, nodes.into_iter().map(|name| (name, parent.clone())));
        }
    }

    fn written(&self, parent: Option<&String>) -> String {
        let node = |(name, _): &(String, _)| match self.written(Some(name)) {
            children if children.is_empty() => name.clone(),
            children => format!("{name}({children})"),
        };
        self.nodes.iter().filter(|node| node.1.as_ref() == parent).map(node).collect::<Vec<_>>().join(" ")
    }
}

const AT_FIRST: &str = "A(a B(b)) c LOCKED D(d)";

/// `A` and `B` are open.
fn outline(has_columns: bool) -> Harness<'static, Outline> {
    let nodes =
        [("A", ""), ("a", "A"), ("B", "A"), ("b", "B"), ("c", ""), ("LOCKED", ""), ("D", ""), ("d", "D")];
    let nodes = nodes.map(|(name, parent)| (name.into(), (!parent.is_empty()).then(|| parent.into()))).into();
    let mut outline = Outline { nodes, ..Outline::default() };
    ["A", "B"].into_iter().for_each(|id| outline.tree.set_open(id.into(), true));
    window(outline, move |outline, ui| outline.view(ui, has_columns)).size(400, 340)
}

fn shape(app: &Harness<Outline>) -> String {
    app.state().written(None)
}

/// Drags a node to `x`, and `share` of the way down the row of another, and holds it there.
fn hold_over(app: &mut Harness<Outline>, node: &str, (target, x, share): (&str, f32, f32)) {
    let [from, to] = [node, target].map(|name| app.get(name).rect().center().y);
    app.move_pointer(150, from);
    app.pointer_down();
    app.move_pointer(160, from);
    app.move_pointer(x, to + (share - 0.5) * 28.0);
}

#[test]
fn several_nodes_are_selected_as_in_a_list() {
    for has_columns in [false, true] {
        let mut app = outline(has_columns);
        app.get("c").click();
        app.hold(Mods::SHIFT, |app| app.get("B").click());
        app.hold(Mods::COMMAND, |app| ["c", "A"].map(|name| app.get(name).click()));
        assert_eq!(app.state().tree.selection(), ["A", "B", "b"]);
        assert!(app.state().tree.selected().is_some_and(|id| app.state().tree.is_selected(id)));
        app.press(Mods::COMMAND + Key::Char('a'));
        assert_eq!(app.state().tree.selection().len(), 7);
        assert!(ScreenReader::connect(&mut app).get("Outline").data().is_multiselectable());
        assert_calm(&mut app);
    }
}

#[test]
fn what_is_open_and_selected_can_be_read_and_set_again() {
    let (mut app, mut next) = (outline(false), outline(false));
    app.get("D").double_click();
    app.get("B").click();
    app.press(Key::Left);
    let (old, mut restored) = (&app.state().tree, TreeState::default());
    old.open_nodes().for_each(|id| restored.set_open(id.clone(), true));
    restored.select_many(old.selection().into_iter().cloned());
    next.state_mut().tree = restored;
    assert!(next.find("d").is_some() && next.find("b").is_none());
    assert_eq!(next.state().tree.selection(), ["B"]);
}

#[test]
fn a_drop_goes_before_after_or_into_and_never_into_itself() {
    let cases = [
        ("c", ("a", 150.0, 0.2), "A(c a B(b)) LOCKED D(d)"),
        ("c", ("a", 150.0, 0.7), "A(a c B(b)) LOCKED D(d)"),
        ("c", ("A", 150.0, 0.5), "A(a B(b) c) LOCKED D(d)"),
        ("c", ("B", 150.0, 0.9), "A(a B(c b)) LOCKED D(d)"),
        ("D", ("b", 150.0, 0.9), "A(a B(b D(d))) c LOCKED"),
        ("D", ("b", 28.0, 0.9), "A(a B(b) D(d)) c LOCKED"),
        ("b", ("b", 8.0, 0.9), "A(a B) b c LOCKED D(d)"),
        ("a", ("D", 150.0, 2.0), "A(B(b)) c LOCKED D(d) a"),
        ("A", ("A", 150.0, 0.5), AT_FIRST),
        ("A", ("b", 150.0, 0.2), AT_FIRST),
        ("c", ("LOCKED", 150.0, 0.5), AT_FIRST),
        ("c", ("LOCKED", 150.0, 0.1), AT_FIRST),
    ];
    for has_columns in [false, true] {
        for (node, place, expected) in cases {
            let mut app = outline(has_columns);
            hold_over(&mut app, node, place);
            assert_fresh(&mut app);
            app.pointer_up();
            assert_eq!(shape(&app), expected, "{node} to {place:?}, columns: {has_columns}");
            assert_eq!(app.state().moves, usize::from(expected != AT_FIRST));
            assert_final(&mut app);
            assert_calm(&mut app);
        }
    }
}

#[test]
fn the_selection_moves_together_unless_another_node_is_dragged() {
    let mut app = outline(false);
    app.state_mut().tree.select_many(["c", "b", "B"].map(Into::into));
    app.get("c").drag_to("D");
    assert_eq!(shape(&app), "A(a) LOCKED D(d B(b) c)");
    assert_eq!(app.state().tree.selection(), ["B", "b", "c"]);
    app.get("a").drag_to("B");
    assert_eq!(shape(&app), "A LOCKED D(d B(b a) c)");
    assert_eq!(app.state().tree.selection(), ["a"]);
}

#[test]
fn resting_on_a_closed_node_opens_it_and_escape_cancels() {
    let mut app = outline(false);
    hold_over(&mut app, "a", ("D", 150.0, 0.5));
    app.advance(ms(400));
    assert!(app.find("d").is_none());
    app.advance(ms(400));
    assert!(app.find("d").is_some());
    app.press(Key::Escape);
    app.pointer_up();
    assert_eq!(shape(&app), AT_FIRST);
    assert_final(&mut app);
}

#[test]
fn a_drag_scrolls_at_the_edge_and_outlives_its_row() {
    for has_columns in [false, true] {
        let mut app = outline(has_columns);
        app.state_mut().nodes.extend((0..60).map(|index| (format!("n{index}"), None)));
        app.state_mut().tree.reload();
        hold_over(&mut app, "a", ("c", 150.0, 0.5));
        app.move_pointer(150, 336);
        (0..60).for_each(|_| app.advance(ms(50)));
        let y = top(&mut app, "n57") + 2.0;
        app.move_pointer(150, y);
        app.pointer_up();
        assert!(shape(&app).ends_with("n56 a n57 n58 n59"), "{}", shape(&app));
    }
}

#[test]
fn a_node_that_goes_during_a_drag_is_not_moved() {
    let mut app = outline(false);
    app.state_mut().tree.select_many(["a", "c"].map(Into::into));
    hold_over(&mut app, "a", ("A", 150.0, 0.1));
    app.state_mut().nodes.retain(|node| node.0 != "a");
    app.state_mut().tree.reload();
    app.pointer_up();
    assert_eq!(shape(&app), "c A(B(b)) LOCKED D(d)");
}

#[test]
fn a_move_shows_while_children_load_and_is_undone_if_it_is_ignored() {
    let mut app = outline(false);
    let at_first = top(&mut app, "c");
    (app.state_mut().is_slow, app.state_mut().ignores_moves) = (true, true);
    app.get("c").drag_to("B");
    app.get("a").drag_to("B");
    assert!(top(&mut app, "b") < top(&mut app, "c") && top(&mut app, "c") < top(&mut app, "a"));
    app.state_mut().is_slow = false;
    assert_eq!(top(&mut app, "c"), at_first);
    assert_calm(&mut app);
}

#[test]
fn alt_and_the_arrows_move_the_node_that_has_the_focus() {
    for has_columns in [false, true] {
        let mut app = outline(has_columns);
        app.get("c").click();
        let steps = [
            (Key::Right, "A(a B(b) c) LOCKED D(d)"),
            (Key::Up, "A(a c B(b)) LOCKED D(d)"),
            (Key::Right, "A(a c B(b)) LOCKED D(d)"),
            (Key::Left, AT_FIRST),
            (Key::Down, "A(a B(b)) LOCKED c D(d)"),
            (Key::Right, "A(a B(b)) LOCKED c D(d)"),
            (Key::End, "A(a B(b)) LOCKED D(d) c"),
            (Key::Right, "A(a B(b)) LOCKED D(d c)"),
            (Key::Home, "A(a B(b)) LOCKED D(c d)"),
        ];
        for (key, expected) in steps {
            app.press(Mods::ALT + key);
            assert_eq!(shape(&app), expected, "{key:?}");
        }
        assert!(app.find("Moved c before d in D").is_some());
        assert_calm(&mut app);
    }
}

#[test]
fn a_tree_with_columns_has_a_tables_header_state_and_copy() {
    let mut app = outline(true);
    app.get("B").click();
    app.press(Key::Left);
    assert!(app.find("=b").is_none());
    app.press(Mods::SHIFT + Key::Down);
    app.press(Mods::COMMAND + Key::Char('c'));
    assert_eq!(app.clipboard().as_deref(), Some("B\t'=B\nc\t'=c"));

    let name = bounds(&mut app, "a");
    app.scroll_by(80, 0);
    assert_eq!((bounds(&mut app, "a"), bounds(&mut app, "=a")[0]), (name, 121.0));
    app.state_mut().columns.fit("Name");
    assert!((80.0..110.0).contains(&bounds(&mut app, "Name")[2]));
    let reader = ScreenReader::connect(&mut app);
    let grid = reader.get("Outline");
    assert_eq!((grid.role(), grid.data().row_count()), (accesskit::Role::TreeGrid, Some(7)));
    app.assert_all_named();
    assert_calm(&mut app);
}

#[test]
fn looks() {
    let mut app = outline(true);
    app.state_mut().tree.select_many(["c", "D"].map(Into::into));
    hold_over(&mut app, "c", ("a", 150.0, 0.9));
    app.snapshot(Snapshot::matrix("widgets/tree_drag"));
}
