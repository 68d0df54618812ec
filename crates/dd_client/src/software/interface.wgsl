// Stands in for bevy_egui's shader, which raises six numbers to a power at every pixel. egui's colours are
// sRGB's numbers, as a GAMMA picture's are. For any other, curves that are cheaper than sRGB's convert them.

@group(0) @binding(0) var<uniform> scale_and_shift: vec4<f32>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@vertex
fn vs_main(@location(0) at: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Fragment {
    var out = Fragment(vec4(at * scale_and_shift.xy + scale_and_shift.zw, 0.0, 1.0), colour, uv);
#ifndef GAMMA
    let linear = select(pow((colour.rgb + 0.055) / 1.055, vec3(2.4)), colour.rgb / 12.92, colour.rgb < vec3(0.04045));
    out.colour = vec4(sqrt(linear), colour.a);
#endif
    return out;
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    var colour = in.colour;
#ifndef GAMMA
    colour *= vec4(colour.rgb, 1.0);
#endif
    // egui fills plain shapes from the white texel at the origin.
    if in.uv.x + in.uv.y > 0.0 {
        var texel = textureSampleLevel(picture, filtering, in.uv, 0.0);
#ifdef GAMMA
        let root = sqrt(texel.rgb);
        texel = vec4(root * (1.139 - 0.139 * root), texel.a);
#endif
        colour *= texel;
    }
    return colour;
}
