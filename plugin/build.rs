fn main() {
    // Binding LLVM's functions on first use loads faster, and lets the plugin run far enough to
    // say so when the wrong LLVM loads it.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,lazy");
}
