//! The `dangerous-deliveries` program.

fn main() -> std::process::ExitCode {
    dangerous_deliveries::main()
}
