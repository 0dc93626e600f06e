use tilepane_core::tree::CompositorProperties;

bitflags::bitflags! {
    /// Why a node's subtree is composited apart from what surrounds it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Promotion: u16 {
        /// It is translucent.
        const OPACITY = 1;
        /// It is transformed.
        const TRANSFORM = 1 << 1;
        /// Its opacity, transform or filters are animating, or were lately.
        const ANIMATION = 1 << 2;
        /// It has a fixed position.
        const FIXED = 1 << 3;
        /// It asked.
        const EXPLICIT = 1 << 4;
        /// It is a popup.
        const OVERLAY = 1 << 5;
        /// It has a sticky position.
        const STICKY = 1 << 6;
        /// It is filtered.
        const FILTER = 1 << 7;
        /// It filters what is behind it.
        const BACKDROP = 1 << 8;
        /// It has a blend mode.
        const BLEND = 1 << 9;
        /// It is the stacking context of something with a blend mode.
        const ISOLATION = 1 << 10;
        /// It is masked.
        const MASK = 1 << 11;
        /// It is reflected.
        const REFLECTION = 1 << 12;
        /// It takes part in 3D.
        const DEPTH = 1 << 13;
    }
}

impl Promotion {
    /// The reasons that follow from the values of a node's opacity, transform and filters.
    pub fn of_values(values: &CompositorProperties) -> Self {
        let mut reasons = Self::empty();
        reasons.set(Self::OPACITY, values.opacity() < 1.0);
        reasons.set(Self::TRANSFORM, !values.transform.value.is_identity());
        reasons.set(Self::FILTER, values.is_filtered());
        reasons.set(Self::BACKDROP, !values.backdrop.value.is_empty());
        reasons.set(Self::ANIMATION, values.is_running());
        reasons
    }

    /// The reasons that need the subtree as one picture.
    pub const GROUPING: Self = Self::OPACITY
        .union(Self::FILTER)
        .union(Self::BACKDROP)
        .union(Self::BLEND)
        .union(Self::ISOLATION)
        .union(Self::MASK)
        .union(Self::REFLECTION);
}
