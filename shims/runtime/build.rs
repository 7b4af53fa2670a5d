fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhipspv_runtime.so");
    // The driver's threads and our exit handler outlive a dlclose of whatever loaded us.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
}
