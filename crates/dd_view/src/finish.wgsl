// Stretches the world's picture from the top left corner of the screen over all of it. A picture
// that is already full size has its edges smoothed instead.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput

struct Finish {
    drawn: vec2<u32>,
    shown: vec2<u32>,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(2) var<uniform> finish: Finish;

fn pixel(at: vec2<i32>) -> vec3<f32> {
    return textureLoad(picture, clamp(at, vec2(0), vec2<i32>(finish.drawn) - 1), 0).rgb;
}

fn stretched(uv: vec2<f32>) -> vec3<f32> {
    let point = uv * vec2<f32>(finish.drawn) - 0.5;
    let at = vec2<i32>(floor(point));
    let share = fract(point);
    let upper = mix(pixel(at), pixel(at + vec2(1, 0)), share.x);
    let lower = mix(pixel(at + vec2(0, 1)), pixel(at + vec2(1, 1)), share.x);
    return mix(upper, lower, share.y);
}

// Blurs along an edge and never across it, which evens out its steps and keeps it sharp.
fn smoothed(at: vec2<i32>) -> vec3<f32> {
    let west = pixel(at - vec2(1, 0));
    let east = pixel(at + vec2(1, 0));
    let north = pixel(at - vec2(0, 1));
    let south = pixel(at + vec2(0, 1));
    let change = vec2(distance(west, east), distance(north, south)) + 1e-4;
    let along = mix(west + east, north + south, change.x / (change.x + change.y)) / 2.0;
    return mix(pixel(at), along, 0.6);
}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    if all(finish.drawn == finish.shown) {
        return vec4(smoothed(vec2<i32>(in.position.xy)), 1.0);
    }
    return vec4(stretched(in.uv), 1.0);
}
