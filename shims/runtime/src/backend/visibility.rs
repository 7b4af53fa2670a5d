//! `HIP_VISIBLE_DEVICES` and `CUDA_VISIBLE_DEVICES`, which choose devices and their order.

use crate::error::{Code, Result};

/// The first that is set counts.
const VARIABLES: [&str; 2] = ["HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"];

pub fn filter<T: Copy>(devices: Vec<T>) -> Result<Vec<T>> {
    let setting = VARIABLES.into_iter().find_map(|name| Some((name, std::env::var_os(name)?)));
    let Some((name, list)) = setting else { return Ok(devices) };
    let chosen = ordinals(&list.to_string_lossy(), devices.len());
    if chosen.is_empty() {
        return Err(Code::NoDevice.because(format_args!("{name}={list:?} leaves no device")));
    }
    Ok(chosen.into_iter().map(|ordinal| devices[ordinal]).collect())
}

/// As in CUDA, the list ends at the first entry that names no further device.
fn ordinals(list: &str, count: usize) -> Vec<usize> {
    let mut chosen = Vec::new();
    for entry in list.split(',') {
        match entry.trim().parse() {
            Ok(ordinal) if ordinal < count && !chosen.contains(&ordinal) => chosen.push(ordinal),
            _ => break,
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_list_ends_at_its_first_bad_entry() {
        let lists = ["2, 0", "0,2,-1,1", "1,1,0", "3,0", "", "GPU-1"];
        let expected: [&[usize]; 6] = [&[2, 0], &[0, 2], &[1], &[], &[], &[]];
        assert_eq!(lists.map(|list| super::ordinals(list, 3)), expected);
    }
}
