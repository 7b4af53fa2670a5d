; The same module under our contract, written out so that it outlives changes to the plugin.
target triple = "spirv64"

%padded = type { double, i8 }

@__hipspv_module = addrspace(1) constant [4 x i32] [i32 1, i32 16, i32 0, i32 4]
@__hipspv_variable_counter = addrspace(1) constant [5 x i32] [i32 1, i32 0, i32 0, i32 4, i32 0]
@__hipspv_variable_table = addrspace(1) constant [5 x i32] [i32 1, i32 4, i32 0, i32 12, i32 0]
@__hipspv_kernel___hipspv_init_variables = addrspace(1) constant [5 x i32] [i32 1, i32 0, i32 0, i32 0, i32 1]
@__hipspv_kernel_arguments = addrspace(1) constant [19 x i32] [i32 1, i32 0, i32 0, i32 4,
  i32 1, i32 8, i32 8, i32 0, i32 1, i32 1, i32 0, i32 16, i32 8, i32 3, i32 16, i32 8, i32 0, i32 1, i32 6]
@__hipspv_kernel_stop = addrspace(1) constant [8 x i32] [i32 1, i32 0, i32 0, i32 1, i32 0, i32 4, i32 4, i32 2]

define spir_kernel void @__hipspv_init_variables(ptr addrspace(1) %block) {
  store i32 40, ptr addrspace(1) %block
  %table = getelementptr i32, ptr addrspace(1) %block, i64 1
  store i32 7, ptr addrspace(1) %table
  ret void
}

define spir_kernel void @arguments(ptr addrspace(1) %out, i8 %narrow, ptr byval(%padded) align 8 %padded,
                                   ptr addrspace(3) %shared, ptr addrspace(1) %block, ptr addrspace(1) %packed) {
  %tail.address = getelementptr %padded, ptr %padded, i32 0, i32 1
  %tail = load i8, ptr %tail.address
  %small = add i8 %narrow, %tail
  %wide = zext i8 %small to i32
  %element.address = getelementptr i32, ptr addrspace(1) %packed, i64 1
  %element = load i32, ptr addrspace(1) %element.address
  %table = getelementptr i32, ptr addrspace(1) %block, i64 1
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
