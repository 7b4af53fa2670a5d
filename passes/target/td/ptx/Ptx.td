// The instructions of inline PTX.

include "ptx/Classes.td"
include "ptx/Integer.td"
include "ptx/Float.td"
include "ptx/Data.td"
include "ptx/Memory.td"
include "ptx/Threads.td"
