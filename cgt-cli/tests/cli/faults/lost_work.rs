//! Signals, full disks and closed pipes lose no work.
