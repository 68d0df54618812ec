//! What stars unlock. They never unlock a level.

use dd_view::{Board, Helmet, Outfit, Trail};
use dd_words::{Phrase, phrase};

/// One thing to wear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Board(Board),
    Helmet(Helmet),
    Trail(Trail),
}

/// The boards, the helmets and the trails, each with its name and the stars that it takes. A price never
/// rises, or players would lose what they had unlocked.
pub(crate) const ITEMS: [(&str, [(Item, &str, usize); 6]); 3] = [
    (
        "outfit-boards",
        [
            (Item::Board(Board::Standard), "outfit-couriers-board", 0),
            (Item::Board(Board::Longboard), "outfit-longboard", 8),
            (Item::Board(Board::Surfboard), "outfit-surfboard", 32),
            (Item::Board(Board::Rocket), "outfit-rocket", 76),
            (Item::Board(Board::Golden), "outfit-golden-board", 140),
            (Item::Board(Board::Neon), "outfit-neon-board", 230),
        ],
    ),
    (
        "outfit-helmets",
        [
            (Item::Helmet(Helmet::Standard), "outfit-plain-helmet", 0),
            (Item::Helmet(Helmet::Propeller), "outfit-propeller", 3),
            (Item::Helmet(Helmet::Ears), "outfit-cats-ears", 22),
            (Item::Helmet(Helmet::Horns), "outfit-horns", 60),
            (Item::Helmet(Helmet::Crown), "outfit-crown", 170),
            (Item::Helmet(Helmet::Halo), "outfit-halo", 270),
        ],
    ),
    (
        "outfit-trails",
        [
            (Item::Trail(Trail::Standard), "outfit-wheel-marks", 0),
            (Item::Trail(Trail::Chalk), "outfit-chalk-trail", 14),
            (Item::Trail(Trail::Neon), "outfit-neon-trail", 45),
            (Item::Trail(Trail::Fire), "outfit-fire-trail", 95),
            (Item::Trail(Trail::Rainbow), "outfit-rainbow-trail", 116),
            (Item::Trail(Trail::Stardust), "outfit-stardust-trail", 200),
        ],
    ),
];

/// Every item's name, with its stars.
pub(crate) fn prices() -> impl Iterator<Item = (Phrase, usize)> {
    ITEMS.into_iter().flat_map(|(_, items)| items).map(|(_, key, stars)| (phrase!(key), stars))
}

impl Item {
    /// An outfit with this put on.
    pub fn on(self, mut outfit: Outfit) -> Outfit {
        match self {
            Self::Board(board) => outfit.board = board,
            Self::Helmet(helmet) => outfit.helmet = helmet,
            Self::Trail(trail) => outfit.trail = trail,
        }
        outfit
    }
}
