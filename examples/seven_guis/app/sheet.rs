//! The spreadsheet's model: formulas, and a recalculation that reaches only the cells that depend on a change.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::formula::{self, Address, Fault, Formula};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Empty,
    Number(f64),
    Text(String),
    Fault(Fault),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            // Enough digits for any input, and too few to show that 0.1 + 0.2 is not 0.3.
            Self::Number(number) => (format!("{number:.13e}").parse().unwrap_or(*number) + 0.0).fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

#[derive(Default)]
struct Cell {
    source: String,
    formula: Option<Formula>,
    value: Value,
    /// The cells whose formulas name this one.
    readers: HashSet<Address>,
}

#[derive(Default)]
pub(crate) struct Sheet(HashMap<Address, Cell>);

impl Sheet {
    pub(crate) fn source(&self, address: Address) -> &str {
        self.0.get(&address).map_or("", |cell| &cell.source)
    }

    pub(crate) fn value(&self, address: Address) -> &Value {
        self.0.get(&address).map_or(&Value::Empty, |cell| &cell.value)
    }

    fn cell(&mut self, address: Address) -> &mut Cell {
        self.0.entry(address).or_default()
    }

    fn inputs(&self, address: Address) -> HashSet<Address> {
        self.0.get(&address).iter().flat_map(|cell| &cell.formula).flat_map(Formula::inputs).collect()
    }

    pub(crate) fn set(&mut self, address: Address, source: &str) {
        self.inputs(address).into_iter().for_each(|input| _ = self.cell(input).readers.remove(&address));
        let cell = self.cell(address);
        (cell.source, cell.formula) = (source.into(), None);
        match source.trim() {
            "" => cell.value = Value::Empty,
            text => match text.strip_prefix('=').map(formula::parse) {
                Some(Ok(formula)) => cell.formula = Some(formula),
                Some(Err(fault)) => cell.value = Value::Fault(fault),
                None => {
                    cell.value = text
                        .parse()
                        .ok()
                        .filter(|number: &f64| number.is_finite())
                        .map_or(Value::Text(text.into()), Value::Number)
                }
            },
        }
        self.inputs(address).into_iter().for_each(|input| _ = self.cell(input).readers.insert(address));
        self.propagate(address);
    }

    /// Works each affected cell out once, after its inputs. Those that never get a turn depend on a cycle.
    fn propagate(&mut self, changed: Address) {
        let (mut waits_for, mut pending) = (HashMap::from([(changed, 0)]), vec![changed]);
        while let Some(address) = pending.pop() {
            for &reader in &self.0[&address].readers {
                pending.extend((!waits_for.contains_key(&reader)).then_some(reader));
                *waits_for.entry(reader).or_insert(0) += 1;
            }
        }
        let mut ready = Vec::from_iter((waits_for[&changed] == 0).then_some(changed));
        while let Some(address) = ready.pop() {
            waits_for.remove(&address);
            if let Some(formula) = &self.0[&address].formula {
                let result = formula.evaluate(&|input| match self.value(input) {
                    Value::Number(number) => Ok(Some(*number)),
                    Value::Fault(fault) => Err(*fault),
                    Value::Empty | Value::Text(_) => Ok(None),
                });
                self.cell(address).value = result.map_or_else(Value::Fault, Value::Number);
            }
            for &reader in &self.0[&address].readers {
                let count = waits_for.entry(reader).and_modify(|count| *count -= 1).or_default();
                ready.extend((*count == 0).then_some(reader));
            }
        }
        waits_for.into_keys().for_each(|address| self.cell(address).value = Value::Fault(Fault::Cycle));
    }
}
