//! Cards in words: what `show` prints.

use coldroll_game::{Lang, Listing, authoring::key_of, say};

use crate::{Grade, GradeStep, Operation, Pack};

impl Grade {
    pub(crate) fn listing(&self, pack: &Pack, lang: Lang) -> Listing {
        let mut listing = Listing::new("ICE grade", self, self.description.get(lang));
        let mut done = 0_u64;
        for GradeStep { operation, cycles } in &self.steps {
            done += u64::from(cycles.0);
            let name = pack
                .operation(operation)
                .map_or(&**operation, |it| it.name.get(lang));
            listing = listing.with(
                name,
                say!(lang, "grade-step", cycles = cycles.in_words(lang), done),
            );
        }
        listing
    }
}

impl Operation {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        let effect = say!(lang, &key_of("effect", &self.effect));
        Listing::new("ICE operation", self, self.description.get(lang)).with("Effect", effect)
    }
}
