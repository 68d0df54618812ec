//! The part of a picture that the interface leaves, in which the camera keeps its subject.

use bevy::prelude::*;

/// The parts of the window that menus or panels cover, in logical pixels. The courier is framed
/// beside them, or above them.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Covered(pub Vec<Rect>);

impl Covered {
    /// The roomiest part of a picture that is left, between -1 and 1 from its bottom left corner.
    pub(crate) fn room_in(&self, picture: Rect) -> Rect {
        if picture.is_empty() {
            return Rect::new(-1.0, -1.0, 1.0, 1.0);
        }
        let room = self.0.iter().copied().fold(picture, roomiest_side);
        let place = |at: Vec2| (at - picture.center()) / picture.half_size() * Vec2::new(1.0, -1.0);
        Rect::from_corners(place(room.min), place(room.max))
    }
}

fn roomiest_side(room: Rect, cover: Rect) -> Rect {
    let cover = cover.intersect(room);
    if cover.is_empty() {
        return room;
    }
    let sides = [
        Rect { max: room.max.with_x(cover.min.x), ..room },
        Rect { min: room.min.with_x(cover.max.x), ..room },
        Rect { max: room.max.with_y(cover.min.y), ..room },
        Rect { min: room.min.with_y(cover.max.y), ..room },
    ];
    let breadth = |side: &Rect| side.size().min_element();
    sides.into_iter().max_by(|a, b| breadth(a).total_cmp(&breadth(b))).unwrap_or(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_is_beside_a_menu_or_above_a_sheet() {
        let pane = Rect::new(640.0, 0.0, 1280.0, 720.0);
        let room = |left, right| Covered(vec![Rect::new(left, 100.0, right, 600.0)]).room_in(pane);
        assert_eq!(room(400.0, 800.0), Rect::new(-0.5, -1.0, 1.0, 1.0));
        assert_eq!(room(1120.0, 1260.0), Rect::new(-1.0, -1.0, 0.5, 1.0));
        assert_eq!(room(20.0, 500.0), Rect::new(-1.0, -1.0, 1.0, 1.0));
        let (phone, sheet) =
            (Rect::new(0.0, 0.0, 400.0, 800.0), Rect::new(6.0, 500.0, 394.0, 794.0));
        assert_eq!(Covered(vec![sheet]).room_in(phone), Rect::new(-1.0, -0.25, 1.0, 1.0));
    }

    #[test]
    fn the_room_is_between_two_panels() {
        let panels =
            vec![Rect::new(960.0, 10.0, 1270.0, 710.0), Rect::new(10.0, 10.0, 320.0, 440.0)];
        let room = Covered(panels).room_in(Rect::new(0.0, 0.0, 1280.0, 720.0));
        assert_eq!(room, Rect::new(-0.5, -1.0, 0.5, 1.0));
    }
}
