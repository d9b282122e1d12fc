//! Rules of conduct, which read a whole conversation and give a finding for each turn.
