// Much of a run's time is spent in the allocator, and that of a static Linux build is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rehearsal::main()
}
