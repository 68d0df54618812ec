//! The one material that everything is drawn with. The flat look needs little of what Bevy's
//! standard one does.

use bevy::{
    asset::{AssetPath, embedded_asset, embedded_path},
    light::NotShadowCaster,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::{ShaderRef, load_shader_library},
};
use dd_level::Sky;

use super::{cutaway::Cutaway, lighting::Lighting};
use crate::shapes::{BOND, COLOUR, LIGHT, NORMAL, SECTION_AREA, SECTION_HEIGHTS};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    load_shader_library!(app, "cutaway.wgsl");
    app.add_plugins(MaterialPlugin::<LayerMaterial>::default()).init_resource::<LayerMaterials>();
}

/// How a mesh is drawn. Those up to `Obstacles` are opaque, and the rest go on in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DrawLayer {
    /// Walls, lamps and trees.
    Scenery,
    /// Scenery that can be cut away.
    Buildings,
    Ground,
    /// Ground that can be cut away.
    Roofs,
    Water,
    /// Rails, zones and decks, which marks can lie on.
    Obstacles,
    /// See-through marks on the ground.
    Decals,
    /// Marks that no scenery hides.
    Guides,
    /// Figures again, hatched in the colour of their tag, where scenery hides them.
    Silhouettes,
    /// Couriers, and all else that moves and is solid.
    Figures,
    /// Figures in the see-through colour of their tag.
    Ghosts,
    /// See-through things in the air.
    Glows,
    /// What stands for a roof while that is cut away.
    RoofOutlines,
}

impl DrawLayer {
    const ALL: [Self; 13] = {
        use DrawLayer::*;
        [
            Scenery,
            Buildings,
            Ground,
            Roofs,
            Water,
            Obstacles,
            Decals,
            Guides,
            Silhouettes,
            Figures,
            Ghosts,
            Glows,
            RoofOutlines,
        ]
    };

    /// Blended meshes are sorted by distance plus this, so a large step settles their order.
    pub fn depth_bias(self) -> f32 {
        f32::from(self as u8) * 1e5
    }

    fn is_opaque(self) -> bool {
        self as u8 <= Self::Obstacles as u8
    }

    fn is_ground(self) -> bool {
        matches!(self, Self::Ground | Self::Roofs)
    }

    /// Whether its vertices have a [`Section`](crate::shapes::Section).
    fn has_sections(self) -> bool {
        matches!(self, Self::Buildings | Self::Roofs | Self::RoofOutlines)
    }

    fn is_solid(self) -> bool {
        self.is_opaque() || self == Self::Figures
    }
}

/// The material: vertex colours under a sky, drawn as one [`DrawLayer`].
#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Variant)]
pub(crate) struct LayerMaterial {
    #[uniform(0)]
    lighting: Lighting,
    #[uniform(1)]
    cutaway: [Vec4; 4],
    variant: Variant,
}

/// What picks a material's shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    layer: DrawLayer,
    /// Shadows come from the vertices, and there is no bloom.
    is_baked: bool,
    is_wet: bool,
}

impl From<&LayerMaterial> for Variant {
    fn from(material: &LayerMaterial) -> Self {
        material.variant
    }
}

impl LayerMaterial {
    fn new(layer: DrawLayer, sky: Sky, is_baked: bool) -> Self {
        let is_wet = sky == Sky::Rain && layer.is_ground();
        let variant = Variant { layer, is_baked, is_wet };
        Self { lighting: Lighting::of(sky), cutaway: default(), variant }
    }
}

impl Variant {
    fn shader_defs(self) -> impl Iterator<Item = &'static str> {
        use DrawLayer::*;
        let Self { layer, is_baked, is_wet } = self;
        [
            ("SOLID", layer.is_solid()),
            ("HAZY", layer.is_opaque()),
            ("FILLED", matches!(layer, Obstacles | Figures)),
            ("MOVED", matches!(layer, Obstacles | Silhouettes | Figures | Ghosts)),
            ("BONDED", layer.is_ground() || matches!(layer, Scenery | Buildings) && !is_baked),
            ("SECTIONED", layer.has_sections()),
            ("CAPPED", layer.has_sections() && layer.is_solid()),
            ("WATER", layer == Water),
            ("SILHOUETTE", layer == Silhouettes),
            ("GHOST", layer == Ghosts),
            ("WET", is_wet && is_baked),
            ("PUDDLES", is_wet && !is_baked),
            ("BLOOM", !is_baked),
            ("SHADOWS", !is_baked && layer.is_solid()),
        ]
        .into_iter()
        .filter_map(|(name, applies)| applies.then_some(name))
    }
}

fn shader() -> ShaderRef {
    AssetPath::from_path_buf(embedded_path!("material.wgsl")).with_source("embedded").into()
}

impl Material for LayerMaterial {
    fn vertex_shader() -> ShaderRef {
        shader()
    }

    fn fragment_shader() -> ShaderRef {
        shader()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.variant.layer {
            // Nothing is masked. It has them drawn after the houses, so that what those hide is never shaded.
            DrawLayer::Ground | DrawLayer::Roofs | DrawLayer::Water => AlphaMode::Mask(0.0),
            layer if layer.is_opaque() => AlphaMode::Opaque,
            _ => AlphaMode::Blend,
        }
    }

    fn depth_bias(&self) -> f32 {
        self.variant.layer.depth_bias()
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // Shadow maps are drawn by Bevy's own shader, from the positions alone.
        if descriptor.vertex.shader_defs.contains(&"PREPASS_PIPELINE".into()) {
            descriptor.primitive.cull_mode = None;
            return Ok(());
        }
        let variant = key.bind_group_data;
        let (layer, defs) = (variant.layer, || variant.shader_defs().map(Into::into));
        let sections = [SECTION_AREA, SECTION_HEIGHTS].into_iter().filter(|_| layer.has_sections());
        let attributes = [Mesh::ATTRIBUTE_POSITION, COLOUR, NORMAL, LIGHT, BOND];
        let attributes = (0..).zip(attributes.into_iter().chain(sections));
        let attributes = Vec::from_iter(attributes.map(|(place, it)| it.at_shader_location(place)));
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        descriptor.vertex.shader_defs.extend(defs());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs());
        }
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_write_enabled = Some(layer.is_solid());
            // Bevy's depth runs backwards: greater is nearer.
            depth.depth_compare = Some(match layer {
                DrawLayer::Guides => CompareFunction::Always,
                DrawLayer::Silhouettes => CompareFunction::Less,
                _ => CompareFunction::GreaterEqual,
            });
        }
        Ok(())
    }
}

/// The material of each layer.
#[derive(Resource)]
pub(crate) struct LayerMaterials([Handle<LayerMaterial>; DrawLayer::ALL.len()]);

impl LayerMaterials {
    /// With baked shadows.
    pub fn new(materials: &mut Assets<LayerMaterial>, sky: Sky) -> Self {
        Self(DrawLayer::ALL.map(|layer| materials.add(LayerMaterial::new(layer, sky, true))))
    }

    pub fn light(&self, materials: &mut Assets<LayerMaterial>, sky: Sky, is_baked: bool) {
        for (layer, handle) in DrawLayer::ALL.into_iter().zip(&self.0) {
            if let Some(mut material) = materials.get_mut(handle) {
                let cutaway = material.cutaway;
                *material = LayerMaterial { cutaway, ..LayerMaterial::new(layer, sky, is_baked) };
            }
        }
    }

    pub fn cut(&self, materials: &mut Assets<LayerMaterial>, Cutaway(cutaway): Cutaway) {
        for layer in DrawLayer::ALL.into_iter().filter(|layer| layer.has_sections()) {
            let material = materials.get_mut(&self.0[layer as usize]);
            if let Some(mut material) = material.filter(|it| it.cutaway != cutaway) {
                material.cutaway = cutaway;
            }
        }
    }

    /// Spawns an entity that shows a mesh as a layer.
    pub fn spawn<'a>(
        &self,
        commands: &'a mut Commands,
        layer: DrawLayer,
        mesh: Handle<Mesh>,
    ) -> EntityCommands<'a> {
        let material = MeshMaterial3d(self.0[layer as usize].clone());
        let mut entity = commands.spawn((Name::new(format!("{layer:?}")), Mesh3d(mesh), material));
        entity.insert_if(NotShadowCaster, || !layer.is_solid() || layer == DrawLayer::Water);
        entity
    }
}

impl FromWorld for LayerMaterials {
    fn from_world(world: &mut World) -> Self {
        Self::new(&mut world.resource_mut(), Sky::default())
    }
}
