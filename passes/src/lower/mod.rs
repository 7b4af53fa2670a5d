//! A file or folder for each row of the pass table.

pub mod abort;
pub mod address_spaces;
pub mod clean_up;
pub mod describe;
pub mod dynamic_shared;
pub mod finish;
pub mod fuse;
pub mod hidden_parameters;
pub mod indirect_access;
pub mod kernel_parameters;
pub mod opencl_version;
pub mod optimize;
pub mod pointer_casts;
pub mod printf;
pub mod prune;
pub mod rtc_names;
pub mod sanity_checks;
pub mod spill;
pub mod strip_used;
pub mod sub_group_barrier;
pub mod sub_group_size;
pub mod textures;
pub mod variables;
pub mod verify;
