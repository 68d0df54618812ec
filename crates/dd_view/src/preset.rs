//! Which quality preset is in force, and whether there is a graphics card.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

use crate::{Graphics, Quality, ViewSystems};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Graphics>()
        .init_resource::<ActiveQuality>()
        .add_systems(PostUpdate, choose_preset.in_set(ViewSystems::Aim));
}

/// The preset in force, which is never `Auto`.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct ActiveQuality(pub(crate) Quality);

impl Default for ActiveQuality {
    fn default() -> Self {
        Self(Quality::Low)
    }
}

/// Whether the picture is drawn with no graphics card. It is known once Bevy's plugins have finished.
pub fn renders_in_software(world: &World) -> bool {
    is_cpu(world.get_resource())
}

pub(crate) fn is_software(adapter: Option<Res<RenderAdapterInfo>>) -> bool {
    is_cpu(adapter.as_deref())
}

fn is_cpu(adapter: Option<&RenderAdapterInfo>) -> bool {
    // Bevy does not export the type of `device_type`, so it is told by name.
    adapter.is_none_or(|info| format!("{:?}", info.device_type) == "Cpu")
}

fn choose_preset(
    graphics: Res<Graphics>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut active: ResMut<ActiveQuality>,
) {
    if graphics.is_changed() {
        active.set_if_neq(ActiveQuality(match graphics.quality {
            Quality::Auto if is_cpu(adapter.as_deref()) => Quality::Low,
            Quality::Auto => Quality::High,
            chosen => chosen,
        }));
    }
}
