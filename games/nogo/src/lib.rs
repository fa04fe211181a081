//! NoGo.
