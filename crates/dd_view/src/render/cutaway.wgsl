// Cuts down the buildings that are in a courier's way. Every vertex above the cut is lowered on to it,
// so a building's own roof becomes the cap, and no pixel is discarded.

#define_import_path dd_view::cutaway

#import bevy_pbr::mesh_view_bindings::view

// For each quarter of the window, the courier of the pane that starts there, and a `CutFor`.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> couriers: array<vec4<f32>, 4>;

const FOR_STREETS = 1.0;
const FOR_COURIER = 2.0;

// Each is the cells over which a building goes from cut to whole.
const AHEAD = vec2(0.3, 2.6);
const BEHIND = vec2(9.0, 12.0);
const ASIDE = vec2(3.5, 6.5);
const BELOW = 0.7;

// The thickness of a wall, as the cap shows it.
const WALL = 0.14;

fn within(span: vec2<f32>, value: f32) -> f32 {
    return 1.0 - smoothstep(span.x, span.y, value);
}

// How far a building is cut down, from 0 to 1. The arguments are a packed `Section`.
fn cut_share(area: vec4<f32>, heights: vec4<f32>) -> f32 {
    let courier = couriers[u32(view.viewport.x > 0.0) + 2u * u32(view.viewport.y > 0.0)];
    let sight_line = courier.xyz - view.world_position;
    let is_for_courier = courier.w == FOR_COURIER;
    let ahead = select(vec2(0.0, -1.0), normalize(sight_line.xz + 1e-4), is_for_courier);
    let offset = area.xy - courier.xz;
    let far_side = dot(offset, ahead) + dot(area.zw, abs(ahead));
    let aside = abs(dot(offset, vec2(-ahead.y, ahead.x))) - dot(area.zw, abs(ahead.yx));
    let too_low = vec2(heights.z - BELOW, heights.z);

    let streets = heights.w * within(AHEAD, far_side) * within(BEHIND, -far_side) * within(ASIDE, aside);
    let rise = -sight_line.y / (length(sight_line.xz) + 1e-4);
    let blocks = within(vec2(0.0, 0.6), max(far_side, aside)) * within(too_low, courier.y + max(-far_side, 0.0) * rise);
    return f32(courier.w == FOR_STREETS) * streets * within(too_low, courier.y) + f32(is_for_courier) * blocks;
}

struct Cut {
    world: vec3<f32>,
    // How far it is below the cut; its place in the cap, where the walls begin at 1; and along the hatching.
    cap: vec4<f32>,
}

fn cut_down(world: vec3<f32>, area: vec4<f32>, heights: vec4<f32>) -> Cut {
    let share = cut_share(area, heights);
    let height = select(mix(heights.y, heights.x, share), heights.y + 99.0, share == 0.0);
    // Eaves and awnings are drawn in, so that the cap is a plain rectangle.
    let inside = clamp(world.xz, area.xy - area.zw, area.xy + area.zw);
    let lowered = select(world, vec3(inside.x, height, inside.y), world.y > height);
    let place = lowered.xz - area.xy;
    return Cut(lowered, vec4(height - lowered.y, place / (area.zw - WALL), (place.x + place.y) * 2.2));
}

// A pale wall round a hatched inside, where a pixel is of the cap. `light` is what falls on it.
fn capped(colour: vec3<f32>, cap: vec4<f32>, light: vec3<f32>) -> vec3<f32> {
    let hatch = saturate(abs(fract(cap.w) - 0.5) * 8.0 - 2.4);
    let inside = mix(vec3(0.15, 0.125, 0.15), vec3(0.2, 0.165, 0.185), hatch);
    let paint = select(inside, vec3(0.62, 0.56, 0.48), max(abs(cap.y), abs(cap.z)) > 1.0);
    return select(colour, paint * light, cap.x < 0.002);
}
