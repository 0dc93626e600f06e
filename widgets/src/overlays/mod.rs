//! What floats above the view: menus, dropdowns, dialogs, popovers and toasts.

pub(crate) mod dialog;
pub(crate) mod dropdown;
pub(crate) mod menu;
pub(crate) mod overlay;
pub(crate) mod popover;
pub(crate) mod popup;
pub(crate) mod toast;
pub(crate) mod type_ahead;
