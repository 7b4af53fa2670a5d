// The target description. build/main.rs checks it and turns it into Rust.

include "Classes.td"
include "Features.td"
include "Quirks.td"
include "Processors.td"
include "Operations.td"
include "Rules.td"
