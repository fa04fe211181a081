//! What tables compute and print.
