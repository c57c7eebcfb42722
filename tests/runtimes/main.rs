//! One suite for every runtime: the `Service` contract, on loopback sockets.

/// Makes a module of tests, one for each runtime, from each function.
macro_rules! on_every_runtime {
    ($(fn $name:ident($runtime:ident: Runtime) $body:block)*) => {$(
        mod $name {
            use super::*;

            fn scenario($runtime: Runtime) $body

            #[test]
            fn smol() {
                scenario(Runtime::Smol);
            }

            #[test]
            fn smol_on_four_threads() {
                scenario(Runtime::SmolOnFourThreads);
            }

            #[test]
            fn std() {
                scenario(Runtime::Std);
            }

            #[test]
            fn tokio() {
                scenario(Runtime::Tokio);
            }
        }
    )*};
}

mod closing;
#[cfg(unix)]
mod exhaustion;
mod flow;
mod harness;
mod scripted;
mod shutdown;
#[path = "../../examples/tokio_runtime/runtime.rs"]
mod tokio_runtime;
mod waking;
