use crate::diagnostics::Site;

slotmap::new_key_type! {
    /// Names a node for as long as it lives. It is never reused.
    pub struct NodeId;
}

/// What tells a node from its siblings. The number counts earlier siblings with the same site or key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    Site(Site, u32),
    Key(u64, u32),
    /// The same under any parent.
    Global(u64),
}

/// The hash of a key that the view gave.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    Local(u64),
    Global(u64),
}
