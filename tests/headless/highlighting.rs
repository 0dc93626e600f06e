//! Colouring code.
