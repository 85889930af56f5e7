//! The library as the browser page calls it.
