//! Sessions and files, tried on the vault example.

mod bots;
mod catalogues;
mod commands;
mod console;
mod files;
mod handover;
mod improvising;
mod legal;
mod sessions;
#[path = "../../examples/vault.rs"]
mod vault;

#[test]
fn the_example_runs() {
    assert!(vault::main().is_ok());
}

coldroll_game::catalogue!("$CARGO_MANIFEST_DIR/tests/it/locales");
