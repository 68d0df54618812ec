//! What `check` tells a level's maker.

use crate::shell::Shell;

/// The marked part of the line that an error shows.
fn marked(report: &str) -> String {
    let lines: Vec<_> = report.lines().collect();
    let pair = lines.windows(2).find(|pair| pair[1].contains('^')).expect(report);
    let columns = pair[0].chars().zip(pair[1].chars());
    columns.filter(|(_, mark)| *mark == '^').map(|(shown, _)| shown).collect()
}

#[test]
fn an_error_marks_its_place_and_says_what_belongs_there() {
    let shell = Shell::new();
    let lane = shell.read("lane.ron");
    let with = |obstacle: &str| lane.replace("start:", &format!("obstacles: [{obstacle}], start:"));
    for (text, place, advice) in [
        (shell.read("decimal-comma.ron"), "1,5", "a decimal point, not a comma: write 1.5"),
        (shell.read("float-cell.ron"), "1.0", "`start` takes a cell: two whole numbers"),
        (shell.read("smart-quotes.ron"), "“", "straight double quotes"),
        (lane.replace("(1, 1)", "[0, 2]"), "[0, 2]", "`start` takes a cell"),
        (lane.replace("\"Lane\"", "Lane"), "Lane", "`name` takes text between double quotes"),
        (lane.replace("\"Lane\",", "\"Lane\""), "map", "a `,` or a `)` belongs before `map`"),
        (lane.replace("start:", "start ="), "=", "joined by `:`"),
        (lane.replace("start:", "strat:"), "strat", "did you mean `start`?"),
        (lane.replace("start:", "# Here\nstart:"), "#", "a comment starts with `//`"),
        (with("Platform(at: (0, 0), height: 300)"), "300", "a whole number from 0 to 35"),
        (with("Platform(at: (0, 0), height: -1)"), "-1", "a whole number from 0 to 35"),
        (with("Prop(at: (0, 0), mass: heavy)"), "heavy", "`mass` takes a number"),
        (with("OneWay(at: (0, 0), direction: \"E\")"), "\"E\"", "with no quotes"),
        (with("bumper(at: (0, 0))"), "bumper", "did you mean `Bumper`?"),
        (with("Bumper(at: (12, 0))"), "Bumper(at: (12, 0))", "is inside a wall"),
    ] {
        shell.write("a.ron", &text);
        let (status, _, report) = shell.run("check a.ron");
        let headline: Vec<_> = report.lines().next().unwrap().splitn(4, ':').collect();
        let ["a.ron", line, column, cause] = headline[..] else { panic!("{report}") };
        let line = text.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap();
        let named: String = line.chars().skip(column.parse::<usize>().unwrap() - 1).collect();
        assert!(status == 1 && named.starts_with(place) && cause.contains(advice), "{report}");
        assert_eq!(marked(&report), place, "{report}");
    }
}

#[test]
fn a_level_that_plays_wrongly_is_warned_of_and_still_passes() {
    let shell = Shell::new();
    shell.write(
        "pit.ron",
        r#"(version: 1, name: "Pit", map: ["222000222", "222000222", "222000222"], start: (0, 1),
        obstacles: [Rail(from: (2, 1), to: (6, 1), height: 2, mode: Grind)],
        deliveries: [(from: (1, 1), to: (8, 1))])"#,
    );
    shell.write(
        "far.ron",
        r#"(version: 1, name: "Far", map: ["11111111110"], start: (0, 0),
        obstacles: [Rail(from: (3, 0), to: (5, 0), height: 0, mode: Grind)])"#,
    );
    for (name, warning) in [
        ("rail-through-wall", "lands beyond a wall"),
        ("low-rail64", "however far away"),
        ("far", "lands 7 cells away"),
        ("all-rail", "has nowhere to land"),
        ("pit", "has no way out"),
        ("district-off-map", "the district at (50, 50) is off the map"),
        ("district-off-map", "the Real clock has two sets of medals"),
    ] {
        let (status, out, errors) = shell.run(&format!("check {name}.ron"));
        assert_eq!((status, out), (0, format!("{name}.ron: ok\n")));
        let is_it = |line: &str| line.contains(": warning: ") && line.contains(warning);
        assert!(errors.lines().any(is_it), "{name}: {errors}");
    }
}
