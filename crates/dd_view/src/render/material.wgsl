// Light is worked out for each vertex. A pixel adds only what its layer and the preset ask for:
// paving, puddles, the sun's shadow and the water's glints.

#import bevy_pbr::mesh_view_bindings::{view, globals}
#ifdef MOVED
#import bevy_pbr::mesh_functions::{get_world_from_local, get_tag}
#endif
#ifdef SECTIONED
#import dd_view::cutaway::{capped, cut_down, cut_share}
#endif
#ifdef SHADOWS
#import bevy_pbr::mesh_view_bindings::{lights, directional_shadow_textures, directional_shadow_textures_comparison_sampler}
#endif

struct Lighting {
    to_sun: vec3<f32>,
    lamps: f32,
    sunlight: vec3<f32>,
    fill: f32,
    skylight: vec3<f32>,
    glints: f32,
    western_haze: vec3<f32>,
    eastern_haze: vec3<f32>,
    water: vec3<f32>,
    horizon: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> lighting: Lighting;

const LAMPLIGHT = vec3(1.7, 0.95, 0.3);
const GLASS = vec3(0.1, 0.19, 0.32);
const SOAKED = vec3(0.6, 0.68, 0.8);
const VIGNETTE = vec3(0.62, 0.62, 0.8);

// The kinds of `Shine`.
const EVEN = 1u;
const BRIGHT = 2u;
const LAMP = 3u;

const BRIGHTNESS = 3.0;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) normal: vec4<f32>,
    // The shares of the sun, the sky and the street lamps that reach it, and its `Shine`.
    @location(3) light: vec4<f32>,
#ifdef BONDED
    @location(4) bond: vec4<f32>,
#endif
#ifdef SECTIONED
    @location(5) section_area: vec4<f32>,
    @location(6) section_heights: vec4<f32>,
#endif
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifdef BONDED
    // The place in stones along and across the courses, the joints' darkness, and the mottling.
    @location(1) bond: vec4<f32>,
#endif
#ifdef SHADOWS
    // What the sun adds where it reaches.
    @location(2) sunny: vec3<f32>,
    @location(3) world: vec3<f32>,
#endif
#ifdef CAPPED
    @location(4) cap: vec4<f32>,
    @location(6) room: vec3<f32>,
#endif
#ifdef PUDDLES
    // The place on the ground, and the light of the lamps there.
    @location(5) wet: vec3<f32>,
#endif
}

fn random(cell: vec2<f32>) -> f32 {
    let mixed = fract(cell * vec2(0.1031, 0.1973));
    return fract((mixed.x + 0.31) * (mixed.y + 0.57) * 211.7 + mixed.x * 17.3);
}

// Broad patches between -1 and 1, some six cells across.
fn patches(at: vec2<f32>) -> f32 {
    return sin(at.x * 0.9 + sin(at.y * 0.7) * 1.9) * sin(at.y * 1.1 + sin(at.x * 0.43) * 2.3);
}

// How much of what is at this depth is lost in the distance. It all is at `Sight::range`.
fn lost(depth: f32) -> f32 {
    let to_ground = max(view.world_position.y, 1.0) / max(view.world_from_view[2].y, 0.35);
    return smoothstep(to_ground * 1.75 + 6.0, to_ground * 2.3 + 24.0, depth);
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    var out: Fragment;
    // A billboard's corner holds its offset from the pivot in place of a normal: see `billboard.rs`.
    let is_billboard = in.normal.w > 0.0;
    let corner_offset = in.normal.xyz * select(0.0, exp2((round(in.normal.w * 127.0) - 64.0) / 4.0), is_billboard);
    var world = in.position - corner_offset;
    var normal = select(in.normal.xyz, vec3(0.0, 1.0, 0.0), is_billboard);
#ifdef MOVED
    let placement = get_world_from_local(in.instance);
    world = (placement * vec4(world, 1.0)).xyz;
    normal = normalize((placement * vec4(normal, 0.0)).xyz + 1e-6);
#endif
    world += (view.world_from_view * vec4(corner_offset, 0.0)).xyz;
#ifdef CAPPED
    let cut = cut_down(world, in.section_area, in.section_heights);
    world = cut.world;
    out.cap = cut.cap;
    out.room = cut.room;
#endif
    out.position = view.clip_from_world * vec4(world, 1.0);

    var paint = in.colour.rgb;
    var alpha = in.colour.a;
#ifdef SECTIONED
#ifndef CAPPED
    alpha *= smoothstep(0.2, 0.6, cut_share(in.section_area, in.section_heights));
    if alpha == 0.0 {
        out.position = vec4(0.0);
    }
#endif
#endif
    var shine = u32(in.light.w * 255.0 + 0.5);
    if shine == LAMP && lighting.lamps == 0.0 {
#ifdef SOLID
        paint = GLASS * (0.4 + paint.g);
        shine = 0u;
#else
        out.position = vec4(0.0);
#endif
    }

    // A low sun is given more of the ground than it would get, for the sake of its shadows.
    let facing = max(dot(normal, lighting.to_sun), 0.0);
    var sunny = paint * lighting.sunlight * facing * (1.6 - 0.6 * facing);
    var light = lighting.skylight * (0.8 + 0.2 * normal.y) * in.light.y + LAMPLIGHT * lighting.lamps * in.light.z;
#ifdef FILLED
#ifdef HAZY
    light += lighting.fill * 0.45;
#else
    light += lighting.fill * (0.9 + 0.35 * normal.y + 0.35 * dot(normal.xz, view.world_from_view[0].zx * vec2(-1.0, 1.0)));
#endif
#endif
    var colour = paint * light;
#ifdef WATER
    sunny = paint * lighting.water * 0.4;
    colour = paint * (lighting.water * 0.6 * in.light.y + LAMPLIGHT * lighting.lamps * in.light.z);
#endif
    if shine != 0u {
        sunny = vec3(0.0);
        colour = paint;
#ifdef BLOOM
        // It is deepened as it is brightened, or it would clip to white.
        let bright = paint * mix(vec3(1.0), paint / (max(paint.r, max(paint.g, paint.b)) + 1e-4), 0.85) * BRIGHTNESS;
#else
        let bright = paint;
#endif
#ifdef SOLID
        colour = select(bright, paint, shine == EVEN);
#else
        colour = select(paint, bright, shine == BRIGHT);
        alpha *= select(1.0, min(lighting.lamps, 1.0), shine == LAMP);
#endif
    }

#ifdef HAZY
    // The top of the picture is the distance, and while anyone steers its left is the west.
    let screen = clamp(out.position.xy / max(out.position.w, 0.01), vec2(-1.2), vec2(1.2));
    let far = max(screen.y * 0.6 + 0.3 - screen.x * sign(-lighting.to_sun.x) * 0.12, 0.0);
    let haze = mix(lighting.western_haze, lighting.eastern_haze, saturate(screen.x * 0.45 + 0.5));
    let corner = mix(vec3(1.0), VIGNETTE, saturate(dot(screen, screen) * 0.5 - 0.2));
    colour = mix(colour * corner, haze, far * far * 0.12);
    sunny *= corner * (1.0 - far * far * 0.12);
#endif

#ifdef SOLID
    let distant = lost(out.position.w);
    colour = mix(colour, lighting.horizon, distant);
    sunny *= 1.0 - distant;
#endif

#ifdef SHADOWS
    let cloud = patches(world.xz * 0.22 + globals.time * vec2(0.07, 0.03));
    out.sunny = sunny * (0.96 + 0.12 * cloud);
    // Lifted by a texel or two of the shadow map, or a face would shade itself.
    out.world = world + (normal * 1.5 + lighting.to_sun) * out.position.w * 0.002;
#else
    colour += sunny * in.light.x;
#endif
#ifdef WET
    colour = mix(mix(colour * SOAKED, lighting.skylight * 0.3, saturate(patches(world.xz) - 0.2) * 0.7), colour, distant);
#endif
    out.colour = vec4(colour, alpha);

#ifdef GHOST
    let tint = unpack4x8unorm(get_tag(in.instance));
    out.colour = vec4(tint.rgb * (1.0 + 0.35 * normal.y), tint.a);
#endif
#ifdef SILHOUETTE
    out.colour = unpack4x8unorm(get_tag(in.instance));
#endif

#ifdef BONDED
    let upright = select(world.xy, world.zy, abs(normal.x) > abs(normal.z));
    let stones = (select(upright, world.xz, normal.y > 0.5) + vec2(0.5, 0.5)) / (in.bond.xy * 255.0 / 60.0);
    out.bond = vec4(select(stones, stones.yx, in.bond.y > in.bond.x), in.bond.zw);
#endif
#ifdef PUDDLES
    out.wet = vec3(world.xz, in.light.z);
#endif
    return out;
}

// What stones in staggered courses do to a colour. They fade out as they get too small to see.
fn masonry(bond: vec4<f32>) -> vec3<f32> {
    let pixel = fwidth(bond.xy) + 1e-5;
    let at = vec2(bond.x + floor(bond.y) * 0.5, bond.y);
    let from_joint = (0.5 - abs(fract(at) - 0.5)) / pixel;
    let joint = saturate(1.25 - min(from_joint.x, from_joint.y));
    let stone = (random(floor(at)) - 0.5) * vec3(1.15, 1.0, 0.8);
    let clarity = saturate(1.6 - 4.0 * max(pixel.x, pixel.y));
    return 1.0 + (stone * bond.w - joint * bond.z) * clarity;
}

// The same for less, with joints that are not smoothed.
fn rough_masonry(bond: vec4<f32>) -> f32 {
    let course = floor(bond.y);
    let along = bond.x + course * 0.5;
    let stone = fract(floor(along) * (course * 0.173 + 0.618)) - 0.5;
    return 1.0 + stone * bond.w - f32(bond.y - course < 0.09) * bond.z * 0.6;
}

// Darkens a street, and lays puddles on it that mirror the sky and the lamps and are ringed by drops.
fn soaked(colour: vec3<f32>, wet: vec3<f32>) -> vec3<f32> {
    let puddle = saturate((patches(wet.xy * 1.15) - 0.52) * 12.0);
    let cell = floor(wet.xy * 1.6);
    let age = fract(globals.time * 1.1 + random(cell));
    let ring = saturate(1.0 - abs(length(fract(wet.xy * 1.6) - 0.5) - age * 0.45) * 16.0) * (1.0 - age);
    let mirrored = lighting.skylight * (0.24 + ring * 0.6) + LAMPLIGHT * wet.z * wet.z * 0.6;
    return mix(colour * SOAKED + LAMPLIGHT * wet.z * wet.z * 0.12, mirrored + colour * 0.12, puddle * 0.85);
}

// Light and dark swell, and crests that flash in the sun.
fn rippled(colour: vec3<f32>, at: vec2<f32>, sun: f32) -> vec3<f32> {
    let time = globals.time;
    let swell = patches(at * vec2(1.3, 2.6) + vec2(time * 0.6, time * 0.25));
    let chop = patches(at.yx * vec2(7.0, 3.4) - vec2(time * 1.1, time * 0.7) + swell);
    let crest = saturate(1.0 - abs(swell + chop * 0.35 - 0.55) * 8.0);
    let glint = smoothstep(0.9, 0.99, chop) * smoothstep(0.6, 0.95, swell);
    let sparkle = lighting.sunlight * lighting.glints * sun;
    return colour * (1.0 + swell * 0.1 + crest * 0.3) + sparkle * (glint * 1.8 + crest * 0.025);
}

#ifdef SHADOWS
// Bevy's own lookup allows for several lights and cascades at every pixel. There is one of each here.
fn sunlight(world: vec3<f32>) -> f32 {
    let clip = lights.directional_lights[0].cascades[0].clip_from_world * vec4(world, 1.0);
    let place = vec3(clip.xy * vec2(0.5, -0.5) + 0.5, clip.z);
#ifdef NO_ARRAY_TEXTURES_SUPPORT
    let lit = textureSampleCompareLevel(directional_shadow_textures, directional_shadow_textures_comparison_sampler, place.xy, place.z);
#else
    let lit = textureSampleCompareLevel(directional_shadow_textures, directional_shadow_textures_comparison_sampler, place.xy, 0, place.z);
#endif
    return select(lit, 1.0, any(abs(clip.xy) > vec2(1.0)) || clip.z < 0.0);
}
#endif

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var colour = in.colour;
#ifdef SHADOWS
    let sun = sunlight(in.world);
    colour += vec4(in.sunny * sun, 0.0);
#ifdef WATER
    colour = vec4(rippled(colour.rgb, in.world.xz, sun), 1.0);
#endif
#endif
#ifdef BONDED
#ifdef SHADOWS
    colour *= vec4(masonry(in.bond), 1.0);
#else
    colour = vec4(colour.rgb * rough_masonry(in.bond), 1.0);
#endif
#endif
#ifdef PUDDLES
    colour = vec4(soaked(colour.rgb, in.wet), 1.0);
#endif
#ifdef CAPPED
    colour = vec4(capped(colour.rgb, in.cap, in.room, lighting.skylight + lighting.sunlight * lighting.to_sun.y), 1.0);
#endif
#ifdef HAZY
    colour.a = 1.0;
#endif
#ifdef SILHOUETTE
    colour.a *= step(0.5, fract((in.position.x + in.position.y) / 5.0));
#endif
    return colour;
}
