// The shaders that draw quads. They do in GLSL what soft/reference.cpp does, from the same integers.
#pragma once

#include "render/layer.h"

namespace bestiary::render::gl {

// The attributes are the members of QuadRenderer::Instance.
inline constexpr const char* quad_vertex_shader = R"glsl(
layout(location = 0) in ivec4 bounds;
layout(location = 1) in ivec4 u_axis;
layout(location = 2) in ivec4 v_axis;
layout(location = 3) in ivec4 atlas_place;
layout(location = 4) in ivec4 quad_style;
layout(location = 5) in vec4 multiply;
layout(location = 6) in vec4 add;
uniform vec2 size;
flat out ivec2 origin;
flat out ivec4 u, v, place, style;
flat out vec4 multiplier, added;

void main() {
    ivec2 corner = ivec2((gl_VertexID & 1) == 0 ? bounds.x : bounds.z, gl_VertexID < 2 ? bounds.y : bounds.w);
    gl_Position = vec4(vec2(corner) / size * 2.0 - 1.0, 0.0, 1.0);
    origin = bounds.xy;
    u = u_axis;
    v = v_axis;
    place = atlas_place;
    style = quad_style;
    multiplier = multiply;
    added = add;
}
)glsl";

// `layer` is the light map while the world is drawn, and the world's picture while the interface is. `light_mapping` is
// the light map's texture coordinates at the first pixel, and then their change for each pixel. `grade` is a
// ColorGrade: the three rows of its matrix, its vignette and its size. `channel` is the one that is being drawn, if
// they are drawn one at a time. WebGL refuses a variable index into an output, hence `vec3(color)[channel]`.
inline constexpr const char* quad_fragment_shader = R"glsl(
uniform sampler2D layer;
uniform vec4 light_mapping, grade[5];
uniform int channel;
flat in ivec2 origin;
flat in ivec4 u, v, place, style;
flat in vec4 multiplier, added;
layout(location = 0) out vec4 color;

const int is_bilinear = 1, is_slanted = 2, is_averaged = 4, is_lit = 8, multiplies = 16, is_world = 32;

bool has(int flag) { return (EFFECTS || flag <= is_slanted) && (style.x & flag) != 0; }

vec4 texel(ivec2 at) {
    at = clamp(at, ivec2(0), (ivec2(u.w, v.w) >> 8) - 1);
    return has(is_world) ? texelFetch(layer, at, 0) : atlas_texel(place, at);
}

float box_weight(int index, int start, int width) {
    ivec2 covered = clamp(ivec2(index, index + 1) * 256 - start, 0, width) * ((16777215 + width) / width) >> 16;
    return float(covered.y - covered.x) / 256.0;
}

vec4 averaged(ivec2 start) {
    vec4 sum = vec4(0.0);
    ivec2 first = start >> 8, last = (start + style.zw - 1) >> 8;
    for (int y = first.y; y <= last.y; ++y) {
        float row_weight = box_weight(y, start.y, style.w);
        for (int x = first.x; x <= last.x; ++x) sum += texel(ivec2(x, y)) * (row_weight * box_weight(x, start.x, style.z));
    }
    return sum;
}

vec3 graded(vec3 old) {
    vec3 changed = clamp(vec4(old * 255.0, 1.0) * mat3x4(grade[0], grade[1], grade[2]) - 0.5, 0.0, 255.0);
    vec2 off_centre = gl_FragCoord.xy / grade[4].xy * 2.0 - 1.0;
    float weight = smoothstep(0.0, 2.0, dot(off_centre, off_centre)) * grade[3].a / 256.0;
    return mix(changed, grade[3].rgb, weight) / 255.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - origin;
    ivec2 at = ivec2(u.x + pixel.x * u.y + pixel.y * u.z, v.x + pixel.x * v.y + pixel.y * v.z);
    ivec2 texels = ivec2(u.w, v.w) >> 8, bits = ivec2(u.w, v.w) & 255;
    bool outside = any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, texels << bits));
    vec4 found;
    if (has(is_slanted) && outside) {
        found = vec4(0.0);
    } else if (has(is_averaged)) {
        found = averaged((at >> (bits - 8)) - style.zw / 2);
    } else if (!has(is_bilinear)) {
        found = texel(at >> bits);
    } else {
        ivec2 fine = (at >> (bits - 8)) - 128, first = fine >> 8;
        vec2 weight = vec2(fine & 255) / 256.0;
        found = mix(mix(texel(first), texel(first + ivec2(1, 0)), weight.x),
                    mix(texel(first + ivec2(0, 1)), texel(first + ivec2(1, 1)), weight.x), weight.y);
    }
    color = found * multiplier + found.a * added;
    if (has(is_lit)) {
        vec2 lit_at = vec2(pixel.x + origin.x, style.y < 0 ? pixel.y + origin.y : style.y);
        color.rgb *= textureLod(layer, light_mapping.xy + lit_at * light_mapping.zw, 0.0).rgb * (255.0 / 128.0);
    }
    if (has(multiplies)) color = vec4(0.0, 0.0, 0.0, max(color.a - vec3(color)[channel], 0.0));
    if (has(is_world)) color = vec4(graded(color.rgb), 1.0);
}
)glsl";

}  // namespace bestiary::render::gl
