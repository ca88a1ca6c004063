// The shaders that draw a first-person scene. They do in GLSL what `scene_reference` in soft/reference.cpp does.
//
// All that they know is in the table, a list of entries of four integers. An integer can also hold two numbers of 16
// bits, the bits of a float, or a colour. The table has, in this order:
//
// - For each column: the size of the wall, and the sky's column.
// - For each row, a PlaneRow in four entries: its hiding size, sky row and highest texture, and its two fades; its
//   start; its step; and its line on the light map. A point has its two fractions, and then its two whole parts.
// - For each cell in view: the pictures of its ceiling and its floor.
// - The shapes, in six entries each. Shape 0 is the planes (floor, ceiling and sky), and the spans follow from far to
//   near. The filters come before shape 0, and so have negative numbers.
//
// Every shape starts with its bounds and its range of filters, and then a picture. The rest is named where it is read.
// A picture is its x and y in the atlas; its layers there, or 0 for a mipmap, or -1 for a plain colour; its size, or 0
// if it does not exist; and its colour, or else the start of its mipmaps.
#pragma once

#include "render/layer.h"

namespace bestiary::render::gl {

inline constexpr const char* scene_table_shader = R"glsl(
uniform highp isampler2D table;
uniform vec2 size;
uniform int first_shape;

ivec2 in_list(int index) { return ivec2(index & 2047, index >> 11); }
ivec4 entry(int index) { return texelFetch(table, in_list(index), 0); }
ivec4 part(int shape, int index) { return entry(first_shape + shape * 6 + index); }
ivec2 pair(int bits) { return ivec2(bits & 65535, bits >> 16); }
)glsl";

inline constexpr const char* scene_vertex_shader = R"glsl(
flat out int shape;
flat out ivec4 part0, part1, part2, part3, part4, part5;

void main() {
    shape = gl_VertexID / 6;
    part0 = part(shape, 0);
    part1 = part(shape, 1);
    part2 = part(shape, 2);
    part3 = part(shape, 3);
    part4 = part(shape, 4);
    part5 = part(shape, 5);
    int vertex = gl_VertexID % 6, corner = vertex < 3 ? vertex : vertex - 2;
    vec2 at = mix(vec2(pair(part0.x)), vec2(pair(part0.y)), vec2(corner & 1, corner >> 1));
    gl_Position = vec4(at / size * 2.0 - 1.0, 0.0, 1.0);
}
)glsl";

// In `lit`, 80 is `light_lost_at_planes`. In `planes`, the point on the ground is summed 16 bits at a time, since GLSL
// has no integer of 64 bits.
inline constexpr const char* scene_fragment_shader = R"glsl(
uniform sampler2D light_map, mipmaps;
flat in int shape;
flat in ivec4 part0, part1, part2, part3, part4, part5;
layout(location = 0) out vec4 color;

ivec2 pixel;
ivec4 column;

vec4 color_of(int bits) { return vec4(ivec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255) / 255.0; }

vec4 texel(ivec4 picture, ivec2 at) {
    if (picture.y < 0) return color_of(picture.w);
    if (picture.y > 0) return atlas_texel(ivec4(pair(picture.x), pair(picture.y)), at);
    return texelFetch(mipmaps, in_list(picture.w + at.y * pair(picture.z).x + at.x), 0);
}

vec3 lit(vec3 unlit, ivec4 line, float steps, float off_middle) {
    vec2 at = intBitsToFloat(line.xy) + intBitsToFloat(line.zw) * steps;
    vec3 light = textureLod(light_map, (at / 256.0 + 0.5) / vec2(textureSize(light_map, 0)), 0.0).rgb;
    light = mix(light, texelFetch(light_map, ivec2(0), 0).rgb, off_middle * off_middle * (80.0 / 256.0));
    return min(unlit * light * (255.0 / 128.0), 1.0);
}

vec4 faded(vec3 clear, int bits) {
    vec4 fade = color_of(bits);
    return vec4(clear * fade.a + fade.rgb, 1.0);
}

vec4 planes(ivec4 sky, ivec4 cells, int horizon_row, int background, bool is_lit) {
    int first = int(size.x) + pixel.y * 4;
    ivec4 row = entry(first);
    if (intBitsToFloat(column.x) >= intBitsToFloat(row.x)) return vec4(0.0);
    ivec4 start = entry(first + 1), stride = entry(first + 2);
    ivec2 low = (start.xy & 65535) + (stride.xy & 65535) * pixel.x;
    ivec2 fraction = (start.xy >> 16 & 65535) + (stride.xy >> 16 & 65535) * pixel.x + (low >> 16);
    ivec2 cell = start.zw + stride.zw * pixel.x + (fraction >> 16) - cells.xy;
    bool is_floor = pixel.y >= horizon_row;
    ivec4 picture = ivec4(0);
    if (all(greaterThanEqual(cell, ivec2(0))) && all(lessThan(cell, cells.zw)))
        picture = entry(int(size.x + size.y * 4.0) + (cell.y * cells.z + cell.x) * 2 + int(is_floor));
    if (picture.z == 0)
        return is_floor ? color_of(background) : faded(texel(sky, ivec2(column.y, pair(row.y).x)).rgb, row.w);
    ivec2 texels = pair(picture.z);
    for (int next = picture.w; next >= 0 && texels.y > max(pair(row.y).y, 1); next += texels.x * texels.y) {
        texels = (texels + 1) / 2;
        picture = ivec4(0, 0, texels.x, next);
    }
    vec3 found = texel(picture, (fraction & 65535) * texels >> 16).rgb;
    return faded(is_lit ? lit(found, entry(first + 3), float(pixel.x), 1.0) : found, row.z);
}

vec4 span(int left, ivec4 picture, ivec4 horizontal, ivec4 vertical, ivec4 style, ivec4 light) {
    vec2 size_along = intBitsToFloat(horizontal.xz) + intBitsToFloat(horizontal.yw) * float(pixel.x - left);
    vec4 top_bottom_fog_horizon = intBitsToFloat(vertical);
    float scale = size_along.x, top = top_bottom_fog_horizon.x, fog = top_bottom_fog_horizon.z;
    bool is_wall = (style.w & 1) != 0;
    if (scale <= (is_wall ? 0.0 : max(intBitsToFloat(column.x), 0.0))) return vec4(0.0);
    vec2 texels = vec2(pair(picture.z));
    float down = (float(pixel.y) - (top_bottom_fog_horizon.w + top * scale)) *
                 (texels.y / (top_bottom_fog_horizon.y - top) / scale);
    if (down < 0.0 || down >= texels.y) return vec4(0.0);
    float across = clamp(size_along.y / scale, 0.0, texels.x);
    vec4 found = texel(picture, ivec2(min(across, texels.x - 1.0), down));
    if (is_wall) found.a = 1.0;
    if ((style.w & 2) != 0) found.rgb = lit(found.rgb, light, across, is_wall ? down * 2.0 / texels.y - 1.0 : 0.0);
    found = found * color_of(style.x) + found.a * color_of(style.y);
    float clarity = fog > 0.0 ? floor(max(1.0 - fog / scale, 0.0) * 255.0) / 255.0 : 1.0;
    return vec4(mix(color_of(style.z).rgb * found.a, found.rgb, clarity), found.a);
}

void main() {
    pixel = ivec2(gl_FragCoord.xy);
    column = entry(pixel.x);
    if (shape == 0) {
        color = planes(part1, part2, part3.x, part3.y, part3.z != 0);
    } else {
        color = span(pair(part0.x).x, part1, part2, part3, part4, part5);
    }
    for (int i = part0.z; i < part0.w; ++i) {
        ivec4 bounds = part(i, 0);
        if (any(lessThan(pixel, pair(bounds.x))) || any(greaterThanEqual(pixel, pair(bounds.y)))) continue;
        vec4 glass = span(pair(bounds.x).x, part(i, 1), part(i, 2), part(i, 3), part(i, 4), part(i, 5));
        color.rgb *= min(glass.rgb + 1.0 - glass.a, 1.0);
    }
}
)glsl";

}  // namespace bestiary::render::gl
