//! The constants in the order in which the tuning panel lists them, with labels in plain words.

use dd_physics::Constant;
use dd_words::{Language, Phrase, tr};

/// Each group's heading, and each of its constants' name and label.
pub(super) const GROUPS: [(&str, &[(&str, &str)]); 7] = [
    (
        "group-dampings",
        &[
            ("speed_damp", "constant-speed-damp"),
            ("balance_damp", "constant-balance-damp"),
            ("brake_damp", "constant-brake-damp"),
            ("rail_damp", "constant-rail-damp"),
            ("rail_cross_damp", "constant-rail-cross-damp"),
            ("prop_damp", "constant-prop-damp"),
        ],
    ),
    (
        "group-riding",
        &[
            ("push", "constant-push"),
            ("max_speed", "constant-max-speed"),
            ("pace", "constant-pace"),
            ("step_time", "constant-step-time"),
            ("climb_factor", "constant-climb-factor"),
            ("descent_factor", "constant-descent-factor"),
            ("reach", "constant-reach"),
        ],
    ),
    (
        "group-falling",
        &[
            ("turn_factor", "constant-turn-factor"),
            ("fall_threshold", "constant-fall-threshold"),
            ("dead_zone", "constant-dead-zone"),
            ("rest_speed", "constant-rest-speed"),
            ("bump_speed", "constant-bump-speed"),
            ("hit_speed", "constant-hit-speed"),
            ("impact_lean", "constant-impact-lean"),
            ("fall_time", "constant-fall-time"),
            ("water_time", "constant-water-time"),
        ],
    ),
    (
        "group-rails",
        &[
            ("rail_boost", "constant-rail-boost"),
            ("rail_wobble", "constant-rail-wobble"),
            ("rail_correction", "constant-rail-correction"),
            ("rail_bend_lean", "constant-rail-bend-lean"),
            ("rail_bend_answer", "constant-rail-bend-answer"),
            ("rail_slope_pull", "constant-rail-slope-pull"),
            ("stop_speed", "constant-stop-speed"),
        ],
    ),
    (
        "group-sprint-and-stack",
        &[
            ("sprint_push", "constant-sprint-push"),
            ("sprint_lean", "constant-sprint-lean"),
            ("stack_lean", "constant-stack-lean"),
            ("stack_recovery", "constant-stack-recovery"),
        ],
    ),
    (
        "group-ground-and-weather",
        &[
            ("ice_damp", "constant-ice-damp"),
            ("ice_grip", "constant-ice-grip"),
            ("mud_damp", "constant-mud-damp"),
            ("cobble_rattle", "constant-cobble-rattle"),
            ("wind_push", "constant-wind-push"),
            ("wind_lean", "constant-wind-lean"),
        ],
    ),
    (
        "group-jumps",
        &[
            ("kicker_lift", "constant-kicker-lift"),
            ("gravity", "constant-gravity"),
            ("landing_lean", "constant-landing-lean"),
        ],
    ),
];

pub(super) fn dampings() -> impl Iterator<Item = &'static str> {
    GROUPS[0].1.iter().map(|(name, _)| *name)
}

/// Whether each word of a search is in a constant's name, label, group or meaning.
pub(super) fn matches(constant: &Constant, search: &str, language: &Language) -> bool {
    let listed = GROUPS.iter().flat_map(|(group, all)| all.iter().map(move |it| (group, it)));
    listed.filter(|(_, (name, _))| *name == constant.name).any(|(group, (name, label))| {
        let about = language.say(Phrase::known("about", constant.about));
        let [group, label] = [group, label].map(|key| tr!(language, key));
        let words = format!("{group} {name} {label} {about}").to_lowercase();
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
