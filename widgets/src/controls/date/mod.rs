//! Choosing a day, by typing it or from a calendar.

mod calendar;
mod grid;
mod parse;
mod parts;
mod picker;
mod rules;
mod time;
mod vocabulary;

pub use calendar::{Calendar, calendar};
pub use picker::{DatePicker, date_picker};
pub use rules::{DateError, DateFormat, DateValue, Today};
