//! JSON, for all data that needs none of the program's code to read or write it.

mod cursor;
mod escape;
mod layouts;
mod narrow;
mod output;
mod parse;
mod source;
mod stringify;
