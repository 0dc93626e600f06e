//! Driving an input from the program.
