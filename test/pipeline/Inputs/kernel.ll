target triple = "spirv64"

@counter = addrspace(1) externally_initialized global i32 1
@shared = external addrspace(3) global [0 x i32]
declare spir_func i32 @_Z22get_sub_group_local_idv()

define spir_kernel void @kernel(ptr byval([2000 x i8]) %large) noinline optnone {
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  store i32 %lane, ptr addrspace(3) @shared
  store i32 %lane, ptr addrspace(1) @counter
  ret void
}
