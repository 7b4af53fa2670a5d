; A module as chipStar's contract lays it out, with the forms that our plugin does not write by default.
target triple = "spirv64"

%padded = type { double, i8 }

@counter = internal addrspace(1) global i64 0
@__chip_spilled_args_arguments = addrspace(1) constant [1 x i32] [i32 1048579] ; 16 bytes at index 3
@__chip_gvararg_arguments = addrspace(1) constant [6 x i8] c"table\00"
@__chip_gvararg_stop = addrspace(1) constant [23 x i8] c"__chipspv_abort_called\00"
@__chip_module_has_no_IGBAs = addrspace(1) constant i8 0

define internal spir_func void @describe(ptr addrspace(1) %info, i64 %size, i64 %initialised) {
  store i64 %size, ptr addrspace(1) %info
  %second = getelementptr i64, ptr addrspace(1) %info, i64 1
  store i64 4, ptr addrspace(1) %second
  %third = getelementptr i64, ptr addrspace(1) %info, i64 2
  store i64 %initialised, ptr addrspace(1) %third
  ret void
}

; `counter` is bound, and initialised through its holder.
define spir_kernel void @__chip_var_info_counter(ptr addrspace(1) %info) {
  call spir_func void @describe(ptr addrspace(1) %info, i64 4, i64 1)
  ret void
}

define spir_kernel void @__chip_var_bind_counter(ptr addrspace(1) %storage) {
  %address = ptrtoint ptr addrspace(1) %storage to i64
  store i64 %address, ptr addrspace(1) @counter
  ret void
}

define spir_kernel void @__chip_var_init_counter() {
  %address = load i64, ptr addrspace(1) @counter
  %storage = inttoptr i64 %address to ptr addrspace(1)
  store i32 40, ptr addrspace(1) %storage
  ret void
}

; `table` is a trailing parameter, and its initialising kernel takes the storage.
define spir_kernel void @__chip_var_info_table(ptr addrspace(1) %info) {
  call spir_func void @describe(ptr addrspace(1) %info, i64 12, i64 1)
  ret void
}

define spir_kernel void @__chip_var_init_table(ptr addrspace(1) %storage) {
  store i32 7, ptr addrspace(1) %storage
  ret void
}

define spir_kernel void @__chip_var_info___chipspv_abort_called(ptr addrspace(1) %info) {
  call spir_func void @describe(ptr addrspace(1) %info, i64 4, i64 0)
  ret void
}

; *out = narrow + padded.tail + large[1] + table[0], by way of dynamic shared memory.
define spir_kernel void @arguments(ptr addrspace(1) %out, i8 %narrow, ptr byval(%padded) align 8 %padded,
                                   ptr addrspace(1) %large, ptr addrspace(3) %shared, ptr addrspace(1) %table) {
  %tail.address = getelementptr %padded, ptr %padded, i32 0, i32 1
  %tail = load i8, ptr %tail.address
  %small = add i8 %narrow, %tail
  %wide = zext i8 %small to i32
  %element.address = getelementptr i32, ptr addrspace(1) %large, i64 1
  %element = load i32, ptr addrspace(1) %element.address
  %entry = load i32, ptr addrspace(1) %table
  %part = add i32 %wide, %element
  store volatile i32 %part, ptr addrspace(3) %shared
  %again = load volatile i32, ptr addrspace(3) %shared
  %sum = add i32 %again, %entry
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @stop(i32 %reason, ptr addrspace(1) %flag) {
  store i32 %reason, ptr addrspace(1) %flag
  ret void
}
