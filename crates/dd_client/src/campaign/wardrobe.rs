//! What stars unlock. They never unlock a level.

use dd_view::{Board, Helmet, Outfit, Trail};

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
        "Boards",
        [
            (Item::Board(Board::Standard), "Courier's board", 0),
            (Item::Board(Board::Longboard), "Longboard", 8),
            (Item::Board(Board::Surfboard), "Surfboard", 32),
            (Item::Board(Board::Rocket), "Rocket", 76),
            (Item::Board(Board::Golden), "Golden board", 140),
            (Item::Board(Board::Neon), "Neon board", 230),
        ],
    ),
    (
        "Helmets",
        [
            (Item::Helmet(Helmet::Standard), "Plain helmet", 0),
            (Item::Helmet(Helmet::Propeller), "Propeller", 3),
            (Item::Helmet(Helmet::Ears), "Cat's ears", 22),
            (Item::Helmet(Helmet::Horns), "Horns", 60),
            (Item::Helmet(Helmet::Crown), "Crown", 170),
            (Item::Helmet(Helmet::Halo), "Halo", 270),
        ],
    ),
    (
        "Trails",
        [
            (Item::Trail(Trail::Standard), "Wheel marks", 0),
            (Item::Trail(Trail::Chalk), "Chalk trail", 14),
            (Item::Trail(Trail::Neon), "Neon trail", 45),
            (Item::Trail(Trail::Fire), "Fire trail", 95),
            (Item::Trail(Trail::Rainbow), "Rainbow trail", 116),
            (Item::Trail(Trail::Stardust), "Stardust trail", 200),
        ],
    ),
];

/// Every item's name, with its stars.
pub(crate) fn prices() -> impl Iterator<Item = (&'static str, usize)> {
    ITEMS.into_iter().flat_map(|(_, items)| items).map(|(_, name, stars)| (name, stars))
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
