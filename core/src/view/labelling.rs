//! How a box around a control says what that control is called, as HTML's `<label>` does.

use super::element::Element;
use super::ui::Ui;
use crate::TextBuffer;
use crate::style::{Condition, Interest, Property, Role};
use crate::tree::Labelling;

impl Ui<'_> {
    /// Keeps the box that [labels a control](Element::labels_control) around here from naming one, and says whether
    /// it had yet to. A field calls it before its own box, so that its label wins over that of a field around it.
    pub fn decline_label(&mut self) -> bool {
        self.tree.builder.labelling.as_mut().is_some_and(|label| label.name.take().is_some())
    }
}

impl Element {
    /// Gives the box's [`name`](crate::Interactive::name), [`description`](crate::Interactive::description) and
    /// [`invalid`](crate::Interactive::invalid) to the first control that is declared inside it, and makes the
    /// box itself [decorative](crate::Interactive::decorative).
    ///
    /// The name replaces the control's own, and the description follows it. A memo between the two is never
    /// skipped.
    pub fn labels_control(mut self) -> Self {
        self.spec.is_label = true;
        self.push("labels_control", Condition::empty(), Property::Decorative);
        self
    }

    /// Takes what the box around it has to give, if this is what that was meant for.
    pub(super) fn claim(&mut self, offered: &mut Option<Labelling>) {
        let can_be_labelled = |property: &Property| match *property {
            Property::Interest(interest) => interest.intersects(Interest::FOCUS | Interest::DRAG),
            Property::Role(role) => matches!(
                role,
                Role::RadioGroup
                    | Role::ProgressBar
                    | Role::List
                    | Role::ListBox
                    | Role::Table
                    | Role::Tree
                    | Role::TreeGrid
            ),
            _ => false,
        };
        let Some(label) = offered.take_if(|_| self.spec.is_label || self.has_property(can_be_labelled))
        else {
            return;
        };
        self.spec.name = label.name.or(self.spec.name.take());
        self.spec.description = match (self.spec.description.take(), label.description) {
            (Some(own), Some(given)) => Some(TextBuffer::new(format_args!("{own}\n{given}"))),
            (own, given) => own.or(given),
        };
        if label.invalid {
            self.push("invalid", Condition::empty(), Property::Invalid);
        }
    }

    /// What a box that labels a control has to give.
    pub(super) fn labelling(&mut self) -> Labelling {
        Labelling {
            name: self.spec.name.take().filter(|name| !name.is_empty()),
            description: self.spec.description.take(),
            invalid: self.has_property(|property| *property == Property::Invalid),
        }
    }
}
