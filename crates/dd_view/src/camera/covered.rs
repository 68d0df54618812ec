//! The part of a picture that the interface leaves, in which the camera keeps its subject.

use bevy::prelude::*;

/// A part of the window that a menu or a panel covers, in logical pixels. The courier is framed
/// beside it, or above it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Covered(pub Option<Rect>);

impl Covered {
    /// The roomiest side of a picture that is left, between -1 and 1 from its bottom left corner.
    pub(crate) fn room_in(self, picture: Rect) -> Rect {
        let whole = Rect::new(-1.0, -1.0, 1.0, 1.0);
        let Some(covered) = self.0.map(|it| it.intersect(picture)).filter(|it| !it.is_empty())
        else {
            return whole;
        };
        let [from, to] = [covered.min, covered.max]
            .map(|corner| (corner - picture.center()) / picture.half_size() * Vec2::new(1.0, -1.0));
        let sides = [
            Rect::new(-1.0, -1.0, from.x, 1.0),
            Rect::new(to.x, -1.0, 1.0, 1.0),
            Rect::new(-1.0, from.y, 1.0, 1.0),
            Rect::new(-1.0, -1.0, 1.0, to.y),
        ];
        let room = |side: &Rect| (side.size() * picture.size()).min_element();
        sides.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_is_beside_a_menu_or_above_a_sheet() {
        let pane = Rect::new(640.0, 0.0, 1280.0, 720.0);
        let room = |left, right| Covered(Some(Rect::new(left, 100.0, right, 600.0))).room_in(pane);
        assert_eq!(room(400.0, 800.0), Rect::new(-0.5, -1.0, 1.0, 1.0));
        assert_eq!(room(1120.0, 1260.0), Rect::new(-1.0, -1.0, 0.5, 1.0));
        assert_eq!(room(20.0, 500.0), Rect::new(-1.0, -1.0, 1.0, 1.0));
        let (phone, sheet) =
            (Rect::new(0.0, 0.0, 400.0, 800.0), Rect::new(6.0, 500.0, 394.0, 794.0));
        assert_eq!(Covered(Some(sheet)).room_in(phone), Rect::new(-1.0, -0.25, 1.0, 1.0));
    }
}
