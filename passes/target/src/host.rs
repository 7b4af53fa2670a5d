//! The processor that runs the host's code.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Host {
    #[default]
    X86_64,
    Aarch64,
    Riscv64,
}

impl Host {
    /// Each as a triple starts.
    pub const NAMES: [(&str, Self); 3] =
        [("x86_64", Self::X86_64), ("aarch64", Self::Aarch64), ("riscv64", Self::Riscv64)];

    pub fn of_triple(triple: &str) -> Option<Self> {
        let processor = triple.split('-').next()?;
        Self::NAMES.into_iter().find(|it| it.0 == processor).map(|it| it.1)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}
