//! Signs of work that goes on. Their loops are keyframes, which never run the view.

use tilepane_core::semantics::NumberRange;
use tilepane_core::style::{Easing, Role, Step};
use tilepane_core::{Element, Interactive, Painted, Response, Scalar, Styled, Ui, ms, percent};

use crate::{Localized, Themed, Word, column};

/// Shows how far some work has got. Made by [`progress_bar`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct ProgressBar {
    element: Element,
    share: f32,
    is_indeterminate: bool,
}

crate::styled!(ProgressBar);

/// A bar that is filled to a `share` from 0 to 1. NaN, as from 0 of 0, counts as 0.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::progress_bar;
/// fn download(done: f64, total: Option<f64>, ui: &mut Ui) {
///     let share = total.map_or(0.0, |total| done / total);
///     progress_bar(share).indeterminate(total.is_none()).name("Download").show(ui);
/// }
/// ```
pub fn progress_bar(share: impl Scalar) -> ProgressBar {
    let share = Some(share.to_f32()).filter(|share| *share > 0.0).map_or(0.0, |share| share.min(1.0));
    ProgressBar { element: Element::new(), share, is_indeterminate: false }
}

impl ProgressBar {
    /// Shows only that the work goes on, for when its share is unknown.
    pub fn indeterminate(self, is_indeterminate: bool) -> Self {
        Self { is_indeterminate, ..self }
    }

    /// Declares the bar.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let (theme, locale) = (ui.theme(), ui.locale());
        let element = self.element.defaults(|e| {
            let e =
                e.role(Role::ProgressBar).name(locale.say(Word::Progress)).relative().min_width(32).height(6);
            e.min_height(2).radius(3).clip().background(theme.track)
        });
        element.show(ui, |ui| {
            column().natural_width(160).show(ui, |_| ());
            let fill = column().absolute().top(0).bottom(0).radius(3).background(theme.accent);
            let fill = fill.when_disabled(|s| s.background(theme.disabled_text));
            if self.is_indeterminate {
                let way = if ui.text_style().right_to_left { -175 } else { 175 };
                // With reduced motion the bar rests in the middle, where it cannot be mistaken for an amount of
                // progress.
                fill.inset_start(percent(30))
                    .width(percent(40))
                    .keyframe(0, |s| s.transform([Step::translate(percent(-way), 0)]))
                    .keyframe(1, |s| s.transform([Step::translate(percent(way), 0)]))
                    .easing(Easing::InOut)
                    .looping(ms(1400))
                    .show(ui, |_| ());
            } else {
                let value = (f64::from(self.share) * 1e4).round() / 100.0;
                ui.set_value(locale.percent(value.floor()));
                ui.set_number_range(NumberRange { value, min: 0.0, max: 100.0, step: 1.0 });
                fill.inset_start(0).width(percent(100.0 * self.share)).show(ui, |_| ());
            }
        })
    }
}

/// Shows that something goes on. Made by [`spinner`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Spinner {
    element: Element,
}

crate::styled!(Spinner);

/// A turning ring, 16 pixels across unless `size` says otherwise.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::spinner;
/// fn status(is_saving: bool, ui: &mut Ui) {
///     if is_saving {
///         spinner().name("Saving").show(ui);
///     }
/// }
/// ```
pub fn spinner() -> Spinner {
    Spinner { element: Element::new() }
}

impl Spinner {
    /// Declares the spinner.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let element = self.element.defaults(|e| {
            e.role(Role::ProgressBar).name(ui.say(Word::Loading)).size(16, 16).shrink(0).hugging()
        });
        // The ring is a box of its own, so that the bounds of the widget hold still.
        element.show(ui, |ui| {
            column()
                .grow(1)
                .radius(percent(50))
                .border(2, theme.track)
                .border_colors([theme.accent, theme.track, theme.track, theme.track])
                .keyframe(1, |s| s.rotate(360))
                .looping(ms(900))
                .show(ui, |_| ())
        })
    }
}
