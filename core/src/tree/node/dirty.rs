bitflags::bitflags! {
    /// What changed about a node, and so which passes have to visit it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Dirty: u16 {
        /// Its declarations, states or inherited values changed.
        const STYLE = 1;
        /// Its content may measure differently.
        const MEASURE = 1 << 1;
        /// Its list of child boxes changed.
        const CHILDREN = 1 << 2;
        /// Its layout style changed, which its parent reads too.
        const LAYOUT_STYLE = 1 << 3;
        /// Its rectangle, clip or coordinate space changed.
        const PLACE = 1 << 4;
        /// The boxes in it, its stacking or the kind of space that it needs changed.
        const ORDER = 1 << 5;
        /// Its transform, its scroll offset or what it floats beside changed.
        const SPACE = 1 << 6;
        /// Its opacity, its filters or what they read changed.
        const EFFECT = 1 << 7;
        /// Its display items may differ.
        const PAINT = 1 << 8;
        /// Its display items are the same but sit elsewhere.
        const MOVED = 1 << 9;
        /// What is in it, or in its spaces, may belong in other layers.
        const LAYERS = 1 << 10;
        /// Its layers are the same but are composited differently.
        const COMPOSITING = 1 << 11;
        /// Where it takes the pointer changed, though its place did not.
        const HIT = 1 << 12;

        /// Any reason for the layout pass.
        const LAYOUT = Self::MEASURE.bits() | Self::CHILDREN.bits() | Self::LAYOUT_STYLE.bits();
        /// Any reason for the place pass.
        const PLACING = Self::PLACE.bits() | Self::ORDER.bits() | Self::SPACE.bits() | Self::EFFECT.bits() | Self::HIT.bits();
        /// Any reason for the paint pass.
        const DRAWING = Self::PAINT.bits() | Self::MOVED.bits();
        /// Any other reason for a commit.
        const COMMIT = Self::LAYERS.bits() | Self::COMPOSITING.bits();
    }
}
