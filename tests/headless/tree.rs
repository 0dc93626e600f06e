//! The virtual tree.

mod moving;

use std::sync::mpsc::{Receiver, channel};

use tilepane::accesskit::Action;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_fresh, window};

type Name = &'static str;

/// Names that end with a slash are branches.
fn children_of(parent: Option<Name>) -> Vec<TreeNode<Name>> {
    let names: &[Name] = match parent {
        None => &["docs/", "src/", "Cargo.toml", "scripts/"],
        Some("src/") => &["tree/", "lib.rs"],
        Some("tree/") => &["a node whose name is far too long.rs"],
        Some("docs/") => &["data.md"],
        _ => &[],
    };
    let node = |&name: &Name| match name.ends_with('/') {
        true => TreeNode::branch(name, name).icon(Icon::Folder),
        false => TreeNode::leaf(name, name).icon(Icon::File),
    };
    names.iter().map(node).collect()
}

#[derive(Default)]
struct Project {
    tree: TreeState<Name>,
    asked: Vec<Option<Name>>,
    activations: usize,
}

fn project() -> Harness<'static, Project> {
    window(Project::default(), |project, ui| {
        let files = tree(&mut project.tree, |_, parent| {
            project.asked.push(parent.copied());
            Some(children_of(parent.copied()))
        });
        project.activations += usize::from(files.name("Files").grow(1).show(ui).submitted());
    })
}

#[track_caller]
fn assert_at(app: &mut Harness<Project>, name: Name) {
    assert_eq!(app.state().tree.selected(), Some(&name));
    assert!(app.get(name).is_focused() && app.get(name).is_selected());
}

#[test]
fn children_are_asked_for_once_and_only_when_opened() {
    let mut app = project();
    app.get("src/").click();
    assert_eq!(app.state().asked, [None]);
    for action in ["Expand", "Collapse", "Expand"] {
        app.get(named(action).within("src/")).click();
        assert_eq!(app.find("lib.rs").is_some(), action == "Expand");
    }
    app.get("docs/").double_click();
    assert_eq!((&app.state().asked, app.state().activations), (&vec![None, Some("src/"), Some("docs/")], 1));
    app.state_mut().tree.reload_children(&"docs/");
    app.assert_all_named();
    assert_eq!(app.state().asked[3..], [Some("docs/")]);
    assert_fresh(&mut app);
}

#[test]
fn the_arrows_open_close_and_move() {
    let mut app = project();
    app.press(Key::Tab);
    let steps = [
        (Key::Down, "src/"),
        (Key::Right, "src/"),
        (Key::Right, "tree/"),
        (Key::Down, "lib.rs"),
        (Key::Right, "lib.rs"),
        (Key::Left, "src/"),
        (Key::Left, "src/"),
        (Key::Left, "src/"),
        (Key::Down, "Cargo.toml"),
        (Key::End, "scripts/"),
        (Key::Char('*'), "scripts/"),
        (Key::Home, "docs/"),
        (Key::Down, "data.md"),
    ];
    for (key, name) in steps {
        app.press(key);
        assert_at(&mut app, name);
    }
    assert!(app.get("src/").is_expanded() && !app.get("tree/").is_expanded());
    assert!(app.is_asleep() && app.warnings().is_empty());
    assert_fresh(&mut app);
}

#[test]
fn typing_finds_a_node() {
    let mut app = project();
    app.press(Key::Tab);
    for (text, name) in
        [("sc", "scripts/"), ("s", "src/"), ("ss", "src/"), ("CAR", "Cargo.toml"), ("x", "Cargo.toml")]
    {
        app.type_text(text);
        assert_at(&mut app, name);
        app.advance(ms(1000));
    }
}

#[test]
fn a_screen_reader_is_told_level_and_position_and_can_open() {
    let mut app = project();
    let mut reader = ScreenReader::connect(&mut app);
    reader.ask(&mut app, "src/", Action::Expand, None);
    let node = reader.get("lib.rs");
    assert_eq!((node.level(), node.position_in_set()), (Some(1), Some(1)));
    let count = |name| reader.get(name).size_of_set_from_container(&accesskit_consumer::common_filter);
    assert_eq!(["lib.rs", "src/"].map(count), [Some(2), Some(children_of(None).len())]);
}

#[derive(Default)]
struct Slow {
    tree: TreeState<u32>,
    task: Task<Vec<u32>>,
    gate: Option<Receiver<()>>,
    has_loaded: bool,
}

#[test]
fn children_come_from_a_task_and_a_node_among_them_is_revealed() {
    let (go, gate) = channel();
    let mut app = window(Slow { gate: Some(gate), ..Slow::default() }, |slow, ui| {
        let numbers = tree(&mut slow.tree, |ui, parent| {
            if parent.is_none() {
                return Some(vec![TreeNode::branch(0, "Root")]);
            }
            if let Some(gate) = slow.gate.take() {
                slow.task = Task::spawn(ui, move |_| gate.recv().map(|()| (1..5000).collect()).unwrap());
            }
            let numbers = slow.task.finished(ui)?;
            slow.has_loaded = true;
            Some(numbers.into_iter().map(|number| TreeNode::leaf(number, number)).collect())
        });
        numbers.grow(1).show(ui);
    });
    app.state_mut().tree.reveal([0, 4000]);
    app.get("Loading…").click();
    assert!(app.is_asleep());
    go.send(()).unwrap();
    app.wait_until(|slow| slow.has_loaded);
    let row = app.get("4000");
    assert!(row.is_selected() && row.is_focused() && (0.0..272.0).contains(&row.rect().min.y));
    assert!(app.find("Loading…").is_none() && app.warnings().is_empty());
    assert_fresh(&mut app);
}

/// Counts how often the tree looks at an id.
#[derive(Clone, PartialEq, Eq)]
struct Watched<'a>(usize, &'a std::cell::Cell<usize>);

impl std::hash::Hash for Watched<'_> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.1.set(self.1.get() + 1);
        self.0.hash(hasher);
    }
}

#[test]
fn a_frame_does_not_cost_the_number_of_open_nodes() {
    let work = |count: usize| {
        let (looks, mut state) = (std::cell::Cell::new(0), TreeState::default());
        (0..count).for_each(|index| state.set_open(Watched(index, &looks), true));
        let mut app = window(state, |state, ui| {
            let nodes = tree(state, |_, parent| {
                Some(match parent {
                    None => (0..count).map(|index| TreeNode::branch(Watched(index, &looks), index)).collect(),
                    Some(parent) => vec![TreeNode::leaf(Watched(count + parent.0, &looks), "Leaf")],
                })
            });
            nodes.grow(1).show(ui);
        });
        app.get("1").click();
        looks.set(0);
        app.press(Key::Down);
        (looks.get(), app.stats())
    };
    assert_eq!(work(1000), work(100_000));
}

#[test]
fn a_node_inside_itself_stays_closed_there() {
    let mut app = window(TreeState::default(), |state, ui| {
        tree(state, |_, _| Some(vec![TreeNode::branch(0, "Loop")])).grow(1).show(ui);
    });
    app.get("Expand").click();
    assert!(!app.get(named("Loop").nth(1)).is_expanded());
}

#[test]
fn looks() {
    let mut state = TreeState::default();
    state.reveal(["src/", "tree/", "a node whose name is far too long.rs"]);
    state.set_open("docs/", true);
    let mut app = Harness::new(state, |state, ui| {
        row().padding(12).gap(12).grow(1).show(ui, |ui| {
            let files =
                tree(state, |_, parent| (parent != Some(&"docs/")).then(|| children_of(parent.copied())));
            files.width(230).show_rows(ui, |ui, name| label(name.len()).muted().show(ui));
            column().width(134).gap(12).show(ui, |ui| {
                for disabled in [false, true] {
                    let (names, mut chosen) = (["Plain", "Chosen", "Too long to fit in here"], Some(1));
                    let choices = list(3).selection(&mut chosen).disabled(disabled).grow(1);
                    choices.show(ui, |ui, index| label(names[index]).show(ui));
                }
            })
        });
    })
    .size(400, 260);
    app.press(Key::Tab);
    app.get("Cargo.toml").hover();
    app.snapshot(Snapshot::matrix("widgets/tree_and_list"));
}

#[test]
fn deep_names_stay_in_sight() {
    let mut app = window(TreeState::default(), |state, ui| {
        let chain = tree(state, |_, parent| {
            let level = parent.map_or(0, |level: &u32| level + 1);
            Some(vec![TreeNode::branch(level, level)])
        });
        chain.grow(1).show(ui);
    });
    app.state_mut().reveal(0..=40);
    let [parent, deepest] = [("Collapse", "39"), ("Expand", "40")]
        .map(|(chevron, row)| app.get(named(chevron).within(row)).rect());
    assert!(parent.min.x < deepest.min.x && deepest.max.x < 250.0, "{parent:?} {deepest:?}");
    assert_fresh(&mut app);
    assert!(app.is_asleep() && app.warnings().is_empty());
}
