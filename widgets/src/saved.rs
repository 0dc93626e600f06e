//! What the saved formats have in common.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Reads the version of a saved `what`, and refuses any but the `known` one.
pub(crate) fn known_version<'de, D: Deserializer<'de>>(
    deserializer: D,
    what: &str,
    known: u64,
) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        version if version == known => Ok(known),
        0 => Err(D::Error::custom(format_args!("the {what} has version 0, but versions start at 1"))),
        newer => Err(D::Error::custom(format_args!(
            "the {what} has version {newer}, so a newer program saved it: this one reads version {known}"
        ))),
    }
}
