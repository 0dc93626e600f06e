//! Takes a key that its own window has no shortcut for to the rest of the program.

use tilepane_core::route::PassedKey;
use tilepane_core::tree::Tree;

use crate::host::{Host, View};

/// Offers it to each other window's program-wide shortcuts, and then to the system's menu bar. `trees` are all the
/// windows', and it was pressed in the one at `origin`.
pub(crate) fn offer(
    key: &PassedKey,
    trees: &mut [&mut Tree],
    origin: usize,
    host: &mut Host,
    view: &mut View,
) {
    let mut others = (0..trees.len()).filter(|&index| index != origin && !key.is_trapped);
    let is_taken = others.any(|index| {
        let (before, rest) = trees.split_at_mut(index);
        let Some((tree, after)) = rest.split_first_mut() else { return false };
        !tree.window.is_blocked
            && tree.offer_app_shortcut(&key.press, &mut |tree| {
                let [before, after] =
                    [&mut *before, &mut *after].map(|trees| trees.iter_mut().map(|tree| &mut **tree));
                host.run_view(before.chain([tree]).chain(after), view);
            })
    });
    if is_taken || host.menus.choose_by_key(&key.press, trees[origin].window.id) {
        trees[origin].take_passed_key();
    }
}
