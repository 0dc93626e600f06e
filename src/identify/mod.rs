//! Tells people which widget is meant: by its name, by its place in the source, or by a query.

pub(crate) mod naming;
pub(crate) mod query;
pub(crate) mod source;
pub(crate) mod tokens;
