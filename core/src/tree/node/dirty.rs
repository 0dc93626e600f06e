bitflags::bitflags! {
    /// The passes that have to visit a node.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Dirty: u8 {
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
        /// Its display items may differ.
        const PAINT = 1 << 5;
        /// Its display items are the same but sit elsewhere.
        const MOVED = 1 << 6;

        /// Any reason for the layout pass.
        const LAYOUT = Self::MEASURE.bits() | Self::CHILDREN.bits() | Self::LAYOUT_STYLE.bits();
        /// Any reason for the paint pass.
        const DRAWING = Self::PAINT.bits() | Self::MOVED.bits();
    }
}
