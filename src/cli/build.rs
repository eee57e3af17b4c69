//! Links GCC's unwinder in, where it would otherwise be a shared library. Loading that is a tenth
//! of the time of `solve judge`.

fn main() {
    let is = |name: &str, value: &str| std::env::var(name).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_OS", "linux")
        && is("CARGO_CFG_TARGET_ENV", "gnu")
        && is("PROFILE", "release")
    {
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state"
        );
    }
    println!("cargo::rerun-if-changed=src/cli/build.rs");
}
