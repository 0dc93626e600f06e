use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use tilepane_core::style::{Align, BehaviorFlags, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui};

use crate::{Icon, Theme, Themed, column, icon, label, row};

/// A control with its label, hint and error. Made by [`field`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Field {
    element: Element,
    label: TextBuffer,
    keeps_label_room: bool,
    hint: Option<TextBuffer>,
    error: Option<TextBuffer>,
}

crate::styled!(Field);

/// One entry of a form: a label above any control, and a hint or an error below it.
///
/// The first control inside is named by the label, and described by the hint or the error. A click on the label
/// gives it the focus. A field inside another keeps its own label, and the outer one then reads as a heading.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{field, text_input};
/// fn email(address: &mut String, ui: &mut Ui) {
///     let error = (!address.contains('@')).then_some("An address needs an @");
///     field("Email").hint("For the receipt").error(error).show(ui, |ui| text_input(address).show(ui));
/// }
/// ```
pub fn field(label: impl Display) -> Field {
    Field {
        element: Element::new(),
        label: TextBuffer::new(label),
        keeps_label_room: false,
        hint: None,
        error: None,
    }
}

/// What a field hears from inside itself.
#[derive(Default)]
struct Inbox {
    error: RefCell<String>,
    /// Whether it starts with another field, so that its own label names no control.
    is_group: Cell<bool>,
}

/// Where a control leaves an error of its own for the field around it to show. Outside a field there is none.
#[derive(Clone, Default)]
pub(crate) struct ErrorSlot(Option<Rc<Inbox>>);

impl PartialEq for ErrorSlot {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }
}

impl ErrorSlot {
    /// Says whether there is a field to show the error.
    pub(crate) fn offer(ui: &mut Ui, error: &str) -> bool {
        ui.shared::<Self>()
            .0
            .as_ref()
            .inspect(|slot| error.clone_into(&mut slot.error.borrow_mut()))
            .is_some()
    }

    /// Runs `content` as if no field were around it.
    pub(crate) fn outside<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        if ui.shared::<Self>().0.is_none() { content(ui) } else { ui.with_shared(Self::default(), content) }
    }
}

impl Field {
    /// Says what to enter, under the control, while there is no error.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Shows an error in place of the hint, has it spoken, and marks the control as invalid.
    pub fn error(self, error: Option<impl Display>) -> Self {
        Self { error: error.map(TextBuffer::new), ..self }
    }

    /// Leaves a line for the label although that is empty, so that a button is level with the controls of the
    /// fields beside it.
    pub fn keeps_label_room(self) -> Self {
        Self { keeps_label_room: true, ..self }
    }

    /// Declares the field with its control.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, control: impl FnOnce(&mut Ui) -> R) -> Response {
        self.declare(ui, control).0
    }

    /// Like [`show`](Self::show), but returns what `control` returns, such as the control's own response.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, control: impl FnOnce(&mut Ui) -> R) -> R {
        self.declare(ui, control).1
    }

    #[track_caller]
    fn declare<R>(self, ui: &mut Ui, control: impl FnOnce(&mut Ui) -> R) -> (Response, R) {
        let Self { element, label, keeps_label_room, hint, error } = self;
        let theme = ui.theme();
        element.defaults(|e| e.gap(theme.space.tiny + 2.0).min_width(0)).show_with(ui, |ui| {
            if keeps_label_room && label.is_empty() {
                Element::new().show(ui, |ui| ui.set_text(" "));
            }
            let inbox = ui.state::<Rc<Inbox>>().clone();
            inbox.error.borrow_mut().clear();
            let was_group = inbox.is_group.take();
            let is_clicked = !label.is_empty() && caption(ui, &label, was_group, &theme).clicked();
            if !label.is_empty() && ui.decline_label() {
                ui.shared::<ErrorSlot>().0.iter().for_each(|outer| outer.is_group.set(true));
            }
            let holder =
                column().labels_control().gap(theme.space.small).name(&label).invalid(error.is_some());
            let holder = error.as_ref().or(hint.as_ref()).into_iter().fold(holder, Interactive::description);
            let result = holder.show_with(ui, |ui| ui.with_shared(ErrorSlot(Some(inbox.clone())), control));
            let (response, own_error) = (ui.response(), inbox.error.borrow());
            if inbox.is_group.get() != was_group {
                ui.rerun();
            }
            if is_clicked {
                ui.focus_first_in(&response);
            }
            match (Some(own_error.as_str()).filter(|error| !error.is_empty()).or(error.as_deref()), hint) {
                (Some(error), _) => _ = error_line(row().color(theme.danger), ui, error, &theme),
                (None, Some(hint)) => hint_line(ui, &hint, &theme),
                (None, None) => {}
            }
            (response, result)
        })
    }
}

fn caption(ui: &mut Ui, text: &str, is_group: bool, theme: &Theme) -> Response {
    // The control takes this text as its name. The caption is decorative so that only one widget has it.
    let caption = label(text).when(!is_group, Interactive::decorative).clickable().hugging().font_weight(500);
    caption
        .behavior(BehaviorFlags::KEYBOARD_EQUIVALENT)
        .when_disabled(|s| s.color(theme.disabled_text))
        .show(ui)
}

fn hint_line(ui: &mut Ui, text: &str, theme: &Theme) {
    label(text)
        .muted()
        .font_size(theme.font.caption)
        .when_disabled(|s| s.color(theme.disabled_text))
        .show(ui);
}

/// Fills a row with an error, which a screen reader speaks when it appears.
pub(crate) fn error_line(line: Element, ui: &mut Ui, text: &str, theme: &Theme) -> Response {
    line.gap(theme.space.tiny + 1.0).align_items(Align::Start).font_size(theme.font.caption).show(ui, |ui| {
        icon(Icon::CircleAlert).font_size(theme.font.caption + 1.0).margin_top(2).show(ui);
        label(text).role(Role::Alert).name(text).announced().min_width(0).show(ui)
    })
}
