use crate::style::{Declaration, FillTarget, Property, States};

/// What a node's declarations mention in any state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declares {
    pub(crate) states: States,
    pub(crate) paint: bool,
    pub(crate) color: bool,
    /// An opacity, a transform or a filter.
    pub(crate) motion: bool,
    pub(crate) contains_fixed: bool,
    pub(crate) hidden: bool,
    pub(crate) folds: bool,
    pub(crate) invalid: bool,
    pub(crate) disabled: bool,
    pub(crate) unseen: bool,
}

impl From<&[Declaration]> for Declares {
    fn from(declarations: &[Declaration]) -> Self {
        use Property as P;
        let mut declares = Self::default();
        for declaration in declarations {
            declares.states |= declaration.condition;
            match declaration.property {
                P::Background(_)
                | P::Tint(_)
                | P::Gradient(FillTarget::Background, _)
                | P::BorderColor(..)
                | P::Shadow(_)
                | P::Outline(_) => declares.paint = true,
                P::Color(_) => declares.color = true,
                // A highlight's opacity and transform belong to the mirror.
                _ if declaration.condition == States::HIGHLIGHT => {}
                P::Opacity(_) => declares.motion = true,
                P::Translate(..) | P::Rotate(..) | P::Scale(_) | P::Step(_) | P::Filter(..) => {
                    (declares.motion, declares.contains_fixed) = (true, true);
                    // A backdrop filter needs a layer to stand in for it, even if the box paints nothing.
                    declares.paint |= matches!(declaration.property, P::Filter(true, _));
                }
                // A shader can draw where the box paints nothing.
                P::Effect(..) => {
                    (declares.motion, declares.contains_fixed, declares.paint) = (true, true, true)
                }
                P::Perspective(_) | P::Preserve3d => declares.contains_fixed = true,
                P::Disabled => declares.disabled = true,
                P::Hidden => declares.hidden = true,
                P::Fold(_) => declares.folds = true,
                P::Invalid => declares.invalid = true,
                P::Unseen => declares.unseen = true,
                _ => {}
            }
        }
        declares
    }
}
