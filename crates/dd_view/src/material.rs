//! The one material that everything is drawn with. Bevy's standard one is some ten times slower
//! without a GPU, and the flat look needs none of what it does.

use bevy::{
    asset::{AssetPath, embedded_asset, embedded_path},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    app.add_plugins(MaterialPlugin::<LayerMaterial>::default()).init_resource::<LayerMaterials>();
}

/// How a mesh is drawn. The layers go on in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    /// The town.
    Scenery,
    /// See-through marks on the ground.
    Decals,
    /// Marks that no scenery hides.
    Guides,
    /// The figures again, showing only where scenery hides them.
    Silhouettes,
    /// Couriers, and all else that moves and is solid.
    Figures,
    /// See-through things in the air.
    Glows,
}

impl Layer {
    pub const ALL: [Self; 6] =
        [Self::Scenery, Self::Decals, Self::Guides, Self::Silhouettes, Self::Figures, Self::Glows];
}

/// The material: vertex colours, drawn as one [`Layer`].
#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Layer)]
pub(crate) struct LayerMaterial {
    layer: Layer,
}

impl From<&LayerMaterial> for Layer {
    fn from(material: &LayerMaterial) -> Self {
        material.layer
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
        if self.layer == Layer::Scenery { AlphaMode::Opaque } else { AlphaMode::Blend }
    }

    /// Blended meshes are sorted by distance plus this, so a large step settles their order.
    fn depth_bias(&self) -> f32 {
        f32::from(self.layer as u8) * 1e5
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let layer = key.bind_group_data;
        match layer {
            Layer::Scenery => descriptor.vertex.shader_defs.push("HAZY".into()),
            Layer::Silhouettes => descriptor.vertex.shader_defs.push("SILHOUETTE".into()),
            _ => {}
        }
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_write_enabled = Some(matches!(layer, Layer::Scenery | Layer::Figures));
            // Bevy's depth runs backwards: greater is nearer.
            depth.depth_compare = Some(match layer {
                Layer::Guides => CompareFunction::Always,
                Layer::Silhouettes => CompareFunction::Less,
                _ => CompareFunction::GreaterEqual,
            });
        }
        Ok(())
    }
}

/// The material of each layer.
#[derive(Resource)]
pub(crate) struct LayerMaterials([Handle<LayerMaterial>; Layer::ALL.len()]);

impl LayerMaterials {
    pub fn of(&self, layer: Layer) -> MeshMaterial3d<LayerMaterial> {
        MeshMaterial3d(self.0[layer as usize].clone())
    }
}

impl FromWorld for LayerMaterials {
    fn from_world(world: &mut World) -> Self {
        Self(Layer::ALL.map(|layer| world.add_asset(LayerMaterial { layer })))
    }
}
