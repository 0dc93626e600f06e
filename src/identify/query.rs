use std::fmt;

use tilepane_core::semantics::Semantics;
use tilepane_core::style::Role;
use tilepane_core::tree::{NodeId, Tree};

/// Picks widgets by what they are called and what they are. A bare string is a name.
///
/// ```
/// # use tilepane::{prelude::*, testing::Harness};
/// let mut app = Harness::new(vec!["a.txt", "b.txt"], |files, ui| {
///     files.retain(|file| row().key(file).name(file).show_with(ui, |ui| !button("Delete").show(ui).clicked()));
/// });
/// app.get(named("Delete").role(Role::Button).within("b.txt")).click();
/// assert_eq!(*app.state(), ["a.txt"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Query {
    name: Option<String>,
    role: Option<Role>,
    within: Option<Box<Query>>,
    index: Option<usize>,
}

/// The widgets with exactly this accessible name. [`Query`] has an example.
pub fn named(name: impl fmt::Display) -> Query {
    Query { name: Some(name.to_string()), ..Query::default() }
}

/// The widgets with this role.
pub fn role(role: Role) -> Query {
    Query::default().role(role)
}

/// The box that a widget stands for in [`Query::within`].
fn container(tree: &Tree, found: &Semantics) -> NodeId {
    let around = tree.parent_box(found.node).filter(|_| found.role.is_atomic()).unwrap_or(found.node);
    tree.parent_box(around).filter(|_| tree.nodes[around].behavior.role == Role::Cell).unwrap_or(around)
}

impl Query {
    /// Keeps those with this role.
    pub fn role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    /// Keeps those inside `container`. If that is a label or a control, which contains nothing, it
    /// stands for the box that it is in, and a cell for its row, so a row can be picked by its text.
    pub fn within(self, container: impl Into<Query>) -> Self {
        Self { within: Some(Box::new(container.into())), ..self }
    }

    /// Keeps only one, counting from 0 in the order of declaration, after every other condition.
    pub fn nth(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    pub(crate) fn select<'a>(&self, tree: &Tree, all: &'a [Semantics]) -> Vec<&'a Semantics> {
        let container = |found| container(tree, found);
        let containers: Option<Vec<NodeId>> =
            self.within.as_ref().map(|query| query.select(tree, all).into_iter().map(container).collect());
        let matches = all.iter().filter(|found| {
            self.name.as_ref().is_none_or(|name| *name == found.name)
                && self.role.is_none_or(|role| role == found.role)
                && containers.as_ref().is_none_or(|containers| {
                    tree.ancestry(found.node).skip(1).any(|id| containers.contains(&id))
                })
        });
        match self.index {
            Some(index) => matches.skip(index).take(1).collect(),
            None => matches.collect(),
        }
    }

    /// The plainest query that picks `widget` alone among `all`.
    pub(crate) fn picking(tree: &Tree, all: &[Semantics], widget: &Semantics) -> Self {
        const LONGEST_NAME: usize = 80;
        const MOST_CONTAINERS: usize = 12;
        let by_name = |widget: &Semantics| match widget.name.len() {
            1..=LONGEST_NAME => vec![named(&widget.name), named(&widget.name).role(widget.role)],
            _ => Vec::new(),
        };
        let is_only =
            |query: &Self| matches!(query.select(tree, all)[..], [only] if only.node == widget.node);
        let mut plain = by_name(widget);
        plain.extend(plain.is_empty().then(|| role(widget.role)));
        if let Some(query) = plain.iter().find(|query| is_only(query)) {
            return query.clone();
        }
        // The nearest container first, and a box's own name before that of a label or a control in it.
        let outer: Vec<NodeId> = tree.ancestry(widget.node).skip(1).collect();
        let rank = |other: &Semantics| {
            let around = container(tree, other);
            let distance = outer.iter().position(|&id| id == around)?;
            Some((distance, other.role.is_atomic(), tree.nodes[other.node].is_control()))
        };
        let others = all.iter().filter(|other| !other.name.is_empty() && other.name != widget.name);
        let mut around: Vec<_> = others.filter_map(|other| Some((rank(other)?, other))).collect();
        around.sort_by_key(|(rank, _)| *rank);
        let containers = around.into_iter().take(MOST_CONTAINERS).flat_map(|(_, other)| by_name(other));
        let mut narrowed =
            containers.flat_map(|outer| plain.iter().map(move |query| query.clone().within(outer.clone())));
        narrowed.find(is_only).unwrap_or_else(|| {
            let query = plain.last().cloned().unwrap_or_default();
            let index = query.select(tree, all).iter().position(|found| found.node == widget.node);
            query.nth(index.unwrap_or_default())
        })
    }

    /// The Rust that makes it, as the argument of `get`.
    pub(crate) fn code(&self) -> String {
        let start = match (&self.name, self.role) {
            (Some(name), None) if self.within.is_none() && self.index.is_none() => {
                return format!("{name:?}");
            }
            (Some(name), None) => format!("named({name:?})"),
            (Some(name), Some(role)) => format!("named({name:?}).role(Role::{role:?})"),
            (None, Some(role)) => format!("role(Role::{role:?})"),
            (None, None) => "tilepane::testing::Query::default()".into(),
        };
        let within = self.within.iter().map(|container| format!(".within({})", container.code()));
        within.chain(self.index.map(|index| format!(".nth({index})"))).fold(start, |code, call| code + &call)
    }
}

impl From<&str> for Query {
    fn from(name: &str) -> Self {
        named(name)
    }
}

impl From<String> for Query {
    fn from(name: String) -> Self {
        named(name)
    }
}

impl From<&String> for Query {
    fn from(name: &String) -> Self {
        named(name)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.role {
            Some(role) => write!(f, "{role:?}")?,
            None => write!(f, "widget")?,
        }
        if let Some(name) = &self.name {
            write!(f, " named {name:?}")?;
        }
        if let Some(index) = self.index {
            write!(f, " at index {index}")?;
        }
        self.within.as_ref().map_or(Ok(()), |container| write!(f, " within a {container}"))
    }
}
