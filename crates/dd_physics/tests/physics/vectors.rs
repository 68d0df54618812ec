//! Every row of the files in `data/`, whose README names their oracles.

use approx::assert_abs_diff_eq;
use dd_physics::{
    Vec2,
    bounce::{Disc, bounce_2d},
    intersect::{Meeting, Segment, segments},
};

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

fn vector(row: &[&str], column: usize) -> Vec2 {
    Vec2::new(row[column].parse().unwrap(), row[column + 1].parse().unwrap())
}

#[test]
fn segments_meet_where_geos_says() {
    let rows = rows(include_str!("data/segments.csv"));
    assert_eq!(rows.len(), 400);
    for row in rows {
        let segment =
            |column| Segment { start: vector(&row, column), along: vector(&row, column + 2) };
        let kind = match segments(segment(0), segment(4)) {
            Meeting::Cross(crossing) => {
                assert_abs_diff_eq!(
                    Vec2::new(crossing.t, crossing.s),
                    vector(&row, 9),
                    epsilon = 1e-6
                );
                "cross"
            }
            Meeting::Miss(_) => "miss",
            Meeting::Parallel => "parallel",
            Meeting::Overlap => "overlap",
        };
        assert_eq!(kind, row[8], "{row:?}");
    }
}

#[test]
fn discs_bounce_as_chipmunk_says() {
    let rows = rows(include_str!("data/bounces.csv"));
    assert_eq!(rows.len(), 300);
    for row in rows {
        let disc = |column: usize| Disc {
            centre: vector(&row, column),
            mass: row[column + 3].parse().unwrap(),
            speed: vector(&row, column + 4),
        };
        let (a, b) = bounce_2d(disc(0), disc(6)).unwrap();
        assert_abs_diff_eq!(a, vector(&row, 12), epsilon = 1e-4);
        assert_abs_diff_eq!(b, vector(&row, 14), epsilon = 1e-4);
    }
}

#[test]
fn a_point_is_in_the_cell_that_rounding_half_up_gives() {
    for edge in (-4100..4100).map(|halves| halves as f32 / 2.0) {
        for point in [edge.next_down(), edge, edge.next_up()].map(|x| Vec2::new(x, -x)) {
            assert_eq!(dd_physics::cell_of(point), (point + 0.5).floor().as_ivec2(), "{point}");
        }
    }
}
