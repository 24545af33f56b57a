//! Answers about a program, for the terminal, editors and the playground.
