//! Keeps frames to the monitor's refresh rate, since not every way of presenting waits for it.

use std::time::{Duration, Instant};

use tilepane_core::route::Platform;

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

/// Windows drops the fraction of a rate, so that 59.94 Hz is 59. Paced by that, one frame a second would be repeated.
pub(super) fn true_rate(millihertz: u32, platform: Platform) -> u32 {
    let nominal = millihertz / 1000 + 1;
    let is_truncated = platform == Platform::Windows
        && millihertz.is_multiple_of(1000)
        && (nominal.is_multiple_of(12) || nominal.is_multiple_of(15));
    if is_truncated { (u64::from(nominal) * 1_000_000 / 1001) as u32 } else { millihertz }
}

impl Pacer {
    pub(super) fn new(now: Instant) -> Self {
        let mut pacer = Self { period: Duration::ZERO, last_tick: now, booked_until: now };
        pacer.set_refresh_rate(None);
        pacer
    }

    pub(super) fn set_refresh_rate(&mut self, millihertz: Option<u32>) {
        let rate = millihertz.filter(|rate| *rate > 0).unwrap_or(USUAL_MILLIHERTZ);
        self.period = Duration::from_secs(1000) / rate;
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

/// Whether a frame is presented at once, or when the window system says that it is ready.
///
/// Only Wayland is asked. Elsewhere a request would be merged with the window system's own, and the news that it
/// lost some pixels would be missed.
pub(super) struct Redraws {
    is_wayland: bool,
    is_awaited: bool,
    was_refused: bool,
}

impl Redraws {
    pub(super) fn new(is_wayland: bool) -> Self {
        Self { is_wayland, is_awaited: false, was_refused: false }
    }

    pub(super) fn is_awaited(&self) -> bool {
        self.is_awaited
    }

    /// Whether to request a redraw for the frame that was drawn, which is then awaited.
    pub(super) fn must_ask(&mut self) -> bool {
        self.is_awaited = self.is_wayland && !self.was_refused;
        self.is_awaited
    }

    /// Notes a redraw, and says whether it was asked for.
    pub(super) fn granted(&mut self) -> bool {
        std::mem::take(&mut self.is_awaited)
    }

    /// winit grants no redraw until the compositor has shown the frame that it was last told of. If the surface
    /// refused that frame, the compositor never will, so the next is presented without asking.
    pub(super) fn presented(&mut self, was_taken: bool) {
        self.was_refused = !was_taken;
        self.is_awaited &= was_taken;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wayland_is_not_waited_for_after_a_present_that_was_refused() {
        let mut redraws = Redraws::new(true);
        assert!(redraws.must_ask() && redraws.granted());
        redraws.presented(false);
        assert!(!redraws.must_ask() && !redraws.is_awaited());
        redraws.presented(true);
        assert!(redraws.must_ask());
        // A resize presents while a redraw is awaited.
        redraws.presented(false);
        assert!(!redraws.is_awaited() && !redraws.must_ask());
        assert!(!Redraws::new(false).must_ask());
    }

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
    fn only_whole_rates_just_below_a_usual_one_get_their_fraction_back_and_only_on_windows() {
        let untruncated = |rate| true_rate(rate, Platform::Windows);
        assert_eq!([59_000, 119_000, 143_000, 164_000].map(untruncated), [59_940, 119_880, 143_856, 164_835]);
        let exact = [24_000, 50_000, 59_950, 60_000, 75_000, 100_000, 120_000, 144_000, 165_000, 240_000];
        assert_eq!(exact.map(untruncated), exact);
        assert_eq!([Platform::Mac, Platform::Other].map(|platform| true_rate(59_000, platform)), [59_000; 2]);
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
