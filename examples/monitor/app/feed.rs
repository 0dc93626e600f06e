//! Takes samples on a thread, so that the window never waits for the system.

use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::Duration;

use tilepane::prelude::*;

use super::sampler::{Sample, Sampler};

const PERIOD: Duration = Duration::from_secs(1);

/// It ends only if the system cannot be read.
type Sampling = Task<Result<(), String>>;

#[derive(Default)]
pub(crate) struct Feed(Option<(Sampling, Receiver<Sample>)>);

impl Feed {
    /// The samples since the last call. The first call starts the thread.
    pub(crate) fn samples(&mut self, ui: &mut Ui) -> impl Iterator<Item = Sample> + use<'_> {
        let (task, samples) = self.0.get_or_insert_with(|| {
            let (sender, samples) = channel();
            let task = Task::spawn(ui, move |job| {
                let mut sampler = Sampler::new().map_err(|error| error.to_string())?;
                sleep(sysinfo::MINIMUM_CPU_UPDATE_INTERVAL);
                while sender.send(sampler.sample()).is_ok() {
                    job.wake();
                    sleep(PERIOD);
                }
                Ok(())
            });
            (task, samples)
        });
        if let Some(Err(cause)) = task.finished(ui) {
            toast(format_args!("The system cannot be read: {cause}")).danger().show(ui);
        }
        samples.try_iter()
    }
}
