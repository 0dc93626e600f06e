//! The types of number that widgets edit.

use std::fmt::Display;
use std::str::FromStr;

/// A type of number that a [`slider`](crate::slider) or a [`number_input`](crate::number_input) can edit: any of
/// the primitive ones up to 64 bits.
pub trait Number: Copy + PartialOrd + Display + FromStr + 'static {
    /// Whether it has no fractions.
    const IS_WHOLE: bool;
    /// The lowest that is finite.
    const LOWEST: Self;
    /// The highest that is finite.
    const HIGHEST: Self;
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
    /// The number for an `f64` that is in range, and whole if it has to be.
    fn from_f64(value: f64) -> Self;
    /// Adds `count` times the size of `step`, and stops at the ends of the type. It is exact for whole numbers.
    fn stepped(self, step: Self, count: i8) -> Self;
}

macro_rules! numbers {
    ($whole:literal, $wide:ty: $($number:ty),*) => {$(
        impl Number for $number {
            const IS_WHOLE: bool = $whole;
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn from_f64(value: f64) -> Self {
                value as Self
            }

            fn stepped(self, step: Self, count: i8) -> Self {
                let sum = self as $wide + (step as $wide).abs() * <$wide>::from(count);
                sum.clamp(Self::MIN as $wide, Self::MAX as $wide) as Self
            }
        }
    )*};
}
numbers!(true, i128: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
numbers!(false, f64: f32, f64);
