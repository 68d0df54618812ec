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
const ASIDE = vec2(4.5, 7.5);
const BELOW = 0.7;

// The cap is painted as a room seen from above: walls this thick, round a floor this far down.
const WALL = 0.13;
const ROOM_DEPTH = 0.42;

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
    // How far it is below the cut; its place in the cap, where the walls begin at 1; and its floorboard.
    cap: vec4<f32>,
    // The place of the floor that shows there, and a number from 0 to 1 that colours the building.
    room: vec3<f32>,
}

fn cut_down(world: vec3<f32>, area: vec4<f32>, heights: vec4<f32>) -> Cut {
    let share = cut_share(area, heights);
    let height = select(mix(heights.y, heights.x, share), heights.y + 99.0, share == 0.0);
    // Eaves and awnings are drawn in, so that the cap is a plain rectangle.
    let inside = clamp(world.xz, area.xy - area.zw, area.xy + area.zw);
    let lowered = select(world, vec3(inside.x, height, inside.y), world.y > height);
    let place = lowered.xz - area.xy;
    let ray = lowered - view.world_position;
    let on_floor = place + ray.xz / max(-ray.y, 1.0) * ROOM_DEPTH;
    let inner = area.zw - WALL;
    let cap = vec4(height - lowered.y, place / inner, on_floor.y * 3.5);
    return Cut(lowered, cap, vec3(on_floor / inner, fract(dot(area.xy, vec2(0.377, 0.619)))));
}

// The room, where a pixel is of the cap. `light` is what falls on it.
fn capped(colour: vec3<f32>, cap: vec4<f32>, room: vec3<f32>, light: vec3<f32>) -> vec3<f32> {
    let out_from_middle = abs(room.xy);
    let outwards = max(out_from_middle.x, out_from_middle.y);
    let dye = mix(vec3(0.34, 0.13, 0.11), vec3(0.1, 0.22, 0.25), smoothstep(0.3, 0.7, room.z));
    let boards = vec3(0.34, 0.2, 0.11) * (0.85 + 0.3 * fract(floor(cap.w) * 0.618));
    var paint = select(boards, dye * select(0.85, 1.25, outwards > 0.4), outwards < 0.5);
    paint *= 1.0 - 0.4 * smoothstep(0.6, 1.0, outwards);
    let wallpaper = (dye * 0.5 + vec3(0.24, 0.22, 0.19)) * select(1.0, 0.7, out_from_middle.x > out_from_middle.y);
    paint = select(paint, wallpaper, outwards > 1.0);
    paint = select(paint, vec3(0.68, 0.62, 0.54), max(abs(cap.y), abs(cap.z)) > 1.0);
    return select(colour, paint * light, cap.x < 0.002);
}
