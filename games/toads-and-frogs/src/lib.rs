//! Toads and Frogs.
