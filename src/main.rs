fn main() -> std::process::ExitCode {
    rehearsal::main()
}
