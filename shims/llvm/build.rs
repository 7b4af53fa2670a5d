//! Compiles the C++ functions that LLVM's C API lacks.

use std::process::{Command, Stdio};

fn llvm_config(flag: &str) -> String {
    let output = Command::new("adapter/bin/real-llvm-config")
        .arg(flag)
        .stderr(Stdio::inherit())
        .output()
        .expect("cannot run adapter/bin/real-llvm-config");
    assert!(output.status.success(), "llvm-config {flag} failed");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn main() {
    println!("cargo::rerun-if-changed=cpp");
    println!("cargo::rerun-if-env-changed=LLVM_CONFIG");
    println!("cargo::rustc-check-cfg=cfg(five_field_plugin_info)");
    let version = llvm_config("--version");
    let major: Option<u32> = version.split('.').next().and_then(|major| major.parse().ok());
    match major {
        Some(19..=21) => {}
        Some(22) => println!("cargo::rustc-cfg=five_field_plugin_info"),
        _ => panic!("hipspv builds against LLVM 19 to 22, and llvm-config names {version}"),
    }
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .define("NDEBUG", None)
        .flags(["-isystem", &llvm_config("--includedir")])
        .flags(["-fno-exceptions", "-fno-rtti", "-fvisibility=hidden"])
        .files(
            ["address_space", "debug", "index", "ir", "machine", "plugin"]
                .map(|it| format!("cpp/{it}.cpp")),
        )
        .compile("hipspv-llvm-cpp");
}
