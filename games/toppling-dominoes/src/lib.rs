//! Toppling Dominoes.
