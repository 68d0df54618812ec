use std::{fs, path::Path};

use bevy::math::IVec2;
use dd_level::{AnyObstacle, Delivery, Level, Medals, ObstacleKinds, Tile, obstacles::*};
use dd_physics::{Clock, RailMode, Ruleset};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::tools::{self, EditorTools};

fn toolbox() -> Toolbox {
    let mut app = bevy::app::App::new();
    app.add_plugins(tools::plugin);
    Toolbox { obstacle_tools: app.world().resource::<EditorTools>().make(), ..Toolbox::default() }
}

fn claim(folder: &Path) -> (Recovery, Draft) {
    Recovery::claim(folder, &ObstacleKinds::default()).unwrap()
}

fn yard() -> LevelDocument {
    LevelDocument::new(Level::new("Yard", IVec2::new(16, 12)))
}

/// Drags through `cells` as the window does, with a preview at every move.
fn drag_with(document: &mut LevelDocument, toolbox: Toolbox, cells: &[IVec2]) {
    let mut gesture = Gesture::new(cells[0]);
    for &cell in cells {
        gesture.drag_to(cell);
        document.preview(|level| toolbox.apply(&gesture, level));
    }
    document.commit();
}

fn drag(document: &mut LevelDocument, name: &str, cells: &[(i32, i32)]) {
    let cells: Vec<IVec2> = cells.iter().map(|&cell| cell.into()).collect();
    let tool = toolbox().all().into_iter().find(|tool| tool.name == name).unwrap().tool;
    drag_with(document, Toolbox { tool, ..toolbox() }, &cells);
}

fn rail(from: (i32, i32), to: (i32, i32), height: u8) -> AnyObstacle {
    Rail { from: from.into(), to: to.into(), height, mode: RailMode::Grind }.into()
}

fn edit_at_random(document: &mut LevelDocument, rng: &mut ChaCha8Rng) {
    let size = document.level().map.size();
    if rng.random_ratio(1, 25) {
        let size = IVec2::new(rng.random_range(1..20), rng.random_range(1..20));
        return document.edit(|level| resize(level, size));
    }
    let base = toolbox();
    let tools = Vec::from_iter(base.all().iter().map(|button| button.tool));
    let toolbox = Toolbox {
        tool: tools[rng.random_range(0..tools.len())],
        rectangle: rng.random(),
        brush: rng.random_range(1..4),
        ..base
    };
    let cells: Vec<_> = (0..rng.random_range(1..4))
        .map(|_| IVec2::new(rng.random_range(0..size.x), rng.random_range(0..size.y)))
        .collect();
    drag_with(document, toolbox, &cells);
}

#[test]
fn undo_retraces_random_edits_to_the_start_and_redo_returns() {
    for seed in 0..30 {
        let (mut document, mut rng) = (yard(), ChaCha8Rng::seed_from_u64(seed));
        let mut levels = vec![document.level().clone()];
        for _ in 0..120 {
            edit_at_random(&mut document, &mut rng);
            levels.push(document.level().clone());
        }
        levels.dedup();
        for level in levels.iter().rev().skip(1) {
            document.undo();
            assert_eq!(document.level(), level, "seed {seed}");
        }
        assert!(!document.can_undo() && !document.has_unsaved_work());
        for level in &levels[1..] {
            document.redo();
            assert_eq!(document.level(), level, "seed {seed}");
        }
        assert!(!document.can_redo());
    }
}

#[test]
fn whatever_the_tools_make_stays_on_the_map_and_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.ron");
    for seed in 0..20 {
        let (mut document, mut rng) = (yard(), ChaCha8Rng::seed_from_u64(seed));
        (0..80).for_each(|_| edit_at_random(&mut document, &mut rng));
        for problem in document.level().problems() {
            let message = problem.message;
            assert!(!message.contains("outside") && !message.contains("crooked"), "{message}");
        }
        document.save(&path).unwrap();
        assert_eq!(
            LevelDocument::open(&path, &ObstacleKinds::default()).unwrap().level(),
            document.level()
        );
    }
}

#[test]
fn a_stroke_raises_each_cell_once_and_leaves_no_gaps() {
    let mut document = yard();
    drag(&mut document, "Raise", &[(1, 1), (9, 1), (1, 1)]);
    let map = &document.level().map;
    let raised: Vec<_> = map.cells().filter(|c| map.get(*c) == Some(Tile::Ground(1))).collect();
    assert_eq!(raised, (1..=9).map(|x| IVec2::new(x, 1)).collect::<Vec<_>>());
}

#[test]
fn lowering_digs_even_into_the_lowest_ground() {
    let mut document = yard();
    drag(&mut document, "Grind rail", &[(1, 1), (9, 1)]);
    (0..2).for_each(|_| drag(&mut document, "Lower", &[(5, 5)]));
    let heights = [(5, 5), (6, 5)].map(|cell| document.level().map.get(cell.into()));
    assert_eq!(heights, [0, 2].map(|height| Some(Tile::Ground(height))));
    assert_eq!(document.level().obstacles, [rail((1, 1), (9, 1), 2)]);
}

#[test]
fn rails_snap_move_stretch_and_are_cut_by_a_resize() {
    let mut document = yard();
    drag(&mut document, "Raise", &[(1, 1)]);
    drag(&mut document, "Grind rail", &[(1, 1), (9, 2)]);
    assert_eq!(document.level().obstacles, [rail((1, 1), (9, 1), 1)]);
    drag(&mut document, "Move", &[(5, 1), (0, 3)]);
    assert_eq!(document.level().obstacles, [rail((0, 3), (8, 3), 1)]);
    drag(&mut document, "Move", &[(8, 3), (6, 9)]);
    assert_eq!(document.level().obstacles, [rail((0, 3), (6, 9), 1)]);
    document.edit(|level| resize(level, IVec2::new(4, 12)));
    assert_eq!(document.level().obstacles, [rail((0, 3), (3, 6), 1)]);
    drag(&mut document, "Erase", &[(1, 4)]);
    assert_eq!(document.level().obstacles, []);
}

#[test]
fn what_spreads_over_the_ground_is_picked_last_and_is_cut_by_a_resize() {
    let mut document = yard();
    drag(&mut document, "Bumper", &[(3, 3)]);
    drag(&mut document, "Ice", &[(9, 5), (2, 2)]);
    drag(&mut document, "Van", &[(1, 9), (12, 9)]);
    assert_eq!(Piece::all_at(document.level(), IVec2::splat(3)), [0, 1].map(Piece::Obstacle));
    document.edit(|level| resize(level, IVec2::new(6, 12)));
    let ice = Ice { from: IVec2::splat(5), to: IVec2::splat(2) };
    assert_eq!(document.level().obstacles, [Bumper::at((3, 3)).into(), ice.into()]);
}

#[test]
fn a_row_replaces_what_stands_on_its_cells_and_skips_walls() {
    let mut document = yard();
    drag(&mut document, "Grind rail", &[(1, 1), (1, 5)]);
    drag(&mut document, "Gate", &[(1, 1)]);
    drag(&mut document, "Wall", &[(2, 1)]);
    drag(&mut document, "Bumper", &[(1, 1), (3, 1)]);
    let [first, last] = [(1, 1), (3, 1)].map(|cell| Bumper::at(cell).into());
    assert_eq!(document.level().obstacles, [rail((1, 1), (1, 5), 0), first, last]);
}

#[test]
fn painting_on_a_listed_platform_leaves_the_rest_of_it_as_high() {
    let mut document = yard();
    document.edit(|level| level.add(Platform::area((0, 0), (2, 0), 3)));
    drag(&mut document, "Raise", &[(1, 0)]);
    assert_eq!(document.level().heights()[..4], [3, 4, 3, 0]);
}

#[test]
fn a_classic_level_leaves_its_rules_only_with_an_edit_that_it_cannot_hold() {
    let mut document =
        LevelDocument::new(Level { ruleset: Ruleset::CLASSIC, ..yard().level().clone() });
    drag(&mut document, "Bumper", &[(2, 2)]);
    let classic = document.level().clone();
    assert!(classic.ruleset == Ruleset::CLASSIC && !document.take_change_of_rules());
    for tool in ["Water", "Ice"] {
        drag(&mut document, tool, &[(4, 4), (5, 5)]);
        assert!(document.level().ruleset == Ruleset::STANDARD && document.take_change_of_rules());
        document.undo();
        assert_eq!(*document.level(), classic, "{tool}");
    }
}

#[test]
fn medals_survive_a_new_name_but_not_a_new_course() {
    let mut document = yard();
    drag(&mut document, "Delivery", &[(1, 1), (9, 9)]);
    assert_eq!(document.level().deliveries, [Delivery { from: IVec2::ONE, to: IVec2::splat(9) }]);
    let medals = Medals { clock: Clock::Real, top: 1.0, gold: 2.0, silver: 3.0, bronze: 4.0 };
    document.edit(|level| level.medals.push(medals));
    document.edit(|level| level.name.push('!'));
    assert_eq!(document.level().medals, [medals]);
    drag(&mut document, "Wall", &[(5, 5)]);
    assert_eq!(document.level().medals, []);
    document.undo();
    assert_eq!(document.level().medals, [medals]);
}

#[test]
fn saving_warns_of_whatever_it_would_destroy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.ron");
    let mut document = yard();
    assert_eq!(document.would_overwrite(&path), None);
    document.save(&path).unwrap();
    assert_eq!(document.would_overwrite(&path), None);
    assert_eq!(yard().would_overwrite(&path), Some(Overwrite::AnotherFile));

    fs::write(&path, format!("// Mine.\r\n{}", document.level().to_ron())).unwrap();
    assert_eq!(document.would_overwrite(&path), Some(Overwrite::OutsideChanges));
    assert_eq!(
        LevelDocument::open(&path, &ObstacleKinds::default()).unwrap().would_overwrite(&path),
        Some(Overwrite::Comments)
    );
}

#[test]
fn a_failed_save_leaves_the_work_unsaved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut document = yard();
    drag(&mut document, "Bumper", &[(2, 2)]);
    assert!(document.save(&file.path().join("not a folder.ron")).is_err());
    assert!(document.has_unsaved_work() && document.path().is_none());
}

#[test]
fn unsaved_work_is_recovered_only_once_its_editor_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.ron");
    let mut document = yard();
    document.save(&path).unwrap();
    drag(&mut document, "Wall", &[(0, 0), (15, 11), (8, 6)]);
    let (crashing, _) = claim(folder.path());
    crashing.keep(&document).unwrap();
    assert!(matches!(claim(folder.path()).1, Draft::None));

    drop(crashing);
    let (slot, Draft::Found(mut found)) = claim(folder.path()) else {
        panic!("the draft was not found");
    };
    assert_eq!((found.level(), found.path()), (document.level(), Some(path.as_path())));
    assert!(found.has_unsaved_work() && found.would_overwrite(&path).is_none());
    found.save(&path).unwrap();
    slot.keep(&found).unwrap();
    drop(slot);
    assert!(matches!(claim(folder.path()).1, Draft::None));
}

#[test]
fn an_unreadable_draft_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("0.ron"), "(version: 1, lev").unwrap();
    let Draft::SetAside(_, path) = claim(folder.path()).1 else {
        panic!("the draft was not set aside");
    };
    assert_eq!(fs::read_to_string(path).unwrap(), "(version: 1, lev");
}

#[test]
fn the_draft_of_a_newer_game_is_left_in_its_slot() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("0.ron"), "(version: 99)").unwrap();
    let (slot, _) = claim(folder.path());
    let mut document = yard();
    drag(&mut document, "Bumper", &[(2, 2)]);
    slot.keep(&document).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("0.ron")).unwrap(), "(version: 99)");
    assert!(folder.path().join("1.ron").exists());
}

#[test]
fn a_rail_is_clicked_out_finished_taken_up_again_and_bent() {
    let tool = toolbox().all().into_iter().find(|tool| tool.name == "Rail path").unwrap().tool;
    let (mut document, mut toolbox) = (yard(), Toolbox { tool, ..toolbox() });
    let mut click = |document: &mut LevelDocument, cells: &[(i32, i32)]| {
        for &cell in cells {
            let gesture = Gesture::new(cell.into());
            document.preview(|level| toolbox.apply(&gesture, level));
            toolbox.release(&gesture, document.committed());
            document.commit();
        }
    };
    let paths = |document: &LevelDocument| -> Vec<Vec<(i32, i32)>> {
        let cells = |path: &RailPath| path.points.iter().map(|point| point.at.into()).collect();
        document.level().all().map(cells).collect()
    };
    // The second click is out of line, and the third too near for a bend.
    click(&mut document, &[(1, 1), (8, 2), (8, 3), (8, 4)]);
    assert_eq!(paths(&document), [[(1, 1), (8, 1), (8, 4)]]);
    click(&mut document, &[(1, 10), (5, 10), (5, 10), (8, 4), (12, 8), (12, 8)]);
    assert_eq!(paths(&document), [vec![(1, 1), (8, 1), (8, 4), (12, 8)], vec![(1, 10), (5, 10)]]);
    drag(&mut document, "Move", &[(12, 8), (13, 5)]);
    drag(&mut document, "Move", &[(3, 1), (4, 2)]);
    assert_eq!(paths(&document)[0], [(2, 2), (9, 2), (9, 5), (14, 5)]);
    assert_eq!(document.level().problems(), []);
}

#[test]
fn each_tools_name_and_help_has_its_message() {
    let toolbox = toolbox();
    for english in toolbox.all().iter().flat_map(|button| [button.name, button.help]) {
        assert!(dd_words::key_of("tool", english).is_some(), "{english}");
    }
}
