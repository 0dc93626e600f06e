//! What the monkey does, in a form that still makes sense when earlier moves are left out.

use std::panic::Location;
use std::rc::Rc;

use tilepane_core::semantics::Semantics;
use tilepane_core::style::Role;
use tilepane_core::tree::Tree;

use crate::script::Step;
use crate::testing::harness::Harness;

/// How to know a widget again. A query would not do: the one that picks it now may pick several or none then.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Likeness {
    pub(super) role: Role,
    pub(super) site: &'static Location<'static>,
    /// Without one, any of that role and site will do.
    pub(super) name: Option<String>,
    /// Its place among those of the same role and site.
    pub(super) place: usize,
    /// A control in it that the pointer happened to land on.
    pub(super) inner: Option<Box<Self>>,
}

impl Likeness {
    pub(super) fn of(tree: &Tree, all: &[Semantics], widget: &Semantics) -> Self {
        let (role, site) = (widget.role, tree.nodes[widget.node].site());
        let likeness = Self { role, site, name: Some(widget.name.clone()), place: 0, inner: None };
        let place = likeness.kin(tree, all).take_while(|other| other.node != widget.node).count();
        Self { place, ..likeness }
    }

    fn kin<'a>(&self, tree: &Tree, all: &'a [Semantics]) -> impl Iterator<Item = &'a Semantics> {
        all.iter().filter(move |other| other.role == self.role && tree.nodes[other.node].site() == self.site)
    }

    /// Of those with its name, or else of all its kin, the one nearest to its place.
    pub(super) fn find<'a>(&self, tree: &Tree, all: &'a [Semantics]) -> Option<&'a Semantics> {
        let distance = |(place, other): &(usize, &Semantics)| {
            (Some(&other.name) != self.name.as_ref(), place.abs_diff(self.place))
        };
        self.kin(tree, all).enumerate().min_by_key(distance).map(|(_, widget)| widget)
    }
}

/// A step that a test made up.
pub(super) struct OwnStep<S> {
    pub(super) code: String,
    pub(super) perform: Perform<S>,
}

type Perform<S> = Box<dyn Fn(&mut Harness<'_, S>)>;

pub(super) enum Move<S> {
    /// With a likeness for each query in it. A key has that of the widget that had the focus.
    Step(Step, Vec<Likeness>),
    /// The program's action at this place.
    Action(usize),
    Own(Rc<OwnStep<S>>),
}

impl<S> Clone for Move<S> {
    fn clone(&self) -> Self {
        match self {
            Self::Step(step, widgets) => Self::Step(step.clone(), widgets.clone()),
            Self::Action(index) => Self::Action(*index),
            Self::Own(step) => Self::Own(step.clone()),
        }
    }
}

impl<S> From<Step> for Move<S> {
    fn from(step: Step) -> Self {
        Self::Step(step, Vec::new())
    }
}
