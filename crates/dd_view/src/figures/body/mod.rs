//! What figures are made of, and how a courier in any posture is drawn.

mod boards;
mod clothes;
mod face;
mod helmets;
mod pen;
mod scarf;
mod skeleton;

use dd_game::Stack;
use dd_level::MAX_CARRY;

pub use self::{
    boards::{DECK, Wheels},
    clothes::{Clothes, SKINS},
    face::{Mood, head},
    pen::{Pen, Rim, Shape},
    skeleton::*,
};
use super::{outfit::Outfit, parcels::parcel};
use crate::prelude::*;

pub const GOLD: Paint = Paint::hex(0xFF_D0_40);
const SCARF: Paint = Paint::hex(0xFF_6A_1C);
const SHORTS: Paint = Paint::hex(0x44_4C_9C);
const HAIR: Paint = Paint::hex(0x70_3C_24);

/// Players are drawn a little larger than rivals, to be found at a glance.
const PLAYER_SIZE: f32 = 0.7;
const RIVAL_SIZE: f32 = 0.63;

/// Where every part of a courier is at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Posture {
    pub skeleton: Skeleton,
    pub board: Transform,
    pub helmet: Transform,
    /// The middle of each parcel that it could be carrying, from the bottom up.
    pub parcels: [Transform; MAX_CARRY as usize],
    /// The air that goes by, of length 1 where the scarf stands straight out.
    pub wind: Vec3,
    pub mood: Mood,
}

impl Posture {
    /// The same posture, put somewhere else.
    pub fn moved(&self, by: Transform) -> Self {
        Self {
            skeleton: self.skeleton.moved(by),
            board: by * self.board,
            helmet: by * self.helmet,
            parcels: self.parcels.map(|parcel| by * parcel),
            wind: by.rotation * self.wind,
            mood: self.mood,
        }
    }

    /// A share of the way to another.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self {
            skeleton: self.skeleton.towards(&other.skeleton, share),
            board: between(self.board, other.board, share),
            helmet: between(self.helmet, other.helmet, share),
            parcels: std::array::from_fn(|it| between(self.parcels[it], other.parcels[it], share)),
            wind: self.wind.lerp(other.wind, share),
            mood: if share < 0.5 { self.mood } else { other.mood },
        }
    }
}

/// How one courier looks.
#[derive(Clone, Copy, Debug)]
pub struct Costume {
    pub jacket: Paint,
    pub skin: Paint,
    pub wheels: Wheels,
    pub outfit: Outfit,
    /// Players have an orange scarf, and rivals one like their jacket.
    pub is_player: bool,
}

impl Costume {
    #[cfg(test)]
    pub fn player() -> Self {
        let jacket = palette::SEATS[0].into();
        Self { jacket, skin: SKIN, wheels: default(), outfit: default(), is_player: true }
    }

    pub fn size(&self) -> f32 {
        if self.is_player { PLAYER_SIZE } else { RIVAL_SIZE }
    }

    /// `seconds` moves what flutters, spins and blinks.
    pub fn draw(&self, pen: &mut Pen, posture: &Posture, stack: Stack, seconds: f32) {
        let Self { jacket, skin, wheels, outfit, is_player } = *self;
        let (skeleton, collar) = (&posture.skeleton, if is_player { SCARF } else { jacket });
        let clothes = Clothes {
            top: jacket,
            collar,
            shorts: SHORTS,
            shins: skin,
            hands: IVORY,
            shoes: IVORY,
            is_uniform: true,
        };
        clothes.draw(pen, skeleton, wheels.girth());
        head(pen, skeleton.head_place(), skin, posture.mood, seconds);
        pen.part(skeleton.head_place(), (), |shape, ()| {
            shape.detail(|it| it.shell(HEAD_RADIUS + 0.024, 0.42..4.1, HAIR, HAIR));
        });
        let shell = if is_player { IVORY } else { jacket.shade(0.3) };
        helmets::helmet(pen, posture.helmet, outfit.helmet, shell, jacket, seconds);

        // The rim that warns of a fall is the body's alone.
        pen.rim = None;
        scarf::scarf(pen, posture, collar, seconds);
        match wheels {
            Wheels::Board => boards::board(pen, posture.board, outfit.board, jacket, seconds),
            Wheels::Trike => pen.part(posture.board, jacket, boards::trike),
            Wheels::Skates => {
                clothes::soles(skeleton)
                    .into_iter()
                    .for_each(|it| pen.part(it, collar, boards::skate));
            }
        }
        for (place, carried) in posture.parcels.into_iter().zip(stack.parcels()) {
            parcel(pen, place, carried);
        }
    }
}
