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

    /// A whole number with all its digits.
    fn to_i128(self) -> i128 {
        self.to_f64() as i128
    }

    /// The number for an `i128` that is in range.
    fn from_i128(value: i128) -> Self {
        Self::from_f64(value as f64)
    }
}

/// What a [`number_input`](crate::number_input) can edit: a [`Number`], or an `Option` of one, which may be left empty.
pub trait NumberValue {
    /// The type of the number.
    type Number: Number;
    /// The number, if there is one.
    fn number(&self) -> Option<Self::Number>;
    /// Whether there may be none.
    fn is_optional(&self) -> bool;
    /// Sets the number. It is `None` only if it [may be](Self::is_optional).
    fn set_number(&mut self, number: Option<Self::Number>);
}

impl<T: Number> NumberValue for T {
    type Number = T;

    fn number(&self) -> Option<T> {
        Some(*self)
    }

    fn is_optional(&self) -> bool {
        false
    }

    fn set_number(&mut self, number: Option<T>) {
        *self = number.unwrap_or(*self);
    }
}

impl<T: Number> NumberValue for Option<T> {
    type Number = T;

    fn number(&self) -> Option<T> {
        *self
    }

    fn is_optional(&self) -> bool {
        true
    }

    fn set_number(&mut self, number: Option<T>) {
        *self = number;
    }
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

            fn to_i128(self) -> i128 {
                self as i128
            }

            fn from_i128(value: i128) -> Self {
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

/// The number as it is written, so that an `f32`'s 0.1 is not 0.10000000149.
pub(crate) fn as_written(number: impl Number) -> f64 {
    number.to_string().parse().unwrap_or(number.to_f64())
}

/// How many digits it is written with after the point.
pub(crate) fn decimals_of(number: impl Number) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// Drops what binary fractions add to a sum, as in 0.30000000000000004, and the sign of a zero.
pub(crate) fn rounded<T: Number>(sum: f64, decimals: usize) -> T {
    T::from_f64(format!("{sum:.decimals$}").parse().map_or(sum, T::to_f64) + 0.0)
}

/// The number of this type that is closest to a finite `value`.
pub(crate) fn closest<T: Number>(value: f64) -> Option<T> {
    let within = value.clamp(T::LOWEST.to_f64(), T::HIGHEST.to_f64());
    value.is_finite().then(|| T::from_f64(if T::IS_WHOLE { within.round() } else { within }))
}
