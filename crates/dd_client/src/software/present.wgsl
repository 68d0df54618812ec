// Stands in for the shader with which Bevy copies a picture to the window.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@fragment
fn fs_main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let colour = textureSampleLevel(picture, nearest, uv, 0.0);
#ifdef SRGB_TO_LINEAR
    // Within two of sRGB's 256 steps, and with no power to raise.
    let c = colour.rgb;
    return vec4(c * (0.052 + c * (0.434 + c * (0.746 - c * 0.232))), 1.0);
#else
    return colour;
#endif
}
