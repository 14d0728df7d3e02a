// The shader for ordinary pictures and bars. A software rasteriser pays for every varying, so it has three.

struct sb_Fragment {
    @builtin(position) @invariant position: vec4f,
    @location(0) texel: vec2f,
    // The tint as floats or, if quads may flash, the tint, the flash and the flags as they came.
    @location(1) @interpolate(flat) look: vec4u,
    @location(2) @interpolate(flat) limits: vec4f,
}

fn sb_build(vertex: u32, instance: sb_Instance) -> sb_Fragment {
    let picture = sb_picture(vertex, instance, sb_shorts(instance.source_tint_flags.xy));
    var point = sb_point(instance, picture.corner);
    var limits = picture.limits;
    if SB_BARS && (instance.source_tint_flags.w & SB_KIND) == SB_KIND_BOX {
        point = sb_box(instance, sb_corner(vertex)).point;
        // No picture has these.
        limits = vec4f(0.0);
    }
    var look = bitcast<vec4u>(sb_added(sb_bytes(instance.source_tint_flags.z), instance.source_tint_flags.w));
    if SB_LEANING {
        look = vec4u(instance.source_tint_flags.z, sb_flash_of(instance), instance.source_tint_flags.w, 0u);
    }
    return sb_Fragment(sb_project(instance, point), picture.texel, look, limits);
}

@fragment
fn sb_fragment(f: sb_Fragment) -> @location(0) vec4f {
    let texel = sb_snap(f.texel, abs(dpdx(f.texel)) + abs(dpdy(f.texel)));
    let read = sb_read(sb_within(texel, f.limits)) * sb_fade(texel, f.limits);
    let color = select(read, vec4f(1.0), SB_BARS && f.limits.x == 0.0);
    if SB_LEANING {
        return sb_output(sb_added(sb_flashed(color * sb_bytes(f.look.x), f.look.y), f.look.z));
    }
    return sb_output(color * bitcast<vec4f>(f.look));
}
