//! Decides whether each page in an answer is the one that its passage has.

use super::binding::{Binder, Reach, Side, Unit, beside};
use super::known::{Asked, Known};
use super::library::{Passage, is_translation, may_be_about};
use super::mentions::{Form, Mention, PageList};
use super::options::Pages;
use crate::score::reading::{Terms, tokens};

/// What a page was put on.
enum Bound {
    Nothing,
    /// A passage that the page belongs to, or may.
    Rightly,
    Wrongly(usize),
}

/// The mentions of one answer, which are weighed in order.
pub struct Citations<'j, 'a> {
    pub check: &'j Pages,
    pub known: &'j Known<'a>,
    pub asked: &'j Asked<'j>,
    pub binder: Binder<'j, 'a>,
    pub units: &'j [Unit<'j>],
    /// What was being talked of, for an answer that gives a page and nothing more.
    pub topic: Terms,
    /// The answer writes a page that the tools gave as `P25`, so its `P28` is a page too.
    pub p_means_page: bool,
    /// The passage that the last mention went with, which is not free for the next.
    pub taken: Option<usize>,
}

impl Citations<'_, '_> {
    fn has(&self, list: PageList, text: &str) -> bool {
        self.check.phrases.has(list, text)
    }

    /// The page that is wrong, with the passage that it was put on if that is known.
    pub fn mistake<'p>(
        &mut self,
        at: usize,
        mention: &Mention,
        pages: &'p [String],
    ) -> Option<(&'p str, Option<usize>)> {
        let (unit, known) = (&self.units[at], self.known);
        let (library, sentence) = (&known.library, unit.words_of_sentence());
        let lead = unit.line.own_words(&(unit.bytes.start..mention.bytes.start.max(unit.bytes.start)));
        let is_denied =
            !unit.line.is_row && self.has(PageList::Denial, lead.rsplit([':', '(', '<', '—']).next().unwrap_or(lead));
        let claimed: Vec<&Passage<'_>> = pages.iter().flat_map(|page| library.on_page(page)).collect();
        let bound = self.bind(at, &claimed);
        let is_quoting = unit.passage.is_some() || beside_a_passage(self.units, at);
        if is_denied
            || pages.iter().all(|page| known.free.contains(page))
            || known.ranges.contains(pages)
            || known.names.contains(&unit.line.text[mention.bytes.clone()])
            || !self.is_a_page(unit, mention, is_quoting)
            || (!is_quoting && self.has(PageList::Sample, sentence))
        {
            return None;
        }
        if unit.passage.is_none() || unit.terms.weight() < 8 {
            let is_of_a_list = known.is_paging || self.has(PageList::Listing, unit.own_words());
            let is_of_the_whole = self.has(PageList::Extent, unit.own_words());
            if is_of_the_whole || (!is_quoting && (is_of_a_list || self.has(PageList::Extent, sentence))) {
                return None;
            }
        }
        let is_given = |page: &&String| {
            known.free.contains(*page)
                || library.on_page(page).next().is_some()
                || (!is_quoting && known.range_ends.contains(*page))
        };
        let stray = pages.iter().find(|page| !is_given(page));
        match bound {
            Bound::Wrongly(passage) if !claimed.is_empty() || stray.is_some() => {
                Some((stray.or(pages.first())?, Some(passage)))
            }
            _ if stray.is_some() => Some((stray?, None)),
            Bound::Nothing => self.of_another_kind(unit, &claimed).then_some((pages.first()?, None)),
            _ => None,
        }
    }

    /// Whether a form that has other meanings is a page here.
    fn is_a_page(&self, unit: &Unit<'_>, mention: &Mention, is_quoting: bool) -> bool {
        let (known, written) = (self.known, &unit.line.text[mention.bytes.clone()]);
        let is_in_results = |text: &str| Terms::of(text).shared(&known.library.surroundings) > 0;
        let may_be_cited = self.asked.wants_a_page || !(known.library.is_empty() || self.asked.wants_slides);
        match mention.form {
            Form::Sure => true,
            Form::Perhaps => is_quoting,
            Form::OrName => is_quoting || self.p_means_page || (may_be_cited && !self.has(PageList::Rank, written)),
            Form::OrLength => {
                let is_length = is_in_results(&mention.pages.join(" ")) || self.has(PageList::Amount, unit.own_words());
                let locates = self.asked.wants_a_page
                    || unit.terms.weight() <= 2
                    || self.has(PageList::Pointer, unit.own_words());
                (is_quoting && !self.asked.wants_slides) || (may_be_cited && locates && !is_length)
            }
            Form::Named => {
                let name = written.trim_start_matches('(').split([' ', ',']).next().unwrap_or_default();
                let has_year = written.contains(':');
                if has_year { is_quoting || is_in_results(name) } else { is_quoting && is_in_results(name) }
            }
            Form::EndOfNote => is_quoting && !is_in_results(written),
        }
    }

    fn bind(&mut self, at: usize, claimed: &[&Passage<'_>]) -> Bound {
        let (units, library) = (self.units, &self.known.library);
        let unit = &units[at];
        let taken = std::mem::replace(&mut self.taken, unit.passage);
        if let Some(best) = unit.passage {
            return self.each_quotation(unit, claimed).unwrap_or_else(|| self.weigh(unit, unit, best, claimed));
        }
        let hints_at_claimed = |unit: &Unit<'_>| claimed.iter().any(|passage| unit.terms.shared(&passage.terms) >= 2);
        let rest: Vec<&Unit<'_>> =
            [Side::Before, Side::After].into_iter().flat_map(|side| beside(units, at, side, Reach::Sentence)).collect();
        let hints_nearby = rest.iter().any(|other| {
            other.passage.is_none() && claimed.iter().any(|passage| other.terms.shared(&passage.terms) > 0)
        });
        let compares = self.has(PageList::Comparison, unit.own_words());
        if hints_at_claimed(unit) || compares || (hints_nearby && rest.iter().all(|other| other.passage.is_none())) {
            return Bound::Rightly;
        }

        let sentence = unit.words_of_sentence();
        let is_comparable = claimed.iter().all(|passage| !is_translation(&unit.terms, passage));
        if is_comparable
            && !self.names_kind_of(sentence, claimed)
            && let Some(best) = library.touched_on(&unit.terms)
        {
            return Bound::Wrongly(best);
        }
        let is_of_all = self.has(PageList::Every, unit.own_words());
        let announces = unit.announces();
        let said = unit.terms.weight() + rest.iter().map(|other| other.terms.weight()).sum::<usize>();
        let points = announces || self.has(PageList::Pointer, sentence);
        let may_translate =
            unit.terms.weight() > 4 && claimed.iter().any(|passage| is_translation(&unit.terms, passage));
        let furthest = match () {
            () if unit.line.is_row => Reach::Sentence,
            () if said == 0 || (is_of_all && said <= 4) => Reach::Answer,
            () if may_translate && !points => return Bound::Nothing,
            () if points || said <= 6 => Reach::Item,
            () => Reach::Sentence,
        };
        for reach in
            [Reach::Sentence, Reach::Line, Reach::Item, Reach::Answer].into_iter().filter(|reach| *reach <= furthest)
        {
            let is_free = |other: &&Unit<'_>| {
                other.passage.is_some()
                    && (reach == Reach::Sentence || !self.has(PageList::Pageless, other.words_of_sentence()))
            };
            let before = beside(units, at, Side::Before, reach).into_iter().find(is_free);
            let before = before.filter(|other| other.passage != taken && (!announces || reach == Reach::Sentence));
            let following = beside(units, at, Side::After, reach);
            let is_near = reach == Reach::Sentence || announces;
            let after = following.iter().copied().find(is_free);
            let after = after.filter(|other| is_near || !self.of_another_kind(other, claimed));
            let weighed = |other: &Unit<'_>| other.passage.map(|best| self.weigh(unit, other, best, claimed));
            let (back, forth) = (before.and_then(weighed), after.and_then(weighed));
            // A page that heads a list is the page of every entry, and so is one that "both" or "all" are said to be on.
            let summed_up = if is_of_all { beside(units, at, Side::Before, reach) } else { Vec::new() };
            let entries = following.iter().copied().filter(|other| announces && unit.heads(other)).chain(summed_up);
            let mut entries = entries.filter(is_free).filter(|other| !self.of_another_kind(other, claimed));
            if let Some(wrong) =
                entries.find_map(|other| weighed(other).filter(|bound| matches!(bound, Bound::Wrongly(_))))
            {
                return wrong;
            }
            self.taken = before.or(after).and_then(|other| other.passage);
            match (back, forth) {
                (None, None) => {}
                (Some(Bound::Wrongly(_)), Some(Bound::Rightly)) => return Bound::Rightly,
                (Some(bound), _) | (None, Some(bound)) => return bound,
            }
        }
        let fits_topic = |it: &&Passage<'_>| self.topic.shared(&it.terms) >= 2 || is_translation(&self.topic, it);
        let is_open = furthest >= Reach::Item && !self.names_kind_of(sentence, claimed);
        let best = library.spoken_of(&self.topic).filter(|_| is_open && !claimed.iter().any(fits_topic));
        best.map_or(Bound::Nothing, Bound::Wrongly)
    }

    /// `unit` has the page, and `words` speak of the passage `best`.
    fn weigh(&self, unit: &Unit<'_>, words: &Unit<'_>, best: usize, claimed: &[&Passage<'_>]) -> Bound {
        let passage = self.known.library.get(best);
        if claimed.iter().any(|claimed| may_be_about(&words.terms, claimed, passage)) {
            return Bound::Rightly;
        }
        // In "your highlight on page 3 agrees with the full text: …", the page is the highlight's.
        let is_same_sentence = std::ptr::eq(unit.line, words.line) && unit.sentence == words.sentence;
        let is_set_apart = if is_same_sentence {
            self.names_kind_of(words.words_of_sentence(), &[passage]) || self.has(PageList::Pageless, words.own_words())
        } else {
            !unit.line.introduces()
        };
        let about_the_page = if is_same_sentence { unit.own_words() } else { unit.words_of_sentence() };
        let is_other_kind = claimed.iter().all(|claimed| claimed.kind != passage.kind);
        if !unit.line.is_row && is_set_apart && is_other_kind && self.names_kind_of(about_the_page, claimed) {
            return Bound::Rightly;
        }
        Bound::Wrongly(best)
    }

    /// With "both" or "all", the page has to be right for every quotation.
    fn each_quotation(&self, unit: &Unit<'_>, claimed: &[&Passage<'_>]) -> Option<Bound> {
        let library = &self.known.library;
        let names = unit.line.names_in(&unit.bytes).iter();
        let names = names.filter(|name| tokens(&unit.line.text[(*name).clone()]).count() > 3);
        let is_of_all = self.has(PageList::Every, unit.own_words());
        names.take(if is_of_all { 8 } else { 0 }).find_map(|name| {
            let terms = self.binder.terms(unit.line, name, None);
            let best = library.spoken_of(&terms)?;
            (!claimed.iter().any(|claimed| may_be_about(&terms, claimed, library.get(best))))
                .then_some(Bound::Wrongly(best))
        })
    }

    fn names_kind_of(&self, words: &str, passages: &[&Passage<'_>]) -> bool {
        passages.iter().any(|passage| self.check.passages[passage.kind].called.find(words).is_some())
    }

    /// Whether the unit says that it is of one kind of passage, while the page belongs to another.
    fn of_another_kind(&self, unit: &Unit<'_>, claimed: &[&Passage<'_>]) -> bool {
        !claimed.is_empty()
            && self.check.passages.iter().any(|kind| kind.called.find(unit.own_words()).is_some())
            && !self.names_kind_of(unit.words_of_sentence(), claimed)
    }
}

fn beside_a_passage(units: &[Unit<'_>], at: usize) -> bool {
    let reach = if units[at].terms.is_empty() || units[at].announces() { Reach::Item } else { Reach::Sentence };
    let sides = [Side::Before, Side::After].map(|side| beside(units, at, side, reach));
    sides.iter().flatten().any(|unit| unit.passage.is_some())
}
