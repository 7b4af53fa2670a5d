break gdb.cu:37 if threadIdx.x == 5 && blockIdx.x == 2
run
print i
print box
next
next
next
next
next
next
print threadIdx
print local
print pair
print tile
print *extra@3
print other
print counter
step
next
print weight
step
next
print y
backtrace 3
continue
print i
