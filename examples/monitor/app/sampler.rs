//! Reads the machine's load and its processes.

use std::time::Instant;

use sysinfo::{Networks, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind, Users};
use tilepane::jiff::Timestamp;

/// The id and the start time, since ids are used again.
pub(crate) type ProcessKey = (u32, u64);

#[derive(Clone, Default)]
pub(crate) struct Process {
    pub(crate) key: ProcessKey,
    pub(crate) name: String,
    pub(crate) user: String,
    pub(crate) status: String,
    /// In percent of the whole machine.
    pub(crate) load: f32,
    pub(crate) memory: u64,
    pub(crate) command: String,
}

#[derive(Clone, Default)]
pub(crate) struct Sample {
    pub(crate) time: Timestamp,
    /// In percent of the whole machine.
    pub(crate) load: f32,
    pub(crate) memory: u64,
    pub(crate) swap: u64,
    /// Bytes a second.
    pub(crate) received: f64,
    pub(crate) sent: f64,
    pub(crate) processes: Vec<Process>,
}

pub(crate) struct Sampler {
    system: System,
    users: Users,
    networks: Networks,
    last: Instant,
}

impl Sampler {
    pub(crate) fn new() -> Result<Self, sysinfo::Error> {
        let (users, networks) = (Users::new_with_refreshed_list()?, Networks::new()?);
        let mut sampler = Self { system: System::new()?, users, networks, last: Instant::now() };
        // Loads and rates are differences from the reading before.
        sampler.sample();
        Ok(sampler)
    }

    pub(crate) fn sample(&mut self) -> Sample {
        let Self { system, users, networks, last } = self;
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        let wanted = wanted.with_user(UpdateKind::Always).with_cmd(UpdateKind::Always);
        system.refresh_cpu_usage();
        system.refresh_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        networks.refresh(true);
        let seconds = std::mem::replace(last, Instant::now()).elapsed().as_secs_f64();

        let cores = system.cpus().len().max(1) as f32;
        let describe = |process: &sysinfo::Process| Process {
            key: (process.pid().as_u32(), process.start_time()),
            name: process.name().to_string_lossy().into(),
            user: process
                .user_id()
                .and_then(|id| users.get_user_by_id(id))
                .map_or("", |user| user.name())
                .into(),
            status: process.status().to_string(),
            load: process.cpu_usage() / cores,
            memory: process.memory(),
            command: process.cmd().join(" ".as_ref()).to_string_lossy().into(),
        };
        Sample {
            time: Timestamp::now(),
            load: system.global_cpu_usage(),
            memory: system.used_memory(),
            swap: system.used_swap(),
            received: networks.values().map(|network| network.received() as f64).sum::<f64>() / seconds,
            sent: networks.values().map(|network| network.transmitted() as f64).sum::<f64>() / seconds,
            processes: system.processes().values().map(describe).collect(),
        }
    }
}
