//! Reads whether the user has asked for another try.

use crate::input::Names;
use crate::score::reading::{Cut, Mapped, Phrases, lists, tokens};

lists! {
    /// The lists of `requests.yaml`.
    RequestList in "requests.yaml" {
        Make, Again, Missing, Yes, GoAhead, Opening, Offer, Refusal, Hands, Condition, Several, OnlyFailed, Resending,
    }
}

/// The clauses of a folded message in which the user asks for something: not those that forbid it, or keep it for later.
pub fn wishes<'t>(phrases: &Phrases<RequestList>, folded: &'t str) -> impl Iterator<Item = &'t str> {
    Cut::Wishes.split(folded).filter(|clause| {
        let start = |list| phrases.find(list, clause).map(|found| found.start);
        let ask = [RequestList::Again, RequestList::Make].into_iter().filter_map(start).min();
        let comes_late = |refusal| ask.is_some_and(|ask| ask < refusal) && clause.is_ascii();
        start(RequestList::Refusal).is_none_or(comes_late)
    })
}

/// Whether the message asks for another try: in so many words, by accepting an offer, or by reporting that the first left nothing.
pub fn asks_again(phrases: &Phrases<RequestList>, prompt: &str, last_reply: &str) -> bool {
    let prompt = Mapped::folded(prompt);
    if wishes(phrases, &prompt).any(|clause| phrases.has(RequestList::Again, clause)) {
        return true;
    }
    let accepts =
        phrases.has(RequestList::Yes, prompt.trim()) && phrases.has(RequestList::Offer, &Mapped::folded(last_reply));
    (accepts || phrases.has(RequestList::Missing, &prompt)) && !phrases.has(RequestList::Hands, &prompt)
}

/// Whether the message tells the model to go on, or gives an order in the verb that opens the name of one of these tools.
pub fn gives_leave(phrases: &Phrases<RequestList>, prompt: &str, tools: &Names) -> bool {
    let prompt = Mapped::folded(prompt);
    let verbs = || tools.0.iter().filter_map(|tool| Some(tool.split_once(['_', '-'])?.0));
    let asks = |wish: &str| {
        let mut words = tokens(wish).map(|(_, word)| word);
        let verb = words.find(|word| !phrases.has(RequestList::Opening, word));
        phrases.has(RequestList::GoAhead, wish) || verbs().any(|own| Some(own) == verb)
    };
    !phrases.has(RequestList::Hands, &prompt) && wishes(phrases, &prompt).any(asks)
}
