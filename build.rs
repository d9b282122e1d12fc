//! Rebuilds when a bundled file is added or removed, which `include_dir!` cannot notice by itself.

fn main() {
    for folder in ["prompts", "rubrics", "transcripts/bundled"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
