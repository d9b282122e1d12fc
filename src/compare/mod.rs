//! Rates, intervals and the regression test.
