//! The library as the Python package calls it.
