//! A tab for each task.

mod cells;
mod circles;
mod crud;
mod flight;
mod formula;
mod sheet;
mod small;

use tilepane::prelude::*;

const TASKS: [&str; 7] = ["Counter", "Temperature", "Flight", "Timer", "CRUD", "Circles", "Cells"];

pub(crate) struct SevenGuis {
    task: usize,
    count: u32,
    temperature: small::Temperature,
    flight: flight::Flight,
    timer: small::Timer,
    crud: crud::Crud,
    circles: circles::Circles,
    cells: cells::Cells,
}

impl SevenGuis {
    pub(crate) fn new(today: Date) -> Self {
        let (temperature, timer, crud, circles, cells) = Default::default();
        Self {
            task: 0,
            count: 0,
            temperature,
            flight: flight::Flight::new(today),
            timer,
            crud,
            circles,
            cells,
        }
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        tabs(&mut self.task, TASKS.into_iter().enumerate())
            .name("Tasks")
            .padding_x(12)
            .padding_top(8)
            .show(ui);
        tab_panel(true).key(self.task).grow(1).min_height(0).padding(24).gap(16).show(ui, |ui| {
            match self.task {
                0 => small::counter(&mut self.count, ui),
                1 => self.temperature.view(ui),
                2 => self.flight.view(ui),
                3 => self.timer.view(ui),
                4 => self.crud.view(ui),
                5 => self.circles.view(ui),
                _ => self.cells.view(ui),
            }
        });
    }
}
