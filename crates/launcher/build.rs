//! `include_dir!` does not notice files that are added to `assets/`, so Cargo is told to.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=crates/launcher/fonts");
}
