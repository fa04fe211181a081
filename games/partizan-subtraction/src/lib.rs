//! Partizan subtraction games.
