; After a driver's optimiser has run, all uses of a frozen value still agree. Merely deleting the
; freeze lets it fold `x + 1 > x` while the sum wraps, which the second run shows.
; RUN: %opt -passes=hip-defrost %s | opt -O2 | %lli
; RUN: sed 's/freeze i32 %%sum/bitcast i32 %%sum to i32/' %s | opt -O2 | not %lli

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

@greatest = global i32 2147483647
@seen = global i32 0

define i32 @main() {
  %x = load volatile i32, ptr @greatest
  %sum = add nsw i32 %x, 1
  %f = freeze i32 %sum
  %grew = icmp sgt i32 %f, %x
  store volatile i32 %f, ptr @seen
  %seen = load volatile i32, ptr @seen
  %seen.grew = icmp sgt i32 %seen, %x
  %disagree = xor i1 %grew, %seen.grew
  %status = zext i1 %disagree to i32
  ret i32 %status
}
