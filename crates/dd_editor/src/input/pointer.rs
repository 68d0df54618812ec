//! The mouse in the 3D view: the left button uses the tool, the others pan, and the wheel zooms.

use bevy::{
    input::mouse::{MouseButtonInput, MouseScrollUnit},
    window::WindowEvent,
};
use dd_physics::Rail;
use dd_view::Lens;

use crate::{
    model::{Gesture, Tool},
    prelude::*,
    session::Editor,
};

/// The zoom for one notch of the wheel.
const ZOOM_STEP: f32 = 1.15;
const PIXELS_A_NOTCH: f32 = MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR;

#[derive(Default)]
pub(crate) struct Mouse {
    at: Vec2,
    panning: bool,
}

/// Reads the window's events in their order, so that a whole drag may fall within one slow frame.
pub(crate) fn follow_pointer(
    mut events: MessageReader<WindowEvent>,
    mut mouse: Local<Mouse>,
    mut editor: ResMut<Editor>,
    lens: Lens,
    ground: Res<Ground>,
    window: Single<&Window>,
) {
    let mut dragged = false;
    for event in events.read() {
        let is_free = editor.viewport.contains(mouse.at) && editor.dialog.is_none();
        match *event {
            WindowEvent::CursorMoved(CursorMoved { position, .. }) => {
                let moved = position - std::mem::replace(&mut mouse.at, position);
                if mouse.panning {
                    let scale = editor.viewpoint.cells_per_pixel(window.height());
                    editor.viewpoint.at += moved * Vec2::new(-scale, scale);
                }
                dragged |= editor.drag(&lens, &ground, position);
            }
            WindowEvent::MouseButtonInput(MouseButtonInput { button, state, .. }) => {
                match (button, state.is_pressed()) {
                    (MouseButton::Left, true) if is_free => {
                        editor.document.commit();
                        editor.gesture = editor.cell_at(mouse.at, &lens, &ground).map(|cell| {
                            (Gesture::new(cell), ground.ground(cell).unwrap_or(0) as f32)
                        });
                        dragged = true;
                    }
                    (MouseButton::Left, true) => {}
                    (MouseButton::Left, false) => editor.finish_gesture(),
                    (_, pressed) => mouse.panning = pressed && is_free,
                }
            }
            WindowEvent::MouseWheel(wheel) if is_free => {
                let notches = match wheel.unit {
                    MouseScrollUnit::Line => wheel.y,
                    MouseScrollUnit::Pixel => wheel.y / PIXELS_A_NOTCH,
                };
                editor.viewpoint.zoom_by(ZOOM_STEP.powf(notches));
            }
            // The release may never arrive.
            WindowEvent::KeyboardFocusLost(_) => {
                mouse.panning = false;
                editor.finish_gesture();
            }
            _ => {}
        }
    }
    if dragged {
        editor.preview_gesture();
    }
    let is_free = editor.viewport.contains(mouse.at) && editor.dialog.is_none();
    editor.hovered = editor.cell_at(mouse.at, &lens, &ground).filter(|_| is_free);
}

impl Editor {
    /// The cell that the pointer is on. To Select, a raised rail is where it shows, not only on the ground below.
    fn cell_at(&self, pointer: Vec2, lens: &Lens, ground: &Ground) -> Option<IVec2> {
        let on_rail = |level: u8| {
            let cell = lens.cell_on_level(pointer, level.into())?;
            let is_here =
                |rail: &Rail| rail.covers(cell) && rail.level_at(cell) == i32::from(level);
            ground.rails_near(cell).any(is_here).then_some(cell)
        };
        let top = if self.toolbox.tool == Tool::Select { MAX_HEIGHT } else { 0 };
        (1..=top).rev().find_map(on_rail).or_else(|| lens.cell_under(pointer))
    }

    /// Extends the gesture, if there is one. Returns whether it got to another cell.
    fn drag(&mut self, lens: &Lens, ground: &Ground, pointer: Vec2) -> bool {
        // Painting changes the ground under the pointer, so it follows a plane that stays put.
        let on_ground = self.cell_at(pointer, lens, ground).filter(|_| !self.toolbox.tool.paints());
        let Some((gesture, height)) = &mut self.gesture else { return false };
        let corner = self.document.level().map.size() - 1;
        on_ground
            .or_else(|| lens.cell_on_level(pointer, *height))
            .is_some_and(|cell| gesture.drag_to(cell.clamp(IVec2::ZERO, corner)))
    }
}
