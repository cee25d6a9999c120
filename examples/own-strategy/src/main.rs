//! `cargo run --release -p own-strategy -- compare hugger prison`

fn main() -> std::process::ExitCode {
    let mut catalog = snakelab::Catalog::builtin();
    own_strategy::visit_all(&mut catalog);
    snakelab::main(&catalog)
}

#[test]
fn hugger_keeps_the_promises_of_a_strategy() {
    snakelab::check_strategy::<own_strategy::hugger::Hugger>().unwrap();
}
