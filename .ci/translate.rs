//! Translates each WGSL file that it is given to HLSL and to MSL, and fails if it cannot.

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        println!("{path}");
        let module = naga::front::wgsl::parse_str(&std::fs::read_to_string(&path)?)?;
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)?;

        // That of FXC, the oldest compiler that wgpu uses.
        let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
        let written = hlsl::Writer::new(&mut String::new(), &options, &Default::default())
            .write(&module, &info, None)?;
        assert_eq!(written.entry_point_names.into_iter().collect::<Result<Vec<_>, _>>()?.len(), 2);

        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (_, written) = msl::write_string(&module, &info, &options, &Default::default())?;
        assert_eq!(written.entry_point_names.into_iter().collect::<Result<Vec<_>, _>>()?.len(), 2);
    }
    Ok(())
}
