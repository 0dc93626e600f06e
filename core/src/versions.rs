//! The version at the head of each saved format.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Reads the version of a saved format, for serde's `deserialize_with`.
///
/// # Errors
/// If it is not from 1 to the `newest`. The message begins with `what`, and says if a newer program saved it.
pub fn check_version<'de, D: Deserializer<'de>>(
    deserializer: D,
    what: &str,
    newest: u64,
) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        0 => Err(D::Error::custom(format_args!("{what} has version 0, but versions start at 1"))),
        newer if newer > newest => Err(D::Error::custom(format_args!(
            "{what} has version {newer}, so a newer program saved it: this one reads version {newest}"
        ))),
        known => Ok(known),
    }
}
