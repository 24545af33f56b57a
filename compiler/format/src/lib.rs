//! Formats TypeScript and JavaScript.
