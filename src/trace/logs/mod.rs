//! Reads logs that others wrote.
