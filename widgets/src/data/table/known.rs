//! Matches the columns that a run declares with the ids in the state.

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::Column;
use super::sort::Sort;
use super::state::{Known, TableState};

impl TableState {
    /// Catches up with the columns, and brings the `sort` and the state's own into agreement. Says whether that
    /// changed `sort`.
    pub(super) fn follow(&mut self, columns: &[Column], sort: Option<&mut Sort>) -> bool {
        let are_same = self.known.iter().map(|known| &*known.given).eq(columns.iter().map(Column::given_id));
        let old = (!are_same).then(|| self.learn(columns));
        for (known, column) in self.known.iter_mut().zip(columns) {
            (known.pin, known.is_hidden) = (column.pin, column.is_hidden);
        }
        self.complete_order();
        if self.sequence.is_none() {
            let indices: FxHashMap<&str, usize> =
                self.known.iter().map(|known| &*known.id).zip(0..).collect();
            self.sequence =
                Some(self.whole_order().iter().filter_map(|id| indices.get(id).copied()).collect());
        }
        let Some(sort) = sort else { return false };
        let (before, is_edited) = (*sort, self.seen_sort.is_some_and(|seen| seen != *sort));
        let is_due = self.seen_sort.is_none() || old.is_some();
        match self.sort().filter(|_| !is_edited) {
            None => self.note_sort(*sort),
            Some(_) if !is_due => {}
            Some((id, is_descending)) => {
                let index = self.known.iter().position(|known| known.id == id);
                let was_in_force =
                    |old: &Vec<Known>| Some(id) == sort.column().and_then(|at| Some(&*old.get(at)?.id));
                match (index.filter(|&index| columns[index].is_sortable), old.filter(was_in_force)) {
                    (Some(index), _) => sort.change_to(Sort::by(index, is_descending)),
                    // Its column has another title, as after a change of language.
                    (None, Some(old)) if old.len() == columns.len() => self.note_sort(*sort),
                    (None, Some(_)) => sort.change_to(Sort::default()),
                    (None, None) => {}
                }
            }
        }
        self.seen_sort = Some(*sort);
        *sort != before
    }

    /// Takes the table's sort as the state's.
    pub(super) fn note_sort(&mut self, sort: Sort) {
        let new = sort.column().and_then(|index| Some((&*self.known.get(index)?.id, sort.is_descending())));
        if self.sort() != new {
            self.is_changed |= self.seen_sort.is_some();
            self.choices.sort = new.map(|(id, is_descending)| (id.to_owned(), is_descending));
        }
        self.seen_sort = Some(sort);
    }

    /// Takes in other columns than the last run's, and returns those.
    fn learn(&mut self, columns: &[Column]) -> Vec<Known> {
        let mut ids = FxHashSet::default();
        let know = |column: &Column| {
            let (given, mut count) = (column.given_id().to_owned(), 1);
            let mut id = given.clone();
            while !ids.insert(id.clone()) {
                count += 1;
                id = format!("{given}#{count}");
            }
            Known { given, id, key: 0, pin: None, is_hidden: false }
        };
        let old = std::mem::replace(&mut self.known, columns.iter().map(know).collect());
        self.sequence = None;
        let keys: FxHashMap<&str, usize> = old.iter().map(|was| (&*was.id, was.key)).collect();
        let unused = keys.values().max().map_or(0, |last| last + 1);
        for (index, known) in self.known.iter_mut().enumerate() {
            let retitled = old.get(index).filter(|was| columns[index].id.is_none() && !ids.contains(&was.id));
            known.key =
                keys.get(&*known.id).copied().or(retitled.map(|was| was.key)).unwrap_or(unused + index);
        }
        if old.len() == columns.len() {
            // A title that only has another count or mark in it, as "Files (3)" has, is still the same column.
            let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
            for (index, was) in old.iter().enumerate().filter(|(index, _)| columns[*index].id.is_none()) {
                let now = self.known[index].id.clone();
                let is_new = || old.iter().all(|other| other.id != now);
                if !ids.contains(&was.id) && letters(&was.id) == letters(&now) && is_new() {
                    self.rename(&was.id, &now);
                }
            }
        }
        old
    }

    fn rename(&mut self, old: &str, new: &str) {
        let choices = &mut self.choices;
        if let Some(settings) = choices.columns.remove(old) {
            choices.columns.insert(new.to_owned(), settings);
        }
        choices.order.retain(|id| id != new);
        let ids =
            choices.order.iter_mut().chain(choices.sort.as_mut().map(|(id, _)| id)).chain(&mut self.fitting);
        ids.filter(|id| *id == old).for_each(|id| new.clone_into(id));
    }

    /// Lists the columns that the program's order left out, once they are known.
    pub(super) fn complete_order(&mut self) {
        if self.is_order_partial && !self.known.is_empty() {
            self.is_order_partial = false;
            let order = &mut self.choices.order;
            if !order.is_empty() {
                let rest: Vec<_> = self.known.iter().filter(|known| !order.contains(&known.id)).collect();
                order.extend(rest.into_iter().map(|known| known.id.clone()));
            }
        }
    }

    /// Every id, declared or not. A column that the order lacks comes after the one that it is declared after.
    pub(super) fn whole_order(&self) -> Vec<&str> {
        let mut order: Vec<&str> = self.choices.order.iter().map(String::as_str).collect();
        let (listed, mut next) = (FxHashSet::from_iter(order.iter().copied()), 0);
        for Known { id, .. } in &self.known {
            if listed.contains(&**id) {
                next = order.iter().position(|other| other == id).unwrap_or(next);
            } else {
                order.insert(next, id);
            }
            next += 1;
        }
        order
    }
}
