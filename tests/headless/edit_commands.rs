//! Cut, Copy, Paste and the like, from menus and from the program.
