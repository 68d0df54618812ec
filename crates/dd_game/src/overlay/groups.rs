//! The constants in the order in which the tuning panel lists them, with labels in plain words.

use dd_physics::Constant;

/// Each group's heading, and each of its constants' name and label.
pub(super) const GROUPS: [(&str, &[(&str, &str)]); 7] = [
    (
        "Dampings",
        &[
            ("speed_damp", "Glide"),
            ("balance_damp", "Lasting lean"),
            ("brake_damp", "Soft brake"),
            ("rail_damp", "Rail glide"),
            ("rail_cross_damp", "Rail slip"),
            ("prop_damp", "Prop glide"),
        ],
    ),
    (
        "Riding",
        &[
            ("push", "Leg power"),
            ("max_speed", "Speed limit"),
            ("pace", "Game pace"),
            ("step_time", "Step length"),
            ("climb_factor", "Uphill"),
            ("descent_factor", "Downhill"),
            ("reach", "Parcel reach"),
        ],
    ),
    (
        "Falling",
        &[
            ("turn_factor", "Tippiness"),
            ("fall_threshold", "Lean limit"),
            ("dead_zone", "Free turn"),
            ("rest_speed", "Safe speed"),
            ("bump_speed", "Wall crash"),
            ("hit_speed", "Traffic crash"),
            ("impact_lean", "Knock"),
            ("fall_time", "Time down"),
            ("water_time", "Time in water"),
        ],
    ),
    (
        "Rails",
        &[
            ("rail_boost", "Boost"),
            ("rail_wobble", "Wobble"),
            ("rail_correction", "Steadying"),
            ("rail_bend_lean", "Bend lean"),
            ("rail_bend_answer", "Leaning in"),
            ("rail_slope_pull", "Slope pull"),
            ("stop_speed", "Stall speed"),
        ],
    ),
    (
        "Sprint and stack",
        &[
            ("sprint_push", "Sprint power"),
            ("sprint_lean", "Sprint lean"),
            ("stack_lean", "Top-heaviness"),
            ("stack_recovery", "Steadiness"),
        ],
    ),
    (
        "Ground and weather",
        &[
            ("ice_damp", "Ice glide"),
            ("ice_grip", "Ice grip"),
            ("mud_damp", "Mud glide"),
            ("cobble_rattle", "Rattle"),
            ("wind_push", "Gust push"),
            ("wind_lean", "Gust lean"),
        ],
    ),
    (
        "Jumps",
        &[("kicker_lift", "Ramp lift"), ("gravity", "Gravity"), ("landing_lean", "Hard landing")],
    ),
];

pub(super) fn dampings() -> impl Iterator<Item = &'static str> {
    GROUPS[0].1.iter().map(|(name, _)| *name)
}

/// Whether each word of a search is in a constant's name, label, group or meaning.
pub(super) fn matches(constant: &Constant, search: &str) -> bool {
    let listed = GROUPS.iter().flat_map(|(group, all)| all.iter().map(move |it| (group, it)));
    listed.filter(|(_, (name, _))| *name == constant.name).any(|(group, (name, label))| {
        let words = format!("{group} {name} {label} {}", constant.about).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| words.contains(word))
    })
}

#[cfg(test)]
mod tests {
    use dd_physics::Constant;

    #[test]
    fn every_constant_is_in_one_group() {
        let mut listed: Vec<_> =
            super::GROUPS.iter().flat_map(|group| group.1).map(|it| it.0).collect();
        let mut all = Constant::NAMES.to_vec();
        listed.sort_unstable();
        all.sort_unstable();
        assert_eq!(listed, all);
    }
}
