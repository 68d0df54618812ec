// The light is already in the vertex colours, and the vertices are already in world space. The
// haze and the vignette are added per vertex too, which leaves nothing to do per pixel.

#import bevy_pbr::mesh_view_bindings::view

const WESTERN_HAZE = vec3(0.78, 0.36, 0.24);
const EASTERN_HAZE = vec3(0.20, 0.14, 0.38);
const VIGNETTE = vec3(0.56, 0.56, 0.76);

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(5) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let position = view.clip_from_world * vec4(in.position, 1.0);
    var colour = in.colour;

#ifdef HAZY
    // The camera never turns, so the top of the picture is the distance and its left is the west.
    let screen = clamp(position.xy / max(position.w, 0.01), vec2(-1.2), vec2(1.2));
    let far = max(screen.y * 0.6 + 0.3 - screen.x * 0.12, 0.0);
    let haze = mix(WESTERN_HAZE, EASTERN_HAZE, saturate(screen.x * 0.45 + 0.5));
    let corner = saturate(dot(screen, screen) * 0.5 - 0.2);
    let shaded = colour.rgb * mix(vec3(1.0), VIGNETTE, corner);
    colour = vec4(mix(shaded, haze, far * far * 0.11), colour.a);
#endif

#ifdef SILHOUETTE
    colour = vec4(colour.rgb * 0.8 + 0.1, 0.7);
#endif

    return Fragment(position, colour);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return in.colour;
}
