//! Finds the kernels that cannot be left to the driver. It changes nothing.

use hipspv_llvm::{Call, Function};
use hipspv_target::Feature;

use crate::analysis::call_graph::calls_to_operations;
use crate::analysis::call_graph::with_callers;
use crate::analysis::divergence::{Divergence, varying_functions};
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::vocabulary::Collective;
use crate::vocabulary::{Index, Operation};
use crate::{Map, Set};

/// How many patterns of divergent arguments a helper is analysed for. Past that, all count as such.
const MAX_PATTERNS: usize = 8;

pub struct Survey {
    collectives: Map<Function, Collective>,
    /// The definitions that reach a collective.
    pub callers: Set<Function>,
    pub varying: Set<Function>,
    divergent: Set<Function>,
    spinning: Set<Function>,
    crossing_rows: Set<Function>,
    has_masked_sub_groups: bool,
}

impl Survey {
    /// `None` if every kernel can stay as it is.
    pub fn of(lowering: &Lowering) -> Option<Self> {
        let declarations = lowering.module.declarations().into_iter();
        let collectives: Map<Function, Collective> =
            declarations.filter_map(|f| Some((f, Collective::of(f)?))).collect();
        let mut callers = with_callers(collectives.keys().copied());
        callers.retain(|function| !function.is_declaration());
        callers.first()?;
        let device = &lowering.options.device;
        let mut survey = Self {
            varying: varying_functions(callers.iter().copied()),
            collectives,
            callers,
            divergent: Set::default(),
            spinning: Set::default(),
            crossing_rows: Set::default(),
            has_masked_sub_groups: device.has(Feature::SubGroupsDiverge),
        };
        survey.divergent = survey.divergent_kernels();
        survey.spinning = survey.reaching(|collective| collective == Collective::Yield);
        survey.spinning.retain(|function| function.is_kernel());
        if !device.has(Feature::SubGroupsSpanRows) {
            survey.crossing_rows = survey.kernels_with_rows_and_warps(lowering);
        }
        let has_work = survey.callers.iter().any(|&function| survey.must_rewrite(function));
        has_work.then_some(survey)
    }

    pub fn must_rewrite(&self, function: Function) -> bool {
        self.spinning.contains(&function)
            || self.divergent.contains(&function)
            || self.crosses_rows(function)
    }

    /// Whether the kernel's warps may differ from the driver's sub-groups.
    pub fn crosses_rows(&self, kernel: Function) -> bool {
        self.crossing_rows.contains(&kernel)
    }

    pub fn reason(&self, kernel: Function) -> &'static str {
        if self.spinning.contains(&kernel) {
            "has a loop that may wait for another thread"
        } else if self.divergent.contains(&kernel) {
            "has a barrier or warp function that only some threads may reach"
        } else {
            "has warp functions, and the device may end a sub-group with each row"
        }
    }

    pub fn collective(&self, call: Call) -> Option<Collective> {
        self.collectives.get(&call.called_function()?).copied()
    }

    /// Whether the driver gets `collective` right only if the whole block calls it.
    pub fn needs_all_threads(&self, collective: Collective) -> bool {
        collective != Collective::LaneId
            && !(collective.is_warp_function() && self.has_masked_sub_groups)
    }

    fn reaching(&self, test: impl Fn(Collective) -> bool) -> Set<Function> {
        with_callers(self.collectives.iter().filter(|(_, kind)| test(**kind)).map(|(&f, _)| f))
    }

    fn divergent_kernels(&self) -> Set<Function> {
        let waiting = self.reaching(|collective| self.needs_all_threads(collective));
        let kernels = waiting.iter().filter(|function| function.is_kernel());
        // Each function with a pattern of divergent arguments, and the entries that call it so.
        let mut entries: Map<(Function, Vec<bool>), Vec<usize>> =
            kernels.map(|&kernel| ((kernel, Vec::new()), Vec::new())).collect();
        let mut patterns: Map<Function, usize> = Map::default();
        let mut divergent: Set<usize> = Set::default();
        let mut next = 0;
        while let Some(((function, pattern), _)) = entries.get_index(next) {
            let callee = |call: Call| call.called_function().filter(|f| waiting.contains(f));
            let calls: Vec<_> = function.calls().filter_map(|c| Some((c, callee(c)?))).collect();
            // Every thread runs the first block.
            if calls.iter().all(|(call, f)| f.is_declaration() && call.block() == function.entry())
            {
                next += 1;
                continue;
            }
            let divergence = Divergence::of(*function, pattern, &self.varying);
            for (call, callee) in calls {
                if divergence.splits(call.block()) {
                    divergent.insert(next);
                } else if !callee.is_declaration() {
                    let arguments = call.arguments().into_iter();
                    let mut key = (callee, arguments.map(|a| divergence.is_divergent(a)).collect());
                    if !entries.contains_key(&key) {
                        let count = patterns.entry(callee).or_default();
                        *count += 1;
                        if *count > MAX_PATTERNS {
                            key.1 = vec![true; callee.parameter_count()];
                        }
                    }
                    entries.entry(key).or_default().push(next);
                }
            }
            next += 1;
        }
        let divergent = closure(divergent, |entry| entries[entry].iter().copied());
        let functions =
            divergent.iter().filter_map(|&i| entries.get_index(i)).map(|(key, _)| key.0);
        functions.filter(|function| function.is_kernel()).collect()
    }

    fn kernels_with_rows_and_warps(&self, lowering: &Lowering) -> Set<Function> {
        let mut kernels = self.reaching(Collective::is_warp_function);
        let inimitable = self.reaching(|collective| collective == Collective::OtherOfWarp);
        kernels.retain(|kernel| kernel.is_kernel() && !inimitable.contains(kernel));
        if lowering.options.device.has(Feature::RowsAreRead) && !kernels.is_empty() {
            let indices =
                calls_to_operations(lowering.module, |it| it == Operation::Index(Index::Thread));
            let of_rows = indices.into_iter().filter(|call| !call.operand(0).is_zero());
            let with_rows = with_callers(of_rows.map(|call| call.function()));
            kernels.retain(|kernel| with_rows.contains(kernel));
        }
        kernels
    }
}
