//! The types that a series can be made of, and what an `f64` loses of them.

use jiff::Timestamp;
use tilepane_core::glam::{DVec2, Vec2, dvec2, vec2};

use crate::Number;
use crate::controls::number::as_written;

/// An `f64` holds every whole number below this.
pub(super) const WHOLE_LIMIT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// How exact a coordinate of a [`PlotPoint`] is. It decides which digits are written, and which differences are
/// only rounding. Later ones are less exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// A whole number, of which every digit counts.
    #[default]
    Whole,
    /// An `f64`.
    Double,
    /// An `f32`.
    Single,
}

impl Precision {
    pub(super) const fn of<T: Number>() -> Self {
        match size_of::<T>() {
            _ if T::IS_WHOLE => Self::Whole,
            4 => Self::Single,
            _ => Self::Double,
        }
    }
}

/// One item of a series: a pair of numbers, a vector, a [`Timestamp`] with a number, or a lone number whose x is
/// its index.
pub trait PlotPoint {
    /// Of x and of y.
    const PRECISION: [Precision; 2] = [Precision::Double; 2];

    /// Its coordinates, as the item at `index`.
    fn at(&self, index: usize) -> DVec2;

    /// What [`at`](Self::at) rounds away, as from a count of nanoseconds.
    fn remainder(&self) -> Vec2 {
        Vec2::ZERO
    }
}

#[inline]
fn remainder<T: Number>(number: T) -> f32 {
    let rounded = number.to_f64();
    if T::IS_WHOLE && rounded.abs() >= WHOLE_LIMIT {
        (number.to_i128() - rounded as i128) as f32
    } else {
        0.0
    }
}

impl<X: Number, Y: Number> PlotPoint for (X, Y) {
    const PRECISION: [Precision; 2] = [Precision::of::<X>(), Precision::of::<Y>()];

    fn at(&self, _: usize) -> DVec2 {
        dvec2(self.0.to_f64(), self.1.to_f64())
    }

    fn remainder(&self) -> Vec2 {
        vec2(remainder(self.0), remainder(self.1))
    }
}

/// Its x is in seconds since 1970, as [`Plot::x_time`](crate::Plot::x_time) takes them.
impl<Y: Number> PlotPoint for (Timestamp, Y) {
    const PRECISION: [Precision; 2] = [Precision::Double, Precision::of::<Y>()];

    fn at(&self, _: usize) -> DVec2 {
        dvec2(self.0.as_second() as f64 + f64::from(self.0.subsec_nanosecond()) / 1e9, self.1.to_f64())
    }

    fn remainder(&self) -> Vec2 {
        let kept = self.at(0).x - self.0.as_second() as f64;
        vec2((f64::from(self.0.subsec_nanosecond()) / 1e9 - kept) as f32, remainder(self.1))
    }
}

impl<T: Number> PlotPoint for [T; 2] {
    const PRECISION: [Precision; 2] = [Precision::of::<T>(); 2];

    fn at(&self, index: usize) -> DVec2 {
        (self[0], self[1]).at(index)
    }

    fn remainder(&self) -> Vec2 {
        (self[0], self[1]).remainder()
    }
}

impl PlotPoint for DVec2 {
    #[inline]
    fn at(&self, _: usize) -> DVec2 {
        *self
    }
}

impl PlotPoint for Vec2 {
    const PRECISION: [Precision; 2] = [Precision::Single; 2];

    #[inline]
    fn at(&self, _: usize) -> DVec2 {
        self.as_dvec2()
    }
}

impl<T: PlotPoint> PlotPoint for &T {
    const PRECISION: [Precision; 2] = T::PRECISION;

    fn at(&self, index: usize) -> DVec2 {
        T::at(self, index)
    }

    fn remainder(&self) -> Vec2 {
        T::remainder(self)
    }
}

macro_rules! lone_numbers {
    ($($number:ty),*) => {$(
        impl PlotPoint for $number {
            const PRECISION: [Precision; 2] = [Precision::Whole, Precision::of::<Self>()];

            #[inline]
            fn at(&self, index: usize) -> DVec2 {
                dvec2(index as f64, *self as f64)
            }

            #[inline]
            fn remainder(&self) -> Vec2 {
                vec2(0.0, remainder(*self))
            }
        }
    )*};
}

lone_numbers!(f32, f64, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// A number as it was given.
#[derive(Clone, Copy)]
pub(super) struct Exact {
    pub(super) value: f64,
    pub(super) remainder: f32,
    pub(super) precision: Precision,
}

impl Exact {
    pub(super) fn new(value: f64, remainder: f32, precision: Precision) -> Self {
        // The `f32` 0.1 means 0.1, and not the 0.10000000149 that it widens to.
        let is_single = precision == Precision::Single && f64::from(value as f32) == value;
        Self { value: if is_single { as_written(value as f32) } else { value }, remainder, precision }
    }

    pub(super) fn of<T: Number>(number: T) -> Self {
        Self::new(number.to_f64(), remainder(number), Precision::of::<T>())
    }
}
