//! Asks at a terminal which updates to take.

use ken_detect::updates::Reach;

use super::list::{Offer, Updates};
use crate::failure::Failure;
use crate::output::counted;
use crate::terminal::picker::{self, Item};

impl Updates {
    pub(super) fn choose(&self) -> Result<Vec<Offer<'_>>, Failure> {
        let (in_range, latest) = (self.offers(Reach::InRange), self.offers(Reach::Latest));
        if latest.is_empty() {
            return Ok(Vec::new());
        }
        let raises = latest.iter().any(|(_, update, _)| update.is_held_back());
        let mut choices = vec![("Leave them as they are", Some(Vec::new()))];
        choices.extend(
            (!in_range.is_empty()).then_some(("Stay inside the declared ranges", Some(in_range))),
        );
        choices.extend(raises.then_some(("Raise the ranges to the latest versions", Some(latest))));
        choices.push(("Choose per package", None));
        let items = choices.iter().map(|(label, offers)| {
            let count = offers.as_ref().map(Vec::len).filter(|&count| count > 0);
            Item::new(*label, count.map(|it| counted(it, "package")).unwrap_or_default())
        });
        let index = picker::one("Update?", items.collect())?.unwrap_or_default();
        choices.swap_remove(index).1.map_or_else(|| self.choose_each(), Ok)
    }

    fn choose_each(&self) -> Result<Vec<Offer<'_>>, Failure> {
        let mut offers = Vec::new();
        for (index, update) in self.all() {
            offers.extend(update.wanted.is_some().then_some((index, update, Reach::InRange)));
            offers.extend(update.is_held_back().then_some((index, update, Reach::Latest)));
        }
        let items = offers.iter().map(|&(index, update, reach)| {
            let effect = if reach == Reach::InRange { "in range" } else { "raises the range" };
            let versions =
                format!("{} → {}", update.current, update.target(reach).unwrap_or_default());
            Item::new(
                &update.name,
                format!("{versions}, {effect} ({})", self.sections[index].name()),
            )
        });
        let picked = picker::several("Update which?", items.collect())?.unwrap_or_default();
        // Of a package's two offers, the later one goes further.
        let mut chosen: Vec<Offer<'_>> =
            picked.into_iter().rev().map(|index| offers[index]).collect();
        chosen.dedup_by(|a, b| std::ptr::eq(a.1, b.1));
        Ok(chosen)
    }
}
