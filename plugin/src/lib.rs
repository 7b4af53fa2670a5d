//! `libhipspv.so`: registers the passes with the `opt` or `clang` that loads it.

use std::cell::Cell;
use std::ffi::CStr;
use std::rc::Rc;

use hipspv_llvm::plugin::{Host, is_nested};
use hipspv_passes::{Pipeline, table};
use llvm_plugin::{ModulePassManager, PassBuilder, PipelineParsing};

const VERSION: &CStr =
    match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
        Ok(version) => version,
        Err(_) => panic!("the version holds a NUL"),
    };

hipspv_llvm::export_plugin!(c"hipspv", VERSION, register);

fn register(builder: &mut PassBuilder, host: Host) {
    for pass in table::all() {
        host.declare_pass(pass.name);
    }
    let latest: Cell<Option<Rc<Pipeline>>> = Cell::default();
    builder.add_module_pipeline_parsing_callback(move |text, manager| {
        let pipeline = match (Pipeline::parse(text), latest.take()) {
            (Some(pipeline), _) => add(host, manager, pipeline),
            (None, Some(unfinished)) if unfinished.awaits_parameters() => {
                unfinished.continue_parameters(text);
                unfinished
            }
            (None, _) => return PipelineParsing::NotParsed,
        };
        latest.set(Some(pipeline));
        PipelineParsing::Parsed
    });
    builder.add_pipeline_start_ep_callback(move |manager, _| {
        if !is_nested() {
            add(host, manager, Pipeline::amdgpu_inside_clang());
            add(host, manager, Pipeline::before_clang());
        }
    });
    builder.add_optimizer_last_ep_callback(move |manager, _| {
        if !is_nested() {
            add(host, manager, Pipeline::inside_clang());
        }
    });
}

fn add(host: Host, manager: &mut ModulePassManager, pipeline: Pipeline) -> Rc<Pipeline> {
    let pipeline = Rc::new(pipeline);
    for (index, name) in pipeline.pass_names().enumerate() {
        let pipeline = Rc::clone(&pipeline);
        host.add_pass(manager, name, move |module, stock| pipeline.run(index, module, stock));
    }
    pipeline
}
