//! Board games from rewriting rules.
