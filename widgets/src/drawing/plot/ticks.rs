//! Round numbers in a range, on a linear or a log axis.

use super::frame::Span;
use super::notation::Decimal;
use super::projection::Projection;

pub(super) struct Tick {
    pub(super) coordinate: f64,
    pub(super) value: f64,
    pub(super) label: String,
}

#[derive(Default)]
pub(super) struct Ticks {
    pub(super) all: Vec<Tick>,
    /// How far apart they are, in coordinates.
    pub(super) distance: f64,
}

impl Ticks {
    fn new(numbers: &[(f64, Decimal)], distance: f64) -> Self {
        let labels = Decimal::write_all(numbers.iter().map(|(_, number)| *number));
        let tick = |(&(coordinate, number), label): (&(f64, Decimal), _)| Tick {
            coordinate,
            value: number.to_f64(),
            label,
        };
        Self { all: numbers.iter().zip(labels).map(tick).collect(), distance }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`, which is positive.
pub(super) fn round_step(size: f64) -> Decimal {
    let exponent = size.min(1e308).log10().floor() as i32;
    let mut steps = [1, 2, 5].into_iter().map(|digits| Decimal { digits, exponent });
    steps.find(|step| step.to_f64() >= size).unwrap_or(Decimal { digits: 1, exponent: exponent + 1 })
}

/// The coordinates in `span` whose values are multiples of a step, with those values.
fn multiples(step: Decimal, span: Span, origin: f64) -> Vec<(f64, Decimal)> {
    // A fine step is counted from the origin, which is a multiple of it. A coarse one has no need to.
    let (base, shift) = Decimal::origin(origin, step.exponent).map_or((0, origin), |base| (base.digits, 0.0));
    let [first, last] = [span.min, span.max].map(|end| ((end + shift) / step.to_f64()).round() as i64);
    let offsets =
        (first..=last).take(1000).map(|count| Decimal { digits: i128::from(count) * step.digits, ..step });
    let numbers =
        offsets.map(|offset| (offset.to_f64() - shift, Decimal { digits: base + offset.digits, ..step }));
    numbers.filter(|(coordinate, _)| span.contains(*coordinate)).collect()
}

/// Ticks that are at least `least` apart.
pub(super) fn linear(span: Span, origin: f64, least: f64) -> Ticks {
    let step = round_step(least.max(span.shortest() / 10.0));
    Ticks::new(&multiples(step, span, origin), step.to_f64())
}

/// Like [`linear`]: at every so many powers of ten, at 2 and 5 times them too, or evenly within about one.
pub(super) fn log(span: Span, least: f64) -> Ticks {
    let coordinate = |number: Decimal| (Projection::Log.coordinate(number.to_f64()), number);
    let is_inside =
        |(at, _): &(f64, Decimal)| (at - at.clamp(span.min, span.max)).abs() <= span.length() * 1e-9;
    if span.length() < 1.0 {
        // The ticks crowd towards the top, so that is where they have to be far enough apart.
        let values = Span::new(Projection::Log.value(span.min), Projection::Log.value(span.max));
        let step = round_step((values.max * (1.0 - 10f64.powf(-least))).max(values.shortest()));
        let numbers = multiples(step, values, 0.0).into_iter().map(|(_, number)| coordinate(number));
        let distance = -(1.0 - step.to_f64() / values.max).max(0.1).log10();
        return Ticks::new(&numbers.filter(is_inside).collect::<Vec<_>>(), distance.max(least));
    }
    let (digits, stride): (&[i128], _) = if least <= std::f64::consts::LOG10_2 {
        (&[1, 2, 5], 1.0)
    } else {
        (&[1], round_step(least.max(1.0)).to_f64())
    };
    let [first, last] = [span.min, span.max].map(|end| (end.clamp(-330.0, 330.0) / stride).floor() as i32);
    let exponents = (first..=last + 1).map(|count| (f64::from(count) * stride) as i32);
    let numbers =
        exponents.flat_map(|exponent| digits.iter().map(move |&digits| Decimal { digits, exponent }));
    let distance = if digits.len() > 1 { std::f64::consts::LOG10_2 } else { stride };
    Ticks::new(&numbers.map(coordinate).filter(is_inside).collect::<Vec<_>>(), distance)
}
