pub(crate) use tilepane_layout::reorder::{Match, match_lists};
