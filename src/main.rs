fn main() -> std::process::ExitCode {
    emberwake::run()
}
