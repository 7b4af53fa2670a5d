use std::fmt::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=include");
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhipspv_runtime.so");
    // The driver's threads and our exit handler outlive a dlclose of whatever loaded us.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    // A program may have a function of its own under the other name of one that it calls.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-Bsymbolic-functions");

    let mut aliases = String::new();
    for (header, is_common) in [("detail/common/functions.h", true), ("hip_runtime_api.h", false)] {
        let text = std::fs::read_to_string(Path::new("include/hip").join(header))?;
        for (name, parameters) in text.split(';').filter_map(declaration) {
            if is_common {
                writeln!(aliases, "alias!(cuda{name} = hip{name});")?;
            }
            // `scripts/tooling/headers.py` has the same rule.
            let has_stream = parameters.replace("Stream_t *", "").contains("Stream_t ");
            if has_stream
                || parameters.contains("LaunchConfig_t")
                || name.starts_with("Memcpy")
                || name.starts_with("Memset")
            {
                writeln!(aliases, "per_thread!(hip{name}_spt = hip{name});")?;
            }
        }
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("aliases.rs"), aliases)?)
}

/// The name of the function that `statement` declares, without its prefix, and its parameters.
fn declaration(statement: &str) -> Option<(&str, &str)> {
    let starts = ["\nhipError_t hip", "\nhipChannelFormatDesc hip"];
    starts.iter().find_map(|start| statement.split_once(start))?.1.split_once('(')
}
