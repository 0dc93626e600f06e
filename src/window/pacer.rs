//! Keeps frames to the monitor's refresh rate, since not every way of presenting waits for it.

use std::time::{Duration, Instant};

const USUAL_MILLIHERTZ: u32 = 60_000;
/// This many presents may follow each other at once, so that a press and its release both show without delay.
const BURST: u32 = 2;

pub(super) struct Pacer {
    period: Duration,
    /// The refresh that the last frame belonged to.
    last_tick: Instant,
    /// When the presents so far would have ended, had each taken a period.
    booked_until: Instant,
}

impl Pacer {
    pub(super) fn new(now: Instant) -> Self {
        let mut pacer = Self { period: Duration::ZERO, last_tick: now, booked_until: now };
        pacer.set_refresh_rate(None);
        pacer
    }

    pub(super) fn set_refresh_rate(&mut self, millihertz: Option<u32>) {
        self.period =
            Duration::from_secs(1000) / millihertz.filter(|rate| *rate > 0).unwrap_or(USUAL_MILLIHERTZ);
    }

    pub(super) fn framed(&mut self, now: Instant) {
        // Counting from the tick rather than from the late wake-up keeps the rate from drifting.
        let tick = self.last_tick + self.period;
        self.last_tick = if (tick..tick + self.period).contains(&now) { tick } else { now };
    }

    pub(super) fn presented(&mut self, now: Instant) {
        // Frames that the window system demands are not paced, and must not be paid for afterwards.
        self.booked_until = (self.booked_until.max(now) + self.period).min(now + self.period * BURST);
    }

    /// The earliest time for a frame that the clock or a waker asks for.
    pub(super) fn next_tick(&self) -> Instant {
        (self.last_tick + self.period).max(self.next_response())
    }

    /// The earliest time for a frame that input asks for.
    pub(super) fn next_response(&self) -> Instant {
        self.booked_until.checked_sub(self.period * (BURST - 1)).unwrap_or(self.booked_until)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames in a second at 100 Hz, when one is wanted every 0.3 ms.
    fn frames(earliest: fn(&Pacer) -> Instant) -> usize {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        pacer.set_refresh_rate(Some(100_000));
        let times = (0..3333).map(|step| start + Duration::from_micros(300) * step);
        times
            .filter(|&now| {
                (earliest(&pacer) <= now).then(|| (pacer.framed(now), pacer.presented(now))).is_some()
            })
            .count()
    }

    #[test]
    fn animation_and_a_flood_of_input_both_keep_to_the_refresh_rate() {
        assert_eq!(frames(Pacer::next_tick), 99);
        assert_eq!(frames(Pacer::next_response), 101);
    }

    #[test]
    fn the_second_of_two_quick_events_is_not_delayed() {
        let now = Instant::now();
        let mut pacer = Pacer::new(now);
        pacer.presented(now);
        assert!(pacer.next_response() <= now);
        pacer.presented(now);
        assert!(pacer.next_response() > now);
    }
}
