//! egui fills a card or a disc with a fan of long, thin triangles. A software renderer shades whole
//! blocks of pixels, so a fan costs about twice its area. On the Low preset, this cuts the same shapes
//! into fat triangles.

use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, EguiRenderOutput, egui::epaint::Primitive};
use dd_view::{ActiveQuality, Quality};

/// Fewer triangles round one corner may be a part of something that is not convex.
const SMALLEST_FAN: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let is_low = |quality: Res<ActiveQuality>| **quality == Quality::Low;
    app.add_systems(PostUpdate, recut_fans.run_if(is_low).after(EguiPostUpdateSet::ProcessOutput));
}

fn recut_fans(mut outputs: Query<&mut EguiRenderOutput>) {
    for mut output in &mut outputs {
        for job in &mut output.paint_jobs {
            if let Primitive::Mesh(mesh) = &mut job.primitive {
                recut(mesh.indices.as_chunks_mut().0);
            }
        }
    }
}

/// egui writes each triangle of a fan as a corner, the hub, and the next corner.
fn recut(triangles: &mut [[u32; 3]]) {
    let fans = triangles.chunk_by_mut(|a, b| (a[1], a[2]) == (b[1], b[0]));
    for fan in fans.filter(|fan| fan.len() >= SMALLEST_FAN) {
        let [first, hub, _] = fan[0];
        let outline: Vec<_> = [hub, first].into_iter().chain(fan.iter().map(|it| it[2])).collect();
        halve(&outline, fan);
    }
}

/// Fills a convex outline with one large triangle, and then what is left on two of its sides.
fn halve(outline: &[u32], triangles: &mut [[u32; 3]]) {
    let Some((largest, rest)) = triangles.split_first_mut() else { return };
    let middle = outline.len() / 2;
    *largest = [outline[middle], outline[0], outline[outline.len() - 1]];
    let (before, after) = rest.split_at_mut(middle - 1);
    halve(&outline[..=middle], before);
    halve(&outline[middle..], after);
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use bevy_egui::egui::{
        Color32, Mesh, Rect, Shape, StrokeKind,
        epaint::{RectShape, Tessellator},
        pos2,
    };

    use super::*;

    /// The area of all its triangles, and the length of their edges.
    fn measure(mesh: &Mesh) -> (f32, f32) {
        let corners = mesh.triangles().map(|it| it.map(|index| mesh.vertices[index as usize].pos));
        corners.fold((0.0, 0.0), |(area, edges), [a, b, c]| {
            let around = a.distance(b) + b.distance(c) + c.distance(a);
            (area + (b - a).rot90().dot(c - a).abs() / 2.0, edges + around)
        })
    }

    #[test]
    fn a_card_and_a_disc_keep_their_area_with_much_shorter_edges() {
        let (rect, colour) = (Rect::from_two_pos(pos2(0.0, 0.0), pos2(240.0, 160.0)), Color32::RED);
        let card = RectShape::new(rect, 14, colour, (1.0, Color32::BLUE), StrokeKind::Inside);
        for shape in [card.into(), Shape::circle_filled(rect.center(), 50.0, colour)] {
            let mut mesh = Mesh::default();
            Tessellator::new(1.0, default(), [1, 1], Vec::new()).tessellate_shape(shape, &mut mesh);
            let (area, edges) = measure(&mesh);
            recut(mesh.indices.as_chunks_mut().0);
            assert_relative_eq!(measure(&mesh).0, area, max_relative = 1e-4);
            assert!(measure(&mesh).1 < edges * 0.7, "{} of {edges}", measure(&mesh).1);
        }
    }
}
