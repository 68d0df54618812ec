//! What each street is paved with. It differs by district, and between a district's streets that run
//! east, those that run north, and its squares, and from each level to the next. None of it is as bold
//! as a zone.

use super::{
    footprint::LandUse,
    plan::TownPlan,
    roofs::{RoofLot, STOREY_LEVELS},
};
use crate::prelude::*;

/// Anything wider than this both ways is a square.
const WIDEST_STREET: usize = 7;

/// With the stripes of a mower.
const LAWN: Paint = Paint::hex(0x6C_9C_54).laid(Bond::new(4.0, 1.0, 0.0, 0.2));

/// The tints of the levels above the usual one, which are warm and ever paler, and of those below,
/// which are cool and ever darker. Further levels take the last three in turn.
const ABOVE: [u32; 5] = [0xB0_A0_84, 0xD8_B0_9C, 0xC0_CC_B0, 0xF0_DC_AC, 0xD4_C4_D4];
const BELOW: [u32; 5] = [0x3C_58_70, 0x44_38_5C, 0x1C_4C_48, 0x1C_28_58, 0x4C_2C_30];

/// The levels between those that have their district's paving have small setts, or large flags.
const SETTS: Bond = Bond::new(0.34, 0.34, 0.26, 0.22);
const FLAGS: Bond = Bond::new(1.5, 1.0, 0.34, 0.14);

/// A district's pavement, streets that run east and north, and squares.
fn pavings(style: Style) -> [Paint; 4] {
    let paving = |rgb, bond| Paint::hex(rgb).laid(bond);
    match style {
        Style::OldTown => [
            paving(0xB8_B0_A4, Bond::new(0.5, 0.5, 0.2, 0.16)),
            paving(0x6C_6C_84, Bond::new(0.5, 0.25, 0.22, 0.3)),
            paving(0x7C_68_78, Bond::new(0.25, 0.5, 0.22, 0.3)),
            paving(0x80_7C_84, Bond::new(0.75, 0.5, 0.24, 0.26)),
        ],
        Style::Harbour => [
            paving(0xC8_BC_A0, Bond::new(1.0, 0.5, 0.22, 0.16)),
            paving(0x74_78_84, Bond::new(0.67, 0.34, 0.24, 0.28)),
            paving(0x80_7C_78, Bond::new(0.34, 0.67, 0.24, 0.28)),
            paving(0x8C_88_84, Bond::new(1.0, 1.0, 0.26, 0.2)),
        ],
        Style::Depot => [
            paving(0x9C_9C_94, Bond::new(1.0, 1.0, 0.24, 0.14)),
            paving(0x54_5C_6C, Bond::new(4.0, 1.0, 0.1, 0.16)),
            paving(0x68_68_74, Bond::new(0.25, 0.5, 0.16, 0.22)),
            paving(0x74_7C_84, Bond::new(2.0, 2.0, 0.34, 0.2)),
        ],
    }
}

/// The paving of a street cell.
pub fn of(plan: &TownPlan, cell: IVec2) -> Paint {
    if plan.is_lawn(cell) {
        LAWN
    } else if let Some(lot) = plan.roof(cell) {
        roofing(plan, lot)
    } else if is_pavement(plan, cell) {
        pavement(plan, cell)
    } else {
        road(plan, cell)
    }
}

pub fn pavement(plan: &TownPlan, cell: IVec2) -> Paint {
    by_height(plan, cell, pavings(plan.style(cell))[0], 0.4)
}

fn road(plan: &TownPlan, cell: IVec2) -> Paint {
    let is_street = |cell| plan.street(cell).is_some() && !plan.is_lawn(cell);
    let is_deep = |cell| is_street(cell) && run(cell, IVec2::Y, is_street) > WIDEST_STREET;
    let (wide, deep) = (run(cell, IVec2::X, is_street), run(cell, IVec2::Y, is_street));
    let kind = if deep > WIDEST_STREET && run(cell, IVec2::X, is_deep) > WIDEST_STREET {
        3
    } else {
        1 + usize::from(wide <= WIDEST_STREET && deep > wide)
    };
    by_height(plan, cell, pavings(plan.style(cell))[kind], 0.7)
}

/// How many cells in a line through `cell` pass a test, as far as it matters.
fn run(cell: IVec2, way: IVec2, passes: impl Fn(IVec2) -> bool) -> usize {
    let room = |way: IVec2| {
        (1..=WIDEST_STREET as i32).take_while(|step| passes(cell + way * *step)).count()
    };
    room(way) + room(-way) + 1
}

/// Tints a paving by this `share` and lays it anew, unless the cell is at the usual level.
fn by_height(plan: &TownPlan, cell: IVec2, paint: Paint, share: f32) -> Paint {
    let rise = plan.street(cell).unwrap_or(0) - plan.usual_level as i32;
    let Some(step) = (rise.unsigned_abs() as usize).checked_sub(1) else { return paint };
    let tints = if rise > 0 { ABOVE } else { BELOW };
    let tint = tints[if step < 2 { step } else { 2 + (step - 2) % 3 }];
    let paint = paint.mix(Paint::hex(tint), share);
    match rise.rem_euclid(3) {
        0 => paint,
        1 => paint.laid(SETTS),
        _ => paint.laid(FLAGS),
    }
}

/// Clay tiles, sheets of lead, or felt. Each level has its own shade, and each lot is a little different.
fn roofing(plan: &TownPlan, lot: &RoofLot) -> Paint {
    let (shades, bond) = match plan.style(lot.cells.min) {
        Style::OldTown => ([0xD4_A4_78, 0xB8_7C_68, 0xDC_BC_9C], Bond::new(0.5, 0.34, 0.26, 0.2)),
        Style::Harbour => ([0xA4_B4_B8, 0x78_A0_98, 0x90_A0_BC], Bond::new(0.5, 3.0, 0.4, 0.12)),
        Style::Depot => ([0xC0_B8_A0, 0x8C_A4_90, 0xB0_98_88], Bond::new(3.0, 0.75, 0.34, 0.14)),
    };
    let paint = Paint::hex(shades[lot.level as usize % 3]);
    let paint = paint.shade(CellDice::at(lot.cells.min, 36).between(0.9, 1.08));
    paint.laid(if lot.level % 2 == 0 { bond } else { bond.turned() })
}

fn is_paved(plan: &TownPlan, cell: IVec2) -> bool {
    !plan.is_lawn(cell) && plan.roof(cell).is_none()
}

pub fn is_pavement(plan: &TownPlan, cell: IVec2) -> bool {
    let towers =
        |lot: &RoofLot| plan.street(cell).is_some_and(|it| lot.level - it >= STOREY_LEVELS);
    is_paved(plan, cell)
        && Direction::ALL.iter().map(|way| cell + way.offset()).any(|next| {
            plan.is_water(next)
                || plan.is_lawn(next)
                || plan.roof(next).is_some_and(towers)
                || plan.footprint(next).is_some_and(|footprint| footprint.used_as != LandUse::Fence)
        })
}

pub fn is_road(plan: &TownPlan, cell: IVec2) -> bool {
    plan.street(cell).is_some() && is_paved(plan, cell) && !is_pavement(plan, cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::town::plan::tests::plan_of;

    #[test]
    fn every_level_differs_from_the_next_two_in_tint_and_in_paving() {
        for row in ["00000123456789", "01234567899999"] {
            let plan = plan_of(&[row; 3]);
            let paving = |level: u32| {
                let x = row.find(char::from_digit(level, 10).unwrap()).unwrap();
                road(&plan, IVec2::new(x as i32, 1))
            };
            for (low, high) in (0..8).flat_map(|level| [(level, level + 1), (level, level + 2)]) {
                let [a, b] = [low, high]
                    .map(|it| Oklaba::from(LinearRgba::from_f32_array(paving(it).rgba())));
                assert!(a.to_vec3().distance(b.to_vec3()) > 0.025, "{low} and {high} of {row}");
                assert_ne!(paving(low).bond(), paving(high).bond(), "{low} and {high} of {row}");
            }
        }
    }
}
