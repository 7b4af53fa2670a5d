//! One call to the runtime's checker for all the lanes that want it.

use hipspv_llvm::Call;

use super::{Odds, Widener};
use crate::cpu::check_calls::call_runtime;
use crate::cpu::forms;
use crate::front::check::calls::Operands;

impl Widener<'_> {
    pub fn check(&self, call: Call, Operands { place, is_wanted, words, .. }: Operands) {
        let b = self.b;
        let lanes = b.and(self.bits(is_wanted), self.mask.get());
        let ask = || {
            let arrays = [0, 1].map(|number| self.cell(number));
            for (word, array) in words.into_iter().zip(arrays) {
                b.store(self.vector(word), array, 64);
            }
            let thread = b.function().parameter(forms::THREAD);
            let scalars = [thread, self.first(place), b.resize(lanes, self.types.int(32))];
            vec![b.resize(call_runtime(b, scalars, arrays), lanes.ty())]
        };
        let is_always = is_wanted == self.types.bool(true);
        let is_called = if is_always { is_wanted } else { b.ne(lanes, 0) };
        let answers = self.either(is_called, Odds::Rarely, ask, || vec![lanes.ty().zero()])[0];
        self.set(call, vec![b.bitcast(answers, call.ty().vector(self.lanes))]);
    }
}
