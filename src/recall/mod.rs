//! The recall evaluation: does retrieval find the right cards, with no model involved?
