// Stands in for the shader with which Bevy copies a picture to the window, and converts nothing.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@fragment
fn fs_main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return textureSampleLevel(picture, nearest, uv, 0.0);
}
