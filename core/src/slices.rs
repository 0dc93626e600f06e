//! Comparing two versions of a list.

/// How many entries are alike at the start of both lists, and how many of the rest at the end.
pub fn common_ends<T>(old: &[T], new: &[T], alike: impl Fn(&T, &T) -> bool) -> (usize, usize) {
    let head = old.iter().zip(new).take_while(|(a, b)| alike(a, b)).count();
    (head, old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| alike(a, b)).count())
}
